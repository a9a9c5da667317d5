//! `solve_moves`, and the puzzles that have only one winning move.

use stalemaze_engine::puzzles::{self, Options};
use stalemaze_engine::{
    Algorithm, CardmazeOptions, Game, Limits, Position, SearchResult, SolveOptions, TrailsOptions,
};

use super::solver::solve;
use super::{engine, engine_with};

fn solve_moves(
    position: &Position,
    limits: Limits,
    shortest: bool,
    threads: usize,
) -> Vec<SearchResult> {
    let mut options = SolveOptions::default();
    options.shortest = shortest;
    let mut engine = engine_with(|it| it.threads = threads);
    let results = engine.solve_moves(position, limits, options, &mut ()).unwrap();
    let (mut found, mut legal): (Vec<_>, Vec<_>) = (
        results.iter().map(|it| it.mv.to_string()).collect(),
        position.legal_moves().map(|it| it.to_string()).collect(),
    );
    found.sort();
    legal.sort();
    assert_eq!(found, legal, "{position}");
    assert!(results.is_sorted_by(|a, b| a.value >= b.value), "{position}");
    results
}

#[test]
fn each_move_gets_the_result_and_the_distance_of_its_own_proof() {
    for (text, threads) in [
        ("trails ..../..../..../.... r long rb", 1),
        ("trails ..../.R../..../.... b wild rb shared", 2),
        ("trails ...../..x../.bBR./..x../..... r long rb shared", 1),
    ] {
        let position: Position = text.parse().unwrap();
        let results = solve_moves(&position, Limits::default(), true, threads);
        for it in &results {
            let after = position.play(it.mv).unwrap();
            let mut judge = engine(Algorithm::Minimax);
            let own =
                solve(&mut judge, &after, Limits::default(), |it| it.shortest = true).unwrap();
            let value = if after.side() == position.side() { own.value } else { -own.value };
            assert_eq!(
                (it.proven, it.value, it.distance),
                (true, value, own.distance.map(|it| it + 1))
            );
            let end = it.line.iter().fold(position, |at, &mv| at.play(mv).unwrap());
            assert_eq!(end.result().map(|end| end.value_for(position.side())), Some(value));
        }
        let haste = |it: &SearchResult| (-it.value as i32, it.value as i32 * it.line.len() as i32);
        assert!(results.is_sorted_by_key(haste), "{position}");
    }
}

#[test]
fn mirror_images_are_alike_before_they_are_proven() {
    let empty = "trails ....../....../....../....../....../...... r none -".parse().unwrap();
    let results = solve_moves(&empty, Limits::nodes(3000), false, 1);
    let mut values: Vec<_> = results.iter().map(|it| it.value).collect();
    values.dedup();
    assert!(values.len() <= 6 && results.iter().all(|it| !it.proven), "{values:?}");
}

#[test]
fn each_move_of_cardmazes_last_turn_is_proven() {
    let mut options = CardmazeOptions::default();
    options.limit = 1;
    let entered = ["roll:3", "Sa1"]
        .iter()
        .fold(options.deal(7).unwrap(), |at, mv| at.play(mv.parse().unwrap()).unwrap());
    let results = solve_moves(&entered, Limits::default(), false, 1);
    assert!(results.iter().all(|it| it.proven && it.value == 0.0), "{results:?}");
}

#[test]
fn a_puzzle_has_one_winning_move_that_easier_levels_miss() {
    let mut options = Options::new(TrailsOptions::default(), 1);
    options.difficulty = 4;
    let found = puzzles::find(4, options, &mut ()).unwrap();
    assert_eq!(found[..2], puzzles::find(2, options, &mut ()).unwrap());
    for puzzle in found {
        let results = solve_moves(&puzzle.position, Limits::default(), true, 1);
        let best = (results[0].mv, results[0].value, results[0].distance);
        assert_eq!((best, results[1].value), ((puzzle.mv, 1.0, Some(puzzle.distance)), -1.0));
        let finds = |level| {
            let choice = |seed| {
                engine_with(|it| (it.level, it.seed) = (level, seed))
                    .search(&puzzle.position, Limits::default())
            };
            (0..24).filter(|&seed| choice(seed).unwrap().mv == puzzle.mv).count() > 12
        };
        assert!(puzzle.difficulty >= 4);
        assert_eq!((1..=10).find(|&level| finds(level)), Some(puzzle.difficulty));
        let saved: Game = puzzle.game().unwrap().to_string().parse().unwrap();
        assert!(saved.result().is_some() && saved.move_count() == puzzle.distance as usize);
    }
}

#[test]
fn a_board_without_such_puzzles_is_refused() {
    let mut options = Options::new(TrailsOptions::default(), 1);
    (options.deal.width, options.deal.height, options.difficulty) = (4, 4, 10);
    let refusal = puzzles::find(1, options, &mut ()).unwrap_err().to_string();
    assert!(refusal.contains("only 0 puzzles of difficulty 10"), "{refusal}");
}
