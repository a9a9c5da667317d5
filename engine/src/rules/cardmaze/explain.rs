//! Matching a written Cardmaze move to an action, or saying why it is illegal.

use super::board::{self, PASS, ROLL, SHOW, START, action, corner, index_of, target};
use super::state::Cardmaze;
use crate::rules::state::Action;
use crate::types::bitboard::Bitboard;
use crate::types::face::{CardKind, Facing};
use crate::types::moves::{DIE_SIDES, Move};
use crate::types::square::Square;

impl Cardmaze {
    /// The action that a move would be, legal or not.
    #[inline(always)]
    pub(super) fn action_for(&self, mv: Move) -> Option<Action> {
        Some(match mv {
            Move::Place(_) => return None,
            Move::Go(from, to) => action(index_of(from)?, index_of(to)?),
            Move::Enter(to) => action(START, index_of(to)?),
            Move::Arrive(from) => action(index_of(from)?, target(self.side)),
            Move::Leave(to) => action(target(self.side), index_of(to)?),
            Move::Pass => action(PASS, PASS),
            Move::Roll(pips) => action(ROLL, pips),
            Move::Show(face) => action(SHOW, face.code()),
        })
    }

    /// The first rule that an illegal move breaks.
    #[cold]
    pub(super) fn why_illegal(&self, mv: Move) -> String {
        let side = self.side;
        if self.is_over() {
            return "the game is over".into();
        }
        match (mv, self.showing) {
            (Move::Show(face), Some(_)) => {
                format!("a back is never of its front's kind, here {}", face.kind().name())
            }
            (_, Some(index)) => {
                format!("the card on {} must be shown first, as in show:Kn", u64::square(index))
            }
            (Move::Roll(_), _) if self.left == 0 => format!("the die shows 1 to {DIE_SIDES}"),
            _ if self.left == 0 => "the die must be rolled first, as in roll:3".into(),
            (Move::Roll(_) | Move::Show(_), _) => {
                format!("no roll or show is due: {side} is to move")
            }
            (Move::Pass, _) => "a pass is allowed only when no other move is legal".into(),
            (Move::Place(_), _) => "name where the token starts and ends, as in c3c4 or Sa1".into(),
            (Move::Enter(to), _) => self.why_not_onto(to, corner(side), self.at_start, "start"),
            (Move::Leave(to), _) => {
                self.why_not_onto(to, corner(side.opponent()), self.arrived, "target")
            }
            (Move::Go(from, to), _) => self.why_not_from(from, Some(to)),
            (Move::Arrive(from), _) => self.why_not_from(from, None),
        }
    }

    fn why_not_onto(&self, to: Square, gate: u8, held: [u8; 2], area: &str) -> String {
        let (side, gate) = (self.side, u64::square(gate));
        if to != gate {
            format!("{side} leaves its {area} through {gate}")
        } else if held[side.index()] == 0 {
            format!("{side} has no token in its {area}")
        } else {
            format!("{gate} is occupied, and a token coming from an area cannot capture")
        }
    }

    fn why_not_from(&self, from: Square, to: Option<Square>) -> String {
        let (side, own) = (self.side, self.tokens[self.side.index()]);
        if let Some(off) = [Some(from), to].into_iter().flatten().find(|&at| index_of(at).is_none())
        {
            return format!("{off} is off the 7x7 board");
        }
        let index = u64::index(from);
        if !own.has(index) {
            return format!("it is {side}'s turn, and {side} has no token on {from}");
        }
        if self.waiting.has(index) {
            return format!("the token on {from} is waiting at a train crossing");
        }
        let face = self.tops[usize::from(index)];
        let ways: Vec<_> = face.exits().map(Facing::name).collect();
        let length = if face.kind() == CardKind::Kangaroo { "two squares" } else { "one square" };
        let card =
            format!("the {} on {from} leads {length} {}", face.kind().name(), ways.join(" or "));
        match to {
            Some(to) if to == from => "a train crossing cannot be rotated".into(),
            Some(to) if board::exits(index, face).has(u64::index(to)) => {
                format!("{side}'s own token is on {to}")
            }
            Some(_) => card,
            None => {
                let gate = u64::square(corner(side.opponent()));
                format!("{side} arrives by leaving the board over {gate}, and {card}")
            }
        }
    }
}
