//! Trails self-play. The labels are the values and best moves of short searches, blended with
//! later ones as in TD(λ), and the solver's results near the end.

use super::data::Sample;
use crate::core::{Portable, Rng, State};
use crate::games::position::AnyState;
use crate::games::trails::alpha_beta::WIN;
use crate::games::trails::deal::TrailsOptions;
use crate::games::trails::grid::Grid;
use crate::games::trails::solver::dfs::{NodeType, Solver};
use crate::games::trails::state::{Trails, TrailsPhase};
use crate::search::expected_score;

/// A search gets this many visits, doubled for each unit of effort.
const VISITS_PER_EFFORT: u32 = 8;
/// How much of a value comes from later in the game rather than from its own search.
const LAMBDA: f32 = 0.6;
/// The share of moves that are not the best, so that the network also sees what search will try,
const EXPLORATION: f32 = 0.1;
/// and that share for a side that is all but sure to win, since a decided game teaches little.
const WINNERS_EXPLORATION: f32 = 0.5;
const DECIDED: f32 = 0.9;
/// Half of those moves are among the best so many, and the others are any.
const PLAUSIBLE_MOVES: usize = 4;
/// A decided game is dropped at one move in so many.
const DROPPED_EVERY: u32 = 5;

/// Mostly the twelve variants, the default above all, and now and then any other board.
pub fn any_deal(rng: &mut Rng) -> TrailsOptions {
    let mut options = TrailsOptions::default();
    if rng.below(3) > 0 {
        options = TrailsOptions::variant(TrailsOptions::VARIANTS[rng.below(12) as usize])
            .expect("a listed variant");
    }
    if rng.below(8) == 0 {
        options.width = 5 + rng.below(7);
        options.height = if rng.below(2) == 0 { options.width } else { 5 + rng.below(7) };
    }
    options.plain_jumps = rng.below(25) > 0;
    options
}

/// A random placement, more often near the centre.
fn place<B: Grid>(state: &Trails<B>, rng: &mut Rng) -> Trails<B> {
    let off_centre = |&to: &u8| {
        let square = B::square(to);
        (2 * square.file() + 1)
            .abs_diff(state.width)
            .max((2 * square.rank() + 1).abs_diff(state.height))
    };
    let draws = (0..=rng.below(8)).map(|_| state.free.nth(Portable, rng.below(state.free.count())));
    state.after(draws.min_by_key(off_centre).expect("at least one draw").into())
}

/// What a search found.
struct Label {
    value: f32,
    is_proven: bool,
    /// Best first.
    moves: Vec<u8>,
}

fn label<B: Grid>(solver: &mut Solver, effort: u32, solved: u32, state: &Trails<B>) -> Label {
    let mut moves = solver.searcher.first_look(state, &state.actions(Portable));
    if state.free.count() > solved {
        let top = &mut solver.top(state, &moves);
        solver.grow(state, top, &mut moves, top.estimate.visits + (VISITS_PER_EFFORT << effort));
    } else {
        solver.deadline = u64::MAX;
        let winning = moves.iter().position(|it| {
            solver.wins_by(state, &state.after(it.to.into()), NodeType::All) == Some(true)
        });
        moves.swap(0, winning.unwrap_or(0));
        moves[0].value = if winning.is_some() { WIN } else { -WIN };
    }
    let (value, is_proven) = (moves[0].value, moves[0].is_proven());
    let value = if is_proven { value.signum() as f32 } else { expected_score(value) };
    Label { value, is_proven, moves: moves.iter().map(|it| it.to).collect() }
}

/// Plays one game from its deal.
pub fn play<B: Grid>(
    solver: &mut Solver,
    effort: u32,
    solved_squares: u32,
    start: Trails<B>,
    rng: &mut Rng,
) -> Vec<Sample>
where
    Trails<B>: Into<AnyState>,
{
    let (mut state, mut plies) = (place(&start, rng), Vec::new());
    if rng.below(2) == 0 {
        state = place(&state, rng);
    }
    while state.result(Portable).is_none() {
        let label = label(solver, effort, solved_squares, &state);
        let explores =
            rng.unit() < if label.value > DECIDED { WINNERS_EXPLORATION } else { EXPLORATION };
        let choices =
            if explores { [PLAUSIBLE_MOVES, usize::MAX][rng.below(2) as usize] } else { 1 };
        let rank = rng.below(choices.min(label.moves.len()) as u32) as usize;
        let is_dropped = label.value.abs() > DECIDED && rng.below(DROPPED_EVERY) == 0;
        let next = state.after(label.moves[rank].into());
        plies.push((state, label, rank == 0));
        if is_dropped {
            break;
        }
        state = next;
    }
    let (mut later, mut samples) = (None, Vec::new());
    for (state, Label { mut value, is_proven, moves }, is_followed) in plies.into_iter().rev() {
        if let Some(later) = later.filter(|_| is_followed && !is_proven) {
            // Blue moves again after its placement.
            let sign = if state.phase == TrailsPhase::Place { 1.0 } else { -1.0 };
            value += LAMBDA * (sign * later - value);
        }
        later = Some(value);
        let best = (value > -1.0).then_some(moves[0]);
        samples.push(Sample { state: state.into(), value, best });
    }
    samples
}
