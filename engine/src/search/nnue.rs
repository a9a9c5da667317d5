//! NNUE inference, in integers so that every machine computes the same values.
//!
//! For each perspective, the feature transformer sums the rows of the active features into an
//! accumulator. Both accumulators, the mover's first, pass a squared clipped ReLU and the dense ReLU
//! layer of the position's bucket, to the log-odds that the mover wins. Each policy logit is a
//! linear function of them. A move changes most features, so accumulators are refreshed rather
//! than updated.

use arrayvec::ArrayVec;

use super::kernels::{BLOCK, Block, DenseBlock, dense, dot, pack, transform, transform_packed};
pub use super::kernels::{BYTE_STEP, ONE};
use super::shape::{DENSE, MAX_WIDTH, Shape};
use crate::core::Cpu;

/// A file with a larger weight is refused.
pub const MAX_WEIGHT: i32 = 4 * ONE;
/// The dense layer's activations are clipped here.
pub const MAX_DENSE: i32 = 32 * ONE;

// No sum overflows. The feature transformer's saturate, and these are the largest of the others.
const _: () = {
    let dense_or_policy = 2 * MAX_WIDTH as i64 * ONE as i64 * MAX_WEIGHT as i64;
    let output = DENSE as i64 * MAX_DENSE as i64 * MAX_WEIGHT as i64;
    assert!(dense_or_policy <= i32::MAX as i64 && output <= i32::MAX as i64);
};

/// One side's active features.
// Not an `ArrayVec`: its `extend` is not inlined, and would miss the run-time instruction set.
pub struct Features {
    rows: [u16; 256],
    count: u8,
}

impl Default for Features {
    #[inline(always)]
    fn default() -> Self {
        Features { rows: [0; 256], count: 0 }
    }
}

impl Features {
    /// Adds features. No position has 256.
    #[inline(always)]
    pub fn extend(&mut self, features: impl IntoIterator<Item = u16>) {
        let mut count = self.count;
        for feature in features {
            self.rows[usize::from(count)] = feature;
            count += 1;
        }
        self.count = count;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// The rows that they select.
    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.count.into()]
    }
}

/// Weights of one perspective's units, padded to whole blocks.
fn blocks(weights: &[i16]) -> impl Iterator<Item = Block> {
    weights.chunks(BLOCK).map(|chunk| {
        let mut block = Block([0; BLOCK]);
        block.0[..chunk.len()].copy_from_slice(chunk);
        block
    })
}

/// Each two blocks of weights as one, if all fit in bytes.
fn packed(weights: &[i16]) -> Option<Vec<i16>> {
    let byte =
        |weight: i16| i8::try_from(weight / BYTE_STEP).ok().filter(|_| weight % BYTE_STEP == 0);
    let pairs = weights.chunks_exact(2 * BLOCK).flat_map(|both| both.iter().zip(&both[BLOCK..]));
    pairs.map(|(&low, &high)| Some(pack(byte(low)?, byte(high)?))).collect()
}

/// The feature transformer's activated output: the mover's perspective, then the other side's.
/// It is lent to be filled, since moving it would copy the room for the widest network.
pub struct Accumulator(ArrayVec<Block, { 2 * MAX_WIDTH / BLOCK }>);

impl Default for Accumulator {
    #[inline(always)]
    fn default() -> Self {
        Accumulator(ArrayVec::new())
    }
}

/// The layers after the feature transformer.
struct Bucket {
    dense: Vec<DenseBlock>,
    dense_bias: [i32; DENSE],
    output: [i32; DENSE],
    output_bias: i32,
}

/// Quantised weights.
pub struct Network {
    pub shape: Shape,
    /// By block, then by feature.
    transformer: Vec<Vec<Block>>,
    /// Whether each of its blocks holds two, in bytes.
    is_packed: bool,
    buckets: Vec<Bucket>,
    /// By output, then by block of the accumulator.
    policy: Vec<Block>,
    policy_bias: Vec<i16>,
}

