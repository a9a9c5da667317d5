//! Tree search guided by the caller's network, over many games at once, and self-play with it.
//!
//! [`Agent`] searches given positions and [`SelfPlay`] plays whole games. Both are [`Guided`]:
//! they ask for one batch of evaluations at a time, at most one from each tree.
//!
//! ```
//! use stalemaze_engine::TrailsOptions;
//! use stalemaze_engine::batch::Starts;
//! use stalemaze_engine::self_play::{Guided, SelfPlay, AgentOptions};
//!
//! let starts = Starts::new(TrailsOptions::default())?;
//! let mut play = SelfPlay::new(starts, 0..4, 2, 1, AgentOptions::default())?;
//! play.run(|_obs, _mask, priors, values| {
//!     priors.fill(1.0);
//!     values.fill(0.0);
//!     Ok(())
//! })?;
//! assert_eq!(play.finished().len(), 4);
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```

mod agent;
mod games;
mod guided;
mod options;
mod search;
mod select;

pub use agent::Agent;
#[doc(hidden)]
pub use games::replay;
pub use games::{PlayedGame, SelfPlay};
pub use guided::Guided;
pub use options::{AgentAlgorithm, AgentOptions};
pub use search::{Branch, Decision};

/// The most trees searched at once.
pub const MAX_TREES: usize = 1 << 16;
/// The most simulations for one move, summed over the trees searched at once.
pub const MAX_SIMULATIONS: u32 = 1 << 24;
