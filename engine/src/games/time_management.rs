//! Time management: how much of a clock to spend on one search.

use std::time::Duration;

use super::cardmaze::state::Cardmaze;
use super::position::{AnyState, Position};
use crate::core::bitboard::Bitboard;

/// Kept back for the pipe, the referee and the scheduler,
const MOVE_OVERHEAD: f64 = 0.06;
/// but no more than this share of the clock. A short clock is thus refilled by its increments.
const MAX_RESERVE: f64 = 0.85;
/// No search gets more than this share of what is left after that.
const MAX_SHARE: f64 = 0.6;

/// The free squares from which the solver usually settles Trails in a second,
const SOLVED_IN_A_SECOND: f64 = 35.0;
/// and how many more it manages each time its time doubles.
const SQUARES_PER_DOUBLING: f64 = 1.1;
/// The squares that a move and its answer fill while the game is open.
const SQUARES_PER_ROUND: f64 = 2.4;
/// Searches that are provided for beyond the one that should find the proof.
const SPARE_SEARCHES: f64 = 1.5;

/// The turns of one player that a Cardmaze clock is spread over.
const TURNS_TO_GO: u32 = 30;
/// With fewer seconds than this, a part of each increment is saved.
const COMFORTABLE_CLOCK: f64 = 1.0;
/// With two-sided cards a plan ends at an unseen back, so a turn takes about this many searches.
const SEARCHES_PER_TWO_SIDED_TURN: f64 = 2.0;

/// The time for a search of `position`, with `clock` left and `increment` after each move.
pub fn allocate(position: &Position, clock: Duration, increment: Duration) -> Duration {
    let (clock, increment) = (clock.as_secs_f64(), increment.as_secs_f64());
    let usable = clock - MOVE_OVERHEAD.min(clock * MAX_RESERVE);
    let wanted = match &position.state {
        AnyState::SmallTrails(state) => trails(state.free.count(), usable, increment),
        AnyState::LargeTrails(state) => trails(state.free.count(), usable, increment),
        AnyState::Cardmaze(state) => cardmaze(state, usable, increment),
    };
    Duration::from_secs_f64(wanted.min(MAX_SHARE * usable))
}

/// Once the result is proven, moves cost nothing. So the clock is spread over the moves before
/// that, where the game is decided, and not over the whole game.
fn trails(free: u32, usable: f64, increment: f64) -> f64 {
    let solved = SOLVED_IN_A_SECOND + SQUARES_PER_DOUBLING * (usable / 4.0).max(1e-3).log2();
    let searches = (f64::from(free) - solved).max(0.0) / SQUARES_PER_ROUND + SPARE_SEARCHES;
    usable / searches + increment
}

/// One search plans a whole turn, so it may also spend the increments of the turn's later moves.
fn cardmaze(state: &Cardmaze, usable: f64, increment: f64) -> f64 {
    let turns = f64::from(((state.rules.limit - state.turn) / 2 + 1).min(TURNS_TO_GO));
    // More time gains little here, so the clock is let fill against a stall of the machine.
    let increment = increment * (usable / COMFORTABLE_CLOCK).min(1.0);
    match state.rules.two_sided {
        true => usable / turns / SEARCHES_PER_TWO_SIDED_TURN + increment,
        false => usable / turns + increment * f64::from(state.left),
    }
}
