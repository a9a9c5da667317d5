//! The exact solver: a depth-first proof of who wins.
//!
//! The network only orders the moves. A winner needs one good move, and the size of the proof
//! depends on which, so the more squares are free, the more work goes into choosing it.

use super::bounds::count_out;
use super::pvs::{PLY, Ranked, insert_ranked};
use super::{Searcher, WIN};
use crate::TrailsPhase;
use crate::cpu::Cpu;
use crate::eval::network::ONE;
use crate::eval::trails::Opinion;
use crate::search::table::{Bound, Entry};
use crate::search::tune;
use crate::state::State;
use crate::trails::{Grid, Trails};

impl<C: Cpu> Searcher<'_, '_, C> {
    /// Whether the move from `parent` to `child` wins; `None` if the nodes ran out first.
    #[inline(always)]
    pub(super) fn wins_by<B: Grid>(
        &mut self,
        parent: &Trails<B>,
        child: &Trails<B>,
    ) -> Option<bool> {
        Some(self.wins(child)? == (child.side == parent.side))
    }

    fn wins<B: Grid>(&mut self, state: &Trails<B>) -> Option<bool> {
        self.cpu.run(
            #[inline(always)]
            || self.prove(state),
        )
    }

    #[inline(always)]
    fn prove<B: Grid>(&mut self, state: &Trails<B>) -> Option<bool> {
        if self.meter.tick() || self.meter.nodes >= self.solver_deadline {
            return None;
        }
        let (cpu, free) = (self.cpu, state.free.count() as i32);
        let key = state.key();
        self.table.prefetch(key);
        let mut moves = Ranked::new();
        for to in state.targets(cpu).indices() {
            let child = state.after(to.into());
            let replies = child.targets(cpu).count() as i32;
            if replies == 0 && child.side != state.side {
                return Some(true);
            }
            let own = if state.phase == TrailsPhase::Place {
                0
            } else {
                child.targets_of(cpu, &child.waiter).count() as i32
            };
            insert_ranked(
                &mut moves,
                (
                    own * tune(10, 40)
                        - replies * tune(11, 100)
                        - i32::from(own == 0) * 5000
                        - i32::from(child.waiter.special != state.mover.special) * tune(12, 0),
                    to,
                ),
            );
        }
        if moves.is_empty() {
            return Some(false);
        }
        if state.phase == TrailsPhase::Play
            && let Some(wins) = count_out(cpu, state)
        {
            return Some(wins);
        }
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| i32::from(entry.value).abs() == WIN) {
            return Some(entry.value > 0);
        }
        if moves.len() > 1 && free >= tune(13, 16) {
            self.rank_for_proof(state, &mut moves, free);
        }
        let started = self.meter.nodes;
        let (mut wins, mut best, mut longest) = (false, moves[0].1, 0);
        for &(_, to) in &moves {
            let before = self.meter.nodes;
            wins = self.wins_by(state, &state.after(to.into()))?;
            if wins || self.meter.nodes - before > longest {
                (best, longest) = (to, self.meter.nodes - before);
            }
            if wins {
                break;
            }
        }
        let (value, depth) =
            (if wins { WIN } else { -WIN }, 2 * (self.meter.nodes - started + 1).ilog2());
        self.table
            .put(key, Entry { value: value as i16, bound: Bound::Exact, depth: depth as u8, best });
        Some(wins)
    }

    #[inline(always)]
    fn rank_for_proof<B: Grid>(&mut self, state: &Trails<B>, moves: &mut Ranked, free: i32) {
        let cpu = self.cpu;
        let opinion = Opinion::new(cpu, self.network, state);
        let estimate = opinion.value(cpu);
        if estimate < -tune(14, 3) * ONE {
            // Every move is likely to need refuting, so threads start at different ones.
            let shift = self.thread * moves.len().div_ceil(2) % moves.len();
            moves.rotate_left(shift);
            return;
        }
        let mut promises = Ranked::new();
        for &(cheapness, to) in moves.iter() {
            insert_ranked(
                &mut promises,
                (opinion.promise(cpu, to) + cheapness * tune(15, 10) / 10, to),
            );
        }
        if free < tune(16, 22) {
            *moves = promises;
            return;
        }
        let depth = (free - tune(17, 26)).max(0) * PLY / tune(18, 3);
        let cheap = std::mem::take(moves);
        let mut best = -WIN;
        for &(promise, to) in &promises {
            if promise < promises[0].0 - tune(21, 6) * ONE {
                moves.push((-2 * WIN, to));
                continue;
            }
            let floor = (best - tune(19, 2) * ONE).max(-WIN);
            let value = self.value_after(state, &state.after(to.into()), depth, floor, WIN);
            best = best.max(value);
            let cheapness = cheap.iter().find(|it| it.1 == to).map_or(0, |it| it.0);
            insert_ranked(
                moves,
                (value + cheapness * tune(20, 10) / 10 + promise * tune(22, 2) / 10, to),
            );
            if value == WIN {
                moves.truncate(1);
                return;
            }
        }
    }
}
