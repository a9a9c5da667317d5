//! Who acts, and how a game ends.

use super::error::quoted;
use super::names::by_name;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// Begins both games.
    Red,
    /// Red's opponent.
    Blue,
}

impl Player {
    /// Red, then Blue.
    pub const BOTH: [Player; 2] = [Player::Red, Player::Blue];

    /// The other side.
    #[inline(always)]
    pub const fn opponent(self) -> Player {
        match self {
            Player::Red => Player::Blue,
            Player::Blue => Player::Red,
        }
    }

    /// 0 for Red, 1 for Blue.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `"red"` or `"blue"`.
    pub const fn name(self) -> &'static str {
        ["red", "blue"][self.index()]
    }

    pub(crate) const fn letter(self) -> char {
        ['r', 'b'][self.index()]
    }

    pub(crate) fn parse_side(field: &str) -> Result<Player, String> {
        match field {
            "r" => Ok(Player::Red),
            "b" => Ok(Player::Blue),
            _ => Err(format!("SIDE must be r or b, not {}", quoted(field))),
        }
    }
}

by_name!(Player::name, Player::BOTH, "a player is red or blue");

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A player decides.
    Player(Player),
    /// The die is rolled, or a card's back is seen for the first time.
    Chance,
    /// Nobody: the game has ended.
    Over,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// That player won.
    Win(Player),
    /// Cardmaze reached its turn limit.
    Draw,
}

impl GameResult {
    /// 1 if `player` won, -1 if they lost, 0 for a draw.
    #[inline]
    pub fn value_for(self, player: Player) -> f32 {
        match self {
            GameResult::Win(winner) if winner == player => 1.0,
            GameResult::Win(_) => -1.0,
            GameResult::Draw => 0.0,
        }
    }

    /// `"red"`, `"blue"` or `"draw"`.
    pub const fn name(self) -> &'static str {
        match self {
            GameResult::Win(winner) => winner.name(),
            GameResult::Draw => "draw",
        }
    }
}

by_name!(
    GameResult::name,
    [GameResult::Win(Player::Red), GameResult::Win(Player::Blue), GameResult::Draw],
    "a result is red, blue or draw"
);
