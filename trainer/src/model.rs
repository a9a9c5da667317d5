//! The engine's network in floating point, with its gradients and the Adam optimiser.
//!
//! Nearly all the work is adding a hundred short rows, picked by index. A tensor library spends
//! longer than that on dispatch, so the few formulas are written out.

use stalemaze_engine::internals::eval::nnue::{DENSE, Features, ONE, Shape};
use stalemaze_engine::internals::{Rng, Stream};

/// Keeps the engine's integer sums from overflowing.
const MAX_WEIGHT: f32 = 4.0;
/// How much the policy counts in the loss, against the value.
const POLICY_SHARE: f32 = 0.15;
const WEIGHT_DECAY: f32 = 0.02;

/// One position, ready for the network.
#[derive(Default)]
pub struct Example {
    pub features: [Features; 2],
    /// The mover's expected score, from -1 to 1.
    pub value: f32,
    /// The policy outputs of the legal moves, the best one first. Empty if there is no best.
    pub moves: Vec<u16>,
}

/// Sums over the examples seen.
#[derive(Default)]
pub struct Losses {
    pub examples: f64,
    pub squared_error: f64,
    pub best_move_first: f64,
}

pub struct Model<const WIDTH: usize> {
    shape: Shape,
    weights: &'static mut [f32],
    gradients: &'static mut [f32],
    /// Adam's running mean and mean square of each gradient.
    moments: [Vec<f32>; 2],
    steps: i32,
}

/// The numbers at the start of a cache line, for the rest of the run: rows then straddle none.
fn aligned(numbers: Vec<f32>) -> &'static mut [f32] {
    let room = vec![0.0; numbers.len() + 16].leak();
    let start = room.as_ptr().align_offset(64);
    let room = &mut room[start..][..numbers.len()];
    room.copy_from_slice(&numbers);
    room
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], terms: &[f32], scale: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += scale * term;
    }
}

/// In eight separate sums, which the compiler may vectorise.
#[inline(always)]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

#[inline(always)]
fn part<const N: usize>(all: &[f32], start: usize) -> [f32; N] {
    *all[start..].first_chunk().expect("the shape covers every row")
}

#[inline(always)]
fn add_to<const N: usize>(all: &mut [f32], start: usize, terms: &[f32; N], scale: f32) {
    let mut sums = part::<N>(all, start);
    add_scaled(&mut sums, terms, scale);
    all[start..start + N].copy_from_slice(&sums);
}

impl<const WIDTH: usize> Model<WIDTH> {
    pub fn random(shape: Shape, seed: u64) -> Self {
        let mut rng = Rng::new(seed, Stream::Search, 0);
        let weight = |index| {
            let centred = 2.0 * rng.unit() - 1.0;
            match index {
                _ if index < shape.dense() => 0.005 + 0.03 * centred,
                _ if index < shape.policy() => 0.2 * centred,
                _ => 0.0,
            }
        };
        let zeros = vec![0.0; shape.weights()];
        let weights = aligned((0..shape.weights()).map(weight).collect());
        Model {
            shape,
            weights,
            gradients: aligned(zeros.clone()),
            moments: [zeros.clone(), zeros],
            steps: 0,
        }
    }

