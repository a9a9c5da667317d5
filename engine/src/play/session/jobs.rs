//! Which work a session wants next, and what it does with the answers.

use std::time::Duration;

use super::Session;
use super::request::{Answer, Found, Request, Suggestion, Task};
use super::sitting::Hold;
use crate::core::bounds::MAX_LEVEL;
use crate::core::random::{Rng, Stream};

/// Positions evaluated for one request, so that the plot grows as one watches.
const EVALUATED_AT_ONCE: usize = 8;

/// What a request is for. While that and the epoch stay the same, so does the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Job {
    epoch: u32,
    purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Deal(u64),
    Hint,
    Move,
    Review,
    Values,
    /// Of the position after that many moves.
    Solution(usize),
}

impl Session {
    /// The work that is wanted now. Once its id is no longer this one's, work has been overtaken
    /// and should be stopped.
    pub fn request(&self) -> Option<&Request> {
        self.wanted.as_ref().map(|(_, request)| request)
    }

    /// Takes an answer at the time `now`. One whose request has been overtaken is dropped.
    pub fn take_answer(&mut self, answer: Answer, now: Duration) {
        self.hold_answer(answer, now);
        self.release_held_move();
    }

    /// Likewise, but the engine's move appears only at the next tick.
    pub(super) fn hold_answer(&mut self, answer: Answer, now: Duration) {
        self.pass_time(now);
        let Some((job, request)) = self.wanted.take_if(|(_, it)| it.id == answer.id) else {
            return;
        };
        match (job.purpose, request.task, answer.found) {
            (.., Found::Failure(reason)) => self.fail(reason),
            (Purpose::Deal(_), _, Found::Deal(start)) if start.game() == request.game => {
                self.sitting.take_deal(start);
                self.note_change(None);
            }
            (Purpose::Hint, _, Found::Move(best)) if self.is_legal(&best) => {
                self.sitting.analysis.set_value(self.sitting.game.position(), best.value);
                self.passing.message = format!("Hint: {}", best.mv);
                (self.passing.wants_hint, self.passing.hint) = (false, Some(best));
            }
            (Purpose::Move, _, Found::Move(best)) if self.is_legal(&best) => {
                if request.level == MAX_LEVEL {
                    self.sitting.analysis.set_value(self.sitting.game.position(), best.value);
                }
                self.sitting.judge_attempt(&best);
                self.held_move = Some(best.mv);
            }
            (_, Task::Evaluate { positions }, Found::Values(values))
                if values.len() == positions.len() =>
            {
                let analysis = &mut self.sitting.analysis;
                positions.iter().zip(values).for_each(|(it, value)| analysis.set_value(it, value));
            }
            (_, Task::SolveMoves { position }, Found::Solved(moves))
                if moves.iter().all(|it| position.refusal(it.mv).is_none()) =>
            {
                self.sitting.analysis.set_solved(&position, moves);
            }
            (_, Task::Review { game }, Found::Review(findings)) if findings.fit(&game) => {
                self.sitting.take_findings(findings);
                self.reviewing = None;
            }
            _ => self.fail("the engine's answer does not fit its request".into()),
        }
        self.refresh();
    }

    /// Takes what [`Monitor::advanced`](crate::Monitor::advanced) was told during a request.
    pub fn take_progress(&mut self, id: u32, done: usize, total: usize) {
        let part = (100 * done.min(total) / total.max(1)) as f32 / 100.0;
        if matches!(&self.wanted, Some((job, it)) if it.id == id && job.purpose == Purpose::Review)
            && self.reviewing.replace(part) != Some(part)
        {
            self.refresh();
        }
    }

    fn is_legal(&self, best: &Suggestion) -> bool {
        self.sitting.game.refusal(best.mv).is_none()
    }

    /// Asks for nothing more until the person does.
    pub(super) fn fail(&mut self, mut reason: String) {
        if self.sitting.awaited_deal.take().is_some() {
            reason =
                format!("this deal may favour one side, since no fair one was found: {reason}");
        }
        if self.sitting.is_engine_due() {
            self.sitting.hold = Hold::Pause;
        }
        (self.passing.message, self.passing.wants_hint) = (reason, false);
        (self.reviewing, self.is_evaluating) = (None, false);
    }

    /// Call it after any change. It brings the request and the view's serial number up to date.
    pub(super) fn refresh(&mut self) {
        self.serial = self.serial.wrapping_add(1);
        let job = self.purpose().map(|purpose| Job { epoch: self.epoch, purpose });
        if job != self.wanted.as_ref().map(|(job, _)| *job) {
            self.requests = self.requests.wrapping_add(1);
            self.wanted = job.map(|job| (job, self.make_request(job.purpose)));
        }
    }

    fn purpose(&self) -> Option<Purpose> {
        let is_engine_due = self.sitting.is_engine_due();
        if let Some(seed) = self.sitting.awaited_deal {
            Some(Purpose::Deal(seed))
        } else if self.passing.wants_hint {
            Some(Purpose::Hint)
        } else if is_engine_due && self.held_move.is_none() {
            Some(Purpose::Move)
        } else if self.reviewing.is_some() && !is_engine_due {
            Some(Purpose::Review)
        } else if !self.is_evaluating {
            None
        } else if self.sitting.unvalued().next().is_some() {
            Some(Purpose::Values)
        } else {
            let is_wanted = !is_engine_due && self.sitting.is_unsolved_in_reach();
            is_wanted.then_some(Purpose::Solution(self.sitting.shown()))
        }
    }

    fn make_request(&self, purpose: Purpose) -> Request {
        let (sitting, game) = (&self.sitting, &self.sitting.game);
        let (position, mut limits, mut level) = (*game.position(), sitting.setup.limits, MAX_LEVEL);
        let task = match purpose {
            Purpose::Deal(seed) => {
                level = 1;
                Task::Deal { like: *game.start(), seed: seed.to_le_bytes() }
            }
            Purpose::Hint | Purpose::Move if sitting.puzzle.is_some() => Task::Prove { position },
            Purpose::Hint => Task::Search { position, limits },
            Purpose::Move => {
                level = sitting.setup.level;
                limits.clock = self.time_left(position.side());
                limits.increment = game.time_control().map_or(Duration::ZERO, |it| it.increment);
                Task::Search { position, limits }
            }
            Purpose::Review => Task::Review { game: game.public().into() },
            Purpose::Solution(_) => Task::SolveMoves { position: sitting.position_shown() },
            Purpose::Values => {
                Task::Evaluate { positions: sitting.unvalued().take(EVALUATED_AT_ONCE).collect() }
            }
        };
        // A game's seed also fixes the mistakes of a weak level.
        let seed = Rng::new(game.seed(), Stream::Search, 0).next_u64() as u32;
        Request { id: self.requests, game: position.game(), level, seed, task }
    }
}
