//! The vector arithmetic of NNUE inference, written once for every instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::shape::DENSE;

/// The integer that stands for 1, in weights, activations and outputs.
pub const ONE: i32 = 512;
/// A feature transformer fits in bytes if its weights are so many times a byte.
pub const BYTE_STEP: i16 = 4;
/// Units that are summed at once. A width is padded to a multiple with units that stay zero.
pub const BLOCK: usize = 64;

/// NEON has no pairwise dot product. It multiplies, widens and adds in one instruction instead,
/// which the compiler finds in plain loops.
const ACCUMULATES_PRODUCTS: bool = cfg!(target_arch = "aarch64");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK]);

/// For each pair of a block's inputs, the two weights of each unit side by side.
pub type DenseBlock = [Block; BLOCK / 2];
const _: () = assert!(BLOCK == 2 * DENSE && ONE == 1 << 9);

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> [i16x32<S>; 2] {
    [i16x32::from_slice(simd, &block.0[..32]), i16x32::from_slice(simd, &block.0[32..])]
}

/// The saturating sum of the features' rows, after a squared clipped ReLU.
#[inline(always)]
pub fn transform<S: Simd>(simd: S, rows: &[Block], features: &[u16]) -> Block {
    let mut sums = [i16x32::splat(simd, 0); 2];
    for &feature in features {
        let [low, high] = load(simd, &rows[usize::from(feature)]);
        sums = [sums[0].saturating_add(low), sums[1].saturating_add(high)];
    }
    activate(sums)
}

/// Two weights of 8 bits in the room of one. They are in units of [`BYTE_STEP`].
pub fn pack(low: i8, high: i8) -> i16 {
    i16::from_le_bytes([low as u8 ^ 128, high as u8])
}

/// The same as [`transform`] for two blocks at once, from [`pack`]ed rows. The sum waits on memory,
/// and this reads half as much.
#[inline(always)]
pub fn transform_packed<S: Simd>(simd: S, rows: &[Block], features: &[u16]) -> [Block; 2] {
    let (mut wholes, mut highs) = ([i16x32::splat(simd, 0); 2], [i16x32::splat(simd, 0); 2]);
    for &feature in features {
        let [first, second] = load(simd, &rows[usize::from(feature)]);
        wholes = [wholes[0] + first, wholes[1] + second];
        highs = [highs[0] + (first >> 8), highs[1] + (second >> 8)];
    }
    // The wholes have wrapped round, but the sum of the low bytes fits in what is left.
    let bias = 128 * features.len() as i16;
    let lows = [wholes[0] - (highs[0] << 8) - bias, wholes[1] - (highs[1] << 8) - bias];
    [
        activate([in_units(lows[0]), in_units(lows[1])]),
        activate([in_units(highs[0]), in_units(highs[1])]),
    ]
}

#[inline(always)]
fn in_units<S: Simd>(steps: i16x32<S>) -> i16x32<S> {
    steps.max(0).min(ONE as i16) << BYTE_STEP.ilog2()
}

#[inline(always)]
fn activate<S: Simd>(sums: [i16x32<S>; 2]) -> Block {
    let mut block = Block([0; BLOCK]);
    for (half, sum) in sums.into_iter().enumerate() {
        let clipped = sum.max(0).min(ONE as i16);
        // The square has 19 bits, so it is taken in two parts that each fit in 16.
        let squared = (clipped * (clipped >> 4) + ((clipped * (clipped & 15)) >> 4)) >> 5;
        squared.store_slice(&mut block.0[32 * half..][..32]);
    }
    block
}

/// The dense layer's sums.
#[inline(always)]
pub fn dense<S: Simd>(simd: S, inputs: &[Block], weights: &[DenseBlock]) -> [i32; DENSE] {
    if ACCUMULATES_PRODUCTS {
        let mut sums = [0; DENSE];
        for (inputs, weights) in inputs.iter().zip(weights) {
            for (&[first, second], weights) in inputs.0.as_chunks().0.iter().zip(weights) {
                for (sum, &[a, b]) in sums.iter_mut().zip(weights.0.as_chunks().0) {
                    *sum += i32::from(first) * i32::from(a) + i32::from(second) * i32::from(b);
                }
            }
        }
        return sums;
    }
    let mut sums = [i32x16::splat(simd, 0); 2];
    for (inputs, weights) in inputs.iter().zip(weights) {
        let [first, second] = load(simd, inputs);
        let pairs: [[i32; 16]; 2] =
            [first.bitcast::<i32x16<S>>().into(), second.bitcast::<i32x16<S>>().into()];
        // Read from memory, a pair is broadcast by the load itself.
        for (&pair, weights) in std::hint::black_box(&pairs).as_flattened().iter().zip(weights) {
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            let [low, high] = load(simd, weights);
            sums[0] += pair.pairwise_dot_product(low);
            sums[1] += pair.pairwise_dot_product(high);
        }
    }
    let mut units = [0; DENSE];
    sums[0].store_slice(&mut units[..16]);
    sums[1].store_slice(&mut units[16..]);
    units
}

#[inline(always)]
pub fn dot<S: Simd>(simd: S, left: &[Block], right: &[Block]) -> i32 {
    if ACCUMULATES_PRODUCTS {
        let pairs = left.iter().zip(right).map(|(left, right)| left.0.iter().zip(&right.0));
        return pairs.map(|it| it.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>()).sum();
    }
    let mut sum = i32x16::splat(simd, 0);
    for (left, right) in left.iter().zip(right) {
        let ([a, b], [c, d]) = (load(simd, left), load(simd, right));
        sum += a.pairwise_dot_product(c) + b.pairwise_dot_product(d);
    }
    sum.reduce_sum()
}
