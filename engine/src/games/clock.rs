//! Time management: how much of a clock to spend on one search.

use std::time::Duration;

use super::position::{AnyState, Position};
use super::{cardmaze, trails};

/// Kept back for the pipe, the referee and the scheduler,
const MOVE_OVERHEAD: f64 = 0.06;
/// but no more than this share of the clock. A short clock is thus refilled by its increments.
const MAX_RESERVE: f64 = 0.85;
/// No search gets more than this share of what is left after that.
const MAX_SHARE: f64 = 0.6;

/// The time for a search of `position`, with `clock` left and `increment` after each move.
pub fn allocate(position: &Position, clock: Duration, increment: Duration) -> Duration {
    let (clock, increment) = (clock.as_secs_f64(), increment.as_secs_f64());
    let usable = clock - MOVE_OVERHEAD.min(clock * MAX_RESERVE);
    let wanted = match &position.state {
        AnyState::Cardmaze(state) => cardmaze::clock::wanted(state, usable, increment),
        _ => trails::clock::wanted(position.free_squares().unwrap_or(0), usable, increment),
    };
    Duration::from_secs_f64(wanted.min(MAX_SHARE * usable))
}
