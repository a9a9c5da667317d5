//! One search of a batch: a PUCT tree whose leaves wait for the caller's network.

use super::options::AgentOptions;
use super::select;
use super::select::Root;
use crate::core::{Action, Backend, Error, Move, Pacer, Result, Rng, room_for, with_cpu};
use crate::games::position::{Position, with_state};
use crate::lab::arrays::Encoded;
use crate::search::puct::tree::{Edge, Evaluator, Leaf, Node, Tree};

/// A subtree with more than this many searches' worth of visits is dropped rather than reused,
/// which bounds a tree's memory.
const SEARCHES_KEPT: u32 = 4;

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

/// Samples chance, and leaves each decision to the next batch.
struct Batched<'a> {
    options: &'a AgentOptions,
    root: &'a mut Root,
    rng: &'a mut Rng,
}

impl<S: Encoded> Evaluator<S> for Batched<'_> {
    const PROVES: bool = false;

    #[inline(always)]
    fn select(&mut self, node: &Node, edges: &[Edge], at_root: bool) -> usize {
        match at_root {
            true => self.root.select(node, edges, self.options, self.rng),
            _ if node.is_chance => select::draw(edges.iter().map(|edge| edge.prior), self.rng),
            _ => select::below_root(node, edges, self.options),
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, state: &S, node: &Node, edges: &mut [Edge]) -> Leaf {
        if node.is_chance {
            return Leaf::Passed;
        }
        edges.iter_mut().for_each(|edge| edge.number = state.number(edge.action) as u8);
        Leaf::Pending
    }
}

pub(super) struct Search {
    tree: Tree,
    position: Position,
    root: Root,
    /// The root's visits at which the search is done.
    last_visit: u32,
    /// Where the last simulation ended.
    pub leaf: Position,
    rng: Rng,
}

impl Search {
    /// A search that has not been started.
    pub fn new(position: Position, rng: Rng) -> Search {
        let (tree, root) = (Tree::default(), Root::default());
        Search { tree, position, root, last_visit: 0, leaf: position, rng }
    }

    /// Forgets everything, but keeps its memory.
    pub fn reset(&mut self, rng: Rng) {
        self.tree.clear();
        self.rng = rng;
    }

    /// Begins a search of a position in which a player is to move.
    pub fn start(&mut self, position: Position, options: &AgentOptions, root: Root) -> Result<()> {
        let visits = |tree: &Tree| tree.root().map_or(0, |(node, _)| node.visits);
        let least_visits = if options.reuse { 0 } else { u32::MAX };
        with_state!(position.state, state => self.tree.reroot(state, least_visits));
        if !options.reuse || visits(&self.tree) > SEARCHES_KEPT * options.simulations {
            self.tree.clear();
        }
        (self.position, self.root) = (position, root);
        self.last_visit = visits(&self.tree) + options.simulations;
        self.tree.compact()
    }

    /// Whether a leaf waits for its evaluation.
    pub fn is_waiting(&self) -> bool {
        self.tree.pending().is_some()
    }

    /// The numbers of its legal actions.
    #[inline(always)]
    pub fn leaf_actions(&self) -> impl Iterator<Item = usize> {
        self.tree.pending().unwrap_or_default().iter().map(|edge| edge.number.into())
    }

    /// Whether the search has spent its simulations.
    pub fn is_done(&self) -> bool {
        self.tree.root().is_some_and(|(node, _)| node.visits >= self.last_visit)
    }

    /// Simulates until a leaf waits or the search is done.
    pub fn advance(&mut self, options: &AgentOptions, pacer: &mut Pacer) -> Result<()> {
        with_cpu!(Backend::best(), cpu => {
            while !self.is_waiting() && !self.is_done() {
                pacer.tick()?;
                let evaluator = &mut Batched { options, root: &mut self.root, rng: &mut self.rng };
                self.leaf = self.position;
                with_state!(&mut self.leaf.state, state => self.tree.simulate(cpu, state, evaluator))?;
            }
            Ok(())
        })
    }

    /// Takes the waiting leaf's evaluation.
    pub fn expand(&mut self, priors: &[f32], value: f32) {
        self.tree.resolve(value, |edges| {
            let prior = |edge: &Edge| f64::from(priors[usize::from(edge.number)]);
            let total: f64 = edges.iter().map(prior).sum();
            let (scale, equal) =
                if total > 0.0 { (1.0 / total, 0.0) } else { (0.0, 1.0 / edges.len() as f64) };
            for edge in edges {
                edge.prior = (prior(edge) * scale + equal) as f32;
            }
        });
    }

    /// The result of a search that is done, with the action that plays its move.
    pub fn decide(&mut self, options: &AgentOptions) -> Result<(Decision, Action)> {
        let (node, edges) = self.tree.root().ok_or_else(unfinished)?;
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

pub(super) fn unfinished() -> Error {
    Error::InvalidState("the search is not finished".into())
}
