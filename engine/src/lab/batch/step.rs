//! One thread's part of a step, and what it writes.

use super::episode::{Episode, game_seed};
use super::options::EnvOptions;
use super::shaping::potential;
use super::starts::Starts;
use crate::core::cpu::{Backend, Cpu, with_cpu};
use crate::core::error::Result;
use crate::core::memory::reserve;
use crate::core::planes::{Entries, Scratch};
use crate::core::player::{GameResult, Player};
use crate::core::state::{Action, State};
use crate::games::position::{Position, with_state};
use crate::lab::arrays::layout::Layout;
use crate::lab::arrays::rows::Rows;
use crate::lab::arrays::{Encoded, Entry};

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

impl<T: Entry> Buffers<'_, T> {
    /// The buffers of each `size` games in turn.
    pub(super) fn chunks(
        &mut self,
        size: usize,
        layout: Layout,
    ) -> impl ExactSizeIterator<Item = (Views<'_>, Scores<'_>)> {
        let views = Views::chunks(self.obs, self.mask, self.player, size, layout);
        let ends = self.terminated.chunks_mut(size).zip(self.truncated.chunks_mut(size));
        let scores = self.reward.chunks_mut(size).zip(ends);
        views.zip(scores.map(|(reward, (terminated, truncated))| Scores {
            reward,
            terminated,
            truncated,
        }))
    }
}

/// The rows of [`Buffers`] that tell how a step went.
pub(super) struct Scores<'a> {
    reward: &'a mut [f32],
    terminated: &'a mut [bool],
    truncated: &'a mut [bool],
}

/// The rows of [`Buffers`] that show the games. No type of entry is left in it, so the large code
/// that fills them is compiled once.
pub(super) struct Views<'a> {
    obs: Entries<'a>,
    mask: &'a mut [bool],
    player: &'a mut [i8],
}

impl<'a> Views<'a> {
    pub fn chunks<T: Entry>(
        obs: &'a mut [T],
        mask: &'a mut [bool],
        player: &'a mut [i8],
        size: usize,
        layout: Layout,
    ) -> impl ExactSizeIterator<Item = Views<'a>> {
        let others = mask.chunks_mut(size * layout.actions()).zip(player.chunks_mut(size));
        let rows = obs.chunks_mut(size * layout.observation_len()).zip(others);
        rows.map(|(obs, (mask, player))| Views { obs: T::entries(obs), mask, player })
    }

    /// Writes the rows of `episodes`, which are some of a batch of `count` games.
    #[inline(never)]
    pub fn show(self, episodes: &[Episode], layout: Layout, count: usize) {
        let (mut rows, scratch) = (Rows::new(self.obs, layout, count), &mut Scratch::new());
        let others = self.mask.chunks_mut(layout.actions()).zip(self.player);
        with_cpu!(Backend::best(), cpu => for (episode, (mask, player)) in episodes.iter().zip(others) {
            with_state!(&episode.position.state, state => {
                rows.push(scratch, state);
                state.write_mask(cpu, scratch, mask);
                *player = state.side() as i8;
            })
        });
    }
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

/// What the caller does in one game.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Play(Action),
    Forfeit,
    Wait,
}

/// The parts of a step. Opponents move between them; with none, one job does them all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Playing the caller's action.
    Play,
    /// Writing the reward, and replacing a finished game.
    Score,
    /// Writing the observation.
    Show,
    All,
}

/// Some neighbouring games, with their actions and their rows.
pub(super) struct Job<'a> {
    pub starts: &'a Starts,
    pub options: &'a EnvOptions,
    /// The index of the first game here.
    pub first: usize,
    /// If not empty, what each game of the batch is followed by.
    pub next_seeds: &'a [u64],
    pub episodes: &'a mut [Episode],
    pub choices: &'a [Choice],
    /// The caller's colour where an opponent may be to move after this stage.
    pub callers: &'a mut [Option<Player>],
    pub out: Scores<'a>,
}

impl Job<'_> {
    /// Does what comes before the showing.
    #[inline(never)]
    pub fn run(&mut self, stage: Stage, finished: &mut Vec<Finished>) -> Result<()> {
        with_cpu!(Backend::best(), cpu => {
            if matches!(stage, Stage::Play | Stage::All) {
                for at in 0..self.episodes.len() {
                    self.play(cpu, at);
                }
            }
            if matches!(stage, Stage::Score | Stage::All) {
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
        let player = self.episodes[at].position.side();
        self.out.reward[at] = self.potential(cpu, at, player);
        self.callers[at] = match self.choices[at] {
            Choice::Wait => None,
            Choice::Forfeit => Some(player),
            Choice::Play(action) => {
                self.episodes[at].play(action);
                Some(player)
            }
        };
    }

    #[inline(always)]
    fn score(&mut self, cpu: impl Cpu, at: usize, finished: &mut Vec<Finished>) -> Result<()> {
        let Some(player) = self.callers[at].take() else {
            (self.out.reward[at], self.out.terminated[at], self.out.truncated[at]) =
                (0.0, false, false);
            return Ok(());
        };
        let result = match self.choices[at] {
            Choice::Forfeit => Some(GameResult::Win(player.opponent())),
            _ => with_state!(&self.episodes[at].position.state, state => state.result(cpu)),
        };
        // A finished game's potential is 0, so that shaping cannot change the best policy.
        let after = if result.is_none() { self.potential(cpu, at, player) } else { 0.0 };
        let shaped = self.options.shaping * (self.options.discount * after - self.out.reward[at]);
        self.out.reward[at] = result.map_or(0.0, |result| result.value_for(player)) + shaped;
        self.out.terminated[at] = result.is_some();
        self.out.truncated[at] = result == Some(GameResult::Draw);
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
