//! The distance to the end of a proven game, if the winner hurries and the loser holds out.
//!
//! It is found by iterative deepening on one question: can the winner end the game in so many plies?

use super::counting::{decide_by_counting, most_moves, survives};
use super::dfs::{NodeType, Solver};
use super::mobility::list_moves;
use super::table::Proof;
use crate::core::cpu::Cpu;
use crate::core::player::Player;
use crate::core::state::State;
use crate::games::trails::features::Evaluation;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::{MoveList, ScoredMove, insert_sorted};
use crate::games::trails::state::{Trails, TrailsPhase};
use crate::search::nnue::Accumulator;

/// With fewer plies to go, the network would cost more than it saves.
const POLICY_FROM_PLIES: u32 = 5;

impl<C: Cpu> Solver<'_, '_, C> {
    /// Whether `winner` can win within `plies`; `None` if the solver had to give up.
    pub fn ends_within<B: Grid>(
        &mut self,
        state: &Trails<B>,
        winner: Player,
        plies: u32,
    ) -> Option<bool> {
        self.searcher.cpu.run(
            #[inline(always)]
            || self.bound_distance(state, winner, plies),
        )
    }

    #[inline(always)]
    fn bound_distance<B: Grid>(
        &mut self,
        state: &Trails<B>,
        winner: Player,
        plies: u32,
    ) -> Option<bool> {
        let (cpu, hurries) = (self.searcher.cpu, state.side == winner);
        let (targets, mut moves) = (state.targets(cpu), MoveList::new());
        if targets.is_empty() || plies == 0 {
            return Some(targets.is_empty() && !hurries);
        }
        // Every move takes a free square.
        if plies >= state.free.count() {
            return self.wins(state, NodeType::Cut).map(|wins| wins == hurries);
        }
        if self.is_spent(1) {
            return None;
        }
        if list_moves(cpu, state, targets, &mut moves).is_break() {
            return Some(hurries);
        }
        if state.phase == TrailsPhase::Play
            && let Some(ends) = bound_by_counting(cpu, state, winner, plies)
        {
            return Some(ends);
        }
        let key = self.table.key(state, (2 * plies + u32::from(hurries)) as u8);
        if let Some(proof) = self.table.get(key) {
            return Some(proof.wins);
        }
        if !hurries && plies >= POLICY_FROM_PLIES {
            let accumulator = &mut Accumulator::default();
            let evaluation = Evaluation::new(cpu, self.searcher.network, state, accumulator);
            for ScoredMove { to, .. } in std::mem::take(&mut moves) {
                insert_sorted(&mut moves, to, evaluation.policy_logit(cpu, to));
            }
        }
        let (started, mut ends) = (self.searcher.meter.nodes, !hurries);
        for ScoredMove { to, .. } in moves {
            if self.ends_within(&state.after(to.into()), winner, plies - 1)? == hurries {
                ends = hurries;
                break;
            }
        }
        self.table.put(key, Proof::new(ends, 0, self.searcher.meter.nodes - started));
        Some(ends)
    }
}

/// The mover must have a move, and none that ends the game.
#[inline(always)]
fn bound_by_counting<B: Grid>(
    cpu: impl Cpu,
    state: &Trails<B>,
    winner: Player,
    plies: u32,
) -> Option<bool> {
    let hurries = state.side == winner;
    // The loser's turns, the last of which may come just after the last ply.
    let turns = (plies + 2 - u32::from(hurries)) / 2;
    let (loser, rival) = (state.camp(winner.opponent()), state.camp(winner));
    if turns <= 1 || survives(cpu, state, loser, rival, turns) {
        return Some(false);
    }
    match decide_by_counting(cpu, state)? == hurries {
        true => most_moves(state, loser).is_some_and(|moves| moves < turns).then_some(true),
        false => Some(false),
    }
}
