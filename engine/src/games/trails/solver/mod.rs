//! Exact results. A network may order moves here, but never decides a result.

mod abdada;
pub mod busy;
pub mod checkpoint;
pub mod counting;
pub mod dfs;
mod distance;
mod endgame;
mod killers;
mod lines;
mod mobility;
pub mod node;
mod ordering;
mod parts;
pub mod symmetry;
pub mod table;
pub mod thread_tables;
pub mod tuning;
pub mod zone;
mod zone_table;
