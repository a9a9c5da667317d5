//! The opponents of a batch: which one a game gets, and how all their answers are played.

use super::built_in::BuiltIn;
use super::episode::Episode;
use super::options::Opponent;
use super::share::{GAMES_PER_JOB, share};
use crate::core::error::{Error, Result};
use crate::core::memory::{reserve, room_for};
use crate::core::monitor::Monitor;
use crate::core::player::Player;
use crate::core::random::{Rng, Stream};
use crate::lab::arrays::{action_numbered, check_len};

/// An opponent in a league.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    /// One that moves on the batch's threads.
    BuiltIn(Opponent),
    /// One whose moves the [`Host`] gives, for all its games at once.
    Hosted,
}

/// The program that runs a batch. It may stop the work, and it moves for the hosted members.
pub trait Host: Monitor {
    /// An action for each game, in all of which the member at that index is to move.
    fn choose(&mut self, member: usize, games: &[Episode]) -> Result<Vec<i64>>;
}

/// The host of a batch with no hosted member.
pub(super) struct Watcher<'a>(pub &'a mut dyn Monitor);

impl Monitor for Watcher<'_> {
    fn should_stop(&mut self) -> bool {
        self.0.should_stop()
    }
}

impl Host for Watcher<'_> {
    fn choose(&mut self, member: usize, _: &[Episode]) -> Result<Vec<i64>> {
        Err(Error::InvalidState(format!("opponent {member} needs a host to move for it")))
    }
}

pub(super) struct League {
    members: Vec<Member>,
    /// One for each thread.
    players: Vec<BuiltIn>,
}

impl League {
    /// `None` if there are no members.
    pub fn new(members: Vec<Member>, threads: usize) -> Result<Option<League>> {
        for member in &members {
            if let Member::BuiltIn(opponent) = member {
                opponent.check()?;
            }
        }
        let players = || (0..threads).map(|_| BuiltIn::new()).collect();
        Ok((!members.is_empty()).then(|| League { members, players: players() }))
    }

    /// The index of the member that plays a game.
    pub fn member_of(&self, episode: &Episode) -> usize {
        drawn(&self.members, episode)
    }

    /// Moves in each game until it is over or its caller's turn. Games with no caller are left.
    pub fn answer(
        &mut self,
        episodes: &mut [Episode],
        callers: &[Option<Player>],
        host: &mut dyn Host,
    ) -> Result<()> {
        let members = &self.members;
        let is_quick =
            |it: &Member| matches!(it, Member::Hosted | Member::BuiltIn(Opponent::Random));
        let size = if members.iter().all(is_quick) { GAMES_PER_JOB } else { 1 };
        let jobs = episodes.chunks_mut(size).zip(callers.chunks(size));
        share(&mut self.players, jobs, host, |player, (episodes, callers), monitor| {
            for (episode, &caller) in episodes.iter_mut().zip(callers) {
                if let Some(caller) = caller.filter(|&it| episode.awaits_opponent(it))
                    && let Member::BuiltIn(opponent) = members[drawn(members, episode)]
                {
                    player.answer(opponent, episode, caller, monitor)?;
                }
            }
            Ok(())
        })?;
        if members.contains(&Member::Hosted) {
            self.ask_host(episodes, callers, host)?;
        }
        Ok(())
    }

    fn ask_host(
        &self,
        episodes: &mut [Episode],
        callers: &[Option<Player>],
        host: &mut dyn Host,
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
                let mut games = room_for(group.len(), "the batch")?;
                games.extend(group.iter().map(|&(_, index)| episodes[index]));
                let actions = host.choose(group[0].0, &games)?;
                check_len("the opponent's actions", actions.len(), group.len())?;
                for (&(_, index), number) in group.iter().zip(actions) {
                    let action = action_numbered(&episodes[index].position, number)
                        .map_err(|why| Error::IllegalAction(format!("the opponent's {why}")))?;
                    episodes[index].play(action);
                }
            }
            due.retain(|&(_, index)| is_due(episodes, index));
        }
        Ok(())
    }
}

fn drawn(members: &[Member], episode: &Episode) -> usize {
    match members.len() as u32 {
        1 => 0,
        count => Rng::new(episode.seed, Stream::Batch, u64::MAX - 1).below(count) as usize,
    }
}
