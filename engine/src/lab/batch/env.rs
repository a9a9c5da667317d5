//! The batch of games and its step.

use super::MAX_GAMES;
use super::episode::{Episode, game_seed};
use super::league::League;
use super::options::EnvOptions;
use super::rows::Rows;
use super::share::{GAMES_PER_JOB, share};
use super::starts::{Starts, check_unfinished};
use super::step::{Buffers, Finished, Job, Stage};
use crate::core::{
    Action, Backend, Error, GameResult, Monitor, Pacer, Player, Result, State, Turn, check_range,
    filled, reserve, room_for, with_cpu,
};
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
    league: League,
    episodes: Vec<Episode>,
    /// The step's actions, once they are checked. A game that waits or is forfeited has none.
    actions: Vec<Option<Action>>,
    /// The caller's colour in each game that is in the middle of its step, or has just been dealt.
    callers: Vec<Option<Player>>,
    /// The games before a step that can fail half-way.
    saved: Vec<Episode>,
}

impl VectorEnv {
    /// `count` games, of which each depends on `seed` and its own index alone.
    pub fn new(starts: Starts, count: usize, seed: u64, options: EnvOptions) -> Result<VectorEnv> {
        let seeds = &mut (0..count).map(|index| game_seed(seed, index as u64));
        VectorEnv::begin(starts, options, seeds, &[], &mut ())
    }

    /// One game for each seed. If there are `positions`, one for each game, the games start there
    /// and the caller has the side to move, unless the options give it a colour. So a batch goes
    /// on exactly as another would from its [`VectorEnv::seeds`] and [`VectorEnv::positions`].
    #[doc(hidden)]
    pub fn begin(
        starts: Starts,
        mut options: EnvOptions,
        seeds: &mut dyn ExactSizeIterator<Item = u64>,
        positions: &[Position],
        monitor: &mut dyn Monitor,
    ) -> Result<VectorEnv> {
        options.check()?;
        let count = check_range("count", seeds.len(), 1..=MAX_GAMES)?;
        options.threads = options.threads.min(count);
        let mut env = VectorEnv {
            league: League::new(&options.opponents, starts.layout().game(), options.threads)?,
            starts,
            options,
            episodes: room_for(count, "the batch")?,
            actions: filled(count, "the batch")?,
            callers: filled(count, "the batch")?,
            saved: Vec::new(),
        };
        check_unfinished(positions)?;
        let mut pacer = Pacer::new(monitor);
        for (index, seed) in seeds.enumerate() {
            pacer.tick()?;
            let start = positions.get(index);
            let episode = match start {
                Some(&start) => Episode::starting_at(start, seed),
                None => Episode::dealt(&env.starts, seed)?,
            };
            let position = &episode.position;
            if Layout::of(position) != env.layout() || !matches!(position.turn(), Turn::Player(_)) {
                return Err(Error::InvalidArgument(format!(
                    "game {index} is of another game or board size, or has no player to move"
                )));
            }
            env.callers[index] =
                Some(episode.caller(env.options.player.or(start.map(Position::side))));
            env.episodes.push(episode);
        }
        if positions.is_empty() {
            env.open(monitor)?;
        } else {
            env.league.answer(&mut env.episodes, &env.callers, monitor)?;
            if let Some(index) = env.positions().position(|it| it.result().is_some()) {
                return Err(Error::InvalidState(format!(
                    "the opponent ended game {index} before the agent had a move"
                )));
            }
        }
        Ok(env)
    }

    /// Puts the games of a batch with the same setup in the places `indices`.
    #[doc(hidden)]
    pub fn replace(&mut self, indices: &[usize], other: &VectorEnv) {
        for (&index, &episode) in indices.iter().zip(&other.episodes) {
            self.episodes[index] = episode;
        }
    }

    /// The shape of one game's arrays.
    pub fn layout(&self) -> Layout {
        self.starts.layout()
    }

