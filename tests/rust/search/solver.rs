//! What `solve` adds to a result: distances and whole lines. And Cardmaze's proofs.

use std::collections::HashMap;

use stalemaze_engine::{
    Algorithm, Engine, Limits, Position, Result, SearchResult, SolveOptions, Turn, View,
};

use super::{cardmaze, engine, engine_with, trails};

pub fn solve(
    engine: &mut Engine,
    position: &Position,
    limits: Limits,
    change: impl FnOnce(&mut SolveOptions),
) -> Result<SearchResult> {
    let mut options = SolveOptions::default();
    change(&mut options);
    engine.solve_with(position, limits, options, &mut ())
}

fn ladder(free: usize) -> impl Iterator<Item = Position> {
    let rows = include_str!("../../vectors/ladder.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    rows.filter(move |row| row["free"] == free)
        .map(|row| row["position"].as_str().unwrap().parse().unwrap())
}

/// Whether the mover wins, and the plies to the end.
fn outcome(position: &Position, known: &mut HashMap<Position, (bool, u32)>) -> (bool, u32) {
    if let Some(&found) = known.get(position) {
        return found;
    }
    let after = |mv| {
        let child = position.play(mv).unwrap();
        let (wins, plies) = outcome(&child, known);
        (wins == (child.side() == position.side()), plies + 1)
    };
    let merit = |&(wins, plies): &(bool, u32)| if wins { 200 - plies } else { plies };
    let best = position.legal_moves().map(after).max_by_key(merit).unwrap_or((false, 0));
    known.insert(*position, best);
    best
}

#[test]
fn the_shortest_line_is_best_play_to_the_end() {
    let small = (0..150)
        .map(|seed| trails(seed, [(4, 4), (5, 4), (9, 4)][seed as usize % 3], 4 + seed % 9));
    let (mut engine, mut checked) = (engine_with(|options| options.threads = 2), 0);
    for start in small.filter(|it| it.to_string().matches('.').count() <= 10) {
        let result =
            solve(&mut engine, &start, Limits::default(), |it| it.shortest = true).unwrap();
        let mut known = HashMap::new();
        let (wins, plies) = outcome(&start, &mut known);
        assert_eq!((result.value > 0.0, result.distance), (wins, Some(plies)), "{start}");
        let mut position = start;
        for (left, &mv) in (0..plies).rev().zip(&result.line) {
            position = position.play(mv).unwrap();
            assert_eq!(outcome(&position, &mut known).1, left, "{start}");
        }
        assert!(position.result().is_some(), "{start}");
        let played = engine.search(&start, Limits::nodes(100_000)).unwrap();
        assert_eq!(outcome(&start.play(played.mv).unwrap(), &mut known).1, plies - 1, "{start}");
        checked += 1;
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn a_proven_line_runs_to_the_end_on_any_table_and_threads() {
    for position in ladder(32).take(3) {
        let values = [(1, 1), (16, 1), (1, 3)].map(|settings| {
            let mut engine = engine_with(|options| (options.hash_mb, options.threads) = settings);
            let result = engine.solve(&position, Limits::default()).unwrap();
            let end = result.line.iter().fold(position, |at, &mv| at.play(mv).unwrap());
            assert_eq!(end.result().map(|it| it.value_for(position.side())), Some(result.value));
            result.value
        });
        assert_eq!(values, [values[0]; 3], "{position}");
    }
}

/// Plain expectimax, which counts its nodes.
fn exact(position: &Position, nodes: &mut u64) -> f64 {
    *nodes += 1;
    let mut after = |mv| {
        let child = position.play(mv).unwrap();
        exact(&child, nodes) * if child.side() == position.side() { 1.0 } else { -1.0 }
    };
    match position.turn() {
        Turn::Over => position.result().unwrap().value_for(position.side()).into(),
        Turn::Chance => {
            position.chance_outcomes().into_iter().map(|(mv, odds)| odds * after(mv)).sum()
        }
        Turn::Player(_) => position.legal_moves().map(after).fold(-1.0, f64::max),
    }
}

#[test]
fn cardmaze_is_proven_in_the_nodes_of_plain_expectimax() {
    let mut checked = 0;
    for seed in 0..60 {
        let start = cardmaze(seed, 20 + seed);
        let View::Cardmaze(view) = start.view() else { unreachable!() };
        let last = view.turn_number()
            + u32::from(!view.two_sided() && view.moves_left() == 1 && seed < 20);
        if view.moves_left() > if view.two_sided() { 2 } else { 4 } {
            continue;
        }
        let (position, mut nodes) = (format!("{start} limit={last}").parse().unwrap(), 0);
        let value = exact(&position, &mut nodes);
        let result = engine(Algorithm::Minimax).solve(&position, Limits::nodes(nodes)).unwrap();
        assert!(result.proven && (f64::from(result.value) - value).abs() < 1e-6, "{position}");
        checked += 1;
    }
    assert!(checked > 20, "{checked}");
}

#[test]
fn cardmaze_never_stops_unproven_before_its_limit() {
    let result = engine(Algorithm::Minimax).solve(&cardmaze(2, 40), Limits::nodes(20_000)).unwrap();
    assert!(!result.proven && result.nodes >= 20_000, "{result:?}");
}
