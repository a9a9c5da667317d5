//! The plain values that every other layer speaks in, and the machine: instruction sets, memory,
//! threads and files.

pub mod bitboard;
pub mod bounds;
pub mod click;
pub mod cpu;
pub mod deal_setting;
pub mod effects;
pub mod error;
pub mod face;
#[cfg(feature = "files")]
pub mod files;
pub mod game_kind;
pub mod gather;
pub mod instant;
pub mod limits;
pub mod memory;
pub mod monitor;
pub mod moves;
pub mod names;
pub mod order;
pub mod pace;
mod parse;
pub mod perft;
#[cfg(feature = "lab")]
pub mod planes;
pub mod player;
pub mod random;
pub mod refusal;
pub mod sealed;
pub mod search_result;
pub mod softmax;
pub mod spot;
pub mod square;
pub mod state;
pub mod threads;
pub mod words;
