//! What happens as time passes: clocks run, plies are animated, and the engine's move appears.

use std::time::Duration;

use super::Session;
use super::settings::Seat;
use super::sitting::Hold;
use crate::core::{GameResult, Player, Turn};
use crate::play::game::ending::Ending;

impl Session {
    /// Tells the time. True if the [view](Session::view) has changed by more than its clocks and
    /// its [`part`](super::View::part).
    pub fn tick(&mut self, now: Duration) -> bool {
        let serial = self.serial;
        self.pass_time(now);
        self.release_held_move();
        serial != self.serial
    }

    pub(super) fn pass_time(&mut self, now: Duration) {
        if self.now.is_none() {
            (self.now, self.changed_at) = (Some(now), now);
        }
        let animated = self.animating().map(|(ply, _)| ply);
        let (before, now) = (self.now(), now.max(self.now()));
        self.now = Some(now);
        if let Some(side) = self.running_clock() {
            self.sitting.spent += now.saturating_sub(before.max(self.animation_end()));
            if self.sitting.game.time_left(side).is_some_and(|left| self.sitting.spent > left) {
                let winner = GameResult::Win(side.opponent());
                self.sitting.end(winner, Ending::Time).expect("no clock runs after the end");
                self.note_change(None);
                self.refresh();
            }
        }
        if animated != self.animating().map(|(ply, _)| ply) {
            self.refresh();
        }
    }

    /// How long after the last [`Session::tick`] the view will change by itself, if it will.
    pub fn next_tick(&self) -> Option<Duration> {
        let flag = self.running_clock().and_then(|side| self.time_left(side));
        let flag = flag.map(|left| left + Duration::from_millis(1));
        let held = self.held_move.filter(|_| self.sitting.is_engine_due());
        let held = held.map(|_| self.engine_moves_at().saturating_sub(self.now()));
        let ply = self.animating().map(|(_, part)| self.display.animation.mul_f64(1.0 - part));
        [flag, held, ply].into_iter().flatten().min()
    }

    pub(super) fn now(&self) -> Duration {
        self.now.unwrap_or_default()
    }

    /// A person's clock runs on while they look at earlier positions. The engine then waits.
    pub(super) fn running_clock(&self) -> Option<Player> {
        let Turn::Player(side) = self.sitting.game.position().turn() else { return None };
        let is_thinking = match self.sitting.due()? {
            Seat::Human => self.sitting.hold == Hold::Nothing,
            Seat::Engine => self.sitting.is_engine_due() && self.held_move.is_none(),
        };
        self.sitting.game.time_control().filter(|_| is_thinking).map(|_| side)
    }

    pub(super) fn time_left(&self, side: Player) -> Option<Duration> {
        let is_moving = side == self.sitting.game.position().side();
        let spent = if is_moving { self.sitting.spent } else { Duration::ZERO };
        Some(self.sitting.game.time_left(side)?.saturating_sub(spent))
    }

    /// Which of the new plies is being animated, and the part of it that is done.
    pub(super) fn animating(&self) -> Option<(usize, f64)> {
        (self.now() < self.animation_end()).then(|| {
            let (gone, each) = (self.now() - self.changed_at, self.display.animation.as_nanos());
            ((gone.as_nanos() / each) as usize, (gone.as_nanos() % each) as f64 / each as f64)
        })
    }

    fn animation_end(&self) -> Duration {
        let plies = self.new_plies_from.map_or(0, |from| self.sitting.game.history().len() - from);
        self.changed_at + self.display.animation * plies as u32
    }

    fn engine_moves_at(&self) -> Duration {
        self.animation_end().max(self.changed_at + self.display.delay)
    }

    pub(super) fn release_held_move(&mut self) {
        if self.sitting.is_engine_due()
            && self.now() >= self.engine_moves_at()
            && let Some(mv) = self.held_move.take()
        {
            match self.play(mv) {
                Ok(()) => self.version = self.version.wrapping_add(1),
                Err(error) => self.fail(error.to_string()),
            }
            self.refresh();
        }
    }
}
