//! How much of a clock a search of Cardmaze wants.

use super::state::Cardmaze;

/// The turns of one player that a Cardmaze clock is spread over.
const TURNS_TO_GO: u32 = 30;
/// With fewer seconds than this, a part of each increment is saved.
const COMFORTABLE_CLOCK: f64 = 1.0;
/// With two-sided cards a plan ends at an unseen back, so a turn takes about this many searches.
const SEARCHES_PER_TWO_SIDED_TURN: f64 = 2.0;

/// One search plans a whole turn, so it may also spend the increments of the turn's later moves.
pub fn wanted(state: &Cardmaze, usable: f64, increment: f64) -> f64 {
    let turns = f64::from(((state.rules.limit - state.turn) / 2 + 1).min(TURNS_TO_GO));
    // More time gains little here, so the clock is let fill against a stall of the machine.
    let increment = increment * (usable / COMFORTABLE_CLOCK).min(1.0);
    match state.rules.two_sided {
        true => usable / turns / SEARCHES_PER_TWO_SIDED_TURN + increment,
        false => usable / turns + increment * f64::from(state.left),
    }
}
