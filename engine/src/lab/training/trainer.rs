//! Fitting a network with AdamW, and its checkpoints.
//!
//! A checkpoint's fields are the shape's and the number of steps taken. Its body is the weights and
//! both of Adam's moments, each as 32-bit floats in the order of a weights file.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::data::Data;
use super::gradients::{Aligned, GROUP, LANES, Losses, blocked_index, pass, plus};
use crate::core::files::Claim;
use crate::core::{
    Backend, DAMAGED, Error, JobQueue, MAX_THREADS, Monitor, Result, Rng, Sealed, Stream,
    check_range, poll, with_cpu,
};
use crate::search::{BYTE_STEP, MAX_WEIGHT, ONE, Shape, Weights};

const FILE: Sealed<4> =
    Sealed { magic: b"SMZTRAIN", version: 1, name: "a training checkpoint", max_bytes: 256 << 20 };
/// The examples of one step.
pub const BATCH: usize = 4096;
const MOMENT_DECAYS: [f32; 2] = [0.9, 0.999];
const WEIGHT_DECAY: f32 = 0.02;

/// A network in floating point, with its optimiser's state.
pub struct Trainer {
    pub shape: Shape,
    pub steps: u32,
    weights: Aligned,
    /// Adam's running mean and mean square of each gradient.
    moments: [Aligned; 2],
}

impl Trainer {
    /// Starts from random weights.
    pub fn new(shape: Shape, seed: u64) -> Result<Trainer> {
        let (layout, mut rng) = (shape.layout(), Rng::new(seed, Stream::Search, 0));
        let dense_scale = 1.6 / (shape.width as f32).sqrt();
        let weight = |index| match 2.0 * rng.unit() - 1.0 {
            centred if layout.transformer.contains(&index) => 0.005 + 0.03 * centred,
            centred if layout.dense.contains(&index) => dense_scale * centred,
            centred if layout.output.contains(&index) => 0.2 * centred,
            _ => 0.0,
        };
        Trainer::with_numbers(shape, 0, (0..shape.weights()).map(weight))
    }

    /// Starts from a network that is trained already.
    pub fn from_weights(weights: &Weights) -> Result<Trainer> {
        let (shape, floats) = weights.to_floats();
        Trainer::with_numbers(shape, 0, floats.into_iter())
    }

    /// Takes the numbers of a checkpoint's body. Any that are missing are zero.
    fn with_numbers(
        shape: Shape,
        steps: u32,
        mut numbers: impl Iterator<Item = f32>,
    ) -> Result<Trainer> {
        if !shape.width.is_multiple_of(LANES) {
            return Err(Error::InvalidArgument(format!(
                "the width must be a multiple of {LANES}, not {}",
                shape.width
            )));
        }
        let count = shape.weights();
        let [mut weights, mut means, mut squares] = [count; 3].map(Aligned::zeros);
        for array in [weights.get_mut(), means.get_mut(), squares.get_mut()] {
            (0..count)
                .zip(&mut numbers)
                .for_each(|(index, number)| array[blocked_index(&shape, index)] = number);
        }
        Ok(Trainer { shape, steps, weights, moments: [means, squares] })
    }

    fn in_file_order<'a>(&'a self, array: &'a [f32]) -> impl Iterator<Item = f32> + 'a {
        (0..self.shape.weights()).map(|index| array[blocked_index(&self.shape, index)])
    }

    /// Reads a checkpoint.
    pub fn load(path: &Path) -> Result<Trainer> {
        FILE.load(path, Trainer::decode)
    }

    /// Reads the checkpoint of a fit that is to go on, if it has saved one.
    pub fn resume(claim: &Claim) -> Result<Option<Trainer>> {
        FILE.resume(claim, Trainer::decode)
    }

