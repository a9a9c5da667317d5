//! A person's moves, clicked or typed.

use std::time::Duration;

use super::outside_dice::typed_outcome;
use super::sitting::refuse;
use super::{Passing, Press, Session};
use crate::core::{Click, Error, GameKind, Move, Result, Spot, Square, Turn, quoted};
use crate::games::position::{Position, View};

/// The longest gap within a double click, as most desktops set it.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

impl Session {
    pub(super) fn click(&mut self, spot: Option<Spot>) -> Result<()> {
        let Some(spot) = spot else {
            self.passing = Passing { wants_hint: self.passing.wants_hint, ..Passing::default() };
            return Ok(());
        };
        let is_repeat = self.take_repeat(Some(spot));
        let (position, press) = (*self.sitting.game.position(), (Some(spot), self.now()));
        if self.means_better(&|before, better| better.spots(before.side()).1 == Some(spot)) {
            self.try_better()?;
            self.last_press = Some(press);
            return Ok(());
        }
        self.sitting.check_human_to_move()?;
        let click = match self.sitting.must_pass() {
            true => Click { mv: Some(Move::Pass), ..Click::default() },
            false => self.read_click(&position, spot),
        };
        if let Some(mv) = click.mv {
            return if is_repeat { Ok(()) } else { self.play_for_person(mv, Some(press)) };
        }
        self.passing.selected = click.selected;
        self.passing.blamed = click.refusal.as_ref().and_then(|it| it.square);
        self.passing.message.clear();
        click.refusal.map_or(Ok(()), |refusal| refuse(&refusal.message))
    }

    /// A token that cannot move stays selected for only one click, which is meant as its destination.
    fn read_click(&self, position: &Position, spot: Spot) -> Click {
        let before = self.passing.selected;
        let mut click = position.click(before, spot);
        click.selected.take_if(|at| before == Some(*at) && position.targets(before).is_empty());
        click
    }

    /// Whether the review's better move is the one meant, while the board takes no other.
    fn means_better(&self, is_meant: &dyn Fn(&Position, Move) -> bool) -> bool {
        let better = self.sitting.better_move().filter(|_| self.sitting.to_move().is_none());
        better.is_some_and(|mv| is_meant(&self.sitting.position_at(self.sitting.shown() - 1), mv))
    }

    pub(super) fn enter(&mut self, text: &str) -> Result<()> {
        if self.means_better(&|before, better| typed_move(before, text).ok() == Some(better)) {
            return self.try_better();
        }
        self.sitting.check_human_to_move()?;
        self.play_for_person(typed_move(self.sitting.game.position(), text)?, None)
    }

    /// A button that plays a ply.
    pub(super) fn press(&mut self, choose: fn(&mut Session) -> Result<Move>) -> Result<()> {
        if self.take_repeat(None) {
            return Ok(());
        }
        self.sitting.check_human_to_move()?;
        let mv = choose(self)?;
        self.play_for_person(mv, Some((None, self.now())))
    }

    pub(super) fn random_roll(&mut self) -> Result<Move> {
        let outcomes: Vec<Move> = self.sitting.game.position().legal_moves().collect();
        match outcomes[0] {
            Move::Roll(_) => Ok(outcomes[self.entropy.below(outcomes.len() as u32) as usize]),
            Move::Show(_) => refuse("a card has been turned over: say which face it shows"),
            _ => refuse("no roll is due"),
        }
    }

    /// Whether this is the second half of a double click on a spot, or on a button for `None`.
    fn take_repeat(&mut self, spot: Option<Spot>) -> bool {
        self.last_press
            .take()
            .is_some_and(|(at, when)| at == spot && self.now() < when + DOUBLE_CLICK)
    }

    fn play_for_person(&mut self, mv: Move, press: Option<Press>) -> Result<()> {
        self.passing.blamed = self.sitting.game.refusal(mv).and_then(|it| it.square);
        self.play(mv)?;
        (self.reviewing, self.last_press) = (None, press);
        Ok(())
    }
}

/// The move that is meant by what someone typed.
fn typed_move(position: &Position, text: &str) -> Result<Move> {
    let square = text.trim().parse::<Square>();
    if let (View::Trails(board), Ok(to)) = (position.view(), square) {
        return Ok(board.token(position.side()).map_or(Move::Place(to), |from| Move::Go(from, to)));
    }
    text.parse().or_else(|_| {
        let forms = match position.game() {
            _ if position.turn() == Turn::Chance => return typed_outcome(text),
            GameKind::Trails => "d4 or d4d7",
            GameKind::Cardmaze => "Sa1, c3c4, c3c3, g7T, Tg7 or pass",
        };
        Err(Error::InvalidMove(format!("{} is not written like {forms}", quoted(text))))
    })
}
