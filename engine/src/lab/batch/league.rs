//! The opponents of a batch: which one a game gets, and how all their answers are played.

use std::collections::HashMap;
use std::sync::Mutex;

use super::built_in;
use super::episode::Episode;
use super::share::{GAMES_PER_JOB, share};
use crate::core::{GameKind, Monitor, Player, Result, Rng, Stream, lock, poll, reserve, room_for};
use crate::lab::arena::entrant::Kind;
use crate::lab::arena::{Baseline, Entrant, Request, Strategy};
use crate::lab::arrays::check_len;
use crate::play::engine::options::{Algorithm, EngineOptions};

const NODES_PER_MB: u64 = 1 << 16;

/// One thread's strategy for each member, made when it is first needed. The lock is never
/// contended: it only lets a batch be read from several threads.
type Strategies = Mutex<Vec<Option<Box<dyn Strategy>>>>;

pub(super) struct League {
    members: Vec<Entrant>,
    /// For each member the first that plays alike, since a list repeats one to weigh it more.
    first_alike: Vec<usize>,
    strategies: Vec<Strategies>,
}

/// These move on the batch's threads, and all others on the caller's.
fn is_built_in(member: &Entrant) -> bool {
    matches!(member.kind, Kind::Engine(_) | Kind::Baseline(_))
}

/// An engine's table is cleared for each turn, so it is no larger than a move needs.
fn with_small_table(mut member: Entrant) -> Entrant {
    let is_open_ended = member.limits.nodes.is_none() && member.limits != Default::default();
    if let Kind::Engine(EngineOptions { algorithm: Algorithm::Minimax, hash_mb, .. }) =
        &mut member.kind
        && !is_open_ended
    {
        *hash_mb = (*hash_mb as u64).min(1 + member.limits.nodes.unwrap_or(0) / NODES_PER_MB) as _;
    }
    member
}

impl League {
    pub fn new(members: &[Entrant], game: GameKind, threads: usize) -> Result<League> {
        members.iter().try_for_each(|member| member.check(game))?;
        let mut seen = HashMap::new();
        let first_alike = members.iter().enumerate().map(|(index, it)| {
            let is_plain = is_built_in(it) && it.weights.is_empty();
            if is_plain { *seen.entry(&it.setup).or_insert(index) } else { index }
        });
        let unmade = |_| Mutex::new(members.iter().map(|_| None).collect());
        Ok(League {
            first_alike: first_alike.collect(),
            members: members.iter().cloned().map(with_small_table).collect(),
            strategies: (0..threads).map(unmade).collect(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// The index of the member that plays a game.
    pub fn member_of(&self, episode: &Episode) -> usize {
        match self.members.len() as u32 {
            1 => 0,
            count => Rng::new(episode.seed, Stream::Batch, u64::MAX - 1).below(count) as usize,
        }
    }

    /// Moves in each game until it is over or its caller's turn. Games with no caller are left.
    pub fn answer(
        &self,
        episodes: &mut [Episode],
        callers: &[Option<Player>],
        monitor: &mut dyn Monitor,
    ) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let members = &self.members;
        let is_quick =
            |it: &Entrant| !is_built_in(it) || matches!(it.kind, Kind::Baseline(Baseline::Random));
        let size = if members.iter().all(is_quick) { GAMES_PER_JOB } else { 1 };
        let jobs = episodes.chunks_mut(size).zip(callers.chunks(size));
        let mut workers: Vec<_> = self.strategies.iter().collect();
        share(&mut workers, jobs, monitor, |strategies, (episodes, callers), monitor| {
            let mut kept = lock(strategies);
            for (episode, &caller) in episodes.iter_mut().zip(callers) {
                if let Some(caller) = caller.filter(|&it| episode.awaits_opponent(it))
                    && let index = self.first_alike[self.member_of(episode)]
                    && is_built_in(&members[index])
                {
                    built_in::answer(&members[index], &mut kept[index], episode, caller, monitor)?;
                }
            }
            Ok(())
        })?;
        if members.iter().all(is_built_in) { Ok(()) } else { self.ask(episodes, callers, monitor) }
    }

    /// Asks each of the other members for its moves in all its games at once.
    fn ask(
        &self,
        episodes: &mut [Episode],
        callers: &[Option<Player>],
        monitor: &mut dyn Monitor,
    ) -> Result<()> {
        let is_due = |episodes: &[Episode], index: usize| {
            callers[index].is_some_and(|caller| episodes[index].awaits_opponent(caller))
        };
        let mut due = Vec::new();
        for index in (0..episodes.len()).filter(|&index| is_due(episodes, index)) {
            reserve(&mut due, 1, "the batch")?;
            due.push((self.member_of(&episodes[index]), index));
        }
        due.sort_unstable();
        while !due.is_empty() {
            for group in due.chunk_by(|a, b| a.0 == b.0) {
                let mut requests = room_for(group.len(), "the batch")?;
                requests.extend(group.iter().enumerate().map(|(slot, &(_, index))| {
                    let seed = episodes[index].opponent_rng().next_u64();
                    Request { slot, seed, position: episodes[index].position }
                }));
                let kept = &mut lock(&self.strategies[0])[group[0].0];
                let strategy = built_in::made(&self.members[group[0].0], kept, monitor)?;
                let choices = strategy.choose_many(&requests, monitor)?;
                poll(monitor)?;
                check_len("the opponent's moves", choices.len(), group.len())?;
                for (&(_, index), choice) in group.iter().zip(choices) {
                    let action = episodes[index].position.check(choice.mv)?;
                    episodes[index].play(action);
                }
            }
            due.retain(|&(_, index)| is_due(episodes, index));
        }
        Ok(())
    }
}
