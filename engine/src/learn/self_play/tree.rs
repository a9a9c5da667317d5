//! One search tree. Nodes hold no states: each simulation replays its moves from the root.

use std::collections::VecDeque;

use super::options::AgentOptions;
use super::select::{self, Root};
use crate::learn::arrays::Encoded;
use crate::platform::cpu::{Backend, Cpu, with_cpu};
use crate::platform::memory::{reserve, room_for};
use crate::rules::position::{Position, with_state};
use crate::rules::state::Action;
use crate::types::error::Result;
use crate::types::moves::Move;
use crate::types::player::{Player, Turn};
use crate::types::random::Rng;

/// A subtree with more than this many searches' worth of visits is dropped rather than reused,
/// which bounds a tree's memory.
const SEARCHES_KEPT: u32 = 4;
/// The root is nobody's child.
const NO_CHILD: u32 = 0;

/// A move or chance outcome. Its mean is for the side of the node that it leaves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub prior: f32,
    pub mean: f32,
    pub visits: u32,
    child: u32,
    action: Action,
    number: u8,
}

/// A position where a player or chance acts. Its values are for `side`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The network's value.
    pub estimate: f32,
    /// The mean of that and of every simulation through the node.
    pub mean: f32,
    /// The visits of its edges.
    pub visits: u32,
    first: u32,
    len: u8,
    side: Player,
    is_chance: bool,
}

impl Node {
    #[inline(always)]
    fn edges(&self) -> std::ops::Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.len)
    }
}

/// What a search learned of one legal action.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Branch {
    /// Its number.
    pub action: usize,
    /// Its share of the improved policy, the target for training.
    pub policy: f32,
    /// Its simulations, reused ones included.
    pub visits: u32,
}

/// A searched position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The position.
    pub position: Position,
    /// The move chosen.
    pub mv: Move,
    /// Its number.
    pub action: usize,
    /// The mover's expected score under the improved policy, from -1 to 1.
    pub value: f32,
    /// The legal actions.
    pub branches: Vec<Branch>,
}

pub(super) struct Tree {
    position: Position,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    root: Root,
    simulations_left: u32,
    /// The nodes and edges of the simulation under way.
    path: Vec<(u32, u32)>,
    leaf: Position,
    /// The node of `leaf`, which joins the tree once it is evaluated.
    waiting: Option<Node>,
    rng: Rng,
}

impl Tree {
    /// A tree with nothing to do.
    pub fn new(position: Position, rng: Rng) -> Tree {
        Tree {
            position,
            nodes: Vec::new(),
            edges: Vec::new(),
            root: Root::default(),
            simulations_left: 0,
            path: Vec::new(),
            leaf: position,
            waiting: None,
            rng,
        }
    }

    /// Forgets everything, but keeps its memory.
    pub fn reset(&mut self, rng: Rng) {
        self.nodes.clear();
        self.rng = rng;
    }

    /// Begins a search of a position in which a player is to move.
    pub fn start(&mut self, position: Position, options: &AgentOptions, root: Root) -> Result<()> {
        let limit = SEARCHES_KEPT * options.simulations;
        let known = if options.reuse { self.find(&position) } else { None };
        match known.filter(|&node| self.nodes[node as usize].visits <= limit) {
            Some(node) => self.keep_only(node)?,
            None => {
                self.nodes.clear();
                self.edges.clear();
            }
        }
        (self.position, self.root, self.waiting) = (position, root, None);
        self.simulations_left = options.simulations;
        Ok(())
    }

    /// The shallowest node of a position.
    fn find(&self, wanted: &Position) -> Option<u32> {
        self.nodes.first()?;
        if self.position == *wanted {
            return Some(0);
        }
        let mut queue = VecDeque::from([(0, self.position)]);
        while let Some((node, position)) = queue.pop_front() {
            let edges = &self.edges[self.nodes[node as usize].edges()];
            for edge in edges.iter().filter(|edge| edge.child != NO_CHILD) {
                let next = position.after(edge.action);
                if next == *wanted {
                    return Some(edge.child);
                }
                queue.try_reserve(1).ok()?;
                queue.push_back((edge.child, next));
            }
        }
        None
    }

    fn keep_only(&mut self, root: u32) -> Result<()> {
        let mut nodes = room_for(self.nodes.len(), "the search")?;
        let mut edges = room_for(self.edges.len(), "the search")?;
        nodes.push(self.nodes[root as usize]);
        let mut next = 0;
        while let Some(node) = nodes.get_mut(next) {
            let old = node.edges();
            node.first = edges.len() as u32;
            for &(mut edge) in &self.edges[old] {
                if edge.child != NO_CHILD {
                    nodes.push(self.nodes[edge.child as usize]);
                    edge.child = nodes.len() as u32 - 1;
                }
                edges.push(edge);
            }
            next += 1;
        }
        (self.nodes, self.edges) = (nodes, edges);
        Ok(())
    }

    /// Whether a leaf waits for its evaluation.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// The position that waits.
    pub fn leaf(&self) -> &Position {
        &self.leaf
    }

    /// The numbers of its legal actions.
    #[inline(always)]
    pub fn leaf_actions(&self) -> impl Iterator<Item = usize> {
        let edges = self.waiting.map_or(0..0, |node| node.edges());
        self.edges[edges].iter().map(|edge| edge.number.into())
    }

