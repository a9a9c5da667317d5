//! What a move did, so that a shell can animate it without knowing the rules.

use super::cardmaze::view::CardmazeView;
use super::position::{Position, View};
use super::trails::view::{Cell, TrailsView};
use crate::core::error::Result;
use crate::core::face::Face;
use crate::core::moves::{Move, MoveKind};
use crate::core::player::{GameResult, Player};
use crate::core::square::Square;

/// Everything that one ply changes. The move itself gives the token's start and end, or the roll.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects {
    /// The move or chance outcome.
    pub mv: Move,
    /// What the rules call it.
    pub kind: MoveKind,
    /// Whose turn it was.
    pub player: Player,
    /// Trails: the squares that got a ball, in the order that the token left them.
    pub filled: Vec<Square>,
    /// Cardmaze: the opposing token that was taken.
    pub capture: Option<Capture>,
    /// Cardmaze: the card that was rotated, turned over or shown.
    pub card: Option<CardChange>,
    /// Cardmaze: whether a train stopped the token.
    pub starts_wait: bool,
    /// Whether the opponent's turn comes next.
    pub ends_turn: bool,
    /// How the game ended, if this ply ended it.
    pub result: Option<GameResult>,
}

/// An opposing token taken in Cardmaze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capture {
    /// Where it stood; `None` if it was replaced in the mover's target.
    pub square: Option<Square>,
    /// Whether it left the game rather than going back to its start.
    pub eliminated: bool,
}

/// A card whose top face changed. A face is `None` between its turning up and its show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardChange {
    /// Where the card lies.
    pub square: Square,
    /// The top face before.
    pub before: Option<Face>,
    /// The top face after.
    pub after: Option<Face>,
}

impl Position {
    /// What a move or chance outcome does here, or why it is illegal.
    ///
    /// ```
    /// use stalemaze_engine::{MoveKind, Position};
    ///
    /// let position: Position = "trails B.../b.../..../R... r none -".parse()?;
    /// let effects = position.effects("a1d1".parse()?)?;
    /// assert_eq!(effects.kind, MoveKind::Slide);
    /// assert_eq!(effects.filled, ["a1".parse()?, "b1".parse()?, "c1".parse()?]);
    /// # Ok::<(), stalemaze_engine::Error>(())
    /// ```
    pub fn effects(&self, mv: Move) -> Result<Effects> {
        let next = self.play(mv)?;
        let result = next.result();
        let mut effects = Effects {
            mv,
            kind: self.move_kind(mv)?,
            player: self.side(),
            filled: Vec::new(),
            capture: None,
            card: None,
            starts_wait: false,
            ends_turn: result.is_none() && next.side() != self.side(),
            result,
        };
        // The boards are compared, so that no rule is written a second time here.
        match (self.view(), next.view()) {
            (View::Trails(before), View::Trails(after)) => effects.compare_trails(&before, &after),
            (View::Cardmaze(before), View::Cardmaze(after)) => {
                effects.compare_cardmaze(&before, &after);
            }
            _ => unreachable!("a move keeps the game"),
        }
        Ok(effects)
    }
}

impl Effects {
    fn compare_trails(&mut self, before: &TrailsView, after: &TrailsView) {
        let ball = Some(Cell::Ball(self.player));
        let is_new = |&square: &Square| after.cell(square) == ball && before.cell(square) != ball;
        self.filled = after.squares().filter(is_new).collect();
        if self.filled.first().copied() != self.mv.from() {
            self.filled.reverse();
        }
    }

