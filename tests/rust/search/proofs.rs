//! What is called proven is true.

use std::collections::HashMap;

use stalemaze_engine::arena::{Baseline, Entrant};
use stalemaze_engine::{Algorithm, GameResult, Limits, Move, Player, Position, SearchResult, Turn};

use super::{ALGORITHMS, cardmaze, engine, engine_with, trails};

/// Each position of `solved.jsonl` with its winning moves.
fn solved() -> Vec<(Position, Vec<Move>)> {
    let row = |line| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let winning = row["winning"].as_array().unwrap().iter();
        let winning = winning.map(|mv| mv.as_str().unwrap().parse().unwrap());
        (row["position"].as_str().unwrap().parse().unwrap(), winning.collect())
    };
    include_str!("../../vectors/solved.jsonl").lines().map(row).collect()
}

fn assert_true(position: &Position, result: &SearchResult, winning: &[Move]) {
    assert!(result.proven, "{position}: {result:?}");
    assert_eq!(
        result.value,
        if winning.contains(&result.mv) { 1.0 } else { -1.0 },
        "{position}: {result:?}"
    );
}

#[test]
fn solve_proves_every_solved_position() {
    for (threads, algorithm) in
        [(1, Algorithm::Minimax), (3, Algorithm::Minimax), (1, Algorithm::Mcts)]
    {
        let mut engine = engine_with(|options| {
            (options.threads, options.algorithm, options.level) = (threads, algorithm, 1)
        });
        for (position, winning) in solved() {
            let result = engine.solve(&position, Limits::default()).unwrap();
            assert_true(&position, &result, &winning);
            assert_eq!(result.value > 0.0, !winning.is_empty(), "{position}");
        }
    }
}

#[test]
fn analysis_proves_every_move_of_every_solved_position() {
    let mut engine = engine_with(|options| options.hash_mb = 16);
    for (position, winning) in solved() {
        let lines = engine.analyse(&position, Limits::nodes(u64::MAX), usize::MAX).unwrap();
        assert_eq!(lines.len(), position.legal_moves().len());
        lines.iter().for_each(|line| assert_true(&position, line, &winning));
    }
}

#[test]
fn a_search_cut_short_claims_no_false_proof() {
    for algorithm in ALGORITHMS {
        let (mut engine, mut proofs) = (engine(algorithm), 0);
        for (position, winning) in solved() {
            for nodes in [1, 20, 45, 100, 230, 500, 1100] {
                engine.reset(0);
                let result = engine.search(&position, Limits::nodes(nodes)).unwrap();
                if result.proven {
                    assert_true(&position, &result, &winning);
                    assert_eq!(result.value > 0.0, !winning.is_empty(), "{position}");
                    proofs += 1;
                }
            }
        }
        assert!(proofs >= 50, "{algorithm}: {proofs}");
    }
}

fn winner(position: &Position, known: &mut HashMap<Position, Player>) -> Player {
    if let Some(&player) = known.get(position) {
        return player;
    }
    let mover = position.side();
    let wins = position.legal_moves().any(|mv| winner(&position.play(mv).unwrap(), known) == mover);
    let player = if wins { mover } else { mover.opponent() };
    known.insert(*position, player);
    player
}

/// One warm table and one warm tree meet each board under every set of rules, and the other game.
#[test]
fn proofs_equal_brute_force_whatever_was_searched_before() {
    let (mut tree, mut engine) = (engine(Algorithm::Mcts), engine(Algorithm::Minimax));
    let mut tree_proofs = 0;
    for seed in 0..120 {
        let (size, moves) =
            [((4, 4), 1), ((4, 4), 3), ((5, 4), 5), ((6, 5), 11), ((9, 4), 15)][seed as usize % 5];
        let text = trails(seed, size, moves).to_string();
        if text.matches('.').count() > 13 {
            continue;
        }
        for searcher in [&mut tree, &mut engine] {
            searcher.search(&cardmaze(seed, 5), Limits::nodes(50)).unwrap();
        }
        let board = text.split(' ').take(3).collect::<Vec<_>>().join(" ");
        for rules in
            ["none -", "wild rb", "wild r", "long b", "long rb", "none - nojump", "long r nojump"]
        {
            let position: Position = format!("{board} {rules}").parse().unwrap();
            if position.result().is_some() {
                continue;
            }
            let mut known = HashMap::new();
            let result = engine.solve(&position, Limits::default()).unwrap();
            let expected = winner(&position, &mut known);
            assert!(
                result.proven && (result.value == 1.0) == (expected == position.side()),
                "{position}"
            );
            assert_eq!(
                winner(&position.play(result.mv).unwrap(), &mut known),
                expected,
                "{position}"
            );
            let sampled = tree.search(&position, Limits::nodes(2_000)).unwrap();
            assert!(!sampled.proven || sampled.value == result.value, "{position}");
            tree_proofs += u32::from(sampled.proven);
        }
    }
    assert!(tree_proofs > 100, "{tree_proofs}");
}

/// Cardmaze on butterflies that all face north.
fn butterflies(rest: &str) -> Position {
    format!("cardmaze {} - {rest}", ["BnBnBnBnBnBnBn"; 7].join("/")).parse().unwrap()
}

const WINS: [&str; 4] = [
    // Two steps and the arrival; three rotations and the arrival; a capture into a full start.
    "g5,T,T,T c1,c2,d1,d2 r 3 9",
    "c1,c2,d1,d2 a1,T,T,T b 3 10",
    "S,b2,d1,T S,S,S,d5 r 4 9",
    "S,S,S,e3 S,d2,f6,T b 3 10",
];

#[test]
fn every_searcher_finds_a_win_of_several_moves_from_both_seats() {
    for algorithm in ALGORITHMS {
        for text in WINS {
            let (mut engine, mut position) = (engine(algorithm), butterflies(text));
            let mover = position.side();
            while position.result().is_none() {
                let result = engine.search(&position, Limits::nodes(100_000)).unwrap();
                assert!(
                    result.proven && result.value == 1.0,
                    "{algorithm} at {position}: {result:?}"
                );
                let limits = Limits::nodes(100_000);
                assert_eq!(engine.solve(&position, limits).unwrap().value, 1.0);
                assert_eq!(engine.analyse(&position, limits, 2).unwrap()[0].value, 1.0);
                position = position.play(result.mv).unwrap();
            }
            assert_eq!(position.result().unwrap().value_for(mover), 1.0);
        }
    }
}

#[test]
fn the_textbook_player_finds_those_wins_too() {
    let mut textbook =
        Entrant::baseline(Baseline::Textbook, Limits::default()).unwrap().strategy().unwrap();
    for text in WINS {
        let mut position = butterflies(text);
        let mover = position.side();
        while position.turn() == Turn::Player(mover) {
            position = position.play(textbook.choose(&position, &mut ()).unwrap()).unwrap();
        }
        assert_eq!(position.result(), Some(GameResult::Win(mover)), "{text}");
    }
}

#[test]
fn the_turn_limit_is_a_proven_draw_only_where_it_applies() {
    for algorithm in ALGORITHMS {
        let mut engine = engine(algorithm);
        let mut search = |limit| {
            let position = butterflies(&format!("S,S,S,b2 S,S,S,f6 r 2 9 limit={limit}"));
            engine.search(&position, Limits::nodes(5_000)).unwrap()
        };
        let (last_turn, early) = (search(9), search(500));
        assert!(last_turn.proven && last_turn.value == 0.0, "{last_turn:?}");
        assert!(!early.proven, "{early:?}");
    }
}
