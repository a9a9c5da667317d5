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

// What only a feature's code uses would otherwise need that feature's condition line by line.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

// The layers. Each uses only those above it, and the blank lines keep rustfmt from sorting them.
mod core;

#[allow(missing_docs, reason = "only the bindings and tests see more than `Weights`")]
mod search;

#[cfg(feature = "pictures")]
mod draw;

#[allow(missing_docs, reason = "only the bindings and tests see the undocumented parts")]
mod games;

mod play;

#[cfg(feature = "lab")]
mod lab;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

#[cfg(feature = "entropy")]
pub use crate::core::random::fresh_seed;
pub use crate::core::{
    Capture, CardChange, CardKind, Click, Effects, Error, Face, Facing, GameKind, GameResult,
    Limits, Monitor, Move, MoveKind, Player, Reason, Refusal, Result, SearchResult, Spot, Square,
    Turn, bounds,
};
pub use crate::games::builder::PositionBuilder;
pub use crate::games::cardmaze::deal::CardmazeOptions;
pub use crate::games::cardmaze::view::{CardmazeView, Token};
pub use crate::games::deal::DealOptions;
pub use crate::games::position::{Position, View};
pub use crate::games::trails::deal::TrailsOptions;
pub use crate::games::trails::rules::SpecialJump;
pub use crate::games::trails::state::TrailsPhase;
pub use crate::games::trails::view::{Cell, TrailsView};
#[cfg(feature = "lab")]
pub use crate::lab::{arena, arrays, batch, self_play};
pub use crate::play::engine::Engine;
pub use crate::play::engine::options::{Algorithm, EngineOptions};
pub use crate::play::engine::query::SolveOptions;
pub use crate::play::game::Game;
pub use crate::play::game::clock::TimeControl;
pub use crate::play::game::ending::Ending;
pub use crate::play::game::mark::Mark;
#[cfg(feature = "ugi")]
pub use crate::play::ugi;
pub use crate::play::{puzzles, record, review};
#[cfg(feature = "pictures")]
pub use crate::play::{session, svg};
pub use crate::search::weights::Weights;

/// What the bindings need beyond the public API. Not stable.
#[doc(hidden)]
pub mod bindings {
    #[cfg(feature = "files")]
    pub use crate::core::files::{AtomicFile, Claim, check_extension, replace_file};
    pub use crate::core::memory::{filled, reserve};
    pub use crate::core::moves::DIE_SIDES;
    pub use crate::core::threads::{lock, usable_cores};
    pub use crate::games::deal::DEAL_SETTINGS;
    pub use crate::play::engine::checkpoint::Checkpoint;
    pub use crate::play::engine::query::{Goal, Query};
    #[cfg(feature = "threads")]
    pub use crate::play::engine::shared::{Runner, SharedEngine};
    pub use crate::play::game::clock::duration;
    pub use crate::search::built_in;

    /// The steps of training.
    #[cfg(feature = "lab")]
    pub mod training {
        pub use crate::games::feature_sets::NEWEST_FEATURE_SET;
        pub use crate::lab::training::data::Data;
        pub use crate::lab::training::examples::{Example, MAX_MOVES};
        pub use crate::lab::training::generate::{Order, generate, task};
        pub use crate::lab::training::gradients::Losses;
        pub use crate::lab::training::trainer::{BATCH, Trainer};
        pub use crate::search::shape::Shape;
    }
}
