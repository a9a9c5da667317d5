//! What machine learning needs: arrays, vector environments and self-play.

pub mod arrays;
pub mod batch;
mod pace;
pub mod self_play;
