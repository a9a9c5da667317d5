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

// The layers above take these from here, in one import.
pub use bitboard::{Bitboard, below, mix, rectangle};
pub use bounds::*;
pub use click::Click;
pub(crate) use cpu::with_cpu;
pub use cpu::{Backend, Cpu, Portable, prefetch};
pub use deal_setting::DealSetting;
pub(crate) use deal_setting::Field;
pub use effects::{Capture, CardChange, Effects};
pub use error::{Error, Result};
pub(crate) use error::{breaks, must_be, quoted};
pub use face::{CardKind, Face, Facing};
pub use game_kind::GameKind;
pub use gather::gather;
pub use instant::Instant;
pub use limits::Limits;
pub use memory::{filled, prefer_huge_pages, reserve, room_for};
pub use monitor::Monitor;
pub(crate) use monitor::Muted;
pub use moves::{DIE_SIDES, Move, MoveKind};
pub(crate) use names::by_name;
pub use order::sorted;
pub use pace::{Pacer, poll};
pub use perft::perft;
pub use player::{GameResult, Player, Turn};
#[cfg(feature = "entropy")]
pub use random::fresh_seed;
pub use random::{Rng, Stream};
pub use refusal::{Reason, Refusal};
pub use sealed::{DAMAGED, Sealed};
pub use search_result::SearchResult;
pub use softmax::{Softmax, log_odds};
pub use spot::Spot;
pub use square::Square;
pub use state::{Action, Actions, MAX_ACTIONS, State};
pub use threads::{JobQueue, STACK_BYTES, lock, spawn, usable_cores};
pub use words::capitalised;
pub(crate) use words::paragraphs;
