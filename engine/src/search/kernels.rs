//! The vector arithmetic of NNUE inference, written once for every instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::shape::DENSE;

/// The integer that stands for 1, in weights, activations and outputs.
pub const ONE: i32 = 512;
/// Units that are summed at once. A width is padded to a multiple with units that stay zero.
pub const BLOCK: usize = 64;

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
    let mut sums = [i32x16::splat(simd, 0); 2];
    for (inputs, weights) in inputs.iter().zip(weights) {
        for (&[first, second], weights) in inputs.0.as_chunks().0.iter().zip(weights) {
            let ([a, b], [c, d]) = (first.to_ne_bytes(), second.to_ne_bytes());
            let pair: i16x32<S> = i32x16::splat(simd, i32::from_ne_bytes([a, b, c, d])).bitcast();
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
    let mut sum = i32x16::splat(simd, 0);
    for (left, right) in left.iter().zip(right) {
        let ([a, b], [c, d]) = (load(simd, left), load(simd, right));
        sum += a.pairwise_dot_product(c) + b.pairwise_dot_product(d);
    }
    sum.reduce_sum()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::core::cpu::{Cpu, Portable};
    use crate::core::random::{Rng, Stream};

    fn plain_transform(rows: &[Block], features: &[u16]) -> Block {
        Block(std::array::from_fn(|unit| {
            let weights = features.iter().map(|&feature| rows[usize::from(feature)].0[unit]);
            (i32::from(weights.fold(0, i16::saturating_add)).clamp(0, ONE).pow(2) / ONE) as i16
        }))
    }

    fn plain_dot(inputs: &[Block], weight: impl Fn(usize, usize) -> i16) -> i32 {
        let product = |block: usize, slot: usize| {
            i32::from(inputs[block].0[slot]) * i32::from(weight(block, slot))
        };
        (0..inputs.len() * BLOCK).map(|it| product(it / BLOCK, it % BLOCK)).sum()
    }

    fn compare<S: Simd>(simd: S) {
        let mut rng = Rng::new(1, Stream::Playout, 0);
        // Small weights meet every activation, and large ones saturate.
        for most in [8, 60, 2048].repeat(30) {
            let mut block = || {
                Block(
                    [(); BLOCK]
                        .map(|()| (rng.below(2 * most + 1) as i32 - most as i32 * 7 / 8) as i16),
                )
            };
            let rows: Vec<Block> = (0..250).map(|_| block()).collect();
            let weights: [DenseBlock; 3] = [(); 3].map(|()| [(); BLOCK / 2].map(|()| block()));
            let inputs = [(); 3].map(|()| {
                let features: Vec<u16> =
                    (0..rng.below(250)).map(|_| rng.below(250) as u16).collect();
                assert_eq!(transform(simd, &rows, &features), plain_transform(&rows, &features));
                plain_transform(&rows, &features)
            });
            let unit = |unit: usize| {
                plain_dot(&inputs, |block, slot| weights[block][slot / 2].0[2 * unit + slot % 2])
            };
            assert_eq!(dense(simd, &inputs, &weights), std::array::from_fn(unit));
            assert_eq!(
                dot(simd, &inputs, &rows),
                plain_dot(&inputs, |block, slot| rows[block].0[slot])
            );
        }
    }

    #[test]
    fn the_kernels_give_the_integers_of_plain_loops() {
        compare(Portable.simd());
        dispatch!(Level::new(), widest => compare(widest));
    }
}