    /// Takes the weights of a file that [`Model::to_bytes`] wrote.
    pub fn load(&mut self, bytes: &[u8]) {
        assert_eq!(bytes.len(), 2 * self.weights.len(), "the weights have another shape");
        for (weight, &pair) in self.weights.iter_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(pair)) / ONE as f32;
        }
    }

    /// The weights as the engine reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.weights
            .iter()
            .flat_map(|weight| ((weight * ONE as f32).round() as i16).to_le_bytes())
            .collect()
    }

    /// Adds an example's gradient of the cross-entropy.
    #[inline(always)]
    pub fn learn(&mut self, example: &Example, losses: &mut Losses) {
        let Model { shape, weights, gradients, .. } = self;
        let mut clipped = [[0.0; WIDTH]; 2];
        for (clipped, features) in clipped.iter_mut().zip(&example.features) {
            let mut sums = [0.0; WIDTH];
            for feature in features.rows() {
                add_scaled(&mut sums, &part::<WIDTH>(weights, feature * WIDTH), 1.0);
            }
            *clipped = sums.map(|sum| sum.clamp(0.0, 1.0));
        }
        let hidden = clipped.map(|side| side.map(|unit| unit * unit));
        let inputs = hidden.as_flattened();
        let mut dense = part::<DENSE>(weights, shape.dense_bias());
        // Most units are off, and those pass nothing either way.
        let (mut active, mut count) = ([0; 256], 0);
        for (input, &activation) in inputs.iter().enumerate() {
            active[count % 256] = input as u8;
            count += usize::from(activation > 0.0);
        }
        let active = active[..count].iter().map(|&input| usize::from(input));
        for input in active.clone() {
            add_scaled(
                &mut dense,
                &part::<DENSE>(weights, shape.dense() + input * DENSE),
                inputs[input],
            );
        }
        let dense = dense.map(|sum| sum.max(0.0));
        let output = part::<DENSE>(weights, shape.output());
        let logit = dot(&dense, &output) + weights[shape.output() + DENSE];
        let error = ((logit / 2.0).tanh() - example.value) / 2.0;
        losses.examples += 1.0;
        losses.squared_error += f64::from(4.0 * error * error);

        add_to(gradients, shape.output(), &dense, error);
        gradients[shape.output() + DENSE] += error;
        let dense_errors: [f32; DENSE] =
            std::array::from_fn(|unit| if dense[unit] > 0.0 { error * output[unit] } else { 0.0 });
        add_to(gradients, shape.dense_bias(), &dense_errors, 1.0);
        let mut errors = [[0.0; WIDTH]; 2];
        for input in active {
            let row = shape.dense() + input * DENSE;
            errors.as_flattened_mut()[input] = dot(&part::<DENSE>(weights, row), &dense_errors);
            add_to(gradients, row, &dense_errors, inputs[input]);
        }
        self.learn_policy(&example.moves, &hidden, &mut errors, losses);
        for ((errors, clipped), features) in errors.iter().zip(&clipped).zip(&example.features) {
            let slopes: [f32; WIDTH] = std::array::from_fn(|unit| {
                if clipped[unit] < 1.0 { 2.0 * clipped[unit] * errors[unit] } else { 0.0 }
            });
            for feature in features.rows() {
                add_to(self.gradients, feature * WIDTH, &slopes, 1.0);
            }
        }
    }

    #[inline(always)]
    fn learn_policy(
        &mut self,
        moves: &[u16],
        hidden: &[[f32; WIDTH]; 2],
        errors: &mut [[f32; WIDTH]; 2],
        losses: &mut Losses,
    ) {
        let Model { shape, weights, gradients, .. } = self;
        let row = |output: u16| shape.policy() + usize::from(output) * 2 * WIDTH;
        let bias = |output: u16| shape.policy_bias() + usize::from(output);
        let mut odds = [0.0; 64];
        let odds = &mut odds[..moves.len()];
        for (odds, &output) in odds.iter_mut().zip(moves) {
            let logit = dot(&weights[row(output)..][..2 * WIDTH], hidden.as_flattened())
                + weights[bias(output)];
            *odds = logit.clamp(-40.0, 40.0).exp();
        }
        let total: f32 = odds.iter().sum();
        losses.best_move_first +=
            f64::from(!odds.is_empty() && odds.iter().all(|&other| other <= odds[0]));
        for (rank, (&odds, &output)) in odds.iter().zip(moves).enumerate() {
            let error = POLICY_SHARE * (odds / total - f32::from(rank == 0));
            gradients[bias(output)] += error;
            for side in 0..2 {
                let start = row(output) + side * WIDTH;
                add_scaled(&mut errors[side], &part::<WIDTH>(weights, start), error);
                add_to(gradients, start, &hidden[side], error);
            }
        }
    }

    /// Applies and forgets the gradients gathered so far.
    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        const DECAYS: [f32; 2] = [0.9, 0.999];
        self.steps = self.steps.saturating_add(1);
        let warmed = (1.0 - DECAYS[1].powi(self.steps)).sqrt() / (1.0 - DECAYS[0].powi(self.steps));
        let [means, squares] = &mut self.moments;
        let moments = means.iter_mut().zip(squares);
        for ((weight, gradient), (mean, square)) in
            self.weights.iter_mut().zip(self.gradients.iter_mut()).zip(moments)
        {
            // The tiny term keeps the moments of unused rows from becoming slow subnormals.
            let gradient = std::mem::take(gradient) + 1e-12;
            *mean += (1.0 - DECAYS[0]) * (gradient - *mean);
            *square += (1.0 - DECAYS[1]) * (gradient * gradient - *square);
            let change = warmed * *mean / (square.sqrt() + 1e-4) + WEIGHT_DECAY * *weight;
            *weight = (*weight - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}

#[cfg(test)]
mod tests {
    use stalemaze_engine::internals::Portable;
    use stalemaze_engine::internals::eval::nnue::{Network, expected_score};

    use super::*;

    #[test]
    fn the_engine_reads_back_what_the_model_learnt() {
        let shape = Shape { features: 4, width: 16, policies: 2 };
        let lessons = [([0, 1], 0.6, [0, 1]), ([1, 0], -0.3, [1, 0]), ([2, 3], -0.8, [0, 1])];
        let examples = lessons.map(|(rows, value, moves)| {
            let mut example = Example { value, moves: moves.into(), ..Example::default() };
            example.features.iter_mut().zip(rows).for_each(|(list, row)| list.extend([row; 8]));
            example
        });
        let mut model = Model::<16>::random(shape, 1);
        for _ in 0..1500 {
            examples.iter().for_each(|example| model.learn(example, &mut Losses::default()));
            model.step(2e-3);
        }
        let network = Network::<16>::from_bytes(shape, &model.to_bytes());
        for example in &examples {
            let hidden = network.accumulator(Portable, &example.features);
            let value = expected_score(network.value(Portable, &hidden));
            assert!((value - example.value).abs() < 0.03, "{value} for {}", example.value);
            let [best, other] =
                [0, 1].map(|rank| network.policy(Portable, &hidden, example.moves[rank]));
            assert!(best > other + ONE);
        }
    }
}
