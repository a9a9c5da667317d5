//! How a game ends: by the rules, or by something that happens away from the board.

use super::Game;
use crate::core::{
    Click, Error, GameResult, Move, Reason, Refusal, Result, Spot, by_name, capitalised,
};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It was played out.
    Rules,
    /// The loser gave up.
    Resignation,
    /// A clock ran out.
    Time,
    /// The players settled on the result.
    Agreement,
    /// A player broke a rule of the event, or failed to move.
    Forfeit,
}

impl Ending {
    /// The ending in lower case, such as `"resignation"`.
    pub const fn name(self) -> &'static str {
        ["rules", "resignation", "time", "agreement", "forfeit"][self as usize]
    }
}

by_name!(
    Ending::name,
    [Ending::Rules, Ending::Resignation, Ending::Time, Ending::Agreement, Ending::Forfeit],
    "the ending must be resignation, time, agreement or forfeit"
);

impl Game {
    /// Who won, if the game has ended, by the rules or by [`Game::end`].
    pub fn result(&self) -> Option<GameResult> {
        self.declared().map(|(result, _)| result).or_else(|| self.position().result())
    }

    /// Why the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        let played_out = || self.position().result().map(|_| Ending::Rules);
        self.declared().map(|(_, ending)| ending).or_else(played_out)
    }

    /// Ends a game that the rules have not ended. It then takes no move until [`Game::undo`] takes
    /// the ending back. Whatever was undone is forgotten.
    pub fn end(&mut self, result: GameResult, ending: Ending) -> Result<()> {
        let refuse = |reason: &str| Err(Error::InvalidArgument(reason.into()));
        match (result, ending, self.ending()) {
            (_, Ending::Rules, _) => refuse("only a move can end a game by the rules"),
            (GameResult::Draw, Ending::Resignation, _) => {
                refuse("a resignation has a winner: a draw is by agreement")
            }
            (.., Some(_)) => Err(Error::InvalidState("the game is already over".into())),
            (.., None) => {
                self.forget_undone();
                (self.declared, self.ended) = (Some((result, ending)), true);
                Ok(())
            }
        }
    }

    /// A sentence in English on who is to do what, or on how the game ended.
    pub fn standing(&self) -> String {
        let Some((result, ending)) = self.declared() else {
            return self.position().standing(self.roll(), self.moves().next_back());
        };
        let GameResult::Win(winner) = result else {
            let by = if ending == Ending::Time { "on" } else { "by" };
            return format!("The game is drawn {by} {ending}.");
        };
        let (winner, loser) = (capitalised(winner), capitalised(winner.opponent()));
        match ending {
            Ending::Resignation => format!("{winner} wins: {loser} resigned."),
            Ending::Time => format!("{winner} wins: {loser} ran out of time."),
            _ => format!("{winner} wins by {ending}."),
        }
    }

    /// Why [`Game::play`] would refuse a move, or `None` for a legal one.
    pub fn refusal(&self, mv: Move) -> Option<Refusal> {
        self.refusal_after_ending().or_else(|| self.position().refusal(mv))
    }

    /// [`Position::click`](crate::Position::click), which after [`Game::end`] refuses every click.
    pub fn click(&self, selected: Option<Spot>, spot: Spot) -> Click {
        match self.refusal_after_ending() {
            Some(refusal) => Click::refused(None, refusal),
            None => self.position().click(selected, spot),
        }
    }

    pub(crate) fn refusal_after_ending(&self) -> Option<Refusal> {
        let (_, ending) = self.declared()?;
        Some(Reason::GameOver.saying(format!("the game is over ({ending})")))
    }

    /// What [`Game::end`] declared, unless it has been taken back.
    pub(crate) fn declared(&self) -> Option<(GameResult, Ending)> {
        self.declared.filter(|_| self.ended)
    }
}
