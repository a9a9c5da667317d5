//! The engine's network in floating point: its losses and their gradients.
//!
//! Most of the work is adding a hundred short rows, picked by index, which tensor libraries do
//! slowly (`make bench-trainer` times JAX). The feature transformer is
//! therefore kept in blocks of a few units, and many examples go through one block while it is
//! in the processor's cache.

use std::ops::AddAssign;

use super::data::Record;
use super::examples::{Example, MAX_MOVES};
use crate::core::{Backend, Cpu, prefetch, with_cpu};
use crate::search::{DENSE, Layout, MAX_DENSE, ONE, Shape};

/// Units in a block. A width that is trained must be a multiple.
pub const LANES: usize = 16;
/// Examples that go through the network together.
pub const GROUP: usize = 256;
/// How much the policy counts in the loss, against the value.
const POLICY_SHARE: f32 = 0.15;

pub type Lanes = [f32; LANES];

/// Sums over the examples seen. Both losses are cross-entropies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    pub examples: f64,
    pub value: f64,
    pub examples_with_best: f64,
    pub policy: f64,
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        self.examples += other.examples;
        self.value += other.value;
        self.examples_with_best += other.examples_with_best;
        self.policy += other.policy;
    }
}

/// Numbers in whole blocks that start on a cache line.
pub struct Aligned {
    room: Vec<f32>,
    start: usize,
}

impl Aligned {
    const SLACK: usize = 16;

    pub fn zeros(count: usize) -> Aligned {
        let room = vec![0.0; count.next_multiple_of(LANES) + Self::SLACK];
        Aligned { start: room.as_ptr().align_offset(4 * Self::SLACK).min(Self::SLACK), room }
    }

    pub fn get(&self) -> &[f32] {
        &self.room[self.start..][..self.room.len() - Self::SLACK]
    }

    pub fn blocks_mut(&mut self) -> &mut [Lanes] {
        self.get_mut().as_chunks_mut().0
    }

    pub fn get_mut(&mut self) -> &mut [f32] {
        let count = self.room.len() - Self::SLACK;
        &mut self.room[self.start..][..count]
    }
}

/// Where the weight with this place in a file is kept here.
pub fn blocked_index(shape: &Shape, index: usize) -> usize {
    let (features, feature, unit) =
        (shape.sizes.features, index / shape.width, index % shape.width);
    let blocked = (unit / LANES * features + feature) * LANES + unit % LANES;
    if feature < features { blocked } else { index }
}

/// By value, so that the compiler knows that nothing overlaps, and vectorises.
#[inline(always)]
pub fn plus(mut sums: Lanes, terms: Lanes, scale: f32) -> Lanes {
    for lane in 0..LANES {
        sums[lane] += scale * terms[lane];
    }
    sums
}

#[inline(always)]
fn add_scaled(sums: &mut [Lanes], terms: &[Lanes], scale: f32) {
    for (sums, terms) in sums.iter_mut().zip(terms) {
        *sums = plus(*sums, *terms, scale);
    }
}

/// Written out for AVX2, since the compiler does not reliably vectorise it.
#[inline(always)]
#[allow(unsafe_code)]
fn dot(_cpu: impl Cpu, left: &[Lanes], right: &[Lanes]) -> f32 {
    #[cfg(target_arch = "x86_64")]
    if _cpu.avx2().is_some() {
        use std::arch::x86_64::*;
        use std::mem::transmute;
        // SAFETY: the token proves AVX2, and the transmutes are between floats of one size.
        unsafe {
            let [mut low, mut high] = [_mm256_setzero_ps(); 2];
            for (&a, &b) in left.iter().zip(right) {
                let [[a, b], [c, d]] = transmute::<[Lanes; 2], [[__m256; 2]; 2]>([a, b]);
                (low, high) = (
                    _mm256_add_ps(low, _mm256_mul_ps(a, c)),
                    _mm256_add_ps(high, _mm256_mul_ps(b, d)),
                );
            }
            let eight = _mm256_add_ps(low, high);
            let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            return _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)));
        }
    }
    let products =
        left.iter().zip(right).map(|(a, b)| std::array::from_fn(|lane| a[lane] * b[lane]));
    products.fold([0.0; LANES], |sums, products| plus(sums, products, 1.0)).iter().sum()
}

/// The losses of these records. Their gradients are added to `gradients`, if that is given.
pub fn pass(
    shape: Shape,
    weights: &[f32],
    records: &[Record],
    gradients: Option<&mut [f32]>,
) -> Losses {
    let mut examples: Vec<Example> = (0..GROUP).map(|_| Example::default()).collect();
    let (layout, losses) = (shape.layout(), Losses::default());
    let [inputs, errors] = [2 * shape.width / LANES; 2].map(|blocks| vec![[0.0; LANES]; blocks]);
    let mut units = vec![[0.0; LANES]; GROUP * inputs.len()];
    with_cpu!(Backend::best(), cpu => {
        let mut pass = Pass { cpu, shape, layout, weights, gradients, losses, inputs, errors };
        for group in records.chunks(GROUP) {
            group.iter().flat_map(|record| record.bytes.iter().step_by(64)).for_each(prefetch);
            let mut count = 0;
            for record in group {
                count += usize::from(examples[count].encode(shape.feature_set, &record.sample()));
            }
            pass.run(&examples[..count], &mut units);
        }
        pass.losses
    })
}

struct Pass<'a, C> {
    cpu: C,
    shape: Shape,
    layout: Layout,
    weights: &'a [f32],
    /// Absent if the losses are only measured.
    gradients: Option<&'a mut [f32]>,
    losses: Losses,
    inputs: Vec<Lanes>,
    errors: Vec<Lanes>,
}

