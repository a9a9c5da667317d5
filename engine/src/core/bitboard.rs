//! Bitboards, which hold a set of squares in one integer: `u64` up to 8x8, `u128` up to 11x11.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use super::cpu::Cpu;
use super::square::Square;

/// A set of squares. Square `rank * STRIDE + file` is that bit.
pub trait Bitboard:
    Copy
    + Debug
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Shl<u8, Output = Self>
    + Shr<u8, Output = Self>
{
    /// Files and ranks of the grid.
    const STRIDE: u8;
    /// No square.
    const EMPTY: Self;
    /// The grid without its westmost file.
    const NOT_WEST: Self;
    /// The grid without its eastmost file.
    const NOT_EAST: Self;

    /// The set of one square.
    fn bit(index: u8) -> Self;
    /// The number of squares.
    fn count(self) -> u32;
    /// The lowest index, or the width of the integer if the set is empty.
    fn first(self) -> u8;
    /// The highest index, or 0 if the set is empty.
    fn last(self) -> u8;
    /// The set less one as a number, wrapping.
    fn minus_one(self) -> Self;
    /// The low and the high 64 bits.
    fn halves(self) -> [u64; 2];
    /// The reverse of `halves`. Bits that the integer lacks are dropped.
    fn from_halves(halves: [u64; 2]) -> Self;

    /// The set of these squares.
    fn of(indices: impl IntoIterator<Item = u8>) -> Self {
        indices.into_iter().fold(Self::EMPTY, |set, index| set | Self::bit(index))
    }

    /// Whether the set holds no square.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the set holds that square.
    #[inline(always)]
    fn has(self, index: u8) -> bool {
        (self >> index).halves()[0] & 1 != 0
    }

    /// The set if `condition` holds, else nothing.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::EMPTY)
    }

    /// The indices, lowest first.
    #[inline(always)]
    fn indices(self) -> Indices<Self> {
        Indices(self)
    }

    /// The `n`th index, counted from 0. The set must have that many.
    #[inline(always)]
    fn nth(self, cpu: impl Cpu, n: u32) -> u8 {
        let [low, high] = self.halves();
        if Self::STRIDE == 8 || n < low.count_ones() {
            cpu.nth_bit(low, n)
        } else {
            64 + cpu.nth_bit(high, n - low.count_ones())
        }
    }

    /// The set and all that touches it by side or corner. May spill past the last rank.
    #[inline(always)]
    fn grown(self) -> Self {
        let row = self | (self & Self::NOT_EAST) << 1 | (self & Self::NOT_WEST) >> 1;
        row | row << Self::STRIDE | row >> Self::STRIDE
    }

    /// The set and all that lies two steps from it in a straight line. May spill likewise.
    #[inline(always)]
    fn leapt(self) -> Self {
        let east = (self & Self::NOT_EAST & Self::NOT_EAST >> 1) << 2;
        let row = self | east | (self & Self::NOT_WEST & Self::NOT_WEST << 1) >> 2;
        row | row << (2 * Self::STRIDE) | row >> (2 * Self::STRIDE)
    }

    /// A square's index. The grid must have that square.
    #[inline(always)]
    fn index(square: Square) -> u8 {
        square.rank() * Self::STRIDE + square.file()
    }

    /// The square with that index.
    #[inline(always)]
    fn square(index: u8) -> Square {
        Square::at(index % Self::STRIDE, index / Self::STRIDE)
    }
}

/// The squares in the files `files.0..files.1` of the lowest `ranks` ranks.
pub const fn rectangle(stride: u8, files: (u8, u8), ranks: u8) -> u128 {
    let row = (1 << files.1) - (1 << files.0);
    let (mut set, mut rank) = (0, 0);
    while rank < ranks {
        set |= row << (rank * stride);
        rank += 1;
    }
    set
}

macro_rules! impl_bits {
    ($int:ty, $stride:literal) => {
        impl Bitboard for $int {
            const STRIDE: u8 = $stride;
            const EMPTY: Self = 0;
            const NOT_WEST: Self = rectangle($stride, (1, $stride), $stride) as $int;
            const NOT_EAST: Self = rectangle($stride, (0, $stride - 1), $stride) as $int;

            #[inline(always)]
            fn bit(index: u8) -> Self {
                1 << index
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first(self) -> u8 {
                self.trailing_zeros() as u8
            }
            #[inline(always)]
            fn last(self) -> u8 {
                (self | 1).ilog2() as u8
            }
            #[inline(always)]
            fn minus_one(self) -> Self {
                self.wrapping_sub(1)
            }
            #[inline(always)]
            fn halves(self) -> [u64; 2] {
                [self as u64, (self as u128 >> 64) as u64]
            }
            #[inline(always)]
            fn from_halves([low, high]: [u64; 2]) -> Self {
                (u128::from(high) << 64 | u128::from(low)) as Self
            }
        }
    };
}

impl_bits!(u64, 8);
impl_bits!(u128, 11);

/// The indices of a set, lowest first.
pub struct Indices<B>(B);

impl<B: Bitboard> Iterator for Indices<B> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        if self.0.is_empty() {
            return None;
        }
        let index = self.0.first();
        self.0 &= self.0.minus_one();
        Some(index)
    }
}

/// Folds `word` into a running hash. Every bit of either input reaches every bit of the result.
#[inline(always)]
pub fn mix(hash: u64, word: u64) -> u64 {
    let wide = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
    let folded = wide as u64 ^ (wide >> 64) as u64;
    (folded ^ folded >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9).rotate_left(31)
}

/// The index that a hash picks among `len`, by its high bits.
#[inline(always)]
pub fn below(hash: u64, len: usize) -> usize {
    ((u128::from(hash) * len as u128) >> 64) as usize
}