    fn decode(bytes: Vec<u8>) -> Result<Trainer, String> {
        let ([shape @ .., steps], body) = FILE.open(&bytes)?;
        let shape = Shape::from_fields(shape)?;
        if body.len() != 3 * 4 * shape.weights() {
            return Err(DAMAGED.into());
        }
        let numbers = body.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it));
        Trainer::with_numbers(shape, steps, numbers).map_err(|why| why.to_string())
    }

    /// The contents of a checkpoint.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [game, feature_set, width] = self.shape.to_fields();
        let arrays = [self.weights.get(), self.moments[0].get(), self.moments[1].get()];
        let numbers = arrays.into_iter().flat_map(|array| self.in_file_order(array));
        FILE.seal([game, feature_set, width, self.steps], |bytes| {
            bytes.extend(numbers.flat_map(f32::to_le_bytes))
        })
    }

    /// The network as the engine plays with it, with 8 or 16 `bits` for the feature transformer.
    pub fn quantise(&self, bits: u32) -> Result<Weights> {
        let in_bytes = match bits {
            8 => self.shape.layout().transformer,
            16 => 0..0,
            _ => return Err(Error::InvalidArgument(format!("bits must be 8 or 16, not {bits}"))),
        };
        let step = f32::from(BYTE_STEP) / ONE as f32;
        let round = |(index, weight): (usize, f32)| match in_bytes.contains(&index) {
            true => (weight / step).round().clamp(i8::MIN.into(), i8::MAX.into()) * step,
            false => weight,
        };
        Weights::quantise(self.shape, self.in_file_order(self.weights.get()).enumerate().map(round))
    }

    /// The losses on the held-out games, of at most so many positions spread over the files.
    pub fn validate(&self, data: &Data, most: usize) -> Result<Losses> {
        self.check(data)?;
        let share = most.div_ceil(data.files().len());
        let held_out = data.files().flat_map(|file| file.filter(|it| it.is_held_out()).take(share));
        Ok(pass(self.shape, self.weights.get(), &held_out.collect::<Vec<_>>(), None))
    }

    /// Takes a step at each of the learning `rates`, on batches drawn from the games that are not
    /// held out. A batch depends on the step's number alone, so a run that resumes is the same run.
    pub fn fit(
        &mut self,
        data: &Data,
        rates: &[f32],
        threads: usize,
        monitor: &mut dyn Monitor,
    ) -> Result<Losses> {
        self.check(data)?;
        let threads = check_range("threads", threads, 1..=MAX_THREADS)?.min(BATCH / GROUP);
        let worker = |_| (Aligned::zeros(self.shape.weights()), Losses::default());
        let mut workers: Vec<_> = (0..threads).map(worker).collect();
        for &rate in rates {
            poll(monitor)?;
            let mut rng = Rng::new(0, Stream::Batch, self.steps.into());
            let draw = |_| data.record((rng.next_u64() % data.count() as u64) as usize, true);
            let mut batch: Vec<_> = (0..BATCH).map(draw).collect();
            batch.retain(|record| !record.is_held_out());
            let jobs = batch.chunks(BATCH.div_ceil(threads)).zip(&mut workers);
            share(threads, jobs, |(records, (gradients, losses))| {
                *losses += pass(self.shape, self.weights.get(), records, Some(gradients.get_mut()))
            });
            self.step(&mut workers, rate);
        }
        let mut total = Losses::default();
        workers.into_iter().for_each(|(_, losses)| total += losses);
        Ok(total)
    }

    fn check(&self, data: &Data) -> Result<()> {
        let (game, other) = (self.shape.game, data.game);
        if game == other {
            return Ok(());
        }
        Err(Error::InvalidArgument(format!("the network is for {game}, and the data for {other}")))
    }

    /// Applies and forgets the workers' gradients.
    fn step(&mut self, workers: &mut [(Aligned, Losses)], rate: f32) {
        const MOST: f32 = (MAX_WEIGHT / ONE) as f32;
        const CHUNK: usize = 1024;
        self.steps = self.steps.saturating_add(1);
        let [slow, slower] = MOMENT_DECAYS.map(|decay| 1.0 - decay.powf(self.steps as f32));
        let (warmed, threads) = (slower.sqrt() / slow, workers.len());
        let mut gradients: Vec<_> =
            workers.iter_mut().map(|(it, _)| it.blocks_mut().chunks_mut(CHUNK)).collect();
        let [means, squares] = self.moments.each_mut().map(|it| it.blocks_mut().chunks_mut(CHUNK));
        let chunks = self.weights.blocks_mut().chunks_mut(CHUNK).zip(means.zip(squares));
        let jobs = chunks.map(|chunk| {
            (chunk, gradients.iter_mut().flat_map(Iterator::next).collect::<Vec<_>>())
        });
        share(threads, jobs, |((weights, (means, squares)), mut gradients)| {
            with_cpu!(Backend::best(), _cpu => {
                for block in 0..weights.len() {
                    // The tiny term keeps the moments of unused rows from becoming slow subnormals.
                    let mut gradient = [1e-12; LANES];
                    for gradients in &mut gradients {
                        gradient = plus(gradient, std::mem::take(&mut gradients[block]), 1.0);
                    }
                    let (mut weight, mut mean, mut square) = (weights[block], means[block], squares[block]);
                    for lane in 0..LANES {
                        mean[lane] += (1.0 - MOMENT_DECAYS[0]) * (gradient[lane] - mean[lane]);
                        square[lane] += (1.0 - MOMENT_DECAYS[1]) * (gradient[lane] * gradient[lane] - square[lane]);
                        let change = warmed * mean[lane] / (square[lane].sqrt() + 1e-4) + WEIGHT_DECAY * weight[lane];
                        weight[lane] = (weight[lane] - rate * change).clamp(-MOST, MOST);
                    }
                    (weights[block], means[block], squares[block]) = (weight, mean, square);
                }
            })
        });
    }
}

fn share<J>(threads: usize, jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) + Sync) {
    let stop = AtomicBool::new(false);
    let queue = &JobQueue::new(jobs, &stop);
    queue.share((1..threads).map(|_| || queue.for_each(&work)), |_| queue.for_each(&work));
}
