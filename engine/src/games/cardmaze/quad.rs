//! Four sets of squares at once. The compiler does not vectorise this work by itself.

use std::ops::{BitAnd, BitOr};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::core::Cpu;

/// Four sets, in one register or two.
#[derive(Clone, Copy)]
pub struct Quad<C: Cpu>(u64x4<C::Simd>);

impl<C: Cpu> Quad<C> {
    #[inline(always)]
    pub fn new(cpu: C, sets: [u64; 4]) -> Self {
        Quad(sets.simd_into(cpu.simd()))
    }

    #[inline(always)]
    pub fn splat(cpu: C, set: u64) -> Self {
        Quad(u64x4::splat(cpu.simd(), set))
    }

    #[inline(always)]
    pub fn sets(self) -> [u64; 4] {
        self.0.into()
    }

    /// Every lane rotated left by a count from 1 to 63.
    #[inline(always)]
    pub fn all_rotated(self, count: u64) -> Self {
        Quad(self.0 << count as u32 | self.0 >> (64 - count as u32))
    }

    /// Each lane rotated left by its own count.
    #[inline(always)]
    pub fn rotated(self, counts: [u64; 4]) -> Self {
        let counts: u64x4<_> = counts.simd_into(self.0.simd);
        Quad(self.0 << counts | self.0 >> (u64x4::splat(self.0.simd, 64) - counts))
    }

    /// Each set moved up one lane, and the last to the first.
    #[inline(always)]
    pub fn cycled(self) -> Self {
        Quad(self.0.rotate_elements_right::<1>())
    }

    /// The union of the four sets, in every lane.
    #[inline(always)]
    pub fn merged(self) -> Self {
        let pairs = self | self.cycled();
        Quad(pairs.0 | pairs.0.rotate_elements_right::<2>())
    }
}

impl<C: Cpu> BitAnd for Quad<C> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Quad(self.0 & other.0)
    }
}

impl<C: Cpu> BitOr for Quad<C> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Quad(self.0 | other.0)
    }
}
