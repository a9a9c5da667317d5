//! Which work a session wants next, and what it does with the answers.

use std::time::Duration;

use super::Session;
use super::request::{Answer, Found, Request, Task};
use super::sitting::Hold;
use crate::core::{MAX_LEVEL, Rng, Stream};

/// Positions evaluated for one request, so that the plot grows as one watches.
const EVALUATED_AT_ONCE: usize = 8;

impl Session {
    /// The work that is wanted now. Once its id is no longer this one's, work has been overtaken
    /// and should be stopped.
    pub fn request(&self) -> Option<&Request> {
        self.wanted.as_ref()
    }

    /// Takes an answer at the time `now`. One whose request has been overtaken is dropped.
    pub fn take_answer(&mut self, answer: Answer, now: Duration) {
        self.hold_answer(answer, now);
        self.release_held_move();
    }

    /// Likewise, but the engine's move appears only at the next tick.
    pub(super) fn hold_answer(&mut self, answer: Answer, now: Duration) {
        self.pass_time(now);
        let Some(request) = self.wanted.take_if(|it| it.id == answer.id) else { return };
        let sitting = &mut self.sitting;
        match (request.task, answer.found) {
            (_, Found::Failure(reason)) => self.fail(reason),
            (Task::Deal(..), Found::Deal(start)) if start.game() == request.game => {
                sitting.take_deal(start);
                self.note_change(None);
            }
            (Task::Search(position) | Task::Prove(position), Found::Move(best))
                if position.refusal(best.mv).is_none() =>
            {
                if request.level == MAX_LEVEL {
                    sitting.analysis.set_value(&position, best.value);
                }
                if self.passing.wants_hint {
                    self.passing.message = format!("Hint: {}", best.mv);
                    (self.passing.wants_hint, self.passing.hint) = (false, Some(best));
                } else {
                    sitting.judge_attempt(&best);
                    self.held_move = Some(best.mv);
                }
            }
            (Task::Evaluate(positions), Found::Values(values))
                if values.len() == positions.len() =>
            {
                let analysis = &mut sitting.analysis;
                positions.iter().zip(values).for_each(|(it, value)| analysis.set_value(it, value));
            }
            (Task::SolveMoves(position), Found::Solved(moves))
                if moves.iter().all(|it| position.refusal(it.mv).is_none()) =>
            {
                sitting.analysis.set_solved(&position, moves);
            }
            (Task::Review(_), Found::Review(findings)) if sitting.fits(&findings) => {
                sitting.take_findings(findings);
                self.reviewing = None;
            }
            _ => self.fail("the engine's answer does not fit its request".into()),
        }
        self.refresh();
    }

    /// Takes what [`Monitor::advanced`](crate::Monitor::advanced) was told during a request.
    pub fn take_progress(&mut self, id: u32, done: usize, total: usize) {
        let part = (100 * done.min(total) / total.max(1)) as f32 / 100.0;
        if matches!(&self.wanted, Some(it @ Request { task: Task::Review(_), .. }) if it.id == id)
            && self.reviewing.replace(part) != Some(part)
        {
            self.refresh();
        }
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
        let task = self.task();
        if task.as_ref() != self.wanted.as_ref().map(|it| &it.task) {
            self.wanted = task.map(|task| self.request_for(task));
        }
    }

    /// The most urgent work.
    fn task(&self) -> Option<Task> {
        let (sitting, game) = (&self.sitting, &self.sitting.game);
        let is_engine_due = sitting.is_engine_due();
        if let Some(seed) = sitting.awaited_deal {
            Some(Task::Deal(*game.start(), seed.to_le_bytes()))
        } else if self.passing.wants_hint || (is_engine_due && self.held_move.is_none()) {
            let find_move = if sitting.puzzle.is_some() { Task::Prove } else { Task::Search };
            Some(find_move(*game.position()))
        } else if self.reviewing.is_some() && !is_engine_due {
            Some(Task::Review(game.public().into()))
        } else if !self.is_evaluating {
            None
        } else if sitting.unvalued().next().is_some() {
            Some(Task::Evaluate(sitting.unvalued().take(EVALUATED_AT_ONCE).collect()))
        } else {
            sitting.unsolved_in_reach().filter(|_| !is_engine_due).map(Task::SolveMoves)
        }
    }

    fn request_for(&self, task: Task) -> Request {
        let (game, setup) = (&self.sitting.game, self.sitting.setup);
        let mut limits = setup.limits;
        let level = match task {
            Task::Deal(..) => 1,
            Task::Search(position) if !self.passing.wants_hint => {
                limits.clock = self.time_left(position.side());
                limits.increment = game.time_control().map_or(Duration::ZERO, |it| it.increment);
                setup.level
            }
            _ => MAX_LEVEL,
        };
        // A game's seed also fixes the mistakes of a weak level.
        let seed = Rng::new(game.seed(), Stream::Search, 0).next_u64() as u32;
        // The serial number has just changed, so no earlier request has it.
        Request { id: self.serial, game: game.start().game(), level, seed, limits, task }
    }
}
