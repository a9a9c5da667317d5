//! The plain values that every other layer speaks in.

pub mod bitboard;
pub mod bounds;
pub mod error;
pub mod face;
pub mod game_kind;
pub mod limits;
pub mod monitor;
pub mod moves;
pub mod player;
pub mod random;
pub mod refusal;
pub mod search_result;
pub mod spot;
pub mod square;
