//! Lines on the board, and how far a token gets along them.
//!
//! A board smaller than its grid needs no tables of its own: squares off it are never free, and
//! no straight line comes back onto a rectangle.

use crate::core::{Bitboard, Cpu, Square};

/// File and rank steps. The first four raise the index, and direction `d + 4` is the reverse of `d`.
pub const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (-1, 1), (0, 1), (1, 1), (-1, 0), (1, -1), (0, -1), (-1, -1)];

/// Where a symmetry takes a square. Bit 0 mirrors the files, bit 1 the ranks, and bit 2 then swaps
/// the two.
pub fn image(square: Square, symmetry: usize, width: u8, height: u8) -> Square {
    let file = if symmetry & 1 == 0 { square.file() } else { width - 1 - square.file() };
    let rank = if symmetry & 2 == 0 { square.rank() } else { height - 1 - square.rank() };
    if symmetry & 4 == 0 { Square::at(file, rank) } else { Square::at(rank, file) }
}

/// The free squares that a token can get to in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach<B> {
    /// Those with only free squares before them.
    pub slides: B,
    /// Those with only taken squares before them, and at least one.
    pub landings: B,
}

/// The squares along each line from a token, up to the first that differs from the token's
/// neighbour in being free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runs<B> {
    /// Where the neighbour is free: the slides, and what ends them.
    pub sliding: B,
    /// Where it is taken: what a jump crosses, and the landings.
    pub jumping: B,
}

/// A [`Bitboard`] type with its tables.
pub trait Grid: Bitboard {
    /// The squares in each of the [`DIRECTIONS`].
    fn rays(index: u8) -> &'static [Self; 8];
    /// The squares strictly between two that share a line.
    fn between(from: u8, to: u8) -> Self;
    /// The squares one step away.
    fn neighbours(index: u8) -> Self;
    /// The squares two steps away in a straight line.
    fn two_away(index: u8) -> Self;
    /// The squares within two steps, and within three.
    fn surroundings(index: u8) -> [Self; 2];
    /// The set of `to` if it shares a line with `from`. It may be any number.
    fn on_a_line(from: u8, to: u8) -> Self;

    /// What a token on `index` has along its lines.
    #[inline(always)]
    fn runs(cpu: impl Cpu, index: u8, free: Self) -> Runs<Self> {
        runs_by_reach(cpu, index, free)
    }

    /// What a token on `index` can get to.
    #[inline(always)]
    fn reach(_cpu: impl Cpu, index: u8, free: Self) -> Reach<Self> {
        reach_by_rays(index, free)
    }
}

#[inline(always)]
fn reach_by_rays<B: Grid>(index: u8, free: B) -> Reach<B> {
    let rays = B::rays(index);
    let (mut slides, mut nearest) = (B::EMPTY, B::EMPTY);
    for direction in 0..4 {
        let (up, down) = (rays[direction], rays[direction + 4]);
        let (taken, open) = (up & !free, up & free);
        slides |= open & taken.minus_one() & !taken;
        nearest |= open & !open.minus_one();
        let (taken, open) = (down & !free, down & free);
        slides |= open & !B::bit(taken.last()).minus_one();
        nearest |= open & B::bit(open.last());
    }
    Reach { slides, landings: nearest & !slides }
}

#[inline(always)]
fn runs_by_reach<B: Grid>(cpu: impl Cpu, index: u8, free: B) -> Runs<B> {
    // With free and taken swapped, slides are what a jump crosses and landings end the slides.
    let (reach, swapped) = (B::reach(cpu, index, free), B::reach(cpu, index, !free));
    Runs { sliding: reach.slides | swapped.landings, jumping: swapped.slides | reach.landings }
}

