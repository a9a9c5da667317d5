//! What machine learning needs: arrays, vector environments and self-play.

pub mod arrays;
pub mod batch;
pub mod self_play;
