//! Parts that the public API hides, each against a plain version of itself.

mod arrays;
mod baselines;
mod kernels;
mod limits;
mod maze_distances;
mod sampling;
mod solver;
mod statistics;
mod trails_moves;
