//! Whole games of a guided search against itself.

use std::ops::Range;

use super::MAX_TREES;
use super::guided::sealed::Sealed;
use super::guided::{Guided, read_evaluations, write_leaves};
use super::options::AgentOptions;
use super::search::{Decision, Search};
use super::select::Root;
use crate::core::{
    GameResult, Monitor, Pacer, Result, Rng, Stream, check_range, filled, reserve, room_for,
};
use crate::games::position::Position;
use crate::lab::arrays::layout::Layout;
use crate::lab::arrays::move_of;
use crate::lab::batch::MAX_GAMES;
use crate::lab::batch::episode::{Episode, game_seed};
use crate::lab::batch::starts::Starts;

/// A finished game of self-play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Its number.
    pub number: u64,
    /// The seed of its deal, dice and backs.
    pub seed: u64,
    /// Every decision, in order.
    pub decisions: Vec<Decision>,
    /// How it ended.
    pub result: GameResult,
}

/// The positions in which a game's actions were taken, given its starts and its seed.
pub fn replay(starts: &Starts, seed: u64, actions: &[i32]) -> Result<Vec<Position>> {
    let mut episode = Episode::dealt(starts, seed)?;
    let mut positions = room_for(actions.len(), "the positions")?;
    for &action in actions {
        let position = episode.position;
        positions.push(position);
        episode.play(position.check(move_of(&position, action as usize)?)?);
    }
    Ok(positions)
}

/// A game under way.
struct Lane {
    number: u64,
    episode: Episode,
    decisions: Vec<Decision>,
}

/// Games played side by side, each replaced by the next as it ends, so that batches stay full.
///
/// A game depends only on the seed, its number and the evaluations, not on its neighbours.
pub struct SelfPlay {
    starts: Starts,
    options: AgentOptions,
    seed: u64,
    unplayed: Range<u64>,
    /// One for each tree; `None` once there is no game left for it.
    lanes: Vec<Option<Lane>>,
    trees: Vec<Search>,
    finished: Vec<PlayedGame>,
}

impl SelfPlay {
    /// The games with these numbers, at most `batch_size` of them at once.
    pub fn new(
        starts: Starts,
        games: Range<u64>,
        batch_size: usize,
        seed: u64,
        options: AgentOptions,
    ) -> Result<SelfPlay> {
        let count =
            check_range("games", games.end.saturating_sub(games.start), 1..=MAX_GAMES as u64)?;
        let width = check_range("batch_size", batch_size, 1..=MAX_TREES)?.min(count as usize);
        options.check(width)?;
        let blank = starts.deal(0)?;
        let lanes = filled(width, "the search")?;
        let mut trees = room_for(width, "the search")?;
        let finished = room_for(count as usize, "the search")?;
        trees.resize_with(width, || Search::new(blank, Rng::new(seed, Stream::Search, 0)));
        let mut play = SelfPlay { starts, options, seed, unplayed: games, lanes, trees, finished };
        (0..width).try_for_each(|index| play.begin_game(index))?;
        Ok(play)
    }

    /// The games that have ended, in the order in which they did.
    pub fn finished(&self) -> &[PlayedGame] {
        &self.finished
    }

    /// Hands over [`SelfPlay::finished`], so that a long run need not hold all its games.
    #[doc(hidden)]
    pub fn take_finished(&mut self) -> impl Iterator<Item = PlayedGame> {
        self.finished.drain(..)
    }

    fn begin_game(&mut self, index: usize) -> Result<()> {
        let Some(number) = self.unplayed.next() else { return Ok(()) };
        let episode = Episode::dealt(&self.starts, game_seed(self.seed, number))?;
        self.lanes[index] = Some(Lane { number, episode, decisions: Vec::new() });
        self.trees[index].reset(Rng::new(episode.seed, Stream::Search, 0));
        self.begin_search(index)
    }

    fn begin_search(&mut self, index: usize) -> Result<()> {
        let Some(lane) = &self.lanes[index] else { return Ok(()) };
        let AgentOptions { temperature, temperature_moves, noise, .. } = self.options;
        let cooled = temperature_moves.is_some_and(|moves| lane.decisions.len() >= moves as usize);
        let root = Root::new(if cooled { 0.0 } else { temperature }, noise);
        self.trees[index].start(lane.episode.position, &self.options, root)
    }

    /// Searches and plays until the lane's tree waits, or it has no game left.
    fn advance(&mut self, index: usize, pacer: &mut Pacer) -> Result<()> {
        while let Some(lane) = &mut self.lanes[index] {
            let tree = &mut self.trees[index];
            tree.advance(&self.options, pacer)?;
            if tree.is_waiting() {
                break;
            }
            reserve(&mut lane.decisions, 1, "the search")?;
            let (decision, action) = tree.decide(&self.options)?;
            lane.decisions.push(decision);
            lane.episode.play(action);
            let Some(result) = lane.episode.position.result() else {
                self.begin_search(index)?;
                continue;
            };
            let (number, seed) = (lane.number, lane.episode.seed);
            let decisions = std::mem::take(&mut lane.decisions);
            self.finished.push(PlayedGame { number, seed, decisions, result });
            self.lanes[index] = None;
            self.begin_game(index)?;
        }
        Ok(())
    }
}

impl Sealed for SelfPlay {}

impl Guided for SelfPlay {
    fn layout(&self) -> Layout {
        self.starts.layout()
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
        (0..self.lanes.len()).try_for_each(|index| self.advance(index, pacer))?;
        write_leaves(&self.trees, self.starts.layout(), obs, mask)
    }

    fn respond(&mut self, priors: &[f32], values: &[f32]) -> Result<()> {
        read_evaluations(&mut self.trees, self.starts.layout(), priors, values)
    }
}
