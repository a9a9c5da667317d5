//! What a step writes and returns, and one thread's part of it.

use super::episode::{Episode, game_seed};
use super::options::EnvOptions;
use super::shaping::potential;
use super::starts::Starts;
use crate::core::{Action, Backend, Cpu, GameResult, Player, Result, State, reserve, with_cpu};
use crate::games::position::{Position, with_state};

/// Where a step writes, game after game.
#[derive(Debug)]
pub struct Buffers<'a, T> {
    /// The next mover's observation: of a new game where one has just ended.
    pub obs: &'a mut [T],
    /// That player's legal actions.
    pub mask: &'a mut [bool],
    /// That player: 0 for Red, 1 for Blue.
    pub player: &'a mut [i8],
    /// For the player who gave the action: 1 for a win, -1 for a loss, and any shaped reward.
    pub reward: &'a mut [f32],
    /// Whether the game has ended: by a win, or by the draw at the turn limit.
    pub terminated: &'a mut [bool],
    /// Whether it ended at the turn limit.
    pub truncated: &'a mut [bool],
}

/// A game that a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finished {
    /// Its place in the batch.
    pub index: usize,
    /// Its last position.
    pub position: Position,
    /// The player who gave the action.
    pub player: Player,
}

/// What a job does. An opponent moves between `Play` and `Score`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Playing the caller's action.
    Play,
    /// Writing the reward, and replacing a finished game.
    Score,
    Both,
}

/// Some neighbouring games, with their actions and their rewards.
pub(super) struct Job<'a> {
    pub starts: &'a Starts,
    pub options: &'a EnvOptions,
    /// The index of the first game here.
    pub first: usize,
    /// If not empty, what each game of the batch is followed by.
    pub next_seeds: &'a [u64],
    pub episodes: &'a mut [Episode],
    pub actions: &'a [Option<Action>],
    pub callers: &'a mut [Option<Player>],
    pub reward: &'a mut [f32],
}

impl Job<'_> {
    #[inline(never)]
    pub fn run(&mut self, stage: Stage, finished: &mut Vec<Finished>) -> Result<()> {
        with_cpu!(Backend::best(), cpu => {
            if stage != Stage::Score {
                for at in 0..self.episodes.len() {
                    self.play(cpu, at);
                }
            }
            if stage != Stage::Play {
                for at in 0..self.episodes.len() {
                    self.score(cpu, at, finished)?;
                }
            }
            Ok(())
        })
    }

    /// Leaves the potential before the action in the reward's place, for `score`.
    #[inline(always)]
    fn play(&mut self, cpu: impl Cpu, at: usize) {
        self.reward[at] = match self.callers[at] {
            Some(player) => self.potential(cpu, at, player),
            None => 0.0,
        };
        if let Some(action) = self.actions[at] {
            self.episodes[at].play(action);
        }
    }

    #[inline(always)]
    fn score(&mut self, cpu: impl Cpu, at: usize, finished: &mut Vec<Finished>) -> Result<()> {
        let Some(player) = self.callers[at].take() else { return Ok(()) };
        let result = match self.actions[at] {
            Some(_) => with_state!(&self.episodes[at].position.state, state => state.result(cpu)),
            None => Some(GameResult::Win(player.opponent())),
        };
        // A finished game's potential is 0, so that shaping cannot change the best policy.
        let after = if result.is_none() { self.potential(cpu, at, player) } else { 0.0 };
        let shaped = self.options.shaping * (self.options.discount * after - self.reward[at]);
        self.reward[at] = result.map_or(0.0, |result| result.value_for(player)) + shaped;
        if result.is_some() {
            let episode = &mut self.episodes[at];
            reserve(finished, 1, "the batch")?;
            finished.push(Finished { index: self.first + at, position: episode.position, player });
            let seed = self.next_seeds.get(self.first + at).unwrap_or(&episode.seed);
            *episode = Episode::dealt(self.starts, game_seed(*seed, 0))?;
            self.callers[at] = Some(episode.caller(self.options.player));
        }
        Ok(())
    }

    #[inline(always)]
    fn potential(&self, cpu: impl Cpu, at: usize, player: Player) -> f32 {
        let is_shaped = self.options.shaping > 0.0;
        if is_shaped { potential(cpu, &self.episodes[at].position, player) } else { 0.0 }
    }
}
