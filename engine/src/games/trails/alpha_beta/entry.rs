//! What alpha-beta keeps in its transposition table.

use crate::search::Packed;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    /// The true value is at least this.
    Lower,
    /// The true value is at most this.
    Upper,
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub value: i16,
    pub bound: Bound,
    /// The depth searched.
    pub depth: u8,
    pub best: u8,
}

impl Packed for Entry {
    #[inline(always)]
    fn pack(self) -> [u8; 5] {
        let [low, high] = self.value.to_le_bytes();
        [low, high, self.bound as u8, self.depth, self.best]
    }

    #[inline(always)]
    fn unpack([low, high, bound, depth, best]: [u8; 5]) -> Entry {
        let bound = [Bound::Exact, Bound::Lower, Bound::Upper][usize::from(bound.min(2))];
        Entry { value: i16::from_le_bytes([low, high]), bound, depth, best }
    }

    #[inline(always)]
    fn worth(self) -> u8 {
        self.depth
    }
}
