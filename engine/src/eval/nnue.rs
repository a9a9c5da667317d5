//! NNUE inference, in integers so that every machine computes the same values.
//!
//! For each perspective, the feature transformer sums the rows of the active features into an
//! accumulator. Both accumulators, the mover's first, pass a squared clipped ReLU and a dense ReLU
//! layer, to the log-odds that the mover wins. Each policy logit is a linear function of them.
//! A move changes most features, so accumulators are refreshed rather than updated.

use crate::platform::cpu::Cpu;

/// The integer that stands for 1, in weights, activations and outputs.
pub const ONE: i32 = 512;
/// Units in the dense layer.
pub const DENSE: usize = 32;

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

    /// The rows that they select.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.count.into()].iter().map(|&row| row.into())
    }
}

/// A network's sizes. They fix the order of its weights in a file, which is that of the methods.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Rows of the feature transformer.
    pub features: usize,
    /// Units of the accumulator, for each perspective.
    pub width: usize,
    /// Policy outputs.
    pub policies: usize,
}

impl Shape {
    /// Where `[2 * width][DENSE]` weights start, after the `[features][width]` rows.
    pub const fn dense(&self) -> usize {
        self.features * self.width
    }
    /// Where the dense layer's biases start.
    pub const fn dense_bias(&self) -> usize {
        self.dense() + 2 * self.width * DENSE
    }
    /// Where the output's weights start. Its bias follows them.
    pub const fn output(&self) -> usize {
        self.dense_bias() + DENSE
    }
    /// Where `[policies][2 * width]` weights start.
    pub const fn policy(&self) -> usize {
        self.output() + DENSE + 1
    }
    /// Where the policy's biases start.
    pub const fn policy_bias(&self) -> usize {
        self.policy() + self.policies * 2 * self.width
    }
    /// The number of weights.
    pub const fn weights(&self) -> usize {
        self.policy_bias() + self.policies
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Row<const N: usize>([i16; N]);

impl<const N: usize> Row<N> {
    fn new(weights: &[i16]) -> Self {
        Row(std::array::from_fn(|unit| weights[unit]))
    }
}

/// The feature transformer's activated output: the mover's perspective, then the other side's.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Accumulator<const WIDTH: usize>([[i16; WIDTH]; 2]);

/// Quantised weights.
pub struct Network<const WIDTH: usize> {
    feature_transformer: Vec<Row<WIDTH>>,
    /// For each pair of inputs, the two weights of each unit side by side, as PMADDWD wants them.
    dense: Vec<Row<{ 2 * DENSE }>>,
    dense_bias: [i32; DENSE],
    output: [i32; DENSE],
    output_bias: i32,
    policy: Vec<(Accumulator<WIDTH>, i32)>,
}

#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables, reason = "`cpu` picks AVX2"))]
impl<const WIDTH: usize> Network<WIDTH> {
    /// Reads little-endian 16-bit weights in the order that [`Shape`] gives.
    ///
    /// # Panics
    /// If the weights were trained for another shape.
    pub fn from_bytes(shape: Shape, bytes: &[u8]) -> Self {
        assert_eq!((shape.width, 2 * shape.weights()), (WIDTH, bytes.len()), "retrain the weights");
        let all: Vec<i16> =
            bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let wide = |start: usize| std::array::from_fn(|unit| i32::from(all[start + unit]));
        let interleave =
            |pair: &[i16]| Row(std::array::from_fn(|slot| pair[slot % 2 * DENSE + slot / 2]));
        let policy = all[shape.policy()..shape.policy_bias()].chunks(2 * WIDTH);
        let halves = |row: &[i16]| Accumulator([Row::new(row).0, Row::new(&row[WIDTH..]).0]);
        Network {
            feature_transformer: all[..shape.dense()].chunks(WIDTH).map(Row::new).collect(),
            dense: all[shape.dense()..shape.dense_bias()]
                .chunks(2 * DENSE)
                .map(interleave)
                .collect(),
            dense_bias: wide(shape.dense_bias()),
            output: wide(shape.output()),
            output_bias: all[shape.output() + DENSE].into(),
            policy: policy
                .zip(&all[shape.policy_bias()..])
                .map(|(row, &bias)| (halves(row), bias.into()))
                .collect(),
        }
    }

    /// Runs the feature transformer.
    #[inline(always)]
    pub fn accumulator(&self, cpu: impl Cpu, features: &[Features; 2]) -> Accumulator<WIDTH> {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu.avx2() {
            return avx2::accumulator(cpu, &self.feature_transformer, features);
        }
        let mut accumulator = Accumulator([[0; WIDTH]; 2]);
        for (sums, features) in accumulator.0.iter_mut().zip(features) {
            for feature in features.rows() {
                for (sum, &weight) in sums.iter_mut().zip(&self.feature_transformer[feature].0) {
                    *sum = sum.wrapping_add(weight);
                }
            }
            for sum in sums {
                *sum = (i32::from(*sum).clamp(0, ONE).pow(2) / ONE) as i16;
            }
        }
        accumulator
    }

    /// The log-odds that the mover wins, times [`ONE`].
    #[inline(always)]
    pub fn value(&self, cpu: impl Cpu, accumulator: &Accumulator<WIDTH>) -> i32 {
        let sums = self.dense_sums(cpu, accumulator);
        let mut total = 0;
        for ((sum, bias), weight) in sums.iter().zip(&self.dense_bias).zip(&self.output) {
            total += ((sum >> ONE.ilog2()) + bias).clamp(0, 32 * ONE) * weight;
        }
        total / ONE + self.output_bias
    }

    /// A policy output's logit, times [`ONE`].
    #[inline(always)]
    pub fn policy(&self, cpu: impl Cpu, accumulator: &Accumulator<WIDTH>, output: u16) -> i32 {
        let (weights, bias) = &self.policy[usize::from(output)];
        let (inputs, weights) = (accumulator.0.as_flattened(), weights.0.as_flattened());
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu.avx2() {
            return avx2::dot(cpu, inputs, weights) / ONE + bias;
        }
        let products = inputs.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.sum::<i32>() / ONE + bias
    }

    #[inline(always)]
    fn dense_sums(&self, cpu: impl Cpu, accumulator: &Accumulator<WIDTH>) -> [i32; DENSE] {
        let (pairs, _) = accumulator.0.as_flattened().as_chunks::<2>();
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu.avx2() {
            return avx2::dense(cpu, pairs, &self.dense[..WIDTH]);
        }
        let mut sums = [0; DENSE];
        for (&[first, second], weights) in pairs.iter().zip(&self.dense) {
            for (sum, &[a, b]) in sums.iter_mut().zip(weights.0.as_chunks().0) {
                *sum += i32::from(first) * i32::from(a) + i32::from(second) * i32::from(b);
            }
        }
        sums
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

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Accumulator, DENSE, Features, ONE, Row};
    use crate::platform::cpu::Avx2;

    #[inline(always)]
    fn load(_: Avx2, lanes: &[i16; 16]) -> __m256i {
        // SAFETY: the token proves AVX2, and the array is 32 bytes.
        unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) }
    }

