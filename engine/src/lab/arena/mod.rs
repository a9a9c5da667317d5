//! Measuring players against each other.
//!
//! Games come in pairs with the seats swapped on the same deal and opening, and every
//! statistic is computed over pairs. Without time limits, and with one search thread to an
//! engine, a seed gives the same games on any number of threads.
//!
//! ```
//! use stalemaze_engine::arena::{Baseline, Entrant, MatchOptions, play_match};
//! use stalemaze_engine::{Limits, TrailsOptions};
//!
//! let textbook = Entrant::baseline(Baseline::Textbook, Limits::nodes(500))?;
//! let random = Entrant::baseline(Baseline::Random, Limits::default())?;
//! let mut options = MatchOptions::new(TrailsOptions::default(), 1);
//! options.games = 20;
//! let score = play_match(textbook, random, options)?;
//! assert!(score.elo_interval().0 > 0.0);
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```

mod baseline;
mod engine_version;
pub(crate) mod entrant;
mod external;
pub(crate) mod fixture;
mod journal;
mod match_game;
pub(crate) mod openings;
mod options;
pub(crate) mod ratings;
mod referee;
mod score;
mod strategy;
mod table;
mod tags;
mod tournament;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub use crate::games::trails::baseline::voronoi;
pub use baseline::Baseline;
pub use entrant::Entrant;
pub use external::External;
pub use fixture::Fixture;
pub use match_game::{MatchGame, MoveReport};
pub use openings::read_openings;
pub use options::MatchOptions;
pub use ratings::Rating;
pub use score::{Score, Sprt, Verdict};
#[doc(hidden)]
pub use strategy::Request;
pub use strategy::{Choice, Situation, Strategy};
pub use tournament::Tournament;

use crate::core::Result;

/// Random moves that are added to an opening.
pub const MAX_OPENING_MOVES: usize = 100;
/// Games in a match or a whole tournament.
pub const MAX_GAMES: usize = 1_000_000;
/// Entrants of a tournament.
pub const MAX_ENTRANTS: usize = 32;
/// Bytes in an entrant's name.
pub const MAX_NAME_BYTES: usize = 256;

/// Plays a match and returns the score of `a`. A [`Tournament`] of two also keeps the games.
pub fn play_match(a: Entrant, b: Entrant, options: MatchOptions) -> Result<Score> {
    let mut tournament = Tournament::new(vec![a, b], options)?;
    tournament.run(&mut ())?;
    Ok(tournament.score(0, 1))
}
