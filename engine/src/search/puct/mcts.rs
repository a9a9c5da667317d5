//! The engine's tree search, with the built-in networks as its evaluator, on one thread.

use super::tree::{Edge, Evaluator, Leaf, Node, Tree, argmax, exact_value};
use crate::core::{Backend, MAX_ACTIONS, Portable, Result, SearchResult, State, Turn, sorted};
use crate::search::Task;
use crate::search::budget::{Line, Meter};
use crate::search::evaluator::Evaluate;
use crate::search::nnue::Network;

/// How much the priors count against the values seen.
const C_PUCT: f32 = 1.2;
/// First play urgency: an untried move is taken to be this much worse than its node.
const FIRST_PLAY_REDUCTION: f32 = 0.2;
/// A new root is looked for along edges with at least one in so many of the old root's visits.
const REUSE_SHARE: u32 = 1000;

struct BuiltIn<'a, 'm> {
    backend: Backend,
    network: &'a Network,
    meter: &'a mut Meter<'m>,
}

impl<S: Evaluate> Evaluator<S> for BuiltIn<'_, '_> {
    const PROVES: bool = true;

    fn select(&mut self, node: &Node, edges: &[Edge], at_root: bool) -> usize {
        // The first look at each move counts as the one position that it evaluates.
        if !at_root || node.visits as usize >= edges.len() {
            self.meter.tick();
        }
        let exploration = C_PUCT * (node.visits as f32 + 1.0).sqrt();
        argmax(edges.iter().map(|edge| match edge {
            // The outcome furthest behind its share, which has less variance than sampling.
            _ if node.is_chance => edge.prior * node.visits as f32 - edge.visits as f32,
            Edge { visits: 0, .. } if at_root => f32::MAX,
            Edge { proven: true, mean: -1.0, .. } => f32::MIN,
            _ => edge.puct(edge.prior, exploration, node.mean - FIRST_PLAY_REDUCTION),
        }))
    }

    fn evaluate(&mut self, state: &S, node: &Node, edges: &mut [Edge]) -> Leaf {
        let odds = &mut [0.0; MAX_ACTIONS][..edges.len()];
        let actions = edges.iter().map(|edge| edge.action);
        let (value, positions) = state.evaluate(self.backend, self.network, actions, odds);
        (0..positions).for_each(|_| _ = self.meter.tick());
        if node.is_chance {
            odds.iter_mut().zip(&*edges).for_each(|(odds, edge)| *odds = edge.prior);
        }
        let total: f32 = odds.iter().sum();
        edges.iter_mut().zip(odds).for_each(|(edge, odds)| edge.prior = *odds / total);
        Leaf::Value(value)
    }
}

/// The best `count` lines from `state`. A player must be to move.
///
/// Whatever the limits, every move is tried once, so that each has a value of its own.
pub fn search<S: Evaluate>(
    backend: Backend,
    network: &Network,
    tree: &mut Tree,
    state: &S,
    Task { count, root_moves, .. }: Task,
    meter: &mut Meter,
) -> Result<Vec<SearchResult>> {
    // Compacting a large tree would make a quick search late, so it is begun again instead.
    let is_restricted = root_moves.len() < state.actions(Portable).len();
    if tree.is_half_full() || is_restricted {
        tree.clear();
    }
    tree.reroot(*state, tree.root().map_or(0, |(root, _)| root.visits / REUSE_SHARE));
    let (mut evaluator, mut depth) = (BuiltIn { backend, network, meter }, 1);
    for simulations in 1u64.. {
        tree.simulate(Portable, &mut { *state }, &mut evaluator)?;
        if is_restricted && simulations == 1 {
            tree.restrict_root(root_moves);
        }
        depth = depth.max(tree.path_len() as u32);
        let meter = &mut *evaluator.meter;
        let is_finished = |(root, edges): (&Node, &[Edge])| {
            (meter.stopped || depth >= meter.budget.max_depth || exact_value(root, edges).is_some())
                && edges.iter().all(|edge| edge.visits > 0)
        };
        if tree.root().is_some_and(is_finished) {
            break;
        }
        if simulations >= 128 && simulations.is_power_of_two() {
            meter.report(lines(tree, state, count), depth);
        }
    }
    let lines = lines(tree, state, count);
    meter.report(lines.clone(), depth);
    Ok(meter.results(lines, depth))
}

/// The tried edges of a player's node, best first: by proofs, then visits, values and priors.
fn ranked(edges: &[Edge]) -> Vec<&Edge> {
    let all_proven = edges.iter().all(|edge| edge.proven);
    let merit = |edge: &Edge| {
        let decisive = edge.proven && (all_proven || edge.mean.abs() == 1.0);
        (if decisive { edge.mean } else { 0.0 }, edge.visits, edge.mean, edge.prior)
    };
    let tried: Vec<_> = edges.iter().filter(|edge| edge.visits > 0).collect();
    sorted(&tried, |a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal))
}

fn lines<S: State>(tree: &Tree, start: &S, count: usize) -> Vec<Line> {
    let line = |first: &Edge| {
        let (mut state, mut next, mut moves) = (*start, Some(first), Vec::new());
        while let Some(edge) = next.filter(|_| matches!(state.turn(Portable), Turn::Player(_))) {
            moves.push(state.to_move(edge.action));
            state.apply(edge.action);
            next = ranked(tree.edges_after(edge)).first().copied();
        }
        Line::new(moves, first.mean, first.proven)
    };
    ranked(tree.root().map_or(&[], |(_, edges)| edges)).into_iter().take(count).map(line).collect()
}
