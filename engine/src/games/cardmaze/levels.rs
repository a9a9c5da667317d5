//! The levels of Cardmaze below the top one.
//!
//! A person takes a move that looks good, and seldom counts the whole turn out. So a level draws
//! its move by how good each looks, and a weaker one is less choosy and looks less far.

use nohash_hasher::IntSet;

use super::board::{SHOW, TOKENS, action, halves, target};
use super::evaluator::value_after;
use super::expectimax::plan_turns;
use super::state::Cardmaze;
use crate::core::{Action, Backend, Bitboard, Face, Portable, Rng, Softmax, State, log_odds};
use crate::search::{Meter, Network};

/// Each level's nodes for an analysis, and the top level's for a move.
pub const NODES: [u64; 10] = [1, 1, 1, 1, 1, 1, 1, 1, 300, 30_000];
/// How many ways to finish the turn a level keeps in mind. With none it looks one move ahead.
const PLANS: [usize; 9] = [0, 0, 0, 0, 0, 0, 2, 3, 6];
/// The higher it is, the less the choice follows the evaluation. The first row is for one-sided
/// cards and the second for two-sided ones. `benches/levels.py` sets these.
const TEMPERATURES: [[f32; 9]; 2] = [
    [0.202, 0.137, 0.093, 0.06, 0.0385, 0.0195, 0.042, 0.019, 0.003],
    [0.198, 0.136, 0.093, 0.06, 0.0375, 0.0165, 0.042, 0.012, 0.003],
];
/// From this level on, no loss in one is allowed that can be avoided.
const FIRST_CAREFUL_LEVEL: u32 = 3;
/// A logit that is drawn only when nothing else is left.
const LAST_RESORT: f32 = -1000.0;

/// The one of `moves` that a level makes.
pub fn choose(
    backend: Backend,
    network: &Network,
    state: &Cardmaze,
    level: u32,
    moves: &[Action],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Action {
    if let [only] = *moves {
        return only;
    }
    if can_win_at_once(state)
        && let Some(&win) = moves.iter().find(|&&it| state.after(it).won)
    {
        return win;
    }
    let slot = level as usize - 1;
    let temperature = TEMPERATURES[usize::from(state.rules.two_sided)][slot];
    let is_safe = |&action: &Action| level < FIRST_CAREFUL_LEVEL || !loses_in_one(state, action);
    if PLANS[slot] > 0 && state.left > 1 {
        let plans = plan_turns(backend, network, state, PLANS[slot], meter);
        let firsts = plans.iter().map(|plan| (plan.actions[0], log_odds(plan.score.value)));
        let firsts = firsts.filter(|(first, _)| moves.contains(first));
        if let Some(choice) = Softmax::new(firsts, temperature, rng).find(is_safe) {
            return choice;
        }
    }
    meter.count(moves.len() as u64);
    let with_logit = |&action: &Action| match halves(action) {
        // Nobody takes a token out of the target by a slip.
        [from, _] if from == target(state.side) => (action, LAST_RESORT),
        _ => (action, log_odds(value_after(backend, network, state, action))),
    };
    let mut order = Softmax::new(moves.iter().map(with_logit), temperature, rng);
    let favourite = order.next().expect("there is a move");
    [favourite].into_iter().chain(order).find(is_safe).unwrap_or(favourite)
}

/// Whether the side whose turn it is has a move that wins, so that any roll will do.
fn can_win_at_once(state: &Cardmaze) -> bool {
    let (me, rival) = (state.side, state.side.opponent());
    let winning = match state.room_behind(rival) {
        0 => state.tokens[rival.index()] | 1 << target(me),
        _ if state.arrived[me.index()] == TOKENS - 1 => 1 << target(me),
        _ => return false,
    };
    state.options().iter().any(|(_, destinations)| !(destinations & winning).is_empty())
}

/// Whether the opponent can win at once after this move, however the turn goes on.
fn loses_in_one(state: &Cardmaze, action: Action) -> bool {
    // No move of the mover's brings either of these about.
    let is_at_risk = state.room_behind(state.side) == 0
        || state.arrived[state.side.opponent().index()] == TOKENS - 1;
    is_at_risk && !can_end_safely(state.after(action), state.turn, &mut IntSet::default())
}

/// `failed` holds the positions from which it cannot, since many orders of moves lead to each.
fn can_end_safely(mut state: Cardmaze, turn: u32, failed: &mut IntSet<u64>) -> bool {
    // An unseen back may be a train, so no escape can count on going further from it.
    if state.showing.is_some() {
        state.apply(action(SHOW, Face::TRAIN.code()));
    }
    if state.is_over() || state.turn > turn {
        return state.is_over() || !can_win_at_once(&state);
    }
    if failed.contains(&state.key()) {
        return false;
    }
    let is_safe =
        state.actions(Portable).into_iter().any(|it| can_end_safely(state.after(it), turn, failed));
    if !is_safe {
        failed.insert(state.key());
    }
    is_safe
}
