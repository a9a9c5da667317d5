//! The marks that annotators put after a move, as in chess.

use crate::core::{Result, by_name};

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

by_name!(Mark::symbol, Mark::ALL, "a mark is one of !!, !, !?, ?!, ? and ??");
