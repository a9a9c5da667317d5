//! The marks that annotators put after a move, as in chess.

use std::fmt;
use std::str::FromStr;

use crate::core::error::{Error, Result, quoted};

/// A verdict on a move. It prints as and parses from its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `!`
    Good,
    /// `?`
    Mistake,
    /// `!!`
    Brilliant,
    /// `??`
    Blunder,
    /// `!?`
    Interesting,
    /// `?!`
    Dubious,
}

impl Mark {
    /// Every mark, in the order of PGN's glyphs `$1` to `$6`.
    pub const ALL: &[Mark] = {
        use Mark::*;
        &[Good, Mistake, Brilliant, Blunder, Interesting, Dubious]
    };

    /// The symbol, such as `"?!"`.
    pub const fn symbol(self) -> &'static str {
        ["!", "?", "!!", "??", "!?", "?!"][self as usize]
    }
}

impl FromStr for Mark {
    type Err = Error;

    fn from_str(text: &str) -> Result<Mark> {
        Mark::ALL.iter().copied().find(|mark| mark.symbol() == text).ok_or_else(|| {
            Error::InvalidArgument(format!(
                "a mark is one of !!, !, !?, ?!, ? and ??, not {}",
                quoted(text)
            ))
        })
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())
    }
}
