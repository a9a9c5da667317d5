//! The training loop: play a round of games, then fit the network to recent positions.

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
pub trait Course<const WIDTH: usize> {
    const SHAPE: Shape;
    /// Rounds in a full run.
    const ROUNDS: u32;
    /// New positions in a round.
    const ROUND_SAMPLES: usize;
    /// Rounds for which a position is kept.
    const MEMORY: usize;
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

/// Trains from random weights, or from round `first_round` on from those at `path`.
pub fn train<const WIDTH: usize, C: Course<WIDTH>>(
    mut course: C,
    path: &Path,
    first_round: u32,
) -> std::io::Result<()> {
    let mut model = Model::<WIDTH>::random(C::SHAPE, 1);
    if first_round > 0 {
        model.load(&std::fs::read(path)?);
    }
    let mut memory = VecDeque::new();
    let started = Instant::now();
    for round in first_round..C::ROUNDS {
        let progress = round as f32 / C::ROUNDS as f32;
        let mut rng = Rng::new(round.into(), Stream::Playout, 1);
        course.adopt(Network::from_bytes(C::SHAPE, &model.to_bytes()), progress);
        let (mut fresh, mut games) = (Vec::new(), 0);
        let playing = Instant::now();
        while fresh.len() < C::ROUND_SAMPLES {
            course.play(&mut rng, &mut fresh);
            games += 1;
        }
        let playing = playing.elapsed().as_secs_f32();
        memory.extend(fresh);
        // Early games are poor, so the memory grows with the training.
        let kept = C::MEMORY.min(1 + (round - first_round) as usize / 2) * C::ROUND_SAMPLES;
        memory.drain(..memory.len().saturating_sub(kept));
        let rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1.0 - progress).powi(2);
        let losses = match Backend::best() {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(cpu) => fit::<WIDTH, C>(cpu, &mut model, &memory, rate, &mut rng),
            Backend::Portable => fit::<WIDTH, C>(Portable, &mut model, &memory, rate, &mut rng),
        };
        let unfinished = path.with_extension("tmp");
        std::fs::write(&unfinished, model.to_bytes())?;
        std::fs::rename(unfinished, path)?;
        println!(
            "round {}/{}: {games} games in {playing:.1} s, value error {:.4}, best move first {:.3}, {:.0} s",
            round + 1,
            C::ROUNDS,
            (losses.squared_error / losses.examples).sqrt(),
            losses.best_move_first / losses.examples,
            started.elapsed().as_secs_f32()
        );
    }
    Ok(())
}

fn fit<const WIDTH: usize, C: Course<WIDTH>>(
    cpu: impl Cpu,
    model: &mut Model<WIDTH>,
    memory: &VecDeque<C::Sample>,
    rate: f32,
    rng: &mut Rng,
) -> Losses {
    let (mut losses, mut example) = (Losses::default(), Example::default());
    cpu.run(
        #[inline(always)]
        || {
            for _ in 0..C::REUSE * C::ROUND_SAMPLES / BATCH {
                let mut next = &memory[rng.below(memory.len() as u32) as usize];
                for _ in 0..BATCH {
                    let sample = std::mem::replace(
                        &mut next,
                        &memory[rng.below(memory.len() as u32) as usize],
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
