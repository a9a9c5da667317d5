//! The training loop: play an iteration of games, then fit the network to recent positions.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Instant;

use stalemaze_engine::internals::eval::nnue::{Network, Shape};
use stalemaze_engine::internals::{Backend, Cpu, Portable, Rng, Stream, prefetch};

use crate::model::{Example, Losses, Model};

const BATCH: usize = 2048;
const FIRST_RATE: f32 = 2e-3;
const LAST_RATE: f32 = 5e-5;

/// What one game contributes to training.
pub trait SelfPlayTask<const WIDTH: usize> {
    const SHAPE: Shape;
    /// Iterations in a full run.
    const ITERATIONS: u32;
    /// New positions in an iteration.
    const ITERATION_SAMPLES: usize;
    /// Iterations for which the replay buffer keeps a position.
    const REPLAY_ITERATIONS: usize;
    /// How often a position is learnt from, on average.
    const REUSE: usize;

    /// A position with what self-play found out about it.
    type Sample;

    /// Plays on with these weights. `progress` runs from 0 to 1 over the training.
    fn adopt(&mut self, network: Network<WIDTH>, progress: f32);

    /// Plays one game.
    fn play(&mut self, rng: &mut Rng, samples: &mut Vec<Self::Sample>);

    /// Fills an empty example.
    fn encode(cpu: impl Cpu, sample: &Self::Sample, example: &mut Example);
}

/// Trains from random weights, or from iteration `first_iteration` on from those at `path`.
pub fn train<const WIDTH: usize, C: SelfPlayTask<WIDTH>>(
    mut task: C,
    path: &Path,
    first_iteration: u32,
) -> std::io::Result<()> {
    let mut model = Model::<WIDTH>::random(C::SHAPE, 1);
    if first_iteration > 0 {
        model.load(&std::fs::read(path)?);
    }
    let mut replay_buffer = VecDeque::new();
    let started = Instant::now();
    for iteration in first_iteration..C::ITERATIONS {
        let progress = iteration as f32 / C::ITERATIONS as f32;
        let mut rng = Rng::new(iteration.into(), Stream::Playout, 1);
        task.adopt(Network::from_bytes(C::SHAPE, &model.to_bytes()), progress);
        let (mut fresh, mut games) = (Vec::new(), 0);
        let playing = Instant::now();
        while fresh.len() < C::ITERATION_SAMPLES {
            task.play(&mut rng, &mut fresh);
            games += 1;
        }
        let playing = playing.elapsed().as_secs_f32();
        replay_buffer.extend(fresh);
        // Early games are poor, so the replay buffer grows with the training.
        let kept = C::REPLAY_ITERATIONS.min(1 + (iteration - first_iteration) as usize / 2)
            * C::ITERATION_SAMPLES;
        replay_buffer.drain(..replay_buffer.len().saturating_sub(kept));
        let rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1.0 - progress).powi(2);
        let losses = match Backend::best() {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(cpu) => fit::<WIDTH, C>(cpu, &mut model, &replay_buffer, rate, &mut rng),
            Backend::Portable => {
                fit::<WIDTH, C>(Portable, &mut model, &replay_buffer, rate, &mut rng)
            }
        };
        let unfinished = path.with_extension("tmp");
        std::fs::write(&unfinished, model.to_bytes())?;
        std::fs::rename(unfinished, path)?;
        println!(
            "iteration {}/{}: {games} games in {playing:.1} s, value error {:.4}, best move first {:.3}, {:.0} s",
            iteration + 1,
            C::ITERATIONS,
            (losses.squared_error / losses.examples).sqrt(),
            losses.best_move_first / losses.examples,
            started.elapsed().as_secs_f32()
        );
    }
    Ok(())
}

fn fit<const WIDTH: usize, C: SelfPlayTask<WIDTH>>(
    cpu: impl Cpu,
    model: &mut Model<WIDTH>,
    replay_buffer: &VecDeque<C::Sample>,
    rate: f32,
    rng: &mut Rng,
) -> Losses {
    let (mut losses, mut example) = (Losses::default(), Example::default());
    cpu.run(
        #[inline(always)]
        || {
            for _ in 0..C::REUSE * C::ITERATION_SAMPLES / BATCH {
                let mut next = &replay_buffer[rng.below(replay_buffer.len() as u32) as usize];
                for _ in 0..BATCH {
                    let sample = std::mem::replace(
                        &mut next,
                        &replay_buffer[rng.below(replay_buffer.len() as u32) as usize],
                    );
                    prefetch(next);
                    example.features = Default::default();
                    example.moves.clear();
                    C::encode(cpu, sample, &mut example);
                    model.learn(&example, &mut losses);
                }
                model.step(rate);
            }
        },
    );
    losses
}
