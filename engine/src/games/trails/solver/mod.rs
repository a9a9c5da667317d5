//! Exact results. A network may order moves here, but never decides a result.

mod abdada;
pub mod best_first;
mod busy;
pub mod cardmaze;
pub mod checkpoint;
mod counting;
pub mod dfs;
mod distance;
pub mod graph;
mod killers;
mod lines;
mod mobility;
mod ordering;
mod parts;
mod symmetry;
pub mod table;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod trails;
pub mod tuning;
mod zone;
mod zone_table;
