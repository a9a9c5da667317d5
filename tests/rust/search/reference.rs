//! Without reductions, each search equals plain minimax or expectimax over the same evaluations.

use std::collections::HashMap;

use stalemaze_engine::internals::nnue::expected_score;
use stalemaze_engine::internals::{
    AnyState, Backend, cardmaze, configure, state_of, trails, weights_for,
};
use stalemaze_engine::{GameKind, Limits, Move, Position, Turn, View};

use super::{cardmaze, engine_with, trails};

struct Reference {
    known: HashMap<(Position, u32), f32>,
}

/// What a ply uses up of the depth: itself in Trails, and any turn that it ends in Cardmaze.
fn cost(before: &Position, after: &Position) -> u32 {
    match (before.view(), after.view()) {
        (View::Cardmaze(before), View::Cardmaze(after)) => {
            after.turn_number() - before.turn_number()
        }
        _ => 1,
    }
}

impl Reference {
    fn after(&mut self, position: &Position, mv: Move, depth: u32) -> f32 {
        let child = position.play(mv).unwrap();
        let value = self.value(&child, depth - cost(position, &child));
        if child.side() == position.side() { value } else { -value }
    }

    fn value(&mut self, position: &Position, depth: u32) -> f32 {
        if let Some(result) = position.result() {
            return result.value_for(position.side());
        }
        if let Some(&value) = self.known.get(&(*position, depth)) {
            return value;
        }
        let network = weights_for(position.game(), 10, &[]).unwrap().network();
        let value = match (depth, position.turn(), state_of(position)) {
            (0, _, AnyState::Cardmaze(state)) => {
                cardmaze::features::evaluate(Backend::Portable, network, &state)
            }
            (0, _, AnyState::SmallTrails(state)) => {
                expected_score(trails::features::evaluate(Backend::Portable, network, &state))
            }
            (0, _, AnyState::LargeTrails(state)) => {
                expected_score(trails::features::evaluate(Backend::Portable, network, &state))
            }
            (_, Turn::Chance, _) => {
                let outcomes = position.chance_outcomes().into_iter();
                outcomes.map(|(mv, odds)| odds as f32 * self.after(position, mv, depth)).sum()
            }
            _ => position
                .legal_moves()
                .map(|mv| self.after(position, mv, depth))
                .fold(-1.0, f32::max),
        };
        self.known.insert((*position, depth), value);
        value
    }
}

fn check(position: &Position, depth: u32) {
    let mut reference = Reference { known: HashMap::new() };
    let mut expected: Vec<_> =
        position.legal_moves().map(|mv| reference.after(position, mv, depth)).collect();
    expected.sort_by(|a, b| b.total_cmp(a));
    // Threads of a Trails search share a table, in which a deeper value may stand in for one.
    let threads = if position.game() == GameKind::Cardmaze { 3 } else { 1 };
    for (count, threads) in [(1, 1), (3, 1), (2, threads)] {
        let mut engine = engine_with(|options| options.threads = threads);
        configure(&mut engine, Backend::best(), false);
        let lines = engine.analyse(position, Limits::depth(depth), count).unwrap();
        assert_eq!(lines.len(), count.min(expected.len()));
        for (line, expected) in lines.iter().zip(&expected) {
            let own = reference.after(position, line.mv, depth);
            let agree = (line.value - expected).abs() < 1e-5 && (line.value - own).abs() < 1e-5;
            assert!(agree, "{position} to depth {depth}: {line:?}, expected {expected} and {own}");
        }
    }
}

#[test]
fn alpha_beta_equals_minimax() {
    for seed in 0..24 {
        check(&trails(seed, (6, 5), seed % 9), 1 + seed as u32 % 4);
        check(&trails(seed, (8, 8), 2 + seed), 3);
        check(&trails(seed, (9, 4), 1 + seed % 9), 3);
    }
}

#[test]
fn the_turn_search_equals_expectimax_over_one_turn() {
    let positions = (0..40).map(|seed| cardmaze(seed, 5 * seed));
    // Each unseen back multiplies the tree by about seventeen.
    let small = positions.filter(|position| {
        matches!(position.view(), View::Cardmaze(view) if view.moves_left() <= if view.two_sided() { 2 } else { 4 })
    });
    assert!(small.inspect(|position| check(position, 1)).count() >= 15);
}

#[test]
fn the_turn_search_equals_expectimax_over_two_turns() {
    for seed in [0, 2, 4] {
        let last_move = |position: &Position| matches!(position.view(), View::Cardmaze(view) if view.moves_left() == 1);
        check(&(4..).map(|moves| cardmaze(seed, moves)).find(last_move).unwrap(), 2);
    }
}
