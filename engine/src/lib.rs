//! An engine for two board games by Karl Scherer: Trails and Cardmaze.
//!
//! ```
//! use stalemaze_engine::{Engine, EngineOptions, Game, Limits, TrailsOptions};
//!
//! let start = TrailsOptions::variant("3-2")?.deal(7)?;
//! let mut game = Game::new(start, 1);
//! let mut engine = Engine::new(EngineOptions::default())?;
//! while game.position().outcome().is_none() {
//!     let best = engine.search(game.position(), Limits::nodes(1000))?;
//!     game.play(best.mv)?;
//! }
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```

pub mod arena;
pub mod arrays;
pub mod batch;
mod bits;
pub mod bounds;
mod cardmaze;
mod cpu;
pub mod effects;
mod error;
mod eval;
mod game;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod monitor;
mod moves;
mod perft;
mod player;
mod position;
mod random;
pub mod record;
mod search;
pub mod selfplay;
mod square;
mod state;
pub mod svg;
mod trails;

pub use cardmaze::{CardKind, CardmazeOptions, CardmazeView, Face, Facing, Token};
pub use error::{Error, Result};
pub use game::Game;
pub use monitor::Monitor;
pub use moves::{Move, MoveKind};
pub use player::{Outcome, Player, Turn};
pub use position::{GameKind, Position, View};
pub use random::fresh_seed;
pub use search::{Algorithm, Engine, EngineOptions, Limits, SearchResult};
pub use square::Square;
pub use trails::{Cell, SpecialJump, TrailsOptions, TrailsPhase, TrailsView};
