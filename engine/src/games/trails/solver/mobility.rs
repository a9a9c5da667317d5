//! Listing a position's moves in a first, cheap order.

use std::ops::ControlFlow;

use super::symmetry::distinct_targets;
use super::tuning::*;
use crate::core::cpu::Cpu;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::{MoveList, ScoredMove, insert_sorted};
use crate::games::trails::state::{Camp, Trails, TrailsPhase};

/// Lists the moves by how few replies they leave, or breaks at one that leaves none.
/// In the opening it only leaves out mirror images.
#[inline(always)]
pub fn list_moves<B: Grid>(
    cpu: impl Cpu,
    state: &Trails<B>,
    targets: B,
    moves: &mut MoveList,
) -> ControlFlow<u8> {
    if state.phase != TrailsPhase::Play {
        moves.extend(
            distinct_targets(state, targets).indices().map(|to| ScoredMove { score: 0, to }),
        );
        return ControlFlow::Continue(());
    }
    let landings = state.allowed_landings(&state.waiter);
    for to in targets.indices() {
        let left = state.free & !(B::between(state.mover.token, to) | B::bit(to));
        let reach = B::reach(cpu, state.waiter.token, left);
        let landings = match state.rules.shared_jump && state.spends_special(to) {
            true => state.allowed_landings(&Camp { special: None, ..state.waiter }),
            false => landings,
        };
        let replies = (reach.slides | reach.landings & landings).count() as i32;
        if replies == 0 {
            return ControlFlow::Break(to);
        }
        let steps = (B::neighbours(to) & left).count().min(STEPS_COUNTED) as i32;
        let score = SAVING_PER_STEP * steps
            - COST_PER_REPLY * replies
            - DEAD_END_COST * i32::from(steps == 0);
        insert_sorted(moves, to, score);
    }
    ControlFlow::Continue(())
}
