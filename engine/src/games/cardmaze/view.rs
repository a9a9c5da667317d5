//! A Cardmaze board, square by square.

use super::board;
use super::board::{CARDS, index_of};
use super::state::Cardmaze;
use crate::core::{Bitboard, Face, Player, Square};

/// A token on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    /// Its owner.
    pub player: Player,
    /// Its owner's turn ends, 0 to 2, before it may move again.
    pub wait: u8,
}

/// A Cardmaze board, from [`Position::view`](crate::Position::view).
#[derive(Clone, Copy, Debug)]
pub struct CardmazeView(pub(crate) Cardmaze);

impl Cardmaze {
    /// The board, square by square.
    pub fn view(&self) -> CardmazeView {
        CardmazeView(*self)
    }
}

impl CardmazeView {
    /// The number of files.
    pub fn width(&self) -> u8 {
        board::SIDE
    }

    /// The number of ranks.
    pub fn height(&self) -> u8 {
        board::SIDE
    }

    /// The board's squares: rank 1 from west to east, then rank 2, and so on.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        CARDS.indices().map(u64::square)
    }

    /// The corner through which a player enters.
    pub fn corner(&self, player: Player) -> Square {
        u64::square(board::corner(player))
    }

    /// The top face; `None` off the board, or while its show is due.
    pub fn top(&self, square: Square) -> Option<Face> {
        self.0.tops[usize::from(index_of(square)?)].seen()
    }

    /// The face underneath, if it has been seen.
    pub fn back(&self, square: Square) -> Option<Face> {
        self.0.backs[usize::from(index_of(square)?)].seen()
    }

    /// The token on a square.
    pub fn token(&self, square: Square) -> Option<Token> {
        let (index, state) = (index_of(square)?, &self.0);
        let player = Player::BOTH.into_iter().find(|side| state.tokens[side.index()].has(index))?;
        let wait = u8::from(state.waiting.has(index)) + u8::from(state.waiting_long.has(index));
        Some(Token { player, wait })
    }

    /// A player's tokens in the area behind their own corner.
    pub fn at_start(&self, player: Player) -> u8 {
        self.0.at_start[player.index()]
    }

    /// A player's tokens in the area behind the opponent's corner.
    pub fn in_target(&self, player: Player) -> u8 {
        self.0.arrived[player.index()]
    }

    /// The moves left in this turn.
    pub fn moves_left(&self) -> u8 {
        self.0.left
    }

    /// The turn, from 1. Each player's roll is one turn.
    pub fn turn_number(&self) -> u32 {
        self.0.turn
    }

    /// The last turn before a draw.
    pub fn limit(&self) -> u32 {
        self.0.rules.limit
    }

    /// Whether cards turn over.
    pub fn two_sided(&self) -> bool {
        self.0.rules.two_sided
    }

    /// The sides of the die.
    pub fn die(&self) -> u8 {
        self.0.rules.die
    }

    /// The wait of a token that lands on a train.
    pub fn wait(&self) -> u8 {
        self.0.rules.wait
    }

    /// Whether a player who can move may pass.
    pub fn may_stop(&self) -> bool {
        self.0.rules.may_stop
    }
}
