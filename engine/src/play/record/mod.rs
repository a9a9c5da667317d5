//! Games as text, in the manner of PGN.
//!
//! ```
//! use stalemaze_engine::Game;
//!
//! let record = r#"[Format "2"]
//! [Red "Tortoise"]
//! [Start "trails ..../..../..../.... r none -"]
//! [Seed "1"]
//! [Result "*"]
//!
//! 1. b2 {near the middle} 2. c3 3. c3c4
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

mod escape;
#[cfg(feature = "files")]
mod files;
mod header;
mod lexer;
pub(crate) mod lines;
pub(crate) mod reader;
mod replay;
mod writer;

#[cfg(feature = "files")]
pub use files::Writer;
pub use reader::Reader;

/// The version in which records are written. Every earlier one is read too.
pub const FORMAT: u32 = 2;

fn fault(line: u64, reason: impl ToString) -> crate::core::error::Error {
    crate::core::error::Error::InvalidRecord { line, reason: reason.to_string() }
}
