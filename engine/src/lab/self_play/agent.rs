//! Searching given positions.

use std::collections::HashMap;

use super::guided::sealed::Sealed;
use super::guided::{Guided, read_evaluations, write_leaves};
use super::options::AgentOptions;
use super::search::{Decision, Search, unfinished};
use super::select::Root;
use crate::core::{Error, Monitor, Pacer, Result, Rng, Stream, reserve};
use crate::games::position::Position;
use crate::games::trails::deal::TrailsOptions;
use crate::lab::arrays::layout::Layout;

/// Searches many positions at once, with a tree for each. The tree at an index is reused if the
/// next search's position at that index is in it.
pub struct Agent {
    options: AgentOptions,
    seed: u64,
    layout: Layout,
    trees: Vec<Search>,
    planted: u64,
    /// As a player of many games: the slot and the seed of each tree's game,
    games: Vec<(usize, u64)>,
    /// and by slot, the seed and the tree of each game in which it is not to move.
    resting: HashMap<usize, (u64, Search)>,
}

impl Agent {
    /// An agent with no trees yet. `seed` fixes the noise and the sampling of chance.
    pub fn new(options: AgentOptions, seed: u64) -> Result<Agent> {
        options.check(1)?;
        let layout = Layout::of(&TrailsOptions::default().deal(0)?);
        let (trees, games, resting) = Default::default();
        Ok(Agent { options, seed, layout, trees, planted: 0, games, resting })
    }

    /// Begins a search of each position, abandoning any under way. A player must be to move in
    /// each. Noise and temperature apply only with `explore`.
    pub fn start(&mut self, positions: &[Position], explore: bool) -> Result<()> {
        let layout = Layout::shared_by(positions)?;
        self.options.check(positions.len())?;
        if let Some(index) = positions.iter().position(|it| it.player_to_move().is_err()) {
            return Err(Error::InvalidState(format!("no player is to move in position {index}")));
        }
        self.layout = layout;
        self.trees.truncate(positions.len());
        let missing = &positions[self.trees.len()..];
        reserve(&mut self.trees, missing.len(), "the search")?;
        for &position in missing {
            self.trees
                .push(Search::new(position, Rng::new(self.seed, Stream::Search, self.planted)));
            self.planted += 1;
        }
        let AgentOptions { temperature, noise, .. } = self.options;
        for (tree, &position) in self.trees.iter_mut().zip(positions) {
            let root = if explore { Root::new(temperature, noise) } else { Root::default() };
            tree.start(position, &self.options, root)?;
        }
        Ok(())
    }

    /// [`Agent::start`] for the games in these slots and with these seeds. Each keeps a tree of
    /// its own, so that it goes as it would have gone alone. A new seed begins a new game.
    #[doc(hidden)]
    pub fn start_games(&mut self, games: Vec<(usize, u64)>, positions: &[Position]) -> Result<()> {
        for ((slot, seed), tree) in self.games.iter().zip(self.trees.drain(..)) {
            self.resting.insert(*slot, (*seed, tree));
        }
        for (&(slot, seed), &position) in games.iter().zip(positions) {
            self.trees.push(match self.resting.remove(&slot) {
                Some((last, tree)) if last == seed => tree,
                _ => Search::new(position, Rng::new(seed, Stream::Search, 0)),
            });
        }
        self.games = games;
        self.start(positions, false)
    }

    /// The result for each position, once no more evaluations are requested.
    pub fn decide(&mut self) -> Result<Vec<Decision>> {
        if !self.trees.iter().all(Search::is_done) {
            return Err(unfinished());
        }
        self.trees.iter_mut().map(|tree| Ok(tree.decide(&self.options)?.0)).collect()
    }
}

impl Sealed for Agent {}

impl Guided for Agent {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn capacity(&self) -> usize {
        self.trees.len()
    }

    fn request_monitored(
        &mut self,
        obs: &mut [f32],
        mask: &mut [bool],
        monitor: &mut dyn Monitor,
    ) -> Result<usize> {
        let pacer = &mut Pacer::new(monitor);
        self.trees.iter_mut().try_for_each(|tree| tree.advance(&self.options, pacer))?;
        write_leaves(&self.trees, self.layout, obs, mask)
    }

    fn respond(&mut self, priors: &[f32], values: &[f32]) -> Result<()> {
        read_evaluations(&mut self.trees, self.layout, priors, values)
    }
}