    fn compare_cardmaze(&mut self, before: &CardmazeView, after: &CardmazeView) {
        self.card = before
            .squares()
            .map(|square| CardChange {
                square,
                before: before.top(square),
                after: after.top(square),
            })
            .find(|card| card.before != card.after);

        let landing = self.mv.to().or(self.card.map(|card| card.square));
        let token = landing.and_then(|square| after.token(square));
        self.starts_wait = token.is_some_and(|token| token.wait > 0);

        let rival = self.player.opponent();
        let holds_rival = |square| before.token(square).is_some_and(|token| token.player == rival);
        let square = self.mv.to().filter(|&square| holds_rival(square));
        if square.is_some() || after.at_start(rival) < before.at_start(rival) {
            let eliminated = after.at_start(rival) <= before.at_start(rival);
            self.capture = Some(Capture { square, eliminated });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn effects(position: &str, mv: &str) -> Effects {
        position.parse::<Position>().unwrap().effects(mv.parse().unwrap()).unwrap()
    }

    /// Every card is `Nn`, but for a train on d5.
    fn cardmaze(backs: &str, rest: &str) -> String {
        let row = "Nn".repeat(7);
        format!("cardmaze {row}/{row}/NnNnNnTxNnNnNn/{row}/{row}/{row}/{row} {backs} {rest}")
    }

    #[test]
    fn balls_are_listed_in_the_order_of_travel() {
        let position = "trails B..../b..../..R../..x../..... r wild rb";
        for (mv, kind, filled) in [
            ("c3e5", MoveKind::Slide, "[c3, d4]"),
            ("c3a1", MoveKind::Slide, "[c3, b2]"),
            ("c3a3", MoveKind::Slide, "[c3, b3]"),
            ("c3e1", MoveKind::Slide, "[c3, d2]"),
            ("c3c1", MoveKind::SpecialJump, "[c3]"),
        ] {
            let effects = effects(position, mv);
            assert_eq!((effects.kind, format!("{:?}", effects.filled)), (kind, filled.into()));
            assert!(effects.ends_turn);
        }
    }

    #[test]
    fn blue_keeps_the_turn_after_placing() {
        let placed = effects("trails ..../..../..../R... b none -", "d4");
        assert_eq!(
            (placed.player, placed.ends_turn, placed.filled.len()),
            (Player::Blue, false, 0)
        );
    }

    #[test]
    fn captures_tell_where_the_token_goes() {
        let c4 = "c4".parse().ok();
        for (rest, mv, square, eliminated) in [
            ("S,S,S,c3 S,S,S,c4 r 2 5", "c3c4", c4, false),
            ("S,S,c3,T S,S,S,c4 r 2 5", "c3c4", c4, true),
            ("S,S,S,g7 S,S,S,S r 2 5", "g7T", None, true),
        ] {
            let effects = effects(&cardmaze("-", rest), mv);
            assert_eq!(effects.capture, Some(Capture { square, eliminated }));
            assert_eq!(effects.result, eliminated.then_some(GameResult::Win(Player::Red)));
        }
        assert_eq!(effects(&cardmaze("-", "S,S,S,g7 S,S,S,c4 r 2 5"), "g7T").capture, None);
    }

    #[test]
    fn a_train_stops_the_token_even_on_the_last_move_of_a_turn() {
        for left in [1, 2] {
            let position = cardmaze("-", &format!("S,S,S,d4 S,S,S,S r {left} 5"));
            let landed = effects(&position, "d4d5");
            assert_eq!(
                (landed.starts_wait, landed.ends_turn, landed.card),
                (true, left == 1, None)
            );
            assert!(!effects(&position, "d4e4").starts_wait);
        }
    }

    #[test]
    fn cards_rotate_turn_over_and_show() {
        let position = cardmaze(&vec!["??".repeat(7); 7].join("/"), "S,S,S,c3 S,S,S,S r 1 5");
        let change = |effects: &Effects| {
            let card = effects.card.unwrap();
            format!("{} {:?} {:?}", card.square, card.before, card.after)
        };
        assert_eq!(change(&effects(&position, "c3c3")), "c3 Some(Nn) Some(Ne)");

        let landed = effects(&position, "c3c4");
        assert_eq!((change(&landed).as_str(), landed.ends_turn), ("c4 Some(Nn) None", false));

        let due = position.parse::<Position>().unwrap().play(landed.mv).unwrap();
        let shown = effects(&due.to_string(), "show:Tx");
        assert_eq!(change(&shown), "c4 None Some(Tx)");
        assert!(shown.starts_wait && shown.ends_turn);
    }
}
