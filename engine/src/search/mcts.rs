//! Monte-Carlo tree search (PUCT) over the built-in networks, on one thread.

use std::collections::BinaryHeap;
use std::ops::Range;

use super::budget::{Line, Meter};
use super::transposition_table::room;
use crate::eval::Networks;
use crate::eval::evaluator::Judge;
use crate::platform::cpu::Cpu;
use crate::rules::position::AnyState;
use crate::rules::state::Action;
use crate::types::error::Result;
use crate::types::player::{Player, Turn};
use crate::types::search_result::SearchResult;

/// How much the priors count against the values seen.
const EXPLORATION: f32 = 1.2;
/// An untried move is taken to be this much worse than its parent.
const UNTRIED_PENALTY: f32 = 0.2;
/// How many of the most visited nodes are compared with a new root.
const REUSE_CANDIDATES: usize = 1000;

#[derive(Clone, Copy, Default)]
struct Node {
    /// Red's mean score.
    value: f32,
    /// The move's prior, or the outcome's probability.
    prior: f32,
    visits: u32,
    first_child: u32,
    action: Action,
    children: u8,
    /// Whether `value` is exact.
    proven: bool,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    fn value_for(&self, player: Player) -> f32 {
        for_red(player, self.value)
    }
}

fn for_red(player: Player, value: f32) -> f32 {
    if player == Player::Red { value } else { 0.0 - value }
}

/// A tree that never outgrows its first allocation. Once full, it refines the nodes that it has.
pub struct Tree {
    nodes: Vec<Node>,
    /// The last search's root, and its position.
    root: Option<(usize, Box<AnyState>)>,
}

impl Tree {
    pub fn new(megabytes: usize) -> Result<Tree> {
        Ok(Tree { nodes: room(megabytes)?, root: None })
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.root = None;
    }

    /// The best `count` lines from `state`, which is what `any` holds. A player must be to move.
    pub fn search<S: Judge>(
        &mut self,
        cpu: impl Cpu,
        networks: &Networks,
        (any, state): (AnyState, &S),
        count: usize,
        meter: &mut Meter,
    ) -> Vec<SearchResult> {
        let root = self.find(cpu, state).unwrap_or_else(|| {
            self.nodes.clear();
            self.nodes.push(Node::default());
            0
        });
        self.root = Some((root, any.into()));
        let (mut path, mut depth) = (Vec::new(), 1);
        for simulations in 1u64.. {
            self.simulate(cpu, networks, root, *state, &mut path, meter);
            depth = depth.max(path.len() as u32 - 1);
            if meter.stopped
                || self.nodes[root].proven
                || simulations > 1 && depth >= meter.budget.max_depth
            {
                break;
            }
            if simulations >= 64 && simulations.is_power_of_two() {
                meter.report(self.lines(cpu, root, state, count), depth);
            }
        }
        let lines = self.lines(cpu, root, state, count);
        meter.report(lines.clone(), depth);
        meter.results(lines, depth)
    }

    /// The node for `wanted` under the last root. What lies outside it is not freed, so a tree
    /// that is half full is begun again.
    fn find<S: Judge>(&self, cpu: impl Cpu, wanted: &S) -> Option<usize> {
        let (root, any) =
            self.root.as_ref().filter(|_| self.nodes.len() < self.nodes.capacity() / 2)?;
        let mut states = vec![S::inside(**any)?];
        let mut queue = BinaryHeap::from([(0, *root, 0)]);
        while let Some((_, index, slot)) = queue.pop().filter(|_| states.len() < REUSE_CANDIDATES) {
            let state = states[slot];
            if state == *wanted && matches!(state.turn(cpu), Turn::Player(_)) {
                return Some(index).filter(|&index| self.nodes[index].children > 0);
            }
            for child in
                self.nodes[index].children().filter(|&child| self.nodes[child].children > 0)
            {
                queue.push((self.nodes[child].visits, child, states.len()));
                states.push(state.after(self.nodes[child].action));
            }
        }
        None
    }

    fn simulate<S: Judge>(
        &mut self,
        cpu: impl Cpu,
        networks: &Networks,
        root: usize,
        mut state: S,
        path: &mut Vec<(usize, Turn)>,
        meter: &mut Meter,
    ) {
        path.clear();
        let mut index = root;
        let value = loop {
            meter.tick();
            let (node, turn) = (self.nodes[index], state.turn(cpu));
            path.push((index, turn));
            if node.proven {
                break node.value;
            }
            if node.children == 0 {
                break self.expand(cpu, networks, index, &state, meter);
            }
            index = self.select(&node, turn);
            state.apply(self.nodes[index].action);
        };
        let mut child_is_proven = false;
        for &(index, turn) in path.iter().rev() {
            if child_is_proven {
                self.try_to_prove(index, turn);
            }
            let node = &mut self.nodes[index];
            node.visits = node.visits.saturating_add(1);
            child_is_proven = node.proven;
            if !node.proven {
                node.value += (value - node.value) / node.visits as f32;
            }
        }
    }

