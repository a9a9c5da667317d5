//! How much of a clock a search of Trails wants.

/// The free squares from which the solver usually settles Trails in a second,
const SOLVED_IN_A_SECOND: f64 = 35.0;
/// and how many more it manages each time its time doubles.
const SQUARES_PER_DOUBLING: f64 = 1.1;
/// The squares that a move and its answer fill while the game is open.
const SQUARES_PER_ROUND: f64 = 2.4;
/// Searches that are provided for beyond the one that should find the proof.
const SPARE_SEARCHES: f64 = 1.5;

/// Once the result is proven, moves cost nothing. So the clock is spread over the moves before
/// that, where the game is decided, and not over the whole game.
pub fn wanted(free: u32, usable: f64, increment: f64) -> f64 {
    let solved = SOLVED_IN_A_SECOND + SQUARES_PER_DOUBLING * (usable / 4.0).max(1e-3).log2();
    let searches = (f64::from(free) - solved).max(0.0) / SQUARES_PER_ROUND + SPARE_SEARCHES;
    usable / searches + increment
}
