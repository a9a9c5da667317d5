//! Why a Trails move is illegal.

use super::grid::Grid;
use super::rules::{Rules, SpecialJump};
use super::state::{Trails, TrailsPhase};
use crate::core::refusal::Reason::*;
use crate::core::{Move, Refusal, Square, State};

impl<B: Grid> Trails<B> {
    /// The index of a square, if this board has it.
    #[inline(always)]
    pub(crate) fn index_of(&self, square: Square) -> Option<u8> {
        (square.file() < self.width && square.rank() < self.height).then(|| B::index(square))
    }

    /// The first rule that an illegal move breaks.
    #[cold]
    pub(super) fn why_illegal(&self, mv: Move) -> Refusal {
        let side = self.side;
        if self.legal_targets().is_empty() {
            return GameOver.saying(format!("the game is over: {side} is stalemated"));
        }
        let token = || B::square(self.mover.token);
        let to = match (mv, self.phase == TrailsPhase::Place) {
            (Move::Place(to), true) => to,
            (Move::Go(..), true) => return self.wrong_form("a token must be placed first", mv),
            (Move::Place(_), false) => {
                return self.wrong_form("the token is already placed: name both squares", mv);
            }
            (Move::Go(from, _), false) if from != token() => {
                let place = format!("{side}'s token is on {}, not {from}", token());
                return NoToken.at(from, format!("it is {side}'s turn, and {place}"));
            }
            (Move::Go(from, to), false) if from == to => {
                return Occupied.at(to, "the token must leave its square");
            }
            (Move::Go(_, to), false) => to,
            (Move::Pass, _) => return CannotPass.saying("there is no pass in Trails"),
            _ => return WrongForm.saying("that is a Cardmaze move, and this is Trails"),
        };
        match self.index_of(to) {
            None => {
                OffBoard.at(to, format!("{to} is off the {}x{} board", self.width, self.height))
            }
            Some(index) if !self.free.has(index) => Occupied.at(to, format!("{to} is taken")),
            Some(index) => self.why_unreachable(index),
        }
    }

    /// Shows the right form with a legal move, which ends where `tried` does if one can.
    fn wrong_form(&self, fault: &str, tried: Move) -> Refusal {
        let targets = self.legal_targets();
        let meant = tried.to().and_then(|to| self.index_of(to)).filter(|&to| targets.has(to));
        let example = self.to_move(meant.unwrap_or(targets.first()).into());
        WrongForm.saying(format!("{fault}, as in {example}"))
    }

    fn why_unreachable(&self, to: u8) -> Refusal {
        let (from, side, square) = (self.mover.token, self.side, B::square(to));
        if self.phase == TrailsPhase::FirstStep {
            return FirstStep.at(square, "blue's first move is a slide of exactly one square");
        }
        if !B::rays(from).iter().any(|ray| ray.has(to)) {
            return NotStraight.at(square, "a move goes straight along a rank, file or diagonal");
        }
        let passed = B::between(from, to);
        if !(passed & self.free).is_empty() {
            let taken = (passed & !self.free).indices();
            let nearest = if to > from { taken.min() } else { taken.max() };
            let blocker = B::square(nearest.unwrap_or(to));
            let rule = "a jump passes over taken squares only";
            return Blocked.at(blocker, format!("{blocker} blocks the slide, and {rule}"));
        }
        let Rules { special_jump, plain_jumps, shared_jump } = self.rules;
        let (obstacle, remedy) = match (passed.count(), plain_jumps) {
            (1, true) => {
                (format!("{square} touches none of {side}'s inactive balls"), special_jump)
            }
            (1, false) => ("ordinary jumps are turned off".into(), special_jump),
            (count, _) => (
                format!("only a long jump passes over {count} taken squares"),
                special_jump.filter(|&jump| jump == SpecialJump::Long),
            ),
        };
        match remedy.map(SpecialJump::name) {
            Some(jump) if shared_jump => {
                JumpSpent.at(square, format!("{obstacle}, and the game's one {jump} jump is spent"))
            }
            Some(jump) => {
                JumpSpent.at(square, format!("{obstacle}, and {side} has spent the {jump} jump"))
            }
            None => NoSuchJump
                .at(square, format!("{obstacle}, and this variant has no special jump for that")),
        }
    }
}
