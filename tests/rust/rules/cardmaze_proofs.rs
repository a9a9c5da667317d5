//! Cardmaze's searches under every rule option, against brute force.

use std::collections::HashMap;

use stalemaze_engine::internals::{Rng, Stream};
use stalemaze_engine::{Algorithm, Engine, EngineOptions, Limits, Move, Position, Turn};

use super::properties::cardmaze_scramble;

fn engine(algorithm: Algorithm) -> Engine {
    let mut options = EngineOptions::default();
    (options.hash_mb, options.algorithm) = (1, algorithm);
    Engine::new(options).unwrap()
}

#[derive(Default)]
struct BruteForce(HashMap<Position, f64>);

impl BruteForce {
    fn after(&mut self, position: &Position, mv: Move) -> f64 {
        let child = position.play(mv).unwrap();
        self.value(&child) * if child.side() == position.side() { 1.0 } else { -1.0 }
    }

    fn value(&mut self, position: &Position) -> f64 {
        if let Some(&value) = self.0.get(position) {
            return value;
        }
        let value = match (position.result(), position.turn()) {
            (Some(result), _) => result.value_for(position.side()).into(),
            (_, Turn::Chance) => {
                let outcomes = position.chance_outcomes().into_iter();
                outcomes.map(|(mv, odds)| odds * self.after(position, mv)).sum()
            }
            _ => position.legal_moves().map(|mv| self.after(position, mv)).fold(-1.0, f64::max),
        };
        self.0.insert(*position, value);
        value
    }
}

/// Each engine keeps its memory throughout, and meets each board under several rules in a row.
#[test]
fn proofs_of_the_last_two_turns_equal_brute_force() {
    let mut rng = Rng::new(8, Stream::Playout, 0);
    let mut engines = [Algorithm::Minimax, Algorithm::Mcts].map(engine);
    let (mut chancy, mut searches_proven) = (0, 0);
    for _ in 0..150 {
        let text = cardmaze_scramble("1", 2, &mut rng).to_string();
        let board = &text[..text.find(" limit").unwrap()];
        for options in ["die=2", "die=3", "die=3 wait=1", "die=3 maystop", "die=4 wait=1 maystop"] {
            let start = super::position(&format!("{board} limit=2 {options}"));
            let Ok(position) = start.play(Move::Roll(1)) else { continue };
            let mut brute_force = BruteForce::default();
            let value = brute_force.value(&position);
            let solved = engines[0].solve(&position, Limits::default()).unwrap();
            assert!(solved.proven, "{position}");
            let searched =
                engines.each_mut().map(|it| it.search(&position, Limits::nodes(3000)).unwrap());
            searches_proven += searched.iter().filter(|it| it.proven).count();
            for result in searched.iter().chain([&solved]).filter(|it| it.proven) {
                for claimed in [result.value.into(), brute_force.after(&position, result.mv)] {
                    assert!((claimed - value).abs() < 1e-5, "{position}: {result:?}, not {value}");
                }
            }
            chancy += usize::from(value.fract() != 0.0);
        }
    }
    assert!(chancy >= 20 && searches_proven >= 40, "{chancy} and {searches_proven}");
}

/// The budget is large enough for every stage of the search.
#[test]
fn every_searcher_plans_a_legal_line_under_every_option() {
    let mut rng = Rng::new(9, Stream::Playout, 0);
    let mut engines = [Algorithm::Minimax, Algorithm::Mcts].map(engine);
    for round in 0..24 {
        let start = cardmaze_scramble(["1", "2"][round % 2], 100, &mut rng);
        let Ok(position) = start.play(Move::Roll(2)) else { continue };
        for (engine, nodes) in engines.iter_mut().zip([20_000, 500]) {
            let line = engine.search(&position, Limits::nodes(nodes)).unwrap().line;
            assert!(line.iter().try_fold(position, |now, &mv| now.play(mv)).is_ok(), "{position}");
        }
    }
}