/// Four directions at a time. It needs a shift of its own for each lane, which SSE2 lacks.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn runs_in_lanes(cpu: crate::core::cpu::Avx2, index: u8, free: u64) -> Runs<u64> {
    use fearless_simd::{prelude::*, u64x4};
    let (simd, rays) = (cpu.simd(), u64::rays(index));
    let (up, down) = (u64x4::from_slice(simd, &rays[..4]), u64x4::from_slice(simd, &rays[4..]));
    let (open, none) = (u64x4::splat(simd, free), u64x4::splat(simd, 0));
    let steps = open & u64::neighbours(index);
    let jumps_up = (up & steps).simd_eq(none).select(!none, none);
    let jumps_down = (down & steps).simd_eq(none).select(!none, none);
    let (ends_up, ends_down) = (up & !(open ^ jumps_up), down & !(open ^ jumps_down));
    let stride = u64x4::from_slice(simd, &[1, 7, 8, 9]);
    let mut beyond = ends_down >> stride;
    beyond |= beyond >> stride;
    beyond |= beyond >> (stride << 1);
    beyond |= beyond >> (stride << 2);
    let (up, down) = (up & (ends_up ^ (ends_up - 1)), down & !beyond);
    // No two rays share a square, so their sum is their union.
    let (all, jumping) =
        ((up | down).reduce_sum(), (up & jumps_up | down & jumps_down).reduce_sum());
    Runs { sliding: all ^ jumping, jumping }
}

macro_rules! grid_tables {
    ($module:ident, $int:ty) => {
        mod $module {
            use super::{Bitboard, DIRECTIONS};

            const SIZE: usize = <$int>::BITS as usize;

            pub struct Tables {
                pub rays: [[$int; 8]; SIZE],
                pub between: [[$int; SIZE]; SIZE],
                /// The neighbours, the squares two away, the two surroundings, and the lines.
                pub rings: [[$int; 8]; SIZE],
            }

            pub static TABLES: Tables = {
                let stride = <$int>::STRIDE as i8;
                let mut tables = Tables {
                    rays: [[0; 8]; SIZE],
                    between: [[0; SIZE]; SIZE],
                    rings: [[0; 8]; SIZE],
                };
                let mut ray = 0;
                while ray < (stride * stride) as usize * 8 {
                    let (from, direction) = (ray / 8, ray % 8);
                    let (file_step, rank_step) = DIRECTIONS[direction];
                    let mut file = from as i8 % stride + file_step;
                    let mut rank = from as i8 / stride + rank_step;
                    let mut passed = 0;
                    while file >= 0 && file < stride && rank >= 0 && rank < stride {
                        let to = (rank * stride + file) as usize;
                        tables.between[from][to] = tables.rays[from][direction];
                        tables.rays[from][direction] |= 1 << to;
                        tables.rings[from][4] |= 1 << to;
                        if passed < 2 {
                            tables.rings[from][passed] |= 1 << to;
                        }
                        (file, rank, passed) = (file + file_step, rank + rank_step, passed + 1);
                    }
                    ray += 1;
                }
                let (mut pair, side) = (0, stride as usize);
                while pair < side.pow(4) {
                    let (from, to) = (pair / side.pow(2), pair % side.pow(2));
                    let (files, ranks) =
                        ((from % side).abs_diff(to % side), (from / side).abs_diff(to / side));
                    tables.rings[from][2] |= ((files <= 2 && ranks <= 2) as $int) << to;
                    tables.rings[from][3] |= ((files <= 3 && ranks <= 3) as $int) << to;
                    pair += 1;
                }
                tables
            };

            /// Masked, so that no look-up needs a bounds check.
            #[inline(always)]
            pub fn slot(index: u8) -> usize {
                usize::from(index) % SIZE
            }
        }
    };
}

