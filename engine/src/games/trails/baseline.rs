//! The textbook Trails player: iterative-deepening alpha-beta over a Voronoi count.

pub mod uct;

use std::time::Instant;

use arrayvec::ArrayVec;

use super::grid::Grid;
use super::state::{Trails, TrailsPhase};
use crate::core::{Action, Cpu, Limits, MAX_DEPTH, Monitor, Result, State, filled};

/// Nodes for a move that has no limit.
pub const DEFAULT_NODES: u64 = 100_000;
const TABLE_ENTRIES: usize = 1 << 20;
const NODES_BETWEEN_POLLS: u64 = 1024;
/// A win scores this plus the free squares left, so that a quick one is preferred and a score
/// does not depend on the path to its position.
pub const WIN: i32 = 1000;
const INFINITY: i32 = 2 * WIN;

/// The free squares that the mover reaches in fewer king steps than the opponent, less those
/// that the opponent reaches first. It is 0 until both tokens are placed.
#[inline(always)]
pub fn voronoi<B: Grid>(state: &Trails<B>) -> i32 {
    if state.phase == TrailsPhase::Place {
        return 0;
    }
    let (mut own, mut other) = (B::bit(state.mover.token), B::bit(state.waiter.token));
    let (mut open, mut count) = (state.free, 0);
    while !(own | other).is_empty() {
        (own, other) = (own.grown() & open, other.grown() & open);
        open &= !(own | other);
        count += own.count() as i32 - other.count() as i32;
    }
    count
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    at_least: i16,
    at_most: i16,
    depth: u8,
    best: u8,
}

/// What is kept from move to move.
pub struct Memory {
    table: Vec<Entry>,
    /// How well a move has done, by its two squares.
    history: Vec<[u32; 128]>,
    used: bool,
}

impl Memory {
    pub fn new() -> Result<Memory> {
        let table = filled(TABLE_ENTRIES, "the textbook player's table")?;
        Ok(Memory { table, history: vec![[0; 128]; 128], used: false })
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.table.fill(Entry::default());
            self.history.fill([0; 128]);
        }
    }
}

struct Search<'a, C> {
    cpu: C,
    memory: &'a mut Memory,
    monitor: &'a mut dyn Monitor,
    deadline: Option<Instant>,
    most_nodes: u64,
    nodes: u64,
    /// The best move of the root so far. The previous best is tried first, so that even an
    /// unfinished iteration improves on it.
    best: u8,
}

/// The move to play. There must be one.
pub fn choose<B: Grid>(
    cpu: impl Cpu,
    state: &Trails<B>,
    limits: Limits,
    memory: &mut Memory,
    monitor: &mut dyn Monitor,
) -> Action {
    let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
    let unlimited = if limits == Limits::default() { DEFAULT_NODES } else { u64::MAX };
    let targets = state.legal_targets();
    if targets.count() == 1 {
        return targets.first().into();
    }
    memory.used = true;
    memory.history.as_flattened_mut().iter_mut().for_each(|merit| *merit /= 2);
    let most_nodes = limits.nodes.unwrap_or(unlimited);
    let mut search =
        Search { cpu, memory, monitor, deadline, most_nodes, nodes: 0, best: targets.first() };
    for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH) as u8 {
        let value = search.expand(state, depth, -INFINITY, INFINITY, true);
        if value.is_none_or(|value| value.abs() >= WIN) {
            break;
        }
    }
    search.best.into()
}

impl<C: Cpu> Search<'_, C> {
    /// The mover's score, or `None` once a limit is reached.
    #[inline(always)]
    fn value<B: Grid>(
        &mut self,
        state: &Trails<B>,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.nodes += 1;
        if self.nodes > self.most_nodes
            || self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) && self.is_out_of_time()
        {
            None
        } else if state.targets(self.cpu).is_empty() {
            Some(-WIN - state.free.count() as i32)
        } else if depth == 0 {
            Some(voronoi(state))
        } else {
            self.expand(state, depth, alpha, beta, false)
        }
    }

    fn is_out_of_time(&mut self) -> bool {
        self.deadline.is_some_and(|end| Instant::now() >= end) || self.monitor.should_stop()
    }

    fn expand<B: Grid>(
        &mut self,
        state: &Trails<B>,
        depth: u8,
        alpha: i32,
        beta: i32,
        is_root: bool,
    ) -> Option<i32> {
        self.cpu.run(
            #[inline(always)]
            || {
                let key = state.key();
                let slot = key as usize % TABLE_ENTRIES;
                let known = Some(self.memory.table[slot]).filter(|entry| entry.key == key);
                if let Some(entry) = known.filter(|entry| entry.depth >= depth && !is_root) {
                    let (at_least, at_most) = (entry.at_least.into(), entry.at_most.into());
                    if at_least >= beta || at_least == at_most {
                        return Some(at_least);
                    } else if at_most <= alpha {
                        return Some(at_most);
                    }
                }
                let first = if is_root { Some(self.best) } else { known.map(|entry| entry.best) };
                let from = usize::from(state.mover.token) % 128;
                let mut moves = ArrayVec::<(u32, u8), 121>::new();
                for to in state.targets(self.cpu).indices() {
                    let merit = self.memory.history[from][usize::from(to) % 128];
                    moves.push((if Some(to) == first { u32::MAX } else { merit }, to));
                }

                let (mut most, mut best) = (-INFINITY, 0);
                while most < beta
                    && let Some(next) = (0..moves.len()).max_by_key(|&index| moves[index])
                {
                    let (_, to) = moves.swap_remove(next);
                    let (child, floor) = (state.after(to.into()), alpha.max(most));
                    // Blue moves twice running in the opening.
                    let value = if child.side == state.side {
                        self.value(&child, depth - 1, floor, beta)?
                    } else {
                        -self.value(&child, depth - 1, -beta, -floor)?
                    };
                    if value > most {
                        (most, best) = (value, to);
                        if is_root {
                            self.best = to;
                        }
                    }
                }

                if most > alpha {
                    let merit = &mut self.memory.history[from][usize::from(best) % 128];
                    *merit = (*merit + u32::from(depth).pow(2)).min(u32::MAX / 2);
                }
                let at_least = if most > alpha { most } else { -INFINITY } as i16;
                let at_most = if most < beta { most } else { INFINITY } as i16;
                self.memory.table[slot] = Entry { key, at_least, at_most, depth, best };
                Some(most)
            },
        )
    }
}
