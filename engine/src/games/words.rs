//! The rules, and how a position stands, in words for people.

use super::cardmaze::board::TOKENS;
use super::cardmaze::view::CardmazeView;
use super::position::{Position, View};
use super::trails::state::{SpecialJump, TrailsPhase};
use super::trails::view::TrailsView;
use crate::core::moves::{DIE_SIDES, Move};
use crate::core::player::{GameResult, Player, Turn};

/// A player's name at the start of a sentence.
pub fn capitalised(player: Player) -> &'static str {
    ["Red", "Blue"][player.index()]
}

impl Position {
    /// The rules of this position's own variant, in a few paragraphs of English.
    pub fn rules(&self) -> Vec<String> {
        match self.view() {
            View::Trails(board) => trails_rules(&board),
            View::Cardmaze(board) => cardmaze_rules(&board),
        }
    }

    /// What the signs in this position's picture mean, and how to click and type each kind of
    /// move, in a few paragraphs of English. The last is the one on typing.
    pub fn instructions(&self) -> Vec<String> {
        match self.view() {
            View::Trails(board) => trails_instructions(&board),
            View::Cardmaze(board) => cardmaze_instructions(&board),
        }
    }

    /// A sentence on who is to do what, or on how the game ended. The last roll and the last move
    /// make it more precise where they are known.
    pub(crate) fn standing(&self, roll: Option<u8>, last_move: Option<Move>) -> String {
        let side = capitalised(self.side());
        match (self.result(), self.view()) {
            (Some(GameResult::Draw), _) => "The game is drawn: the last turn is over.".into(),
            (Some(GameResult::Win(winner)), View::Trails(_)) => {
                format!("{} wins: {side} cannot move.", capitalised(winner))
            }
            (Some(_), View::Cardmaze(board)) if board.in_target(self.side()) == TOKENS => {
                format!("{side} wins: all four are home.")
            }
            (Some(_), View::Cardmaze(_)) => {
                let loser = capitalised(self.side().opponent());
                let how = match last_move {
                    Some(Move::Arrive(_)) => {
                        format!("it arrived in a full target and replaced a token of {loser}")
                    }
                    Some(_) => format!("it captured a token while {loser}'s start was full"),
                    None => format!("{loser} is left with three tokens"),
                };
                format!("{side} wins: {how}.")
            }
            (None, View::Trails(board)) => match board.phase() {
                TrailsPhase::Place => format!("{side} to place its token."),
                TrailsPhase::FirstStep => format!("{side} to slide one square."),
                TrailsPhase::Play => format!("{side} to move."),
            },
            (None, View::Cardmaze(board)) if self.turn() == Turn::Chance => {
                match board.squares().find(|&square| board.top(square).is_none()) {
                    Some(card) => format!("{side} to turn over the card on {card}."),
                    None => format!("{side} to roll."),
                }
            }
            (None, View::Cardmaze(board)) => {
                let rolled = roll.map_or(String::new(), |pips| format!(" rolled {pips} and"));
                match board.moves_left() {
                    _ if self.legal_moves().eq([Move::Pass]) => {
                        format!("{side}{rolled} must pass.")
                    }
                    1 => format!("{side}{rolled} has 1 move left."),
                    left => format!("{side}{rolled} has {left} moves left."),
                }
            }
        }
    }
}

fn paragraphs(texts: &[Option<&str>]) -> Vec<String> {
    texts.iter().flatten().map(|&text| text.into()).collect()
}

fn trails_rules(board: &TrailsView) -> Vec<String> {
    paragraphs(&[
        Some("Trails, by Karl Scherer. A player who cannot move loses."),
        Some(
            "Red places its token on any free square, then Blue. Blue then slides one square, and \
             from there on the players take turns.",
        ),
        Some(
            "Slide straight in any of the eight directions over free squares. Every square that \
             you leave or slide over gets a ball of yours and stays taken.",
        ),
        board.plain_jumps().then_some(
            "Jump over one taken square onto the free square behind it, if that square touches \
             one of your balls.",
        ),
        board.special_jump().map(|jump| match jump {
            SpecialJump::Wild => {
                "Once a game you may jump over one taken square wherever you land (the star)."
            }
            SpecialJump::Long => {
                "Once a game you may jump over any row of taken squares (the star)."
            }
        }),
        board.shared_jump().then_some(
            "The game has only one such jump: whoever makes it first spends it for both players.",
        ),
    ])
}

fn cardmaze_rules(board: &CardmazeView) -> Vec<String> {
    let die = match board.die() {
        DIE_SIDES => "die".into(),
        sides => format!("{sides}-sided die"),
    };
    let unused =
        if board.may_stop() { ", or to give up by passing" } else { " and all to be used" };
    let next_turn = if board.wait() > 1 { " and all of your next" } else { "" };
    paragraphs(&[
        Some(
            "Cardmaze, by Karl Scherer. Bring your four tokens through the opponent's corner into \
             the area behind it, which is your target.",
        ),
        Some(&format!(
            "Each turn the {die} gives you that many moves, to share among your tokens{unused}. \
             A move enters at your own corner, follows an arrow of the card under a token, or \
             rotates that card a quarter clockwise."
        )),
        Some(&format!(
            "A kangaroo leaps two squares. A token that lands on a train crossing waits for the \
             rest of this turn{next_turn}."
        )),
        board
            .two_sided()
            .then_some("A card turns over when a token lands on it, and its new face counts."),
        Some(
            "Landing on an opposing token sends it back to your target, where it started. If all \
             four places there are taken when you capture or arrive, you win at once.",
        ),
        Some(&format!("The game is drawn after turn {}.", board.limit())),
    ])
}

fn trails_instructions(board: &TrailsView) -> Vec<String> {
    paragraphs(&[
        Some("Click a green dot to put your token there."),
        board.special_jump().map(|_| "A violet star is a move that spends your special jump."),
        Some("To type a move: d4 places your token, and d4d7 moves it."),
    ])
}

fn cardmaze_instructions(board: &CardmazeView) -> Vec<String> {
    let given_up =
        if board.may_stop() { "the rest of a turn" } else { "a turn in which nothing can move" };
    paragraphs(&[
        Some(
            "Click one of your tokens or your start area, and then a green mark. A ring is a \
             capture. Click a token twice to rotate its card.",
        ),
        Some(
            "The arrows at a card's edge are its ways out. An hourglass covers a token that waits \
             at a train crossing, and the number counts its owner's turn ends until it may move.",
        ),
        board.two_sided().then_some(
            "A folded corner means that nobody has seen the card's back yet. Once it has been \
             seen, a small card in that corner shows the face underneath.",
        ),
        Some(&format!(
            "To type a move: Sa1 enters (Sg7 for Blue), c3c4 steps, c3c3 rotates, g7T arrives in \
             the target, Tg7 leaves it, and pass gives up {given_up}."
        )),
    ])
}
