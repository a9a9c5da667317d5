//! The batch of games and its step.

use super::MAX_GAMES;
use super::episode::{Episode, Rival, game_seed};
use super::options::{EnvOptions, Opponent};
use super::share::share;
use super::starts::Starts;
use super::step::{Buffers, Finished, Job, Worker, show};
use crate::learn::arrays::canvas::Scratch;
use crate::learn::arrays::layout::Layout;
use crate::learn::arrays::{Encoded, Entry, check_len};
use crate::platform::cpu::{Backend, with_cpu};
use crate::platform::memory::{reserve, room_for};
use crate::rules::position::{Position, with_state};
use crate::rules::state::Action;
use crate::types::bounds::check_range;
use crate::types::error::{Error, Result};
use crate::types::monitor::Monitor;
use crate::types::player::Turn;

/// Games in one thread's job, unless each takes a search.
const GAMES_PER_JOB: usize = 256;

/// Many games that take one action each per step. A finished game is replaced by a fresh deal.
pub struct VectorEnv {
    starts: Starts,
    options: EnvOptions,
    episodes: Vec<Episode>,
    workers: Vec<Worker>,
    /// The step's actions; `None` forfeits.
    checked: Vec<Option<Action>>,
}

impl VectorEnv {
    /// `count` games, of which each depends on `seed` and its own index alone.
    pub fn new(starts: Starts, count: usize, seed: u64, options: EnvOptions) -> Result<VectorEnv> {
        let seeds = (0..count).map(|index| game_seed(seed, index as u64));
        VectorEnv::with_seeds(starts, seeds, options, &mut ())
    }

    /// One game for each seed. `monitor` may stop an opponent's opening moves.
    #[doc(hidden)]
    pub fn with_seeds(
        starts: Starts,
        seeds: impl ExactSizeIterator<Item = u64>,
        options: EnvOptions,
        monitor: &mut dyn Monitor,
    ) -> Result<VectorEnv> {
        options.check()?;
        let mut episodes =
            room_for(check_range("count", seeds.len(), 1..=MAX_GAMES)?, "the batch")?;
        for seed in seeds {
            episodes.push(Episode::dealt(&starts, seed)?);
        }
        let mut env = VectorEnv::resume(starts, episodes, options)?;
        if options.opponent.is_some() {
            let jobs = env.episodes.iter_mut();
            share(&mut env.workers, jobs, monitor, |worker, episode, monitor| {
                let rival = worker.rival.as_mut();
                rival.map_or(Ok(()), |rival| {
                    rival.open(episode, options.player, &env.starts, monitor)
                })
            })?;
        }
        Ok(env)
    }

    /// A batch that goes on from another's [`VectorEnv::episodes`], exactly as that would have.
    #[doc(hidden)]
    pub fn resume(
        starts: Starts,
        episodes: Vec<Episode>,
        options: EnvOptions,
    ) -> Result<VectorEnv> {
        options.check()?;
        check_range("count", episodes.len(), 1..=MAX_GAMES)?;
        let fits = |Episode { position, .. }: &Episode| {
            Layout::of(position) == starts.layout() && matches!(position.turn(), Turn::Player(_))
        };
        if let Some(index) = episodes.iter().position(|episode| !fits(episode)) {
            return Err(Error::InvalidArgument(format!(
                "game {index} is of another game or board size, or has no player to move"
            )));
        }
        let worker = |_| {
            let rival = options.opponent.map(Rival::new).transpose()?;
            Ok(Worker { scratch: Scratch::new(), rival, finished: Vec::new() })
        };
        let workers =
            (0..options.threads.min(episodes.len())).map(worker).collect::<Result<_>>()?;
        let checked = room_for(episodes.len(), "the batch")?;
        Ok(VectorEnv { starts, options, episodes, workers, checked })
    }

    /// The shape of one game's arrays.
    pub fn layout(&self) -> Layout {
        self.starts.layout()
    }

