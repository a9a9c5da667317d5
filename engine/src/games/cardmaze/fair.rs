//! Picking a deal that favours neither colour.
//!
//! The static evaluation of a start shows only the grossest imbalance, so the deals that pass it
//! are tried in quick games. Nothing here may depend on the clock, the platform or a network that
//! is trained again, since a seed is to give the same fair deal everywhere.

use super::evaluator::value_after;
use super::features::evaluate;
use super::state::Cardmaze;
use crate::core::{Backend, GameKind, Player, Portable, Result, Rng, State, Turn};
use crate::search::Network;
use crate::search::built_in::weights_for;

/// The deals that share the games,
const CANDIDATES: usize = 16;
/// each of which has the static evaluation nearest to even of so many draws.
const DRAWS: usize = 8;
/// The static evaluation of the deals in which the colours score alike.
const EVEN_EVALUATION: f32 = 0.02;
/// No game begins after so many nodes, which are enough for about a hundred.
const MAX_NODES: u64 = 320_000;
/// A longer game goes to the side that the static evaluation prefers.
const MAX_TURNS: u32 = 400;
/// An untried deal is taken to have had two games of this many turns.
const PRIOR_TURNS: f32 = 110.0;
/// What each turn of a deal's mean game adds to its imbalance. Too few long games fit the nodes
/// to judge a deal by.
const COST_OF_A_TURN: f32 = 0.0005;
/// What is known of a deal before it is played is worth this many drawn games.
const PRIOR_GAMES: f32 = 7.0;
/// The variance of one game's result.
const VARIANCE: f32 = 0.85;
/// A deal is taken at once when its [`Candidate::imbalance`] falls below this.
const EVEN_ENOUGH: f32 = 0.014;

struct Candidate {
    start: Cardmaze,
    games: f32,
    /// Red's results, from -1 to 1 each.
    total: f32,
    turns: f32,
}

impl Candidate {
    /// The expected square of the deal's value. It falls with games that split evenly, and rises
    /// above that of an untried deal once one colour keeps winning.
    fn imbalance(&self) -> f32 {
        let games = self.games + PRIOR_GAMES;
        (self.total / games) * (self.total / games) + VARIANCE / games
    }

    fn cost(&self) -> f32 {
        let mean_turns = (self.turns + 2.0 * PRIOR_TURNS) / (self.games + 2.0);
        self.imbalance() + COST_OF_A_TURN * mean_turns
    }
}

/// The most even of some deals from `draw`. The trial games take their dice from `rng`.
pub fn pick(mut draw: impl FnMut() -> Cardmaze, rng: &mut Rng) -> Result<Cardmaze> {
    let network = weights_for(GameKind::Cardmaze, 1, &[])?.network();
    let backend = Backend::best();
    let mut candidates = [(); CANDIDATES].map(|()| {
        let mut drawn = [(); DRAWS].map(|()| draw());
        let start =
            *least(&mut drawn, |start| (evaluate(backend, network, start) - EVEN_EVALUATION).abs());
        Candidate { start, games: 0.0, total: 0.0, turns: 0.0 }
    });
    let mut nodes = 0;
    loop {
        let best = least(&mut candidates, Candidate::cost);
        if nodes >= MAX_NODES || best.imbalance() < EVEN_ENOUGH {
            return Ok(best.start);
        }
        let end = play(backend, network, best.start, rng, &mut nodes);
        // An unfinished game stops where Red is to roll.
        let result = end.result(Portable).map(|result| result.value_for(Player::Red));
        best.total += result.unwrap_or_else(|| evaluate(backend, network, &end).signum());
        best.turns += end.turn as f32;
        best.games += 1.0;
    }
}

/// The first of the items with the lowest measure.
fn least<T>(items: &mut [T], measure: impl Fn(&T) -> f32) -> &mut T {
    let measured = items.iter_mut().map(|item| (measure(item), item));
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is an item").1
}

/// Where a game ends in which both sides take the move that looks best.
fn play(
    backend: Backend,
    network: &Network,
    mut state: Cardmaze,
    rng: &mut Rng,
    nodes: &mut u64,
) -> Cardmaze {
    while state.turn <= MAX_TURNS {
        let action = match state.turn(Portable) {
            Turn::Player(_) => match &mut state.actions(Portable)[..] {
                [only] => Some(*only),
                moves => {
                    *nodes += moves.len() as u64;
                    Some(*least(moves, |&action| -value_after(backend, network, &state, action)))
                }
            },
            _ => state.random_action(Portable, rng),
        };
        let Some(action) = action else { break };
        state.apply(action);
    }
    state
}
