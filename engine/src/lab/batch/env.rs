//! The batch of games and its step.

use super::MAX_GAMES;
use super::episode::{Episode, game_seed};
use super::league::League;
use super::options::EnvOptions;
use super::share::{GAMES_PER_JOB, share};
use super::starts::{Starts, check_unfinished};
use super::step::{Buffers, Choice, Finished, Job, Stage, Views};
use crate::core::bounds::check_range;
use crate::core::cpu::{Backend, with_cpu};
use crate::core::error::{Error, Result};
use crate::core::memory::{filled, reserve, room_for};
use crate::core::monitor::Monitor;
use crate::core::pace::{Pacer, poll};
use crate::core::player::{Player, Turn};
use crate::games::position::{Position, with_state};
use crate::lab::arrays::layout::Layout;
use crate::lab::arrays::{Encoded, Entry, check_len};

/// Deals tried in a row before giving up on one in which the opponent leaves the caller a move.
const DEALS_TRIED: usize = 1000;
/// Without an opponent, a step of fewer games is too short to be worth stopping.
const FEWEST_GAMES_STOPPED: usize = 1 << 15;

/// Many games that take one action each per step. A finished game is replaced by a fresh deal.
pub struct VectorEnv {
    starts: Starts,
    options: EnvOptions,
    league: Option<League>,
    episodes: Vec<Episode>,
    /// For each thread, the games that it has ended in this step.
    finished: Vec<Vec<Finished>>,
    next_seeds: Vec<u64>,
    /// The step's actions, once they are checked.
    choices: Vec<Choice>,
    /// The caller's colour in each game in which an opponent may be to move.
    callers: Vec<Option<Player>>,
    /// The games before a step that can fail half-way.
    saved: Vec<Episode>,
}

impl VectorEnv {
    /// `count` games, of which each depends on `seed` and its own index alone.
    pub fn new(starts: Starts, count: usize, seed: u64, options: EnvOptions) -> Result<VectorEnv> {
        let seeds = (0..count).map(|index| game_seed(seed, index as u64));
        VectorEnv::begin(starts, options, seeds, &[], &mut ())
    }

    /// One game for each seed. If there are `positions`, one for each game, the games start there
    /// and the caller has the side to move, unless the options give it a colour.
    #[doc(hidden)]
    pub fn begin(
        starts: Starts,
        options: EnvOptions,
        seeds: impl ExactSizeIterator<Item = u64>,
        positions: &[Position],
        monitor: &mut dyn Monitor,
    ) -> Result<VectorEnv> {
        let mut env = VectorEnv::empty(starts, options, seeds.len())?;
        let mut pacer = Pacer::new(monitor);
        check_unfinished(positions)?;
        for (index, seed) in seeds.enumerate() {
            pacer.tick()?;
            let (episode, caller) = match positions.get(index) {
                Some(&start) => (Episode::starting_at(start, seed), Some(start.side())),
                None => (Episode::dealt(&env.starts, seed)?, None),
            };
            env.callers[index] = Some(episode.caller(env.options.player.or(caller)));
            env.add(episode)?;
        }
        match &mut env.league {
            Some(league) if !positions.is_empty() => {
                league.answer(&mut env.episodes, &env.callers, monitor)?;
                if let Some(index) = env.positions().position(|it| it.result().is_some()) {
                    return Err(Error::InvalidState(format!(
                        "the opponent ended game {index} before the agent had a move"
                    )));
                }
            }
            _ => env.open(monitor)?,
        }
        Ok(env)
    }

    /// A batch that goes on from another's [`VectorEnv::episodes`], exactly as that would have.
    #[doc(hidden)]
    pub fn resume(starts: Starts, options: EnvOptions, episodes: &[Episode]) -> Result<VectorEnv> {
        let mut env = VectorEnv::empty(starts, options, episodes.len())?;
        episodes.iter().try_for_each(|&episode| env.add(episode))?;
        Ok(env)
    }

    /// A batch with room for `count` games.
    fn empty(starts: Starts, options: EnvOptions, count: usize) -> Result<VectorEnv> {
        options.check()?;
        let threads = options.threads.min(check_range("count", count, 1..=MAX_GAMES)?);
        let league = League::new(&options.opponents, starts.layout().game(), threads)?;
        if league.is_none() && options.player.is_some() {
            return Err(Error::InvalidArgument("player has no meaning without an opponent".into()));
        }
        Ok(VectorEnv {
            starts,
            options,
            league,
            episodes: room_for(count, "the batch")?,
            finished: vec![Vec::new(); threads],
            next_seeds: Vec::new(),
            choices: room_for(count, "the batch")?,
            callers: filled(count, "the batch")?,
            saved: Vec::new(),
        })
    }

