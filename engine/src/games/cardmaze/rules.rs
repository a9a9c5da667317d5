//! The rule options of Cardmaze.

use std::ops::RangeInclusive;

use crate::core::{DIE_SIDES, MAX_TURN_LIMIT};

/// The turn limits that may be chosen.
pub const LIMITS: RangeInclusive<u32> = 1..=MAX_TURN_LIMIT;
/// The sides that the die may have.
pub const DICE: RangeInclusive<u32> = 2..=DIE_SIDES as u32;
/// The waits that a train may set.
pub const WAITS: RangeInclusive<u32> = 1..=2;

/// What a game is played by. No move changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The last turn before a draw.
    pub limit: u32,
    /// Whether cards turn over.
    pub two_sided: bool,
    /// The sides of the die.
    pub die: u8,
    /// The wait of a token that lands on a train.
    pub wait: u8,
    /// Whether a player who can move may pass.
    pub may_stop: bool,
}

impl Rules {
    /// Those of the default variant, which the notation leaves out.
    pub const DEFAULT: Rules =
        Rules { limit: 1000, two_sided: false, die: DIE_SIDES, wait: 2, may_stop: false };

    /// The die, the wait and `may_stop` in a byte, for hash keys. It is 0 at their defaults.
    #[inline(always)]
    pub const fn code(self) -> u8 {
        (Self::DEFAULT.die - self.die) << 2 | (self.wait & 1) << 1 | self.may_stop as u8
    }
}
