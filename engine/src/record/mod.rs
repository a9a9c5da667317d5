//! Games as text, in the manner of PGN.
//!
//! ```
//! use stalemaze_engine::Game;
//!
//! let record = r#"[Format "1"]
//! [Red "Tortoise"]
//! [Start "trails ..../..../..../.... r none -"]
//! [Seed "1"]
//! [Result "*"]
//!
//! 1. b2 {near the middle} c3 c3c4
//! *
//! "#;
//! let game: Game = record.parse()?;
//! assert_eq!((game.tag("Red"), game.move_count()), (Some("Tortoise"), 3));
//! assert_eq!(game.to_string(), record);
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```
//!
//! [`Game::save`](crate::Game::save) and [`Game::load`](crate::Game::load) keep one game in a
//! file; [`Writer`] and [`Reader`] keep any number.

mod atomic;
mod escape;
mod header;
mod lexer;
mod lines;
mod notes;
mod reader;
mod writer;

pub(crate) use atomic::AtomicFile;
pub(crate) use notes::Notes;
pub use reader::Reader;
pub use writer::Writer;

/// The version that is written, and the newest that is read.
pub const FORMAT: u32 = 1;
/// Bytes in a line of a record.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// A game takes no further move once it has this many plies, chance outcomes included.
pub const MAX_PLIES: usize = 1_000_000;
/// A game's own tags.
pub const MAX_TAGS: usize = 256;
/// Bytes in a tag's name.
pub const MAX_TAG_NAME_BYTES: usize = 64;
/// Bytes in a tag's value or in a comment.
pub const MAX_NOTE_BYTES: usize = 16 << 10;
/// Bytes in all the comments of a game.
pub const MAX_COMMENTS_BYTES: usize = 64 << 20;

fn fault(line: u64, reason: impl ToString) -> crate::Error {
    crate::Error::InvalidRecord { line, reason: reason.to_string() }
}