    /// Whether the search has spent its simulations.
    pub fn is_done(&self) -> bool {
        !self.nodes.is_empty() && self.simulations_left == 0 && !self.is_waiting()
    }

    /// Simulates until a leaf waits or the search is done.
    pub fn advance(&mut self, options: &AgentOptions) -> Result<()> {
        with_cpu!(Backend::best(), cpu => {
            while !self.is_waiting() && !self.is_done() {
                let mut leaf = self.position;
                with_state!(&mut leaf.state, state => self.descend(cpu, state, options))?;
                self.leaf = leaf;
            }
            Ok(())
        })
    }

    /// Plays from the root to a new decision, which then waits, or to the end of the game.
    #[inline(always)]
    fn descend(
        &mut self,
        cpu: impl Cpu,
        state: &mut impl Encoded,
        options: &AgentOptions,
    ) -> Result<()> {
        self.path.clear();
        if self.nodes.is_empty() {
            self.waiting = Some(self.sprout(cpu, state)?);
            return Ok(());
        }
        let mut at = 0;
        loop {
            let node = &self.nodes[at as usize];
            let edges = &self.edges[node.edges()];
            let chosen = match at {
                0 => self.root.select(node, edges, options, &mut self.rng),
                _ if node.is_chance => {
                    select::draw(edges.iter().map(|edge| edge.prior), &mut self.rng)
                }
                _ => select::below_root(node, edges, options),
            };
            let edge = edges[chosen];
            reserve(&mut self.path, 1, "the search")?;
            self.path.push((at, node.first + chosen as u32));
            state.apply(edge.action);
            at = edge.child;
            if at != NO_CHILD {
                continue;
            }
            if let Some(result) = state.result(cpu) {
                self.back_up(Player::Red, result.value_for(Player::Red));
                return Ok(());
            }
            let node = self.sprout(cpu, state)?;
            if !node.is_chance {
                self.waiting = Some(node);
                return Ok(());
            }
            at = self.attach(node);
        }
    }

    /// Makes a node with its edges, and the room to attach it.
    #[inline(always)]
    fn sprout(&mut self, cpu: impl Cpu, state: &impl Encoded) -> Result<Node> {
        let (actions, is_chance) = (state.actions(cpu), state.turn(cpu) == Turn::Chance);
        reserve(&mut self.nodes, 1, "the search")?;
        reserve(&mut self.edges, actions.len(), "the search")?;
        let (first, len) = (self.edges.len() as u32, actions.len() as u8);
        for action in actions {
            let (prior, number) = (state.weight(action) as f32, state.number(action) as u8);
            self.edges.push(Edge { prior, mean: 0.0, visits: 0, child: NO_CHILD, action, number });
        }
        Ok(Node { estimate: 0.0, mean: 0.0, visits: 0, first, len, side: state.side(), is_chance })
    }

    #[inline(always)]
    fn attach(&mut self, node: Node) -> u32 {
        let index = self.nodes.len() as u32;
        self.nodes.push(node);
        if let Some(&(_, edge)) = self.path.last() {
            self.edges[edge as usize].child = index;
        }
        index
    }

    /// Takes the waiting leaf's evaluation.
    pub fn expand(&mut self, priors: &[f32], value: f32) {
        let Some(node) = self.waiting.take() else { return };
        let edges = &mut self.edges[node.edges()];
        let prior = |edge: &Edge| f64::from(priors[usize::from(edge.number)]);
        let total: f64 = edges.iter().map(prior).sum();
        let (scale, equal) =
            if total > 0.0 { (1.0 / total, 0.0) } else { (0.0, 1.0 / f64::from(node.len)) };
        for edge in edges {
            edge.prior = (prior(edge) * scale + equal) as f32;
        }
        if self.attach(Node { estimate: value, mean: value, ..node }) > 0 {
            self.back_up(node.side, value);
        }
    }

    /// Ends a simulation. The sign follows each node's side, since a player may move twice running.
    #[inline(always)]
    fn back_up(&mut self, side: Player, value: f32) {
        for &(node, edge) in &self.path {
            let (node, edge) = (&mut self.nodes[node as usize], &mut self.edges[edge as usize]);
            let value = if node.side == side { value } else { -value };
            node.visits += 1;
            edge.visits += 1;
            node.mean += (value - node.mean) / (node.visits + 1) as f32;
            edge.mean += (value - edge.mean) / edge.visits as f32;
        }
        self.simulations_left -= 1;
    }

    /// The result of a search that is done, with the action that plays its move.
    pub fn decide(&mut self, options: &AgentOptions) -> Result<(Decision, Action)> {
        let node = &self.nodes[0];
        let edges = &self.edges[node.edges()];
        let (chosen, policy, value) = self.root.conclude(node, edges, options, &mut self.rng);
        let mut branches = room_for(edges.len(), "the search")?;
        branches.extend(edges.iter().zip(policy).map(|(edge, policy)| Branch {
            action: edge.number.into(),
            policy,
            visits: edge.visits,
        }));
        let (Edge { action, number, .. }, position) = (edges[chosen], self.position);
        let mv = position.to_move(action);
        Ok((Decision { position, mv, action: number.into(), value, branches }, action))
    }
}
