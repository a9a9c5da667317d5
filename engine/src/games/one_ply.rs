//! The lowest levels without a search, for opponents that answer thousands of games at once.
//!
//! Each move gets the static evaluation of the position after it, plus evaluation noise. In Trails
//! that is all that these levels do. In Cardmaze they also finish the turn greedily after each
//! move, which costs several times as much, so here they skip that and have less noise instead.

use super::cardmaze::features as cardmaze;
use super::levels::Level;
use super::position::{AnyState, Position};
use super::trails::features as trails;
use super::trails::grid::Grid;
use super::trails::state::Trails;
use crate::core::cpu::{Backend, Cpu, with_cpu};
use crate::core::random::Rng;
use crate::core::state::{Action, State};
use crate::search::nnue::Network;
use crate::search::nnue::expected_score;

/// The highest level that is played this way.
pub const LAST_LEVEL: u32 = 4;

/// The share of each level's noise with which it scores half against that level of the engine.
const CARDMAZE_NOISE_SHARE: [f32; LAST_LEVEL as usize] = [0.72, 0.68, 0.63, 0.6];

/// The move of a level up to [`LAST_LEVEL`]. A player must be to move.
pub fn choose(network: &Network, position: &Position, level: u32, rng: &mut Rng) -> Action {
    let noise = Level::new(position.game(), level).noise;
    with_cpu!(Backend::best(), cpu => match &position.state {
        AnyState::SmallTrails(state) => choose_in_trails(cpu, network, state, noise, rng),
        AnyState::LargeTrails(state) => choose_in_trails(cpu, network, state, noise, rng),
        AnyState::Cardmaze(state) => {
            let noise = noise * CARDMAZE_NOISE_SHARE[level as usize - 1];
            best_looking(cpu, state, noise, rng, |it| cardmaze::evaluate(cpu, network, it))
        }
    })
}

#[inline(always)]
fn choose_in_trails<B: Grid>(
    cpu: impl Cpu,
    network: &Network,
    state: &Trails<B>,
    noise: f32,
    rng: &mut Rng,
) -> Action {
    let evaluate = |child: &Trails<B>| expected_score(trails::evaluate(cpu, network, child));
    best_looking(cpu, state, noise, rng, evaluate)
}

/// `evaluate` gives the expected score of the side whose turn it is in an unfinished position.
#[inline(always)]
fn best_looking<S: State>(
    cpu: impl Cpu,
    state: &S,
    noise: f32,
    rng: &mut Rng,
    evaluate: impl Fn(&S) -> f32,
) -> Action {
    let actions = state.actions(cpu);
    let (mut choice, mut best) = (actions[0], f32::NEG_INFINITY);
    for action in actions {
        let error = noise * rng.unit();
        // Not even a win would make up for so little noise, so the evaluation is spared.
        if log_odds(1.0) + error <= best {
            continue;
        }
        let child = state.after(action);
        let value = match child.result(cpu) {
            Some(result) => result.value_for(state.side()),
            None if child.side() == state.side() => evaluate(&child),
            None => -evaluate(&child),
        };
        let seen = log_odds(value) + error;
        if seen > best {
            (choice, best) = (action, seen);
        }
    }
    choice
}

#[inline(always)]
fn log_odds(value: f32) -> f32 {
    2.0 * value.clamp(-0.99999, 0.99999).atanh()
}