macro_rules! grid_lookups {
    ($module:ident) => {
        #[inline(always)]
        fn rays(index: u8) -> &'static [Self; 8] {
            &$module::TABLES.rays[$module::slot(index)]
        }
        #[inline(always)]
        fn between(from: u8, to: u8) -> Self {
            $module::TABLES.between[$module::slot(from)][$module::slot(to)]
        }
        #[inline(always)]
        fn neighbours(index: u8) -> Self {
            $module::TABLES.rings[$module::slot(index)][0]
        }
        #[inline(always)]
        fn two_away(index: u8) -> Self {
            $module::TABLES.rings[$module::slot(index)][1]
        }
        #[inline(always)]
        fn surroundings(index: u8) -> [Self; 2] {
            let rings = &$module::TABLES.rings[$module::slot(index)];
            [rings[2], rings[3]]
        }
        #[inline(always)]
        fn on_a_line(from: u8, to: u8) -> Self {
            $module::TABLES.rings[$module::slot(from)][4] & 1 << $module::slot(to)
        }
    };
}

grid_tables!(small, u64);
grid_tables!(large, u128);

impl Grid for u128 {
    grid_lookups!(large);
}

impl Grid for u64 {
    grid_lookups!(small);

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn reach(cpu: impl Cpu, index: u8, free: u64) -> Reach<u64> {
        match cpu.avx2() {
            Some(cpu) if cpu.has_fast_pext() => pext::reach(cpu, index, free),
            Some(cpu) => {
                let Runs { sliding, jumping } = runs_in_lanes(cpu, index, free);
                Reach { slides: sliding & free, landings: jumping & free }
            }
            None => reach_by_rays(index, free),
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn runs(cpu: impl Cpu, index: u8, free: u64) -> Runs<u64> {
        match cpu.avx2() {
            Some(cpu) => runs_in_lanes(cpu, index, free),
            None => runs_by_reach(cpu, index, free),
        }
    }
}

/// Each of the four lines through a square is packed into a byte and looked up.
#[cfg(target_arch = "x86_64")]
mod pext {
    use super::{Reach, small};
    use crate::core::cpu::Avx2;

    /// For each square and line: its other squares, and how many of them lie below the square.
    static LINES: [([u64; 4], [u8; 4]); 64] = {
        let mut lines = [([0; 4], [0; 4]); 64];
        let mut entry = 0;
        while entry < 64 * 4 {
            let (index, line) = (entry / 4, entry % 4);
            let rays = &small::TABLES.rays[index];
            lines[index].0[line] = rays[line] | rays[line + 4];
            lines[index].1[line] = rays[line + 4].count_ones() as u8;
            entry += 1;
        }
        lines
    };

    /// Slides and landings, by the squares below the token and the line's free squares.
    static REACH: [[[u8; 2]; 128]; 8] = {
        let mut table = [[[0; 2]; 128]; 8];
        let mut entry = 0;
        while entry < 8 * 128 * 2 {
            let (below, free, upward) = (entry / 256, entry / 2 % 128, entry % 2 == 1);
            let step = if upward { 1 } else { -1 };
            let mut at = below as i32 - !upward as i32;
            let sliding = at >= 0 && free >> at & 1 == 1;
            while at >= 0 && at < 7 {
                match (sliding, free >> at & 1 == 1) {
                    (true, true) => table[below][free][0] |= 1 << at,
                    (true, false) => break,
                    (false, true) => {
                        table[below][free][1] |= 1 << at;
                        break;
                    }
                    (false, false) => {}
                }
                at += step;
            }
            entry += 1;
        }
        table
    };

    #[inline(always)]
    pub fn reach(cpu: Avx2, index: u8, free: u64) -> Reach<u64> {
        let (masks, below) = &LINES[small::slot(index)];
        let mut reach = Reach { slides: 0, landings: 0 };
        for line in 0..4 {
            let packed = cpu.pext(free, masks[line]) as usize % 128;
            let [slides, landings] = REACH[usize::from(below[line]) % 8][packed];
            reach.slides |= cpu.pdep(slides.into(), masks[line]);
            reach.landings |= cpu.pdep(landings.into(), masks[line]);
        }
        reach
    }
}
