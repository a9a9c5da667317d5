//! The games that one thread plays between two entrants.
//!
//! That is one game at a time, unless a player moves in batches. Then many are kept in progress.

use std::time::Instant;

use super::entrant::{Entrant, Maker};
use super::fixture::Fixture;
use super::match_game::MatchGame;
use super::options::MatchOptions;
use super::referee::{Referee, is_fatal};
use super::strategy::{BatchStrategy, Strategy};
use crate::core::error::{Error, Result};
use crate::core::monitor::Monitor;
use crate::core::player::Player;

const MAX_BATCH: usize = 256;
/// What the opponents of one batch may take together, since each game needs its own.
const OPPONENTS_MB: usize = 1024;

/// Passes on only the wish to stop, and remembers it.
struct StopOnly<'a, M: ?Sized>(&'a mut M, bool);

impl<M: Monitor + ?Sized> Monitor for StopOnly<'_, M> {
    fn should_stop(&mut self) -> bool {
        self.1 = self.1 || self.0.should_stop();
        self.1
    }
}

/// An entrant's strategies.
enum Seat {
    /// By slot.
    Single(Vec<Box<dyn Strategy>>),
    Batched(Box<dyn BatchStrategy>),
}

pub(super) struct Table<'a> {
    entrants: &'a [Entrant],
    options: &'a MatchOptions,
    seats: Vec<(usize, Seat)>,
    slots: Vec<Option<Referee>>,
}

impl<'a> Table<'a> {
    /// A table for at most `games` games at once between the entrants of `fixture`.
    pub fn new(
        entrants: &'a [Entrant],
        options: &'a MatchOptions,
        fixture: Fixture,
        games: usize,
    ) -> Result<Self> {
        let (Some(red), Some(blue)) = (
            entrants.get(fixture.red),
            entrants.get(fixture.blue).filter(|_| fixture.red != fixture.blue),
        ) else {
            return Err(Error::InvalidArgument("the game is not in the schedule".into()));
        };
        let single: Vec<_> =
            [red, blue].into_iter().filter(|it| matches!(it.maker, Maker::Single(_))).collect();
        let width = match single[..] {
            // A batch's time could not be charged fairly to any one clock.
            _ if options.time_control.is_some() => 1,
            [] => MAX_BATCH,
            [opponent] => (OPPONENTS_MB / opponent.memory_mb.max(1)).clamp(1, MAX_BATCH),
            _ => 1,
        };
        let slots = (0..width.min(games)).map(|_| None).collect();
        Ok(Table { entrants, options, seats: Vec::new(), slots })
    }

    /// Plays `fixtures` until a game ends, and returns it; `None` once all have.
    pub fn next_game(
        &mut self,
        fixtures: &mut impl Iterator<Item = Fixture>,
        monitor: &mut (impl Monitor + ?Sized),
    ) -> Result<Option<MatchGame>> {
        let monitor = &mut StopOnly(monitor, false);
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
            for (entrant, seat) in &mut self.seats {
                match seat {
                    Seat::Single(strategies) => {
                        for (strategy, slot) in strategies.iter_mut().zip(&mut self.slots) {
                            while let Some(referee) = slot.as_mut().filter(|it| it.awaits(*entrant))
                            {
                                move_once(strategy.as_mut(), referee, monitor)?;
                            }
                        }
                    }
                    Seat::Batched(strategy) => {
                        move_in_all(strategy.as_mut(), *entrant, &mut self.slots, monitor)?
                    }
                }
            }
        }
    }

    fn begin(
        &mut self,
        slot: usize,
        fixture: Fixture,
        monitor: &mut dyn Monitor,
    ) -> Result<Referee> {
        let (mut referee, seeds) = Referee::new(fixture, self.options)?;
        for (player, seed) in Player::BOTH.into_iter().zip(seeds) {
            let ready = match self.seat(fixture.entrant(player), slot, monitor)? {
                Seat::Single(strategies) => strategies[slot].prepare(seed, monitor),
                Seat::Batched(strategy) => strategy.new_game(slot, seed),
            };
            match ready {
                Err(error) if is_fatal(&error) => return Err(error),
                ready => referee.unready[player.index()] = ready.err(),
            }
        }
        Ok(referee)
    }

    /// An entrant's seat, with a strategy for that slot. Slots are first used in order.
    fn seat(
        &mut self,
        entrant: usize,
        slot: usize,
        monitor: &mut dyn Monitor,
    ) -> Result<&mut Seat> {
        let maker = &self.entrants[entrant].maker;
        let index =
            self.seats.iter().position(|seat| seat.0 == entrant).unwrap_or(self.seats.len());
        if index == self.seats.len() {
            self.seats.push(match maker {
                Maker::Single(_) => (entrant, Seat::Single(Vec::new())),
                Maker::Batched(make) => (entrant, Seat::Batched(make(monitor)?)),
            });
        }
        if let (Seat::Single(strategies), Maker::Single(make)) = (&mut self.seats[index].1, maker)
            && strategies.len() == slot
        {
            strategies.push(make(monitor)?);
        }
        Ok(&mut self.seats[index].1)
    }
}

/// A search that was cut short must not decide a game.
fn unless_stopped(monitor: &mut dyn Monitor) -> Result<()> {
    if monitor.should_stop() { Err(Error::Interrupted) } else { Ok(()) }
}

fn move_once(
    strategy: &mut dyn Strategy,
    referee: &mut Referee,
    monitor: &mut dyn Monitor,
) -> Result<()> {
    let started = Instant::now();
    let answer = referee.check_ready().and_then(|()| strategy.play(&referee.situation(), monitor));
    let time = started.elapsed();
    unless_stopped(monitor)?;
    referee.rule_on(answer, time)
}

fn move_in_all(
    strategy: &mut dyn BatchStrategy,
    entrant: usize,
    slots: &mut [Option<Referee>],
    monitor: &mut dyn Monitor,
) -> Result<()> {
    let awaiting = |(slot, referee): (usize, &'_ mut Option<Referee>)| {
        referee
            .as_mut()
            .filter(|it| it.awaits(entrant))
            .map(|it| (slot, *it.situation().position()))
    };
    let turns: Vec<_> = slots.iter_mut().enumerate().filter_map(awaiting).collect();
    if turns.is_empty() {
        return Ok(());
    }
    let started = Instant::now();
    let choices = strategy.play(&turns);
    let time = started.elapsed() / turns.len() as u32;
    unless_stopped(monitor)?;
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
        let answer = referee.check_ready().and(choice);
        referee.rule_on(answer, time)
    })
}
