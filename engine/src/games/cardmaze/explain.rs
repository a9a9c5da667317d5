//! Matching a written Cardmaze move to an action, or saying why it is illegal.

use super::board;
use super::board::{PASS, ROLL, SHOW, START, action, corner, index_of, target};
use super::state::Cardmaze;
use crate::core::refusal::Reason::*;
use crate::core::{Action, Bitboard, CardKind, Facing, Move, Portable, Refusal, Square, State};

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
    pub(super) fn why_illegal(&self, mv: Move) -> Refusal {
        let side = self.side;
        if self.is_over() {
            return GameOver.saying("the game is over");
        }
        let example = self.to_move(self.actions(Portable)[0]);
        match (mv, self.showing.map(u64::square)) {
            (Move::Show(face), Some(card)) => {
                let front = face.kind().name();
                ImpossibleOutcome
                    .at(card, format!("a back is never of its front's kind, here {front}"))
            }
            (_, Some(card)) => {
                ShowDue.at(card, format!("the card on {card} must be shown first, as in {example}"))
            }
            (Move::Roll(_), _) if self.left == 0 => {
                ImpossibleOutcome.saying(format!("the die shows 1 to {}", self.rules.die))
            }
            _ if self.left == 0 => {
                let pips = self.rules.die.min(3);
                RollDue.saying(format!("the die must be rolled first, as in roll:{pips}"))
            }
            (Move::Roll(_) | Move::Show(_), _) => {
                MoveDue.saying(format!("no roll or show is due: {side} is to move"))
            }
            (Move::Pass, _) => {
                CannotPass.saying("a pass is allowed only when no other move is legal")
            }
            (Move::Place(_), _) if example == Move::Pass => {
                WrongForm.saying(format!("a square alone is no move, and {side} can only pass"))
            }
            (Move::Place(_), _) => {
                WrongForm.saying(format!("name where the token starts and ends, as in {example}"))
            }
            (Move::Enter(to), _) => self.why_not_onto(to, corner(side), self.at_start, "start"),
            (Move::Leave(to), _) => {
                self.why_not_onto(to, corner(side.opponent()), self.arrived, "target")
            }
            (Move::Go(from, to), _) => self.why_not_from(from, Some(to)),
            (Move::Arrive(from), _) => self.why_not_from(from, None),
        }
    }

    fn why_not_onto(&self, to: Square, gate: u8, held: [u8; 2], area: &str) -> Refusal {
        let (side, own) = (self.side, self.tokens[self.side.index()].has(gate));
        let gate = u64::square(gate);
        if held[side.index()] == 0 {
            NoToken.saying(format!("{side} has no token in its {area}"))
        } else if to != gate {
            WrongCorner.at(gate, format!("{side} leaves its {area} through {gate}"))
        } else if own {
            Occupied.at(gate, format!("{gate} is occupied by {side}'s own token"))
        } else {
            let rule = "a token coming from an area cannot capture";
            Occupied.at(gate, format!("{gate} is occupied, and {rule}"))
        }
    }

    fn why_not_from(&self, from: Square, to: Option<Square>) -> Refusal {
        let (side, own) = (self.side, self.tokens[self.side.index()]);
        if let Some(off) = [Some(from), to].into_iter().flatten().find(|&at| index_of(at).is_none())
        {
            return OffBoard.at(off, format!("{off} is off the 7x7 board"));
        }
        let index = u64::index(from);
        if !own.has(index) {
            return NoToken
                .at(from, format!("it is {side}'s turn, and {side} has no token on {from}"));
        }
        if self.waiting.has(index) {
            return Waiting.at(from, format!("the token on {from} is waiting at a train crossing"));
        }
        let face = self.tops[usize::from(index)];
        let ways: Vec<_> = face.exits().map(Facing::name).collect();
        let length = if face.kind() == CardKind::Kangaroo { "two squares" } else { "one square" };
        let card =
            format!("the {} on {from} leads {length} {}", face.kind().name(), ways.join(" or "));
        match to {
            Some(to) if to == from => CannotRotate.at(from, "a train crossing cannot be rotated"),
            Some(to) if board::exits(index, face).has(u64::index(to)) => {
                Occupied.at(to, format!("{side}'s own token is on {to}"))
            }
            Some(_) => NoExit.at(from, card),
            None => {
                let gate = u64::square(corner(side.opponent()));
                NoExit.at(
                    from,
                    format!("{side} arrives by leaving the board over {gate}, and {card}"),
                )
            }
        }
    }
}
