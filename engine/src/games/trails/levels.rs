//! The levels of Trails below the top one.
//!
//! A person thinks of a few moves that look natural, and looks only a little way behind them. So
//! a level draws its candidates from the network's policy, and a weaker one draws fewer of them,
//! less choosily, and searches less.

use super::features::{evaluate, policy};
use super::grid::Grid;
use super::state::{Trails, TrailsPhase};
use crate::core::{Action, Actions, Backend, Cpu, Portable, Rng, Softmax, State, with_cpu};
use crate::search::{Meter, Network, ONE, expected_score};

/// Each level's nodes for a move. With 1, the static evaluation decides between its candidates.
pub const NODES: [u64; 10] = [1, 1, 1, 1, 50, 200, 1_000, 5_000, 30_000, 300_000];
/// How many moves a level thinks of.
const CANDIDATES: [usize; 9] = [1, 1, 1, 2, 6, 7, 8, 10, 12];
/// The same in the opening, where a deep search of many would open alike with nearly every seed.
const OPENING_CANDIDATES: [usize; 9] = [1, 1, 1, 2, 4, 5, 7, 9, 9];
/// The higher it is, the less the candidates follow the policy. `benches/levels.py` sets these.
const TEMPERATURES: [f32; 9] = [3.35, 1.46, 0.88, 1.08, 1.0, 1.0, 1.0, 1.0, 1.0];
/// From this level on, no win or loss in one is missed, and no token starts on the edge by choice.
const FIRST_CAREFUL_LEVEL: u32 = 3;

/// Those of `moves` that a level thinks of, in their order: one, unless the level searches.
pub fn candidates<B: Grid>(
    backend: Backend,
    network: &Network,
    state: &Trails<B>,
    level: u32,
    moves: &[Action],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Actions {
    if level >= FIRST_CAREFUL_LEVEL
        && wins_in_one(state)
        && let Some(&win) = moves.iter().find(|&&action| wins_by(Portable, state, action))
    {
        return Actions::from_iter([win]);
    }
    let drawn = draw(backend, network, state, level, moves, rng);
    if NODES[level as usize - 1] > 1 || drawn.len() == 1 {
        return moves.iter().copied().filter(|action| drawn.contains(action)).collect();
    }
    meter.count(drawn.len() as u64);
    let valued =
        drawn.into_iter().map(|action| (value_after(backend, network, state, action), action));
    // Of equals the first is taken, so that the policy decides what the evaluation cannot.
    valued.min_by(|a, b| b.0.total_cmp(&a.0)).map(|best| best.1).into_iter().collect()
}

/// The mover's expected score after a move, by the static evaluation alone.
pub fn value_after<B: Grid>(
    backend: Backend,
    network: &Network,
    state: &Trails<B>,
    action: Action,
) -> f32 {
    let child = state.after(action);
    let logit = evaluate(backend, network, &child);
    expected_score(if child.side == state.side { logit } else { -logit })
}

fn draw<B: Grid>(
    backend: Backend,
    network: &Network,
    state: &Trails<B>,
    level: u32,
    moves: &[Action],
    rng: &mut Rng,
) -> Actions {
    if let [only] = *moves {
        return Actions::from_iter([only]);
    }
    let (slot, is_careful) = (level as usize - 1, level >= FIRST_CAREFUL_LEVEL);
    let count = match state.phase {
        TrailsPhase::Play => CANDIDATES[slot],
        _ => OPENING_CANDIDATES[slot],
    };
    let shuns_edge = is_careful && state.phase == TrailsPhase::Place;
    // Only if every other move loses in one does the edge get its turn, and then those moves.
    for (edge, must_be_safe) in [(false, is_careful), (true, true), (false, false), (true, false)] {
        let moves = moves.iter().filter(|&&action| (shuns_edge && is_edge(state, action)) == edge);
        let logits = policy(backend, network, state, B::of(moves.clone().map(|&it| it as u8)));
        let moves = moves.map(|&it| (it, logits[usize::from(it)] as f32 / ONE as f32));
        let order = Softmax::new(moves, TEMPERATURES[slot], rng);
        let allowed = order.filter(|&action| !must_be_safe || !loses_in_one(state, action));
        let drawn: Actions = allowed.take(count).collect();
        if !drawn.is_empty() {
            return drawn;
        }
    }
    unreachable!("there is a move")
}

fn is_edge<B: Grid>(state: &Trails<B>, action: Action) -> bool {
    let square = B::square(action as u8);
    [0, state.width - 1].contains(&square.file()) || [0, state.height - 1].contains(&square.rank())
}

/// Whether the side to move has a turn that stalemates the other.
fn wins_in_one<B: Grid>(state: &Trails<B>) -> bool {
    with_cpu!(Backend::best(), cpu => {
        for to in state.targets(cpu).indices() {
            if wins_by(cpu, state, to.into()) {
                return true;
            }
        }
        false
    })
}

/// Whether such a turn starts with this move. Blue's first turn has two.
#[inline(always)]
fn wins_by<B: Grid>(cpu: impl Cpu, state: &Trails<B>, action: Action) -> bool {
    let child = state.after(action);
    if child.side == state.side { wins_in_one(&child) } else { child.targets(cpu).is_empty() }
}

/// Whether the opponent can win in one after this move, however the turn goes on.
fn loses_in_one<B: Grid>(state: &Trails<B>, action: Action) -> bool {
    let child = state.after(action);
    match child.side == state.side {
        true => child.legal_targets().indices().all(|step| loses_in_one(&child, step.into())),
        false => wins_in_one(&child),
    }
}
