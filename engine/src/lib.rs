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

// The layers. Each uses only those above it, and the blank lines keep rustfmt from sorting them.
mod platform;

mod types;

mod rules;

mod game;

pub mod record;

pub mod svg;

#[allow(missing_docs, reason = "only the bindings and tests see more than `Weights`")]
mod eval;

mod search;

mod solve;

mod engine;

pub mod arena;

mod learn;

#[allow(missing_docs, reason = "only the bindings see it")]
mod train;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use engine::options::{Algorithm, EngineOptions};
pub use engine::query::SolveOptions;
pub use engine::{Engine, review, ugi};
pub use eval::weights::Weights;
pub use game::Game;
pub use game::clock::TimeControl;
pub use game::ending::Ending;
pub use game::mark::Mark;
pub use learn::{arrays, batch, self_play};
pub use rules::builder::PositionBuilder;
pub use rules::cardmaze::deal::CardmazeOptions;
pub use rules::cardmaze::view::{CardmazeView, Token};
pub use rules::click::Click;
pub use rules::deal::DealOptions;
pub use rules::effects::{Capture, CardChange, Effects};
pub use rules::position::{Position, View};
pub use rules::trails::deal::TrailsOptions;
pub use rules::trails::state::{SpecialJump, TrailsPhase};
pub use rules::trails::view::{Cell, TrailsView};
pub use types::bounds;
pub use types::error::{Error, Result};
pub use types::face::{CardKind, Face, Facing};
pub use types::game_kind::GameKind;
pub use types::limits::Limits;
pub use types::monitor::Monitor;
pub use types::moves::{Move, MoveKind};
pub use types::player::{GameResult, Player, Turn};
pub use types::random::fresh_seed;
pub use types::refusal::{Reason, Refusal};
pub use types::search_result::SearchResult;
pub use types::spot::Spot;
pub use types::square::Square;

/// What the C and Python bindings need beyond the public API. Not stable.
#[doc(hidden)]
pub mod bindings {
    pub use crate::engine::query::{Goal, Query};
    pub use crate::engine::shared::SharedEngine;
    pub use crate::game::clock::duration;
    pub use crate::platform::memory::reserve;
    pub use crate::platform::threads::{lock, usable_cores};
    pub use crate::rules::deal::DEAL_SETTINGS;
    pub use crate::types::moves::DIE_SIDES;

    /// The steps of training.
    pub mod training {
        pub use crate::eval::feature_sets::NEWEST_FEATURE_SET;
        pub use crate::eval::shape::Shape;
        pub use crate::train::data::{Sample, Shard};
        pub use crate::train::examples::{Example, MAX_MOVES};
        pub use crate::train::generate::generate;
        pub use crate::train::gradients::Losses;
        pub use crate::train::order::{Order, Task};
        pub use crate::train::trainer::{BATCH, Trainer};
    }
}
