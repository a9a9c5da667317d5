//! Cardmaze self-play. The labels are TD(λ) returns, as in backgammon, less the luck of the dice.

use super::data::Sample;
use crate::core::{Action, Backend, Bitboard, Limits, Player, Portable, Rng, State, Turn};
use crate::games::cardmaze::deal::CardmazeOptions;
use crate::games::cardmaze::expectimax::plan_turns;
use crate::games::cardmaze::features::evaluate;
use crate::games::cardmaze::state::Cardmaze;
use crate::games::position::AnyState;
use crate::search::{Budget, Meter, Network};

/// How much of a value comes from later turns rather than from the next static evaluation.
const LAMBDA: f32 = 0.6;
/// The share of plans that are left for a random move.
const EXPLORATION: f32 = 0.1;
/// Games that go on longer are cut, and take their last static evaluation.
const MAX_TURNS: u32 = 250;

/// How a position's value follows from the next one's. Values are from Red's side.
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

/// Either kind of cards, and now and then a turn limit that is near enough to matter.
pub fn any_deal(rng: &mut Rng) -> CardmazeOptions {
    let mut options = CardmazeOptions { two_sided: rng.below(2) == 0, ..Default::default() };
    if rng.below(8) == 0 {
        options.limit = 10 + rng.below(190);
    }
    options
}

fn red_value(network: &Network, state: &Cardmaze) -> f32 {
    match state.result(Portable) {
        Some(result) => for_red(state, result.value_for(state.side)),
        None => for_red(state, evaluate(Backend::best(), network, state)),
    }
}

/// The link from a chance node to the outcome `chosen`.
fn luck(network: &Network, state: &Cardmaze, chosen: Action) -> Link {
    let (mut sum, mut total, mut drawn) = (0.0, 0.0, 0.0);
    for outcome in state.actions(Portable) {
        let (weight, value) =
            (state.weight(outcome) as f32, red_value(network, &state.after(outcome)));
        (sum, total) = (sum + weight * value, total + weight);
        drawn = if outcome == chosen { value } else { drawn };
    }
    Link::Chance { mean: sum / total, drawn }
}

/// Plays `state` on, and returns the positions on the way.
fn play_to_the_end(
    network: &Network,
    width: usize,
    state: &mut Cardmaze,
    rng: &mut Rng,
) -> Vec<(Cardmaze, Link)> {
    let (budget, monitor, mut steps) = (Budget::new(Limits::default()), &mut (), Vec::new());
    let meter = &mut Meter::new(&budget, monitor);
    while !state.is_over() && state.turn <= MAX_TURNS {
        if state.turn(Portable) == Turn::Chance {
            let outcome = state.random_action(Portable, rng).expect("chance has outcomes");
            steps.push((*state, luck(network, state, outcome)));
            state.apply(outcome);
            continue;
        }
        let plan = plan_turns(Backend::best(), network, state, width, meter).swap_remove(0);
        let strays_at =
            (rng.unit() < EXPLORATION).then(|| rng.below(plan.actions.len() as u32) as usize);
        for (number, &action) in plan.actions.iter().enumerate() {
            if strays_at == Some(number) {
                steps.push((*state, Link::Dropped(for_red(state, plan.score.value))));
                state.apply(state.random_action(Portable, rng).expect("a player is to move"));
                break;
            }
            steps.push((*state, Link::Planned));
            state.apply(action);
        }
    }
    steps
}

/// How far the side's tokens are ahead of the other's.
fn advance(state: &Cardmaze) -> f32 {
    let steps = |player: Player| {
        let from_corner =
            |index: u8| f32::from((index / 8 + index % 8).abs_diff(12 * player as u8)) + 1.0;
        state.tokens[player.index()].indices().map(from_corner).sum::<f32>()
            + 16.0 * f32::from(state.arrived[player.index()])
    };
    ((steps(state.side) + f32::from(state.left) / 2.0 - steps(state.side.opponent())) / 40.0).tanh()
}

/// Plays one game from its deal.
pub fn play(
    network: &Network,
    width: u32,
    teaches_advance: bool,
    mut end: Cardmaze,
    rng: &mut Rng,
) -> Vec<Sample> {
    let steps = play_to_the_end(network, width as usize, &mut end, rng);
    let (mut value, mut samples) = (red_value(network, &end), Vec::new());
    for (state, link) in steps.into_iter().rev() {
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
            let target = if teaches_advance { advance(&state) } else { for_red(&state, value) };
            let (state, value) = (AnyState::Cardmaze(state), target.clamp(-1.0, 1.0));
            samples.push(Sample { state, value, best: None });
        }
    }
    samples
}
