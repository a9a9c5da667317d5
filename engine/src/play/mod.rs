//! Playing: games and their records, the engine, and what front ends are built on.

pub mod engine;
pub mod game;
pub mod puzzles;
pub mod record;
pub mod review;
#[cfg(feature = "pictures")]
pub mod session;
#[cfg(feature = "pictures")]
pub mod svg;
#[cfg(feature = "serde")]
mod text;
#[cfg(feature = "ugi")]
pub mod ugi;
