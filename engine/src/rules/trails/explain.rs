//! Why a Trails move is illegal.

use super::grid::Grid;
use super::state::{SpecialJump, Trails, TrailsPhase};
use crate::platform::cpu::Portable;
use crate::types::moves::Move;
use crate::types::square::Square;

impl<B: Grid> Trails<B> {
    /// The index of a square, if this board has it.
    #[inline(always)]
    pub(crate) fn index_of(&self, square: Square) -> Option<u8> {
        (square.file() < self.width && square.rank() < self.height).then(|| B::index(square))
    }

    /// The first rule that an illegal move breaks.
    #[cold]
    pub(super) fn why_illegal(&self, mv: Move) -> String {
        let side = self.side;
        if self.targets(Portable).is_empty() {
            return format!("the game is over: {side} is stalemated");
        }
        let token = || B::square(self.mover.token);
        let to = match (mv, self.phase == TrailsPhase::Place) {
            (Move::Place(to), true) => to,
            (Move::Go(..), true) => return format!("{side} must place a token first, as in d4"),
            (Move::Place(to), false) => {
                return format!(
                    "the token is already placed: name both squares, as in {}{to}",
                    token()
                );
            }
            (Move::Go(from, _), false) if from != token() => {
                return format!(
                    "it is {side}'s turn, and {side}'s token is on {}, not {from}",
                    token()
                );
            }
            (Move::Go(from, to), false) if from == to => {
                return "the token must leave its square".into();
            }
            (Move::Go(_, to), false) => to,
            (Move::Pass, _) => return "there is no pass in Trails".into(),
            _ => return "that is a Cardmaze move, and this is Trails".into(),
        };
        match self.index_of(to) {
            None => format!("{to} is off the {}x{} board", self.width, self.height),
            Some(index) if !self.free.has(index) => format!("{to} is taken"),
            Some(index) => self.why_unreachable(index),
        }
    }

    fn why_unreachable(&self, to: u8) -> String {
        let (from, side) = (self.mover.token, self.side);
        if self.phase == TrailsPhase::FirstStep {
            return "blue's first move is a slide of exactly one square".into();
        }
        if !B::rays(from).iter().any(|ray| ray.has(to)) {
            return "a move goes straight along a rank, file or diagonal".into();
        }
        let passed = B::between(from, to);
        if !(passed & self.free).is_empty() {
            let blocker = B::square((passed & !self.free).first());
            return format!(
                "{blocker} blocks the slide, and a jump passes over taken squares only"
            );
        }
        let (obstacle, remedy) = match (passed.count(), self.plain_jumps) {
            (1, true) => {
                (format!("{} touches none of {side}'s inactive balls", B::square(to)), self.special)
            }
            (1, false) => ("ordinary jumps are turned off".into(), self.special),
            (count, _) => (
                format!("only a long jump passes over {count} taken squares"),
                self.special.filter(|&jump| jump == SpecialJump::Long),
            ),
        };
        match remedy {
            Some(jump) => format!("{obstacle}, and {side} has spent the {} jump", jump.name()),
            None => format!("{obstacle}, and this variant has no special jump for that"),
        }
    }
}