impl Network {
    /// Takes as many weights as `shape` has, in its order, and none beyond [`MAX_WEIGHT`].
    pub(super) fn new(shape: Shape, weights: &[i16]) -> Network {
        let (layout, width) = (shape.layout(), shape.width);
        let (rows, blocks_wide) = (&weights[layout.transformer], width.div_ceil(BLOCK));
        let packed = width.is_multiple_of(2 * BLOCK).then(|| packed(rows)).flatten();
        let (rows, length) = packed.as_deref().map_or((rows, width), |rows| (rows, width / 2));
        let mut transformer = vec![Vec::new(); length.div_ceil(BLOCK)];
        for row in rows.chunks(length) {
            transformer.iter_mut().zip(blocks(row)).for_each(|(rows, block)| rows.push(block));
        }
        let padded = |rows: &[i16]| rows.chunks(width).flat_map(blocks).collect::<Vec<_>>();
        let count = 2 * blocks_wide;
        let bucket = |bucket: usize| {
            let units = padded(
                &weights[layout.dense.start + bucket * DENSE * 2 * width..][..DENSE * 2 * width],
            );
            let pair = |block: usize, pair: usize| {
                Block(std::array::from_fn(|slot| {
                    units[slot / 2 * count + block].0[2 * pair + slot % 2]
                }))
            };
            let wide = |start: usize| {
                std::array::from_fn(|unit| weights[start + bucket * DENSE + unit].into())
            };
            Bucket {
                dense: (0..count).map(|block| std::array::from_fn(|it| pair(block, it))).collect(),
                dense_bias: wide(layout.dense_bias.start),
                output: wide(layout.output.start),
                output_bias: weights[layout.output_bias.start + bucket].into(),
            }
        };
        let buckets = (0..shape.sizes.buckets).map(bucket).collect();
        let (policy, policy_bias) =
            (padded(&weights[layout.policy]), weights[layout.policy_bias].into());
        Network { shape, transformer, is_packed: packed.is_some(), buckets, policy, policy_bias }
    }

    /// Runs the feature transformer.
    #[inline(always)]
    pub fn refresh(&self, cpu: impl Cpu, features: &[Features; 2], accumulator: &mut Accumulator) {
        accumulator.0.clear();
        for features in features {
            for rows in &self.transformer {
                if self.is_packed {
                    let [low, high] = transform_packed(cpu.simd(), rows, features.rows());
                    accumulator.0.push(low);
                    accumulator.0.push(high);
                } else {
                    accumulator.0.push(transform(cpu.simd(), rows, features.rows()));
                }
            }
        }
    }

    /// The log-odds that the mover wins, times [`ONE`].
    #[inline(always)]
    pub fn value(&self, cpu: impl Cpu, accumulator: &Accumulator, bucket: usize) -> i32 {
        let bucket = &self.buckets[bucket];
        let sums = dense(cpu.simd(), &accumulator.0, &bucket.dense);
        let mut total = 0;
        for ((sum, bias), weight) in sums.iter().zip(&bucket.dense_bias).zip(&bucket.output) {
            total += ((sum >> ONE.ilog2()) + bias).clamp(0, MAX_DENSE) * weight;
        }
        total / ONE + bucket.output_bias
    }

    /// A policy output's logit, times [`ONE`].
    #[inline(always)]
    pub fn policy(&self, cpu: impl Cpu, accumulator: &Accumulator, output: u16) -> i32 {
        let (inputs, output) = (&accumulator.0, usize::from(output));
        let weights = &self.policy[output * inputs.len()..][..inputs.len()];
        dot(cpu.simd(), inputs, weights) / ONE + i32::from(self.policy_bias[output])
    }
}

/// Log-odds times [`ONE`] as an expected score, strictly between -1 and 1.
#[inline(always)]
pub fn expected_score(logit: i32) -> f32 {
    // `exp` differs between platforms in its last bit; (1 + x/256)^256 does not.
    let mut odds = 1.0 + logit.abs().min(11 * ONE) as f32 / (256 * ONE) as f32;
    for _ in 0..8 {
        odds *= odds;
    }
    ((odds - 1.0) / (odds + 1.0)).copysign(logit as f32)
}