impl<C: Cpu> Pass<'_, C> {
    /// Adds the losses of a group of examples, and their gradients. `units` is room for both
    /// accumulators of each, which later become the loss's slopes with respect to them.
    #[inline(always)]
    fn run(&mut self, examples: &[Example], units: &mut [Lanes]) {
        let (blocks, features) = (self.shape.width / LANES, self.shape.sizes.features);
        let perspectives = || examples.iter().flat_map(|example| &example.features).enumerate();
        let weights = self.weights.as_chunks::<LANES>().0;
        for (block, rows) in weights.chunks(features).take(blocks).enumerate() {
            for (perspective, features) in perspectives() {
                let mut sums = [0.0; LANES];
                for &feature in features.rows() {
                    sums = plus(sums, rows[usize::from(feature)], 1.0);
                }
                units[perspective * blocks + block] = sums;
            }
        }
        for (example, units) in examples.iter().zip(units.chunks_mut(2 * blocks)) {
            self.run_later_layers(example, units.as_flattened_mut());
        }
        let gradients = self.gradients.as_deref_mut().unwrap_or_default().as_chunks_mut().0;
        for (block, rows) in gradients.chunks_mut(features).take(blocks).enumerate() {
            for (perspective, features) in perspectives() {
                let slopes = units[perspective * blocks + block];
                for &feature in features.rows() {
                    let row = &mut rows[usize::from(feature)];
                    *row = plus(*row, slopes, 1.0);
                }
            }
        }
    }

    /// Replaces an example's accumulators by their slopes.
    #[inline(always)]
    fn run_later_layers(&mut self, example: &Example, units: &mut [f32]) {
        for (input, unit) in self.inputs.as_flattened_mut().iter_mut().zip(&*units) {
            *input = unit.clamp(0.0, 1.0) * unit.clamp(0.0, 1.0);
        }
        self.errors.fill([0.0; LANES]);
        self.run_value(example);
        self.run_policy(&example.moves);
        for (unit, error) in units.iter_mut().zip(self.errors.as_flattened()) {
            *unit = if *unit < 1.0 { 2.0 * unit.max(0.0) * error } else { 0.0 };
        }
    }

    #[inline(always)]
    fn run_value(&mut self, example: &Example) {
        let (first, weights) = (example.bucket * DENSE, self.weights);
        let (rows, biases) = (self.layout.dense.start, self.layout.dense_bias.start);
        let (outputs, output_bias) =
            (self.layout.output.start + first, self.layout.output_bias.start + example.bucket);
        let (mut dense, mut logit) = ([0.0; DENSE], weights[output_bias]);
        for (unit, activation) in dense.iter_mut().enumerate() {
            *activation =
                self.linear(rows, biases, first + unit).clamp(0.0, (MAX_DENSE / ONE) as f32);
            logit += *activation * weights[outputs + unit];
        }
        let (target, odds) = ((example.value + 1.0) / 2.0, logit.clamp(-30.0, 30.0).exp());
        self.losses.examples += 1.0;
        self.losses.value += f64::from((1.0 + odds).ln() - target * logit.clamp(-30.0, 30.0));
        let error = odds / (1.0 + odds) - target;
        let Some(gradients) = &mut self.gradients else { return };
        gradients[output_bias] += error;
        let mut active = 0u64;
        for (unit, (gradient, activation)) in
            gradients[outputs..][..DENSE].iter_mut().zip(dense).enumerate()
        {
            *gradient += error * activation;
            active |= u64::from(activation > 0.0) << unit;
        }
        while active != 0 {
            let unit = active.trailing_zeros() as usize;
            self.propagate(rows, biases, first + unit, error * weights[outputs + unit]);
            active &= active - 1;
        }
    }

    #[inline(always)]
    fn run_policy(&mut self, moves: &[u16]) {
        if moves.len() < 2 {
            return;
        }
        let (rows, biases) = (self.layout.policy.start, self.layout.policy_bias.start);
        let odds = &mut [0.0; MAX_MOVES][..moves.len()];
        for (odds, &output) in odds.iter_mut().zip(moves) {
            *odds = self.linear(rows, biases, output.into()).clamp(-40.0, 40.0).exp();
        }
        let total: f32 = odds.iter().sum();
        self.losses.examples_with_best += 1.0;
        self.losses.policy -= f64::from((odds[0] / total).ln());
        for (rank, (&odds, &output)) in odds.iter().zip(moves).enumerate() {
            let error = POLICY_SHARE * (odds / total - f32::from(rank == 0));
            self.propagate(rows, biases, output.into(), error);
        }
    }

    /// A unit of a layer that reads both accumulators, given where its rows and biases start.
    #[inline(always)]
    fn linear(&self, rows: usize, biases: usize, unit: usize) -> f32 {
        let row = self.weights[rows + unit * 2 * self.shape.width..].as_chunks().0;
        dot(self.cpu, &self.inputs, row) + self.weights[biases + unit]
    }

    /// Passes that unit's error back.
    #[inline(always)]
    fn propagate(&mut self, rows: usize, biases: usize, unit: usize, error: f32) {
        let Some(gradients) = &mut self.gradients else { return };
        let start = rows + unit * 2 * self.shape.width;
        gradients[biases + unit] += error;
        add_scaled(gradients[start..].as_chunks_mut().0, &self.inputs, error);
        add_scaled(&mut self.errors, self.weights[start..].as_chunks().0, error);
    }
}
