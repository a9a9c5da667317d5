//! Monte-Carlo tree search: one PUCT tree, and the engine's search with it.
//!
//! `lab::self_play` drives the same tree with a caller's network.

pub mod mcts;
pub mod tree;
