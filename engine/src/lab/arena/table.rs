//! The games that one thread plays between two entrants.
//!
//! That is one game at a time, unless a player moves in batches. Then many are kept in progress.

use std::time::Instant;

use super::entrant::Entrant;
use super::fixture::Fixture;
use super::match_game::MatchGame;
use super::options::MatchOptions;
use super::referee::{Referee, is_fatal};
use super::strategy::{Request, Strategy};
use crate::core::{Error, Monitor, Player, Result, poll};

const MAX_BATCH: usize = 256;
/// What the opponents of one batch may take together, since each game needs its own.
const OPPONENTS_MB: usize = 1024;

pub(super) struct Table<'a> {
    entrants: &'a [Entrant],
    options: &'a MatchOptions,
    /// Both entrants, each with a strategy for every slot in use, or with one if it is batched.
    seats: [(usize, Vec<Box<dyn Strategy>>); 2],
    slots: Vec<Option<Referee>>,
}

impl<'a> Table<'a> {
    /// A table for at most `games` games at once between the entrants of `fixture`.
    pub fn new(
        entrants: &'a [Entrant],
        options: &'a MatchOptions,
        fixture: Fixture,
        games: usize,
    ) -> Self {
        let two = [fixture.red, fixture.blue];
        let single: Vec<_> =
            two.iter().map(|&it| &entrants[it]).filter(|it| !it.is_batched).collect();
        let width = match single[..] {
            // A batch's time could not be charged fairly to any one clock.
            _ if options.time_control.is_some() => 1,
            [] => MAX_BATCH,
            [opponent] => (OPPONENTS_MB / opponent.memory_mb()).clamp(1, MAX_BATCH),
            _ => 1,
        };
        let slots = (0..width.min(games)).map(|_| None).collect();
        Table { entrants, options, seats: two.map(|entrant| (entrant, Vec::new())), slots }
    }

    /// Plays `fixtures` until a game ends, and returns it; `None` once all have.
    pub fn next_game(
        &mut self,
        fixtures: &mut dyn Iterator<Item = Fixture>,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<MatchGame>> {
        loop {
            let ended = |referee: &mut Referee| referee.mover().is_none();
            if let Some(referee) = self.slots.iter_mut().find_map(|slot| slot.take_if(ended)) {
                return Ok(Some(referee.finish()));
            }
            while let Some(slot) = self.slots.iter().position(Option::is_none)
                && let Some(fixture) = fixtures.next()
            {
                self.slots[slot] = Some(self.begin(slot, fixture, monitor)?);
            }
            if self.slots.iter().all(Option::is_none) {
                return Ok(None);
            }
            for (entrant, strategies) in &mut self.seats {
                if self.entrants[*entrant].is_batched {
                    move_in_all(strategies[0].as_mut(), *entrant, &mut self.slots, monitor)?;
                    continue;
                }
                for (strategy, slot) in strategies.iter_mut().zip(&mut self.slots) {
                    while let Some(referee) = slot.as_mut().filter(|it| it.awaits(*entrant)) {
                        move_once(strategy.as_mut(), referee, monitor)?;
                    }
                }
            }
        }
    }

    /// Slots are first used in order.
    fn begin(
        &mut self,
        slot: usize,
        fixture: Fixture,
        monitor: &mut dyn Monitor,
    ) -> Result<Referee> {
        let mut referee = Referee::new(fixture, self.entrants, self.options)?;
        for (player, seed) in Player::BOTH.into_iter().zip(referee.seeds) {
            let seat = usize::from(self.seats[1].0 == fixture.entrant(player));
            let (entrant, strategies) =
                (&self.entrants[self.seats[seat].0], &mut self.seats[seat].1);
            if strategies.len() == if entrant.is_batched { 0 } else { slot } {
                strategies.push(entrant.make(monitor)?);
            }
            if !entrant.is_batched {
                match strategies[slot].prepare(seed, monitor) {
                    Err(error) if is_fatal(&error) => return Err(error),
                    ready => referee.unready[player.index()] = ready.err(),
                }
            }
        }
        Ok(referee)
    }
}

fn move_once(
    strategy: &mut dyn Strategy,
    referee: &mut Referee,
    monitor: &mut dyn Monitor,
) -> Result<()> {
    let started = Instant::now();
    let answer = referee.check_ready().and_then(|()| strategy.play(&referee.situation(), monitor));
    let time = started.elapsed();
    // A search that was cut short must not decide a game.
    poll(monitor)?;
    referee.rule_on(answer, time)
}

fn move_in_all(
    strategy: &mut dyn Strategy,
    entrant: usize,
    slots: &mut [Option<Referee>],
    monitor: &mut dyn Monitor,
) -> Result<()> {
    let awaiting = |(slot, referee): (usize, &Option<Referee>)| {
        let referee = referee.as_ref().filter(|it| it.awaits(entrant))?;
        let position = *referee.situation().position();
        Some(Request { slot, seed: referee.seeds[position.side().index()], position })
    };
    let turns: Vec<_> = slots.iter().enumerate().filter_map(awaiting).collect();
    if turns.is_empty() {
        return Ok(());
    }
    let started = Instant::now();
    let choices = strategy.choose_many(&turns, monitor);
    let time = started.elapsed() / turns.len() as u32;
    poll(monitor)?;
    let choices = match choices {
        Err(error) if is_fatal(&error) => return Err(error),
        choices => choices.map_err(|fault| fault.to_string()),
    };
    let referees = slots.iter_mut().flatten().filter(|it| it.awaits(entrant));
    referees.enumerate().try_for_each(|(row, referee)| {
        let choice = choices
            .as_ref()
            .map(|all| all[row])
            .map_err(|fault| Error::InvalidState(fault.clone()));
        referee.rule_on(choice, time)
    })
}
