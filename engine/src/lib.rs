//! An engine for two board games by Karl Scherer: Trails and Cardmaze.
//!
//! ```
//! use stalemaze_engine::{Engine, EngineOptions, Game, Limits, TrailsOptions};
//!
//! let start = TrailsOptions::variant("3-2")?.deal(7)?;
//! let mut game = Game::new(start, 1);
//! let mut engine = Engine::new(EngineOptions::default())?;
//! while game.result().is_none() {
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
mod deal;
mod effects;
mod error;
mod eval;
mod face;
mod game;
mod game_kind;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod memory;
mod monitor;
mod moves;
mod perft;
mod player;
mod position;
mod random;
pub mod record;
mod search;
mod search_result;
pub mod self_play;
mod square;
mod state;
pub mod svg;
mod threads;
mod trails;

pub use cardmaze::{CardmazeOptions, CardmazeView, Token};
pub use deal::DealOptions;
pub use effects::{Capture, CardChange, Effects};
pub use error::{Error, Result};
pub use face::{CardKind, Face, Facing};
pub use game::Game;
pub use game_kind::GameKind;
pub use monitor::Monitor;
pub use moves::{Move, MoveKind};
pub use player::{GameResult, Player, Turn};
pub use position::{Position, View};
pub use random::fresh_seed;
pub use search::{Algorithm, Engine, EngineOptions, Limits};
pub use search_result::SearchResult;
pub use square::Square;
pub use trails::{Cell, SpecialJump, TrailsOptions, TrailsPhase, TrailsView};
