//! Thousands of games stepped together, for reinforcement learning.
//!
//! ```
//! use stalemaze_engine::TrailsOptions;
//! use stalemaze_engine::batch::{Buffers, EnvOptions, Starts, VectorEnv};
//!
//! let starts = Starts::new(TrailsOptions::default())?;
//! let mut env = VectorEnv::new(starts, 2, 1, EnvOptions::default())?;
//! let mut obs = vec![0u8; 2 * env.layout().observation_len()];
//! let (mut mask, mut player, mut reward) = ([false; 2 * 64], [0; 2], [0.0; 2]);
//! let (mut terminated, mut truncated) = ([false; 2], [false; 2]);
//! env.observe(&mut obs, &mut mask, &mut player)?;
//! let first_legal = |game: usize| (0..64).find(|&action| mask[64 * game + action as usize]);
//! let actions = [first_legal(0).unwrap(), first_legal(1).unwrap()];
//! let buffers = Buffers {
//!     obs: &mut obs,
//!     mask: &mut mask,
//!     player: &mut player,
//!     reward: &mut reward,
//!     terminated: &mut terminated,
//!     truncated: &mut truncated,
//! };
//! env.step(&actions, buffers, &mut ())?;
//! assert_eq!(player, [1, 1]);
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```

mod built_in;
mod env;
pub(crate) mod episode;
mod league;
mod options;
mod rows;
mod shaping;
mod share;
pub(crate) mod starts;
mod step;
mod stream;

pub use env::VectorEnv;
#[doc(hidden)]
pub use episode::game_seed;
pub use options::EnvOptions;
pub use starts::Starts;
pub use step::{Buffers, Finished};

/// The most games in a [`VectorEnv`].
pub const MAX_GAMES: usize = 1 << 22;
