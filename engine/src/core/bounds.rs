//! The largest inputs accepted. Anything past one is refused with an error that names it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::error::{Error, Result};

/// Bytes in the text of a position or a move.
pub const MAX_TEXT_BYTES: usize = 4096;
/// The Cardmaze turn limit.
pub const MAX_TURN_LIMIT: u32 = 1_000_000;
/// Depth of a search or a perft.
pub const MAX_DEPTH: u32 = 128;
/// Threads of an engine, a match or a batch.
pub const MAX_THREADS: usize = if cfg!(feature = "threads") { 256 } else { 1 };
/// An engine's table, in mebibytes.
pub const MAX_HASH_MB: usize = 65_536;
/// The strongest level.
pub const MAX_LEVEL: u32 = 10;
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
/// Seconds in a game's time control or in the time of one move: about 30 years.
pub const MAX_CLOCK_SECONDS: u64 = 1_000_000_000;

pub(crate) fn check_range<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (low, high) = range.into_inner();
    Err(Error::InvalidArgument(format!("{name} must be from {low} to {high}, not {value}")))
}
