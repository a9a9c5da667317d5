//! Cardmaze self-play, with temporal-difference learning as in backgammon.

use stalemaze_engine::internals::eval::Networks;
use stalemaze_engine::internals::eval::cardmaze::{SHAPE, WIDTH, evaluate, write_features};
use stalemaze_engine::internals::eval::nnue::{Network, Shape};
use stalemaze_engine::internals::{
    AnyState, Backend, Bitboard, Cardmaze, Cpu, Portable, Rng, State, plan_turn, state_of,
};
use stalemaze_engine::{CardmazeOptions, Player, Turn};

use crate::model::Example;
use crate::training_loop::SelfPlayTask;

/// How much of a value comes from later turns rather than from the next estimate.
const LAMBDA: f32 = 0.8;
/// The share of plans that start with a random move instead.
const EXPLORATION: f32 = 0.1;
/// Games that go on longer are cut, and take their last estimate.
const MAX_TURNS: u32 = 250;

pub struct CardmazeTask {
    networks: Networks,
    progress: f32,
}

/// A position in a game, with values from Red's side.
struct Step {
    state: Cardmaze,
    link: Link,
}

/// How a position's value follows from the next one's.
enum Link {
    /// A planned move: the values are equal.
    Planned,
    /// A random move: the next value says nothing, and the plan that was dropped was worth this.
    Dropped(f32),
    /// Chance: the mean estimate over its outcomes, and the estimate after the one drawn.
    /// Their difference is luck, and taking it out removes most of the dice's noise.
    Chance { mean: f32, drawn: f32 },
}

fn for_red(state: &Cardmaze, value: f32) -> f32 {
    if state.side == Player::Red { value } else { -value }
}

impl CardmazeTask {
    pub fn new() -> Self {
        CardmazeTask { networks: Networks::built_in(), progress: 0.0 }
    }

    fn red_value(&self, state: &Cardmaze) -> f32 {
        let value = match (state.result(Portable), Backend::best()) {
            (Some(result), _) => result.value_for(state.side),
            #[cfg(target_arch = "x86_64")]
            (None, Backend::Avx2(cpu)) => evaluate(cpu, &self.networks.cardmaze, state),
            (None, Backend::Portable) => evaluate(Portable, &self.networks.cardmaze, state),
        };
        for_red(state, value)
    }

    fn draw_chance(&self, state: &Cardmaze, rng: &mut Rng) -> (Cardmaze, Link) {
        let next = state.after(state.random_action(Portable, rng).expect("chance has outcomes"));
        let (mut sum, mut total) = (0.0, 0.0);
        for outcome in state.actions(Portable) {
            let weight = state.weight(outcome) as f32;
            sum += weight * self.red_value(&state.after(outcome));
            total += weight;
        }
        (next, Link::Chance { mean: sum / total, drawn: self.red_value(&next) })
    }

    fn play_game(&self, mut state: Cardmaze, rng: &mut Rng) -> (Vec<Step>, Cardmaze) {
        let mut steps = Vec::new();
        while !state.is_over() && state.turn <= MAX_TURNS {
            if state.turn(Portable) == Turn::Chance {
                let (next, link) = self.draw_chance(&state, rng);
                steps.push(Step { state, link });
                state = next;
                continue;
            }
            let plan = plan_turn(&self.networks, &state, if self.progress < 0.5 { 2 } else { 4 });
            let strays_at =
                (rng.unit() < EXPLORATION).then(|| rng.below(plan.actions.len() as u32) as usize);
            for (number, &action) in plan.actions.iter().enumerate() {
                if strays_at == Some(number) {
                    steps.push(Step {
                        state,
                        link: Link::Dropped(for_red(&state, plan.score.value)),
                    });
                    state.apply(state.random_action(Portable, rng).expect("a player is to move"));
                    break;
                }
                steps.push(Step { state, link: Link::Planned });
                state.apply(action);
            }
        }
        (steps, state)
    }
}

/// Random play never ends, so the first iteration teaches only that tokens should advance.
fn advance(state: &Cardmaze) -> f32 {
    let steps = |player: Player| {
        let from_corner =
            |index: u8| f32::from((index / 8 + index % 8).abs_diff(12 * player as u8)) + 1.0;
        state.tokens[player.index()].indices().map(from_corner).sum::<f32>()
            + 16.0 * f32::from(state.arrived[player.index()])
    };
    ((steps(state.side) + f32::from(state.left) / 2.0 - steps(state.side.opponent())) / 40.0).tanh()
}

impl SelfPlayTask<WIDTH> for CardmazeTask {
    const SHAPE: Shape = SHAPE;
    const ITERATIONS: u32 = 300;
    const ITERATION_SAMPLES: usize = 100_000;
    const REPLAY_ITERATIONS: usize = 20;
    const REUSE: usize = 3;

    type Sample = (Cardmaze, f32);

    fn adopt(&mut self, network: Network<WIDTH>, progress: f32) {
        self.networks.cardmaze = network.into();
        self.progress = progress;
    }

    fn play(&mut self, rng: &mut Rng, samples: &mut Vec<Self::Sample>) {
        let mut options = CardmazeOptions::default();
        options.two_sided = rng.below(2) == 0;
        let AnyState::Cardmaze(start) =
            state_of(&options.deal(rng.next_u64()).expect("valid options"))
        else {
            unreachable!("this task deals Cardmaze")
        };
        let (steps, end) = self.play_game(start, rng);
        let mut value = self.red_value(&end);
        for Step { state, link } in steps.into_iter().rev() {
            value = match link {
                Link::Planned => value,
                Link::Dropped(planned) => planned,
                Link::Chance { mean, drawn } => {
                    let lambda = if state.showing.is_some() { 1.0 } else { LAMBDA };
                    mean + lambda * (value - drawn)
                }
            };
            // Positions within a turn are much alike, so only some are kept.
            if state.left == 0 || rng.below(2) == 0 {
                let target =
                    if self.progress == 0.0 { advance(&state) } else { for_red(&state, value) };
                samples.push((state, target.clamp(-1.0, 1.0)));
            }
        }
    }

    #[inline(always)]
    fn encode(cpu: impl Cpu, (state, value): &Self::Sample, example: &mut Example) {
        write_features(cpu, state, &mut example.features);
        example.value = *value;
    }
}
