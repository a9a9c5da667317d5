//! A PUCT tree, generic over its evaluator.
//!
//! Nodes hold no states: each simulation replays its moves from the root.

use std::any::Any;
use std::collections::VecDeque;
use std::hint::select_unpredictable;

use crate::core::{
    Action, Cpu, MAX_ACTIONS, Player, Result, State, Turn, filled, reserve, room_for,
};

/// The first node is nobody's child.
const NO_CHILD: u32 = 0;
/// A tree of fixed size has room for this many edges to a node.
const EDGES_PER_NODE: usize = 10;

/// A move or chance outcome. Its mean is for the side of the node that it leaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    /// The move's prior, or the outcome's weight.
    pub prior: f32,
    pub mean: f32,
    pub visits: u32,
    child: u32,
    pub action: Action,
    /// The action's index in the evaluator's policy.
    pub number: u8,
    /// Whether `mean` is exact.
    pub proven: bool,
}

impl Edge {
    /// The mean, or `guess` if there is none. It picks among bits to stay free of branches.
    #[inline(always)]
    pub fn mean_or(&self, guess: f32) -> f32 {
        f32::from_bits(select_unpredictable(self.visits == 0, guess.to_bits(), self.mean.to_bits()))
    }

    /// The PUCT score, where `exploration` already holds the root of the node's visits.
    #[inline(always)]
    pub fn puct(&self, prior: f32, exploration: f32, first_play_urgency: f32) -> f32 {
        self.mean_or(first_play_urgency) + exploration * prior / (self.visits as i32 + 1) as f32
    }
}

/// The index of the first highest score.
#[inline(always)]
pub fn argmax(scores: impl Iterator<Item = f32>) -> usize {
    let (mut best, mut highest) = (0, f32::NEG_INFINITY);
    for (index, score) in scores.enumerate() {
        best = select_unpredictable(score > highest, index, best);
        highest = if score > highest { score } else { highest };
    }
    best
}

/// A position where a player or chance acts. Its values are for `side`.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub static_eval: f32,
    /// The mean of that and of every simulation through the node.
    pub mean: f32,
    /// The visits of its edges.
    pub visits: u32,
    first: u32,
    len: u8,
    side: Player,
    pub is_chance: bool,
}

impl Node {
    #[inline(always)]
    fn edges(&self) -> std::ops::Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.len)
    }
}

/// What an evaluator makes of a new node.
pub enum Leaf {
    /// The expected score of its side.
    Value(f32),
    /// The value will come with [`Tree::resolve`], so that many trees can share a batch.
    Pending,
    /// It gets no value of its own, and the simulation goes on through it.
    Passed,
}

/// What guides a tree: it values the leaves and picks the edges.
pub trait Evaluator<S> {
    /// Whether finished games are passed up the tree as proofs (MCTS-Solver).
    const PROVES: bool;

    /// The index of the edge that a simulation takes.
    fn select(&mut self, node: &Node, edges: &[Edge], at_root: bool) -> usize;

    /// Looks at a new node, and may fill in its edges.
    fn evaluate(&mut self, state: &S, node: &Node, edges: &mut [Edge]) -> Leaf;
}

#[derive(Default)]
pub struct Tree {
    /// The root's state, of whichever game.
    state: Option<Box<dyn Any + Send + Sync>>,
    root: u32,
    /// A child comes after its parent, and the edges are in the order of their nodes.
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Whether it keeps to its first allocation. Once full, it refines the nodes that it has.
    fixed_size: bool,
    /// The nodes and edges of the last simulation.
    path: Vec<(u32, u32)>,
    /// The leaf that joins the tree once it is evaluated.
    pending: Option<Node>,
}

impl Tree {
    /// A tree that never outgrows `megabytes`.
    pub fn of_size(megabytes: usize) -> Result<Tree> {
        let per_node = size_of::<Node>() + EDGES_PER_NODE * size_of::<Edge>();
        let count = megabytes.saturating_mul(1 << 20) / per_node;
        let count = count.min(u32::MAX as usize / EDGES_PER_NODE);
        let purpose = format_args!("hash_mb={megabytes}");
        let (nodes, edges) =
            (room_for(count, purpose)?, room_for(count * EDGES_PER_NODE, purpose)?);
        Ok(Tree { nodes, edges, fixed_size: true, ..Tree::default() })
    }