    fn add(&mut self, episode: Episode) -> Result<()> {
        let position = &episode.position;
        if Layout::of(position) != self.layout() || !matches!(position.turn(), Turn::Player(_)) {
            return Err(Error::InvalidArgument(format!(
                "game {} is of another game or board size, or has no player to move",
                self.episodes.len()
            )));
        }
        self.episodes.push(episode);
        Ok(())
    }

    /// Puts the games of a batch with the same setup in the places `indices`.
    #[doc(hidden)]
    pub fn replace(&mut self, indices: &[usize], other: &VectorEnv) {
        for (&index, &episode) in indices.iter().zip(&other.episodes) {
            self.episodes[index] = episode;
        }
    }

    /// Has each game followed by the one that a batch of one gets from its seed here, so that
    /// the caller's generator decides the deals. With no seeds, each deal follows from the last.
    #[doc(hidden)]
    pub fn set_next_seeds(&mut self, seeds: &[u64]) {
        seeds.clone_into(&mut self.next_seeds);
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

    /// Each game's opponent, by its index among the options' opponents, if there are any.
    #[doc(hidden)]
    pub fn opponents(&self) -> impl Iterator<Item = usize> {
        let league = self.league.iter();
        league.flat_map(|league| self.episodes.iter().map(|episode| league.member_of(episode)))
    }

    /// Writes each game's observation, legal mask and mover, as a step does.
    pub fn observe<T: Entry>(
        &self,
        obs: &mut [T],
        mask: &mut [bool],
        player: &mut [i8],
    ) -> Result<()> {
        self.observe_monitored(obs, mask, player, &mut ())
    }

    /// [`VectorEnv::observe`], which `monitor` may stop.
    #[doc(hidden)]
    pub fn observe_monitored<T: Entry>(
        &self,
        obs: &mut [T],
        mask: &mut [bool],
        player: &mut [i8],
        monitor: &mut dyn Monitor,
    ) -> Result<()> {
        self.check_lens(obs.len(), mask.len(), player.len())?;
        let (layout, size) = (self.layout(), GAMES_PER_JOB);
        let mut parts =
            Views::chunks(obs, mask, player, size, layout).zip(self.episodes.chunks(size));
        parts.try_for_each(|(views, games)| {
            poll(monitor).map(|()| views.show(games, layout, self.episodes.len()))
        })
    }

    /// Plays one action in every game, then any opponent's answer, and returns the games that
    /// ended, in order. After an illegal action or a stop by `monitor`, no game has moved.
    pub fn step<T: Entry>(
        &mut self,
        actions: &[i64],
        out: Buffers<'_, T>,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Finished>> {
        self.step_except(actions, &[], out, monitor)
    }

    /// [`VectorEnv::step`], in which the games at the indices `waiting` ignore their actions.
    #[doc(hidden)]
    pub fn step_except<T: Entry>(
        &mut self,
        actions: &[i64],
        waiting: &[usize],
        mut out: Buffers<'_, T>,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Finished>> {
        let count = self.episodes.len();
        self.check_lens(out.obs.len(), out.mask.len(), out.player.len())?;
        check_len("actions", actions.len(), count)?;
        check_len("reward", out.reward.len(), count)?;
        check_len("terminated", out.terminated.len(), count)?;
        check_len("truncated", out.truncated.len(), count)?;
        self.check_actions(actions, waiting)?;
        self.finished.iter_mut().for_each(Vec::clear);
        if self.league.is_none() && count < FEWEST_GAMES_STOPPED {
            self.run(Stage::All, &mut out, &mut ())?;
        } else {
            self.saved.clear();
            reserve(&mut self.saved, count, "the batch")?;
            self.saved.extend_from_slice(&self.episodes);
            self.run_stages(&mut out, monitor)
                .inspect_err(|_| std::mem::swap(&mut self.episodes, &mut self.saved))?;
        }
        let mut finished = std::mem::take(&mut self.finished[0]);
        for more in &mut self.finished[1..] {
            reserve(&mut finished, more.len(), "the batch")?;
            finished.append(more);
        }
        finished.sort_unstable_by_key(|game| game.index);
        Ok(finished)
    }

    fn run_stages<T: Entry>(
        &mut self,
        out: &mut Buffers<'_, T>,
        monitor: &mut dyn Monitor,
    ) -> Result<()> {
        if self.league.is_none() {
            return self.run(Stage::All, out, monitor);
        }
        self.run(Stage::Play, out, monitor)?;
        self.answer(monitor)?;
        self.run(Stage::Score, out, monitor)?;
        self.open(monitor)?;
        self.run(Stage::Show, out, monitor)
    }

    fn run<T: Entry>(
        &mut self,
        stage: Stage,
        out: &mut Buffers<'_, T>,
        monitor: &mut dyn Monitor,
    ) -> Result<()> {
        let (starts, options, size) = (&self.starts, &self.options, GAMES_PER_JOB);
        let (count, layout, next_seeds) =
            (self.episodes.len(), starts.layout(), &self.next_seeds[..]);
        let games = self.episodes.chunks_mut(size).zip(self.callers.chunks_mut(size));
        let parts = games.zip(self.choices.chunks(size)).zip(out.chunks(size, layout));
        let jobs =
            parts.enumerate().map(|(number, (((episodes, callers), choices), (views, out)))| {
                let first = number * size;
                (Job { starts, options, first, next_seeds, episodes, choices, callers, out }, views)
            });
        share(&mut self.finished, jobs, monitor, |finished, (mut job, views), _| {
            job.run(stage, finished)?;
            if matches!(stage, Stage::Show | Stage::All) {
                views.show(job.episodes, layout, count);
            }
            Ok(())
        })
    }

    fn answer(&mut self, monitor: &mut dyn Monitor) -> Result<()> {
        let answer =
            |league: &mut League| league.answer(&mut self.episodes, &self.callers, monitor);
        self.league.as_mut().map_or(Ok(()), answer)
    }

    /// Lets the opponents open the new games, and deals again where that finishes one.
    fn open(&mut self, monitor: &mut dyn Monitor) -> Result<()> {
        let mut lost_in_a_row = 0;
        while self.league.is_some() && self.callers.iter().any(Option::is_some) {
            self.answer(monitor)?;
            let mut pacer = Pacer::new(monitor);
            let games = self.episodes.iter_mut().zip(&mut self.callers);
            for (episode, caller) in games.filter(|(_, caller)| caller.is_some()) {
                if episode.position.result().is_none() {
                    (*caller, lost_in_a_row) = (None, 0);
                    continue;
                }
                pacer.tick()?;
                *episode = episode.next(&self.starts)?;
                *caller = Some(episode.caller(self.options.player));
                lost_in_a_row += 1;
                if lost_in_a_row == DEALS_TRIED {
                    return Err(Error::InvalidState(format!(
                        "the opponent ended {DEALS_TRIED} games in a row before the agent had a move"
                    )));
                }
            }
        }
        Ok(())
    }

    fn check_lens(&self, obs: usize, mask: usize, player: usize) -> Result<()> {
        let (count, layout) = (self.episodes.len(), self.layout());
        check_len("obs", obs, count * layout.observation_len())?;
        check_len("mask", mask, count * layout.actions())?;
        check_len("player", player, count)
    }

    fn check_actions(&mut self, actions: &[i64], waiting: &[usize]) -> Result<()> {
        self.choices.clear();
        with_cpu!(Backend::best(), cpu => {
            for (Episode { position, .. }, &number) in self.episodes.iter().zip(actions) {
                let unsigned = usize::try_from(number).unwrap_or(usize::MAX);
                let action = with_state!(&position.state, state => state.numbered(cpu, unsigned));
                self.choices.push(action.map_or(Choice::Forfeit, Choice::Play));
            }
        });
        for &index in waiting {
            self.choices[index] = Choice::Wait;
        }
        match self.choices.iter().position(|choice| matches!(choice, Choice::Forfeit)) {
            Some(index) if !self.options.forfeit => {
                Err(illegal(index, actions[index], &self.episodes[index].position))
            }
            _ => Ok(()),
        }
    }
}

#[cold]
fn illegal(index: usize, action: i64, position: &Position) -> Error {
    Error::IllegalAction(format!("game {index}: action {action} is not legal in {position}"))
}
