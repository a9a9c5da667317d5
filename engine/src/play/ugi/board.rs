//! The commands `position` and `query`.

use super::settings::Settings;
use super::{refusal, split_word};
use crate::core::{GameResult, Player, Result, quoted};
use crate::games::position::Position;

#[derive(Default)]
pub enum Board {
    /// Until the first `position`, it follows the options.
    #[default]
    Start,
    /// With the arguments that gave it, if a longer list of moves may go on from them.
    Set(Box<Position>, Option<String>),
    /// A move for the position before a refused one would be a move for the wrong game.
    Refused,
}

impl Board {
    pub fn position(&self, settings: &Settings) -> Result<Position> {
        match self {
            Board::Start => settings.start(),
            Board::Set(position, _) => Ok(**position),
            Board::Refused => Err(refusal("there is no position: the last one was refused")),
        }
    }

    pub fn set(&mut self, arguments: &str, settings: &Settings) -> Result<()> {
        // A referee sends the whole game before each move, which would take quadratic time.
        let known = match std::mem::replace(self, Board::Refused) {
            Board::Set(position, Some(text)) => arguments
                .strip_prefix(&text)
                .filter(|new| new.chars().next().is_none_or(char::is_whitespace))
                .map(|new| (*position, new)),
            _ => None,
        };
        let parts = arguments.split_once("moves");
        let (start, moves) = parts.unwrap_or((arguments, ""));
        let (start, moves) = match (known, split_word(start)) {
            (Some(known), _) => known,
            (_, ("startpos", "")) => (settings.start()?, moves),
            (_, ("fen", text)) => (text.parse()?, moves),
            _ => {
                return Err(refusal(
                    "write position startpos or position fen TEXT, then any moves after moves",
                ));
            }
        };
        let position = moves.split_whitespace().try_fold(start, |at, mv| at.play(mv.parse()?))?;
        *self = Board::Set(position.into(), parts.map(|_| arguments.into()));
        Ok(())
    }

    /// After a change of the options, `startpos` may mean another deal.
    pub fn forget_arguments(&mut self) {
        if let Board::Set(_, text) = self {
            *text = None;
        }
    }

    pub fn answer(&self, question: &str, settings: &Settings) -> Result<String> {
        let position = self.position(settings)?;
        Ok(match (question, position.result()) {
            ("p1turn", _) => (position.side() == Player::Red).to_string(),
            ("gameover", result) => result.is_some().to_string(),
            ("result", Some(GameResult::Win(winner))) => ["p1win", "p2win"][winner.index()].into(),
            ("result", Some(GameResult::Draw)) => "draw".into(),
            ("result", None) => "none".into(),
            ("fen", _) => position.to_string(),
            ("moves", _) => {
                position.legal_moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
            }
            _ => {
                let known = "p1turn, gameover, result, fen or moves";
                return Err(refusal(format!("ask for {known}, not {}", quoted(question))));
            }
        })
    }
}

/// The response to a refused query. It makes a referee give the game up rather than play on.
pub fn no_answer(question: &str) -> &'static str {
    match question {
        "gameover" => "true",
        "result" => "none",
        _ => "(none)",
    }
}
