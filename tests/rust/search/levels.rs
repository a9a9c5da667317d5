//! What the levels below the top one never do, and how they vary.

use std::collections::HashSet;

use stalemaze_engine::{
    CardmazeOptions, Engine, Game, GameResult, Limits, Move, Player, Position, TrailsOptions, Turn,
};

use super::{engine_with, trails};

fn at_level(level: u32) -> Engine {
    engine_with(|options| (options.level, options.hash_mb) = (level, 1))
}

/// Few nodes keep the tests quick, and leave the search no time to make up for a bad candidate.
fn choice(engine: &mut Engine, position: &Position, seed: u64) -> Move {
    engine.reset(seed);
    engine.search(position, Limits::nodes(20)).unwrap().mv
}

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().map(|mv| position.play(mv).unwrap())
}

/// Whether `loser`'s opponent wins with its next turn, whatever `loser` does with the rest of its
/// own. In Cardmaze that turn must be of one move, so that any roll will do.
fn is_lost_in_one(position: &Position, loser: Player) -> bool {
    let wins = |next: Position| match next.result() {
        Some(result) => result == GameResult::Win(loser.opponent()),
        None => next.side() != loser && is_lost_in_one(&next, loser),
    };
    match (position.result(), position.turn()) {
        (Some(result), _) => result == GameResult::Win(loser.opponent()),
        (_, Turn::Chance) => is_lost_in_one(&position.play(Move::Roll(1)).unwrap(), loser),
        _ if position.side() == loser => children(position).all(|it| is_lost_in_one(&it, loser)),
        _ => children(position).any(wins),
    }
}

/// Checks the levels from 3 up wherever some moves lose in one and some do not, and counts those.
fn check_care(positions: impl Iterator<Item = Position>) -> usize {
    let (mut engines, mut traps): (Vec<_>, _) = ((3..10).map(at_level).collect(), 0);
    for (seed, position) in (0..).zip(positions) {
        let loses = |&mv: &Move| is_lost_in_one(&position.play(mv).unwrap(), position.side());
        let losing: Vec<Move> = position.legal_moves().filter(loses).collect();
        if !losing.is_empty() && losing.len() < position.legal_moves().len() {
            traps += 1;
            for (level, engine) in (3..).zip(&mut engines) {
                let mv = choice(engine, &position, seed);
                assert!(!losing.contains(&mv), "level {level} plays {mv} in {position}");
            }
        }
    }
    traps
}

#[test]
fn no_careful_level_allows_a_loss_in_one_in_trails() {
    let mut crowded = TrailsOptions::variant("1-4").unwrap();
    (crowded.width, crowded.height, crowded.walls) = (5, 5, 12);
    let starts = (0..100).map(|seed| crowded.deal(seed).unwrap());
    let openings = starts.flat_map(|start| [start, children(&start).nth(6).unwrap()]);
    assert!(check_care(openings) > 100);
    assert!(
        check_care((0..2000).map(|seed| trails(seed, (4 + seed as u32 % 6, 5), seed % 16))) > 50
    );
}

#[test]
fn no_careful_level_allows_a_loss_in_one_in_cardmaze() {
    // Red's area is full or Blue lacks one token, and the sides stand close.
    let tokens = ["S,S,c3,T d3,c4,T,T", "S,S,d4,e3 d5,e4,T,T", "b1,b2,c1,T a1,T,T,T"];
    let positions = (0..300).map(|seed: usize| {
        let dealt = CardmazeOptions::default().deal(seed as u64).unwrap().to_string();
        let rest = format!("{} r {} 9", tokens[seed % 3], 1 + seed / 3 % 3);
        dealt.replace("S,S,S,S S,S,S,S r 0 1", &rest).parse().unwrap()
    });
    assert!(check_care(positions) > 50);
}

#[test]
fn careful_levels_start_off_the_edge() {
    for level in 3..10 {
        let mut engine = at_level(level);
        for seed in 0..20 {
            let mut position = TrailsOptions::variant("1-4").unwrap().deal(seed).unwrap();
            for _ in Player::BOTH {
                let mv = choice(&mut engine, &position, seed);
                let square = mv.to().unwrap();
                assert!([square.file(), square.rank()].iter().all(|it| (1..7).contains(it)));
                position = position.play(mv).unwrap();
            }
        }
    }
}

#[test]
fn every_level_below_the_top_varies_with_its_seed() {
    let open_board = TrailsOptions::variant("3-1").unwrap().deal(0).unwrap();
    for (start, moves) in [(open_board, 4), (CardmazeOptions::default().deal(1).unwrap(), 60)] {
        for level in 1..10 {
            let mut engine = at_level(level);
            let play = |seed| {
                let mut game = Game::new(start, 1);
                engine.reset(seed);
                for _ in 0..moves {
                    if game.result().is_none() {
                        let best = engine.search(game.position(), Limits::nodes(1000)).unwrap();
                        game.play(best.mv).unwrap();
                    }
                }
                *game.position()
            };
            let ends: HashSet<Position> = (0..10).map(play).collect();
            assert!(ends.len() >= 7, "level {level}: {} from {start}", ends.len());
        }
    }
}

#[test]
fn a_level_claims_no_loss_that_an_overlooked_move_avoids() {
    let (mut level, mut solver, mut proofs) = (at_level(7), at_level(10), 0);
    for position in (0..150).map(|seed| trails(seed, (5, 5), 3 + seed % 4)) {
        let claim = level.search(&position, Limits::default()).unwrap();
        if claim.proven {
            let truth = solver.solve(&position, Limits::default()).unwrap();
            assert_eq!(claim.value, truth.value, "{position}");
            proofs += 1;
        }
    }
    assert!(proofs > 50, "{proofs}");
}