    /// Adds a leaf's children if there is room, and returns Red's score there.
    fn expand<S: Judge>(
        &mut self,
        cpu: impl Cpu,
        networks: &Networks,
        index: usize,
        state: &S,
        meter: &mut Meter,
    ) -> f32 {
        if let Some(result) = state.result(cpu) {
            (self.nodes[index].value, self.nodes[index].proven) =
                (result.value_for(Player::Red), true);
            return self.nodes[index].value;
        }
        let actions = state.actions(cpu);
        let mut odds: Vec<f32> =
            actions.iter().map(|&action| state.weight(action) as f32).collect();
        let (value, positions) = state.judge(cpu, networks, &actions, &mut odds);
        for _ in 1..positions {
            meter.tick();
        }
        if self.nodes.len() + actions.len() <= self.nodes.capacity().min(u32::MAX as usize) {
            let total: f32 = odds.iter().sum();
            (self.nodes[index].first_child, self.nodes[index].children) =
                (self.nodes.len() as u32, actions.len() as u8);
            let value = for_red(state.side(), value);
            let child =
                |(&action, odds)| Node { action, prior: odds / total, value, ..Node::default() };
            self.nodes.extend(actions.iter().zip(odds).map(child));
        }
        for_red(state.side(), value)
    }

    /// Chance takes the outcome furthest behind its share, which has less variance than sampling.
    fn select(&self, parent: &Node, turn: Turn) -> usize {
        let appeal = |child: &Node| match turn {
            Turn::Player(mover) if child.proven && child.value_for(mover) == -1.0 => f32::MIN,
            Turn::Player(mover) => {
                let value = if child.visits == 0 {
                    parent.value_for(mover) - UNTRIED_PENALTY
                } else {
                    child.value_for(mover)
                };
                value
                    + EXPLORATION * child.prior * (parent.visits as f32).sqrt()
                        / (1.0 + child.visits as f32)
            }
            _ => child.prior * parent.visits as f32 - child.visits as f32,
        };
        let by_appeal =
            |&a: &usize, &b: &usize| appeal(&self.nodes[a]).total_cmp(&appeal(&self.nodes[b]));
        parent.children().max_by(by_appeal).unwrap_or_default()
    }

    fn try_to_prove(&mut self, index: usize, turn: Turn) {
        let children = &self.nodes[self.nodes[index].children()];
        let all_proven = children.iter().all(|child| child.proven);
        let value = match turn {
            Turn::Player(mover) => {
                let exact = children.iter().filter(|child| child.proven);
                let best = exact.map(|child| child.value_for(mover)).fold(-1.0, f32::max);
                (all_proven || best == 1.0).then(|| for_red(mover, best))
            }
            _ => all_proven.then(|| {
                // Dividing by the sum keeps a certain win at exactly 1.
                let total: f32 = children.iter().map(|child| child.prior).sum();
                children.iter().map(|child| child.prior * child.value).sum::<f32>() / total
            }),
        };
        if let Some(value) = value {
            (self.nodes[index].value, self.nodes[index].proven) = (value, true);
        }
    }

    /// A node's children, best first: by proofs, then visits, then priors.
    fn ranked_children(&self, parent: &Node, mover: Player) -> Vec<&Node> {
        let merit = |child: &Node| {
            let value = child.value_for(mover);
            let decisive = child.proven && (parent.proven || value.abs() == 1.0);
            (if decisive { value } else { 0.0 }, child.visits, child.prior)
        };
        let mut children: Vec<_> = self.nodes[parent.children()].iter().collect();
        children
            .sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
        children
    }

    fn lines<S: Judge>(&self, cpu: impl Cpu, root: usize, start: &S, count: usize) -> Vec<Line> {
        let line = |first: &Node| {
            let (mut state, mut node, mut moves) = (*start, first, Vec::new());
            loop {
                moves.push(state.to_move(node.action));
                state.apply(node.action);
                let Turn::Player(mover) = state.turn(cpu) else { break };
                let Some(next) = self.ranked_children(node, mover).into_iter().next() else {
                    break;
                };
                node = next;
            }
            Line { moves, value: first.value_for(start.side()), proven: first.proven }
        };
        self.ranked_children(&self.nodes[root], start.side())
            .into_iter()
            .take(count)
            .map(line)
            .collect()
    }
}
