//! Trails self-play. The network learns the values and best moves of shallow searches that use it.

use stalemaze_engine::internals::eval::nnue::{Network, Shape};
use stalemaze_engine::internals::eval::trails::{Encoding, SHAPE, WIDTH};
use stalemaze_engine::internals::{AnyState, Cpu, Grid, Rng, Trails, networks_of, state_of};
use stalemaze_engine::{Engine, EngineOptions, Limits, Move, Position, Square, TrailsOptions};

use crate::model::Example;
use crate::training_loop::SelfPlayTask;

/// How much of a value comes from later in the game rather than from its own search.
const LAMBDA: f32 = 0.6;
/// The share of moves made at random, so that the network also sees what search will try.
const EXPLORATION: f32 = 0.12;

pub struct TrailsTask {
    engine: Engine,
    limits: Limits,
}

pub enum Board {
    Small(Trails<u64>),
    Large(Box<Trails<u128>>),
}

pub struct Sample {
    board: Board,
    value: f32,
    /// Absent where every move loses.
    best: Option<Square>,
}

impl TrailsTask {
    pub fn new() -> Self {
        let mut options = EngineOptions::default();
        options.hash_mb = 1;
        TrailsTask {
            engine: Engine::new(options).expect("valid options"),
            limits: Limits::default(),
        }
    }
}

/// Mostly the twelve variants, the default above all, and now and then any other board.
fn deal(rng: &mut Rng) -> Position {
    let mut options = TrailsOptions::default();
    if rng.below(4) > 0 {
        options = TrailsOptions::variant(TrailsOptions::VARIANTS[rng.below(12) as usize])
            .expect("a listed variant");
    }
    if rng.below(8) == 0 {
        options.width = 5 + rng.below(7);
        options.height = if rng.below(2) == 0 { options.width } else { 5 + rng.below(7) };
    }
    options.plain_jumps = rng.below(25) > 0;
    let mut position = options.deal(rng.next_u64()).expect("valid options");
    for _ in 0..2 {
        let off_centre = |mv: &Move| {
            mv.to().map(|to| {
                (2 * u32::from(to.file()) + 1)
                    .abs_diff(options.width)
                    .max((2 * u32::from(to.rank()) + 1).abs_diff(options.height))
            })
        };
        let draws = 1 + rng.below(8);
        let central = (0..draws).map(|_| random_move(&position, rng)).min_by_key(off_centre);
        position = position.play(central.expect("at least one draw")).expect("a legal move");
    }
    position
}

fn random_move(position: &Position, rng: &mut Rng) -> Move {
    let mut moves = position.legal_moves();
    moves.nth(rng.below(moves.len() as u32) as usize).expect("the game is not over")
}

impl SelfPlayTask<WIDTH> for TrailsTask {
    const SHAPE: Shape = SHAPE;
    const ITERATIONS: u32 = 180;
    const ITERATION_SAMPLES: usize = 60_000;
    const REPLAY_ITERATIONS: usize = 60;
    const REUSE: usize = 10;

    type Sample = Sample;

    fn adopt(&mut self, network: Network<WIDTH>, progress: f32) {
        networks_of(&mut self.engine).trails = network.into();
        self.engine.reset(0);
        self.limits = Limits::depth(if progress < 0.1 { 2 } else { 3 });
    }

    fn play(&mut self, rng: &mut Rng, samples: &mut Vec<Sample>) {
        let mut position = deal(rng);
        let mut plies = Vec::new();
        while position.result().is_none() {
            let found = self.engine.search(&position, self.limits).expect("a player is to move");
            // A decided game teaches little, so it is often dropped or given to the loser.
            let decided = found.value.abs() > 0.95;
            let explores = rng.unit() < if found.value > 0.9 { 0.5 } else { EXPLORATION };
            let mv = if explores { random_move(&position, rng) } else { found.mv };
            plies.push((position, mv == found.mv, found));
            if decided && rng.below(6) == 0 {
                break;
            }
            position = position.play(mv).expect("a legal move");
        }
        let mut later: Option<f32> = None;
        for (position, followed, found) in plies.into_iter().rev() {
            let value = match later {
                Some(later) if followed && !found.proven => {
                    (1.0 - LAMBDA) * found.value - LAMBDA * later
                }
                _ => found.value,
            };
            later = Some(value);
            let board = match state_of(&position) {
                AnyState::SmallTrails(state) => Board::Small(state),
                AnyState::LargeTrails(state) => Board::Large(state.into()),
                AnyState::Cardmaze(_) => unreachable!("this task deals Trails"),
            };
            samples.push(Sample {
                board,
                value,
                best: found.mv.to().filter(|_| found.value > -1.0),
            });
        }
    }

    #[inline(always)]
    fn encode(cpu: impl Cpu, sample: &Sample, example: &mut Example) {
        example.value = sample.value;
        match &sample.board {
            Board::Small(state) => encode(cpu, state, sample.best, example),
            Board::Large(state) => encode(cpu, state, sample.best, example),
        }
    }
}

#[inline(always)]
fn encode<B: Grid>(cpu: impl Cpu, state: &Trails<B>, best: Option<Square>, example: &mut Example) {
    let encoding = Encoding::new(cpu, state);
    encoding.write_features(state, &mut example.features);
    if let Some(best) = best.map(B::index) {
        let others = (state.targets(cpu) & !B::bit(best)).indices();
        example.moves.extend([best].into_iter().chain(others).map(|to| encoding.policy_output(to)));
    }
}