    /// Where each game stands.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &Position> {
        self.episodes.iter().map(|episode| &episode.position)
    }

    /// The seed of each game under way.
    #[doc(hidden)]
    pub fn seeds(&self) -> Vec<u64> {
        self.episodes.iter().map(|episode| episode.seed).collect()
    }

    /// Each game's opponent, by its index among the options' opponents, if there are any.
    #[doc(hidden)]
    pub fn opponents(&self) -> Vec<usize> {
        let games = self.episodes.iter().filter(|_| !self.league.is_empty());
        games.map(|episode| self.league.member_of(episode)).collect()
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
        self.show(Rows::by_job(obs, mask, player, self.layout(), self.episodes.len())?, monitor)
    }

    fn show(&self, rows: Vec<Rows>, monitor: &mut dyn Monitor) -> Result<()> {
        let jobs = rows.into_iter().zip(self.episodes.chunks(GAMES_PER_JOB));
        share(&mut vec![(); self.options.threads], jobs, monitor, |(), (rows, episodes), _| {
            rows.show(episodes, self.layout());
            Ok(())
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
        self.step_except(actions, &[], &[], out, monitor)
    }

    /// [`VectorEnv::step`], in which the games at the indices `waiting` ignore their actions.
    /// A game that ends is followed by the one that a batch of one gets from its entry in
    /// `next_seeds`, so that the caller's generator can decide the deals.
    #[doc(hidden)]
    pub fn step_except<T: Entry>(
        &mut self,
        actions: &[i64],
        waiting: &[usize],
        next_seeds: &[u64],
        out: Buffers<'_, T>,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Finished>> {
        let count = self.episodes.len();
        let rows = Rows::by_job(out.obs, out.mask, out.player, self.layout(), count)?;
        check_len("actions", actions.len(), count)?;
        check_len("reward", out.reward.len(), count)?;
        check_len("terminated", out.terminated.len(), count)?;
        check_len("truncated", out.truncated.len(), count)?;
        self.check_actions(actions, waiting)?;
        let finished = if self.league.is_empty() && count < FEWEST_GAMES_STOPPED {
            self.run_stages(next_seeds, out.reward, rows, &mut ())?
        } else {
            self.saved.clear();
            reserve(&mut self.saved, count, "the batch")?;
            self.saved.extend_from_slice(&self.episodes);
            self.run_stages(next_seeds, out.reward, rows, monitor)
                .inspect_err(|_| std::mem::swap(&mut self.episodes, &mut self.saved))?
        };
        out.terminated.fill(false);
        out.truncated.fill(false);
        for game in &finished {
            out.terminated[game.index] = true;
            out.truncated[game.index] = game.position.result() == Some(GameResult::Draw);
        }
        Ok(finished)
    }

    fn run_stages(
        &mut self,
        next_seeds: &[u64],
        reward: &mut [f32],
        rows: Vec<Rows>,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Finished>> {
        if self.league.is_empty() {
            return self.run(Stage::Both, next_seeds, reward, rows, monitor);
        }
        self.run(Stage::Play, next_seeds, reward, Vec::new(), monitor)?;
        self.league.answer(&mut self.episodes, &self.callers, monitor)?;
        let finished = self.run(Stage::Score, next_seeds, reward, Vec::new(), monitor)?;
        self.open(monitor)?;
        self.show(rows, monitor)?;
        Ok(finished)
    }

    /// Takes all games through a stage. Given `rows`, a job also shows its games while they are
    /// in the cache.
    fn run(
        &mut self,
        stage: Stage,
        next_seeds: &[u64],
        reward: &mut [f32],
        rows: Vec<Rows>,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Finished>> {
        let (starts, options, size) = (&self.starts, &self.options, GAMES_PER_JOB);
        let games = self.episodes.chunks_mut(size).zip(self.callers.chunks_mut(size));
        let parts = games.zip(self.actions.chunks(size).zip(reward.chunks_mut(size)));
        let mut rows = rows.into_iter();
        let jobs = parts.enumerate().map(|(number, ((episodes, callers), (actions, reward)))| {
            let first = number * size;
            let job =
                Job { starts, options, first, next_seeds, episodes, actions, callers, reward };
            (job, rows.next())
        });
        let mut by_thread = vec![Vec::new(); options.threads];
        share(&mut by_thread, jobs, monitor, |finished, (mut job, rows), _| {
            job.run(stage, finished)?;
            if let Some(rows) = rows {
                rows.show(job.episodes, starts.layout());
            }
            Ok(())
        })?;
        let mut finished = by_thread.swap_remove(0);
        reserve(&mut finished, by_thread.iter().map(Vec::len).sum(), "the batch")?;
        finished.extend(by_thread.iter().flatten());
        finished.sort_unstable_by_key(|game| game.index);
        Ok(finished)
    }

    /// Lets the opponents open the new games, and deals again where that finishes one.
    fn open(&mut self, monitor: &mut dyn Monitor) -> Result<()> {
        let mut lost_in_a_row = 0;
        while !self.league.is_empty() && self.callers.iter().any(Option::is_some) {
            self.league.answer(&mut self.episodes, &self.callers, monitor)?;
            let mut pacer = Pacer::new(monitor);
            let games = self.episodes.iter_mut().zip(&mut self.callers);
            for (episode, caller) in games.filter(|(_, caller)| caller.is_some()) {
                if episode.position.result().is_none() {
                    (*caller, lost_in_a_row) = (None, 0);
                    continue;
                }
                pacer.tick()?;
                *episode = Episode::dealt(&self.starts, game_seed(episode.seed, 0))?;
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

    fn check_actions(&mut self, numbers: &[i64], waiting: &[usize]) -> Result<()> {
        let checked = self.actions.iter_mut().zip(&mut self.callers);
        let games = self.episodes.iter().zip(numbers).zip(checked);
        with_cpu!(Backend::best(), cpu => for ((episode, &number), (action, caller)) in games {
            with_state!(&episode.position.state, state => {
                *action = state.numbered(cpu, usize::try_from(number).unwrap_or(usize::MAX));
                *caller = Some(state.side());
            })
        });
        for &index in waiting {
            (self.actions[index], self.callers[index]) = (None, None);
        }
        let mut checked = self.actions.iter().zip(&self.callers);
        match checked.position(|(action, caller)| action.is_none() && caller.is_some()) {
            Some(index) if !self.options.forfeit => Err(Error::IllegalAction(format!(
                "game {index}: action {} is not legal in {}",
                numbers[index], self.episodes[index].position
            ))),
            _ => Ok(()),
        }
    }
}
