//! Experiments: matches, environments, self-play and training.

pub mod arena;
pub mod arrays;
pub mod batch;
pub mod self_play;
#[allow(missing_docs, reason = "only the bindings see it")]
pub mod training;