    #[inline(always)]
    pub fn accumulator<const WIDTH: usize>(
        cpu: Avx2,
        rows: &[Row<WIDTH>],
        features: &[Features; 2],
    ) -> Accumulator<WIDTH> {
        const REGISTERS: usize = 8;
        const { assert!(WIDTH.is_multiple_of(16) && WIDTH <= 16 * REGISTERS && ONE == 1 << 9) };
        let mut accumulator = Accumulator([[0; WIDTH]; 2]);
        for (units, features) in accumulator.0.iter_mut().zip(features) {
            // SAFETY: the token proves AVX2, and each store fills one array of 32 bytes.
            unsafe {
                let mut sums = [_mm256_setzero_si256(); REGISTERS];
                for feature in features.rows() {
                    for (sum, lanes) in sums.iter_mut().zip(rows[feature].0.as_chunks().0) {
                        *sum = _mm256_add_epi16(*sum, load(cpu, lanes));
                    }
                }
                for (sum, lanes) in sums.into_iter().zip(units.as_chunks_mut::<16>().0) {
                    let positive = _mm256_max_epi16(sum, _mm256_setzero_si256());
                    let clipped = _mm256_min_epi16(positive, _mm256_set1_epi16(ONE as i16));
                    let squared = _mm256_mulhi_epi16(
                        _mm256_slli_epi16(clipped, 4),
                        _mm256_slli_epi16(clipped, 3),
                    );
                    _mm256_storeu_si256(lanes.as_mut_ptr().cast(), squared);
                }
            }
        }
        accumulator
    }

    #[inline(always)]
    pub fn dense(cpu: Avx2, pairs: &[[i16; 2]], weights: &[Row<{ 2 * DENSE }>]) -> [i32; DENSE] {
        // SAFETY: the token proves AVX2, and the transmutes are between plain integers of one size.
        unsafe {
            let mut sums = [_mm256_setzero_si256(); DENSE / 8];
            for (&pair, weights) in pairs.iter().zip(weights) {
                let inputs = _mm256_set1_epi32(std::mem::transmute::<[i16; 2], i32>(pair));
                for (sum, lanes) in sums.iter_mut().zip(weights.0.as_chunks().0) {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(inputs, load(cpu, lanes)));
                }
            }
            std::mem::transmute(sums)
        }
    }

    #[inline(always)]
    pub fn dot(cpu: Avx2, left: &[i16], right: &[i16]) -> i32 {
        // SAFETY: the token proves AVX2, and the transmute is between plain integers of one size.
        unsafe {
            let mut sum = _mm256_setzero_si256();
            for (a, b) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
                sum = _mm256_add_epi32(sum, _mm256_madd_epi16(load(cpu, a), load(cpu, b)));
            }
            std::mem::transmute::<__m256i, [i32; 8]>(sum).iter().sum()
        }
    }
}
