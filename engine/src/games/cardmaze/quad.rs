//! Four sets of squares at once. The compiler does not vectorise this work by itself.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr};

use crate::core::cpu::Cpu;

/// Four sets, in one register where the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Quad<C> {
    cpu: C,
    #[cfg(target_arch = "x86_64")]
    lanes: __m256i,
    #[cfg(not(target_arch = "x86_64"))]
    lanes: [u64; 4],
}

/// One operation on each lane of two quads, written for AVX2 and for any machine.
macro_rules! lanewise {
    ($left:expr, $right:expr, |$a:ident, $b:ident| $avx2:expr, $portable:expr) => {{
        #[cfg(target_arch = "x86_64")]
        if $left.cpu.avx2().is_some() {
            let ($a, $b) = ($left.lanes, $right.lanes);
            // SAFETY: the token proves AVX2.
            return Quad { lanes: unsafe { $avx2 }, ..$left };
        }
        let (left, right) = ($left.sets(), $right.sets());
        let lane = |index: usize| {
            let ($a, $b) = (left[index], right[index]);
            $portable
        };
        Quad::new($left.cpu, [lane(0), lane(1), lane(2), lane(3)])
    }};
}

#[allow(
    clippy::useless_transmute,
    clippy::missing_transmute_annotations,
    reason = "the type depends on the target"
)]
impl<C: Cpu> Quad<C> {
    #[inline(always)]
    pub fn new(cpu: C, sets: [u64; 4]) -> Self {
        // SAFETY: both types are 32 bytes of plain integers.
        Quad { cpu, lanes: unsafe { std::mem::transmute(sets) } }
    }

    #[inline(always)]
    pub fn splat(cpu: C, set: u64) -> Self {
        Quad::new(cpu, [set; 4])
    }

    #[inline(always)]
    pub fn sets(self) -> [u64; 4] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { std::mem::transmute(self.lanes) }
    }

    /// Each lane rotated left by its own count, from 1 to 63.
    #[inline(always)]
    pub fn rotated(self, counts: [u64; 4]) -> Self {
        let counts = Quad::new(self.cpu, counts);
        lanewise!(
            self,
            counts,
            |sets, counts| _mm256_or_si256(
                _mm256_sllv_epi64(sets, counts),
                _mm256_srlv_epi64(sets, _mm256_sub_epi64(_mm256_set1_epi64x(64), counts))
            ),
            sets.rotate_left(counts as u32)
        )
    }

    /// Each set moved up one lane, and the last to the first.
    #[inline(always)]
    pub fn cycled(self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if self.cpu.avx2().is_some() {
            // SAFETY: the token proves AVX2.
            let lanes = unsafe { _mm256_permute4x64_epi64::<0b10_01_00_11>(self.lanes) };
            return Quad { lanes, ..self };
        }
        let [a, b, c, d] = self.sets();
        Quad::new(self.cpu, [d, a, b, c])
    }

    /// The union of the four sets, in every lane.
    #[inline(always)]
    pub fn merged(self) -> Self {
        let pairs = self | self.cycled();
        pairs | pairs.cycled().cycled()
    }
}

impl<C: Cpu> BitAnd for Quad<C> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        lanewise!(self, other, |a, b| _mm256_and_si256(a, b), a & b)
    }
}

impl<C: Cpu> BitOr for Quad<C> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        lanewise!(self, other, |a, b| _mm256_or_si256(a, b), a | b)
    }
}
