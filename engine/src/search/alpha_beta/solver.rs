//! The exact solver: a depth-first proof of who wins.
//!
//! The network only orders the moves. A winner needs one good move, and the size of the proof
//! depends on which, so the more squares are free, the more work goes into choosing it.

use super::counting::count_out;
use super::pvs::{PLY, Ranked, insert_ranked};
use super::{Searcher, WIN};
use crate::eval::nnue::ONE;
use crate::eval::trails::Opinion;
use crate::platform::cpu::Cpu;
use crate::rules::state::State;
use crate::rules::trails::grid::Grid;
use crate::rules::trails::state::{Trails, TrailsPhase};
use crate::search::transposition_table::{Bound, Entry};

/// The free squares from which moves are ordered by the policy as well as by mobility,
const POLICY_FROM: i32 = 16;
/// by the network's value after each,
const VALUES_FROM: i32 = 22;
/// and by searches, a ply deeper for every three squares more.
const SEARCHES_FROM: i32 = 26;
/// Below this estimate no move is likely to win, so their order does not matter.
const LIKELY_LOST: i32 = -2 * ONE;
/// A move with this much less promise than the best is put last unseen.
const IMPLAUSIBLE: i32 = 6 * ONE;

/// How small a proof through `child` is likely to be, on the network's scale.
#[inline(always)]
fn cheapness<B: Grid>(cpu: impl Cpu, child: &Trails<B>, replies: u32, free: i32) -> i32 {
    let own = match child.phase {
        TrailsPhase::Play => child.targets_of(cpu, &child.waiter).count() as i32,
        _ => 1,
    };
    // A long slide leaves a smaller game, but without the network it is too often a mistake.
    let filled = if free >= POLICY_FROM { free - child.free.count() as i32 } else { 0 };
    250 * filled + 40 * own - 100 * replies as i32 - 10 * ONE * i32::from(own == 0)
}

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
        if state.phase == TrailsPhase::Play
            && let Some(wins) = count_out(cpu, state)
        {
            return Some(wins);
        }
        let mut moves = Ranked::new();
        for to in state.targets(cpu).indices() {
            let child = state.after(to.into());
            let replies = child.targets(cpu).count();
            if replies == 0 && child.side != state.side {
                return Some(true);
            }
            insert_ranked(&mut moves, (cheapness(cpu, &child, replies, free), to));
        }
        if moves.is_empty() {
            return Some(false);
        }
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| i32::from(entry.value).abs() == WIN) {
            return Some(entry.value > 0);
        }
        if moves.len() > 1 && free >= POLICY_FROM {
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
        if estimate < LIKELY_LOST {
            // Every move is likely to need refuting, so threads start at different ones.
            let shift = self.thread * moves.len().div_ceil(2) % moves.len();
            moves.rotate_left(shift);
            return;
        }
        let mut promises = Ranked::new();
        for &(cheapness, to) in moves.iter() {
            insert_ranked(&mut promises, (opinion.promise(cpu, to) + 2 * cheapness, to));
        }
        if free < VALUES_FROM {
            *moves = promises;
            return;
        }
        let depth = (free - SEARCHES_FROM).max(0) * PLY / 3;
        let cheap = std::mem::take(moves);
        let mut best = -WIN;
        for &(promise, to) in &promises {
            if promise < promises[0].0 - IMPLAUSIBLE {
                moves.push((-2 * WIN, to));
                continue;
            }
            let floor = (best - 2 * ONE).max(-WIN);
            let value = self.value_after(state, &state.after(to.into()), depth, floor, WIN);
            best = best.max(value);
            let cheapness = cheap.iter().find(|it| it.1 == to).map_or(0, |it| it.0);
            insert_ranked(moves, (value + cheapness + promise / 5, to));
            if value == WIN {
                *moves = Ranked::from_iter([(WIN, to)]);
                return;
            }
        }
    }
}