    /// Forgets everything, but keeps its memory.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        (self.root, self.pending) = (0, None);
    }

    pub fn is_half_full(&self) -> bool {
        self.nodes.len() > self.nodes.capacity() / 2 || self.edges.len() > self.edges.capacity() / 2
    }

    /// The root with its edges, once it has been evaluated.
    #[inline(always)]
    pub fn root(&self) -> Option<(&Node, &[Edge])> {
        self.nodes.get(self.root as usize).map(|node| (node, &self.edges[node.edges()]))
    }

    /// The edges of the node that an edge leads to.
    pub fn edges_after(&self, edge: &Edge) -> &[Edge] {
        match edge.child {
            NO_CHILD => &[],
            child => &self.edges[self.nodes[child as usize].edges()],
        }
    }

    /// The plies of the last simulation.
    pub fn path_len(&self) -> usize {
        self.path.len()
    }

    /// Makes `state` the root. What is known below it is kept, if edges with at least
    /// `least_visits` lead there. The rest stays in memory until [`Tree::compact`].
    pub fn reroot<S: State>(&mut self, state: S, least_visits: u32) {
        match self.find(&state, least_visits) {
            Some(node) => (self.root, self.pending) = (node, None),
            None => self.clear(),
        }
        match self.state.as_mut().and_then(|it| it.downcast_mut()) {
            Some(kept) => *kept = state,
            None => self.state = Some(Box::new(state)),
        }
    }

    /// Drops the root's edges but for `actions`. Such a tree is of no use to a later search.
    pub fn restrict_root(&mut self, actions: &[Action]) {
        let root = &mut self.nodes[self.root as usize];
        let mut kept = self.edges[root.edges()].to_vec();
        kept.retain(|edge| actions.contains(&edge.action));
        self.edges[root.edges()][..kept.len()].copy_from_slice(&kept);
        (root.len, self.state) = (actions.len() as u8, None);
    }

    /// The shallowest node of a position.
    fn find<S: State>(&self, wanted: &S, least_visits: u32) -> Option<u32> {
        let start = *self.root().and(self.state.as_ref())?.downcast_ref::<S>()?;
        if start == *wanted {
            return Some(self.root);
        }
        let mut queue = VecDeque::from([(self.root, start)]);
        while let Some((node, position)) = queue.pop_front() {
            let edges = self.edges[self.nodes[node as usize].edges()].iter();
            for edge in edges.filter(|edge| edge.child != NO_CHILD && edge.visits >= least_visits) {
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

    /// Frees what is not below the root, in place.
    pub fn compact(&mut self) -> Result<()> {
        // For each node that stays, where the edge to it has moved.
        let mut parent_edges: Vec<Option<u32>> = filled(self.nodes.len(), "the search")?;
        let (root, mut nodes, mut edges) = (std::mem::take(&mut self.root) as usize, 0, 0);
        for index in root..self.nodes.len() {
            match parent_edges[index] {
                Some(edge) => self.edges[edge as usize].child = nodes as u32,
                None if index > root => continue,
                None => {}
            }
            let node = self.nodes[index];
            self.nodes[nodes] = Node { first: edges as u32, ..node };
            nodes += 1;
            for old in node.edges() {
                self.edges[edges] = self.edges[old];
                parent_edges[self.edges[old].child as usize] = Some(edges as u32);
                edges += 1;
            }
        }
        self.nodes.truncate(nodes);
        self.edges.truncate(edges);
        Ok(())
    }

    /// Plays `state` on from the root to a leaf, and backs up its value unless that is pending.
    #[inline(always)]
    pub fn simulate<S: State, E: Evaluator<S>>(
        &mut self,
        cpu: impl Cpu,
        state: &mut S,
        evaluator: &mut E,
    ) -> Result<()> {
        self.path.clear();
        let mut known = self.root().map(|_| self.root);
        loop {
            let at = match known {
                Some(at) => at,
                None => match self.expand(cpu, state, evaluator)? {
                    Some(passed) => passed,
                    None => return Ok(()),
                },
            };
            let node = &self.nodes[at as usize];
            let chosen = evaluator.select(node, &self.edges[node.edges()], at == self.root);
            let (slot, side) = (node.first + chosen as u32, node.side);
            let edge = self.edges[slot as usize];
            reserve(&mut self.path, 1, "the search")?;
            self.path.push((at, slot));
            if E::PROVES && edge.proven {
                self.back_up(side, edge.mean, true);
                return Ok(());
            }
            state.apply(edge.action);
            known = (edge.child != NO_CHILD).then_some(edge.child);
        }
    }

    /// Adds the node of a new position. Returns it if the simulation is to pass through it.
    #[inline(always)]
    fn expand<S: State, E: Evaluator<S>>(
        &mut self,
        cpu: impl Cpu,
        state: &S,
        evaluator: &mut E,
    ) -> Result<Option<u32>> {
        if let Some(result) = state.result(cpu) {
            self.back_up(Player::Red, result.value_for(Player::Red), E::PROVES);
            return Ok(None);
        }
        let (actions, is_chance) = (state.actions(cpu), state.turn(cpu) == Turn::Chance);
        if !self.fixed_size {
            reserve(&mut self.nodes, 1, "the search")?;
            reserve(&mut self.edges, actions.len(), "the search")?;
        }
        let (first, len, side) = (self.edges.len() as u32, actions.len() as u8, state.side());
        let node = Node { static_eval: 0.0, mean: 0.0, visits: 0, first, len, side, is_chance };
        for action in actions {
            self.edges.push(Edge { prior: state.weight(action) as f32, action, ..Edge::default() });
        }
        match evaluator.evaluate(state, &node, &mut self.edges[node.edges()]) {
            Leaf::Passed => return Ok(Some(self.attach(node))),
            Leaf::Pending => self.pending = Some(node),
            Leaf::Value(value) if self.fixed_size && self.is_full() => {
                self.edges.truncate(first as usize);
                self.back_up(side, value, false);
            }
            Leaf::Value(value) => self.add_leaf(node, value),
        }
        Ok(None)
    }

    /// The last edges are kept spare, for evaluating leaves that cannot be added.
    fn is_full(&self) -> bool {
        self.nodes.len() == self.nodes.capacity()
            || self.edges.len() + MAX_ACTIONS > self.edges.capacity()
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

    #[inline(always)]
    fn add_leaf(&mut self, node: Node, value: f32) {
        self.attach(Node { static_eval: value, mean: value, ..node });
        self.back_up(node.side, value, false);
    }

    /// The edges of the leaf that waits for its evaluation, if one does.
    #[inline(always)]
    pub fn pending(&self) -> Option<&[Edge]> {
        self.pending.map(|node| &self.edges[node.edges()])
    }

    /// Gives the pending leaf its value, and lets `set_priors` fill in its edges.
    pub fn resolve(&mut self, value: f32, set_priors: impl FnOnce(&mut [Edge])) {
        if let Some(node) = self.pending.take() {
            set_priors(&mut self.edges[node.edges()]);
            self.add_leaf(node, value);
        }
    }

    /// Ends a simulation. The sign follows each node's side, since a player may move twice running.
    #[inline(always)]
    fn back_up(&mut self, side: Player, value: f32, proven: bool) {
        let mut exact = proven.then_some((side, value));
        for &(at, edge) in self.path.iter().rev() {
            let (node, edge) = (&mut self.nodes[at as usize], &mut self.edges[edge as usize]);
            let value = if node.side == side { value } else { -value };
            node.visits = node.visits.saturating_add(1);
            edge.visits = edge.visits.saturating_add(1);
            node.mean += (value - node.mean) / node.visits.saturating_add(1) as f32;
            edge.mean += (value - edge.mean) / edge.visits as f32;
            if let Some((side, value)) = exact {
                edge.mean = if node.side == side { value } else { 0.0 - value };
                edge.proven = true;
                exact = exact_value(node, &self.edges[node.edges()]).map(|it| (node.side, it));
            }
        }
    }
}

/// A node's value, if its proven edges settle it.
pub fn exact_value(node: &Node, edges: &[Edge]) -> Option<f32> {
    let all_proven = edges.iter().all(|edge| edge.proven);
    if node.is_chance {
        // Dividing by the sum keeps a certain win at exactly 1.
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        return all_proven.then(|| edges.iter().map(|it| it.prior * it.mean).sum::<f32>() / total);
    }
    let best = edges.iter().filter(|edge| edge.proven).map(|edge| edge.mean).fold(-1.0, f32::max);
    (all_proven || best == 1.0).then_some(best)
}
