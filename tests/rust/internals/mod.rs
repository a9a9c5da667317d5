//! Parts that the public API hides, each against a plain version of itself.

mod arrays;
mod baselines;
mod kernels;
mod maze_distances;
mod sampling;
mod solver;
mod trails_moves;
