//! Squares, named as in chess.

use std::fmt;

/// A square from `a1` (bottom left) to `k11`. Squares sort by file, then rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    file: u8,
    rank: u8,
}

impl Square {
    /// Files and ranks on the largest board.
    pub(crate) const MAX_SIDE: u8 = 11;

    /// The square at a file and rank counted from 0, if the largest board has it.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < Self::MAX_SIDE && rank < Self::MAX_SIDE {
            Some(Square { file, rank })
        } else {
            None
        }
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        debug_assert!(file < Self::MAX_SIDE && rank < Self::MAX_SIDE);
        Square { file, rank }
    }

    /// The column, 0 for `a`.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.file
    }

    /// The row, 0 for rank 1.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.rank
    }

    /// Reads a square from the front of `text`, in either case, and returns the rest.
    pub(crate) fn split_from(text: &str) -> Option<(Square, &str)> {
        let file = text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
        let rest = text.get(1..)?;
        let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if digits.starts_with('0') {
            return None;
        }
        Some((Square::new(file, digits.parse::<u8>().ok()? - 1)?, rest))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file), self.rank + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
