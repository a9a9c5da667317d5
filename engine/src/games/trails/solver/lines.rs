//! What follows a proof: the quickest win or the longest defence, and a line to the game's end.

use super::dfs::Solver;
use super::tuning::{LINE_NODES, QUICK_DISTANCE_NODES};
use crate::core::{Limits, Player, State};
use crate::games::trails::alpha_beta::{RootMove, Searcher, WIN};
use crate::games::trails::grid::Grid;
use crate::games::trails::state::Trails;
use crate::search::{Budget, Line, Meter};

fn winner_after<B: Grid>(root: &Trails<B>, root_move: &RootMove) -> Player {
    if root_move.value == WIN { root.side } else { root.side.opponent() }
}

impl Solver<'_, '_> {
    /// Moves the quickest win or the longest defence to the front, and returns its distance. If the
    /// nodes run out first, a loser still gets a move that lasts as long as any was
    /// shown to. The first move must be proven, and if it loses so must all.
    pub fn find_distance<B: Grid>(
        &mut self,
        root: &Trails<B>,
        moves: &mut [RootMove],
    ) -> Option<u32> {
        let winner = winner_after(root, &moves[0]);
        let (hurries, mut best) = (winner == root.side, 0);
        let mut deepen = || {
            for plies in 1..=root.free.count() {
                // A winner looks for a move that ends in time, and a loser for one that does not.
                // The loser's moves before its best have been shown to end sooner.
                let mut found = None;
                for (slot, it) in moves.iter().enumerate().skip(best) {
                    let child = root.after(it.to.into());
                    if (!hurries || it.value != -WIN)
                        && self.ends_within(&child, winner, plies - 1)? == hurries
                    {
                        found = Some(slot);
                        break;
                    }
                }
                best = found.unwrap_or(best);
                if found.is_some() == hurries {
                    return Some(plies);
                }
            }
            None
        };
        let distance = deepen();
        moves[best].value = moves[0].value;
        moves[..=best].rotate_right(1);
        distance
    }

    /// A proven move, followed by play to the end that keeps the result, and the distance if given.
    /// It has a small budget of its own, since it may be wanted just as the search's has run out.
    pub fn proven_line<B: Grid>(
        &mut self,
        root: &Trails<B>,
        first: &RootMove,
        mut distance: Option<u32>,
    ) -> Line {
        let mut moves = vec![root.to_move(first.to.into())];
        let (mut state, winner) = (root.after(first.to.into()), winner_after(root, first));
        while let Some(left) = distance.and_then(|all| all.checked_sub(moves.len() as u32 + 1)) {
            let Some(to) = self.keeps_distance(&state, winner, left) else {
                distance = None;
                break;
            };
            moves.push(state.to_move(to.into()));
            state.apply(to.into());
        }
        let Searcher { backend, network, table, selective, .. } = self.searcher;
        let meter = &self.searcher.meter;
        let (nodes, time) = match (meter.stopped, meter.budget.is_clocked) {
            (true, _) => (LINE_NODES[1], None),
            (_, true) => (QUICK_DISTANCE_NODES, meter.budget.time_left()),
            _ => (LINE_NODES[0], meter.budget.time_left()),
        };
        let budget = Budget::new(Limits { time, ..Limits::nodes(nodes) });
        let monitor = &mut ();
        let searcher = Searcher {
            backend,
            network,
            table,
            selective,
            meter: &mut Meter::new(&budget, monitor),
        };
        let mut solver =
            Solver { searcher, busy: None, deadline: u64::MAX, ancestors: Vec::new(), ..*self };
        while !state.legal_targets().is_empty()
            && let Some(proof) = solver.proof(&state)
        {
            moves.push(state.to_move(proof.best.into()));
            state.apply(proof.best.into());
        }
        Line { moves, value: first.value.signum() as f32, proven: true, distance }
    }

    /// A move after which the game ends in exactly `left` plies.
    fn keeps_distance<B: Grid>(
        &mut self,
        state: &Trails<B>,
        winner: Player,
        left: u32,
    ) -> Option<u8> {
        for to in state.legal_targets().indices() {
            let child = state.after(to.into());
            let keeps = match state.side == winner {
                true => self.ends_within(&child, winner, left)?,
                false => left == 0 || !self.ends_within(&child, winner, left - 1)?,
            };
            if keeps {
                return Some(to);
            }
        }
        None
    }
}
