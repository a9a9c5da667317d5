//! One thread's part of a step, and what it writes.

use super::episode::{Episode, Rival};
use super::options::EnvOptions;
use super::shaping::potential;
use super::starts::Starts;
use crate::learn::arrays::canvas::Scratch;
use crate::learn::arrays::{Encoded, Entry};
use crate::platform::cpu::Cpu;
use crate::platform::memory::reserve;
use crate::rules::position::{Position, with_state};
use crate::rules::state::{Action, State};
use crate::types::error::Result;
use crate::types::monitor::Monitor;
use crate::types::player::{GameResult, Player};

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
    /// Whether somebody won.
    pub terminated: &'a mut [bool],
    /// Whether the turn limit was reached.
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

/// What one thread keeps from step to step.
pub(super) struct Worker {
    pub scratch: Scratch,
    pub rival: Option<Rival>,
    pub finished: Vec<Finished>,
}

#[inline(always)]
pub(super) fn show<T: Entry>(
    cpu: impl Cpu,
    scratch: &mut Scratch,
    position: &Position,
    obs_rows: &mut [T],
    obs_len: usize,
    mask: &mut [bool],
) -> i8 {
    with_state!(&position.state, state => {
        scratch.first_row(state, obs_rows, obs_len);
        state.write_mask(cpu, scratch, mask);
        state.side() as i8
    })
}

/// Some neighbouring games, with their actions and their rows.
pub(super) struct Job<'a, T> {
    pub starts: &'a Starts,
    pub options: &'a EnvOptions,
    pub first: usize,
    pub episodes: &'a mut [Episode],
    pub actions: &'a [Option<Action>],
    pub out: Buffers<'a, T>,
}

impl<T: Entry> Job<'_, T> {
    #[inline(always)]
    pub fn run(self, cpu: impl Cpu, worker: &mut Worker, monitor: &mut dyn Monitor) -> Result<()> {
        let Job { starts, options, first, episodes, actions, out } = self;
        let (obs_len, mask_len) = (starts.layout().observation_len(), starts.layout().actions());
        let shaped = options.shaping > 0.0;
        for (at, (episode, &action)) in episodes.iter_mut().zip(actions).enumerate() {
            let player = episode.position.side();
            let before = if shaped { potential(cpu, &episode.position, player) } else { 0.0 };
            let result = if let Some(action) = action {
                episode.play(action);
                if let Some(rival) = &mut worker.rival {
                    rival.answer(episode, player, monitor)?;
                }
                with_state!(&episode.position.state, state => state.result(cpu))
            } else {
                Some(GameResult::Win(player.opponent()))
            };
            let won = matches!(result, Some(GameResult::Win(_)));
            // A won game's potential is 0, so that shaping cannot change the best policy.
            let after =
                if shaped && !won { potential(cpu, &episode.position, player) } else { 0.0 };
            out.reward[at] = result.map_or(0.0, |result| result.value_for(player))
                + options.shaping * (options.discount * after - before);
            (out.terminated[at], out.truncated[at]) = (won, result == Some(GameResult::Draw));
            if result.is_some() {
                reserve(&mut worker.finished, 1, "the batch")?;
                let position = episode.position;
                worker.finished.push(Finished { index: first + at, position, player });
                *episode = episode.next(starts)?;
                if let Some(rival) = &mut worker.rival {
                    rival.open(episode, options.player, starts, monitor)?;
                }
            }
            let obs = &mut out.obs[at * obs_len..];
            let mask = &mut out.mask[at * mask_len..][..mask_len];
            out.player[at] = show(cpu, &mut worker.scratch, &episode.position, obs, obs_len, mask);
        }
        Ok(())
    }
}