    /// Where each game stands.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &Position> {
        self.episodes.iter().map(|episode| &episode.position)
    }

    /// The games under way.
    #[doc(hidden)]
    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    /// Writes each game's observation, legal mask and mover, as a step does.
    pub fn observe<T: Entry>(
        &self,
        obs: &mut [T],
        mask: &mut [bool],
        player: &mut [i8],
    ) -> Result<()> {
        let (obs_len, mask_len) = self.check_lens(obs.len(), mask.len(), player.len())?;
        let mut scratch = Scratch::new();
        let rows = obs.chunks_mut(obs_len).zip(mask.chunks_mut(mask_len)).zip(player);
        with_cpu!(Backend::best(), cpu => {
            for (episode, ((obs, mask), player)) in self.episodes.iter().zip(rows) {
                *player = show(cpu, &mut scratch, &episode.position, obs, obs_len, mask);
            }
        });
        Ok(())
    }

    /// Plays one action in every game, then any opponent's answer, and returns the games that
    /// ended, in order. After an illegal action or a stop by `monitor`, no game has moved.
    pub fn step<T: Entry>(
        &mut self,
        actions: &[i64],
        out: Buffers<'_, T>,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Finished>> {
        let count = self.episodes.len();
        let (obs_len, mask_len) =
            self.check_lens(out.obs.len(), out.mask.len(), out.player.len())?;
        check_len("actions", actions.len(), count)?;
        check_len("reward", out.reward.len(), count)?;
        check_len("terminated", out.terminated.len(), count)?;
        check_len("truncated", out.truncated.len(), count)?;
        self.check_actions(actions)?;
        // Only an opponent can fail half-way.
        let mut saved = Vec::new();
        if self.options.opponent.is_some() {
            reserve(&mut saved, count, "the batch")?;
            saved.extend_from_slice(&self.episodes);
        }
        for worker in &mut self.workers {
            worker.finished.clear();
        }
        let searches = matches!(self.options.opponent, Some(Opponent::Level(_)));
        let size = if searches { 1 } else { GAMES_PER_JOB };
        let views = out.obs.chunks_mut(size * obs_len).zip(out.mask.chunks_mut(size * mask_len));
        let ends = out.terminated.chunks_mut(size).zip(out.truncated.chunks_mut(size));
        let scores = out.player.chunks_mut(size).zip(out.reward.chunks_mut(size));
        let buffers = views.zip(scores).zip(ends).map(
            |(((obs, mask), (player, reward)), (terminated, truncated))| Buffers {
                obs,
                mask,
                player,
                reward,
                terminated,
                truncated,
            },
        );
        let jobs = self.episodes.chunks_mut(size).zip(self.checked.chunks(size)).zip(buffers);
        let (starts, options) = (&self.starts, &self.options);
        let done = share(
            &mut self.workers,
            jobs.enumerate(),
            monitor,
            |worker, (number, ((episodes, actions), out)), monitor| {
                let job = Job { starts, options, first: number * size, episodes, actions, out };
                with_cpu!(Backend::best(), cpu => job.run(cpu, worker, monitor))
            },
        );
        if done.is_err() && !saved.is_empty() {
            self.episodes = saved;
        }
        done?;
        let mut finished = std::mem::take(&mut self.workers[0].finished);
        for worker in &mut self.workers[1..] {
            reserve(&mut finished, worker.finished.len(), "the batch")?;
            finished.append(&mut worker.finished);
        }
        finished.sort_unstable_by_key(|game| game.index);
        Ok(finished)
    }

    fn check_lens(&self, obs: usize, mask: usize, player: usize) -> Result<(usize, usize)> {
        let (count, layout) = (self.episodes.len(), self.layout());
        check_len("obs", obs, count * layout.observation_len())?;
        check_len("mask", mask, count * layout.actions())?;
        check_len("player", player, count)?;
        Ok((layout.observation_len(), layout.actions()))
    }

    fn check_actions(&mut self, actions: &[i64]) -> Result<()> {
        self.checked.clear();
        with_cpu!(Backend::best(), cpu => {
            for (index, (Episode { position, .. }, &number)) in self.episodes.iter().zip(actions).enumerate() {
                let unsigned = usize::try_from(number).unwrap_or(usize::MAX);
                match with_state!(&position.state, state => state.numbered(cpu, unsigned)) {
                    None if !self.options.forfeit => return Err(illegal(index, number, position)),
                    action => self.checked.push(action),
                }
            }
            Ok(())
        })
    }
}

#[cold]
fn illegal(index: usize, action: i64, position: &Position) -> Error {
    Error::IllegalAction(format!("game {index}: action {action} is not legal in {position}"))
}
