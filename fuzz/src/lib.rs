//! What must hold of anything that parses.

use std::cell::RefCell;

use stalemaze_engine::arrays::{self, Layout};
use stalemaze_engine::{Algorithm, Engine, EngineOptions, Limits, Position, Turn, svg};

/// The notation reads back as the same position.
pub fn round_trip(position: &Position) {
    assert_eq!(position.to_string().parse::<Position>().as_ref().ok(), Some(position));
}

/// The position can be played, drawn and searched. `seed` picks the moves and the algorithm.
pub fn exercise(position: &Position, seed: u64) {
    play(position, seed);
    draw(position);
    search(position, seed);
}

fn play(start: &Position, seed: u64) {
    let mut position = *start;
    for choice in &seed.to_le_bytes()[..3] {
        round_trip(&position);
        let moves: Vec<_> = position.legal_moves().collect();
        assert_eq!(moves.is_empty(), position.result().is_some());
        let Some(&mv) = moves.get(usize::from(*choice) % moves.len().max(1)) else { return };
        assert_eq!(mv.to_string().parse().ok(), Some(mv));
        let effects = position.effects(mv).unwrap();
        position = position.play(mv).unwrap();
        assert_eq!(effects.result, position.result());
    }
    round_trip(&position);
}

fn draw(position: &Position) {
    let mut options = svg::Options::default();
    options.targets = position.legal_moves().filter(|mv| !mv.is_chance()).collect();
    assert!(svg::position(position, &options).unwrap().trim_end().ends_with("</svg>"));

    let layout = Layout::of(position);
    let mut mask = vec![false; layout.actions()];
    arrays::write_legal_mask(position, &mut mask).unwrap();
    assert_eq!(mask.iter().filter(|&&legal| legal).count(), options.targets.len());
    let mut observation = vec![0u8; layout.observation_len()];
    arrays::write_observation(position, position.side(), &mut observation).unwrap();
}

fn small_engine(algorithm: Algorithm) -> Engine {
    let mut options = EngineOptions::default();
    (options.hash_mb, options.algorithm) = (1, algorithm);
    Engine::new(options).unwrap()
}

fn search(position: &Position, seed: u64) {
    thread_local! {
        static ENGINES: RefCell<[Engine; 2]> =
            RefCell::new([Algorithm::Minimax, Algorithm::Mcts].map(small_engine));
    }
    let found = ENGINES.with_borrow_mut(|engines| {
        let engine = &mut engines[(seed >> 63) as usize];
        // So that an input fails by itself or not at all.
        engine.reset(seed);
        engine.search(position, Limits::nodes(50))
    });
    assert_eq!(found.is_ok(), matches!(position.turn(), Turn::Player(_)));
    if let Ok(best) = found {
        assert!((-1.0..=1.0).contains(&best.value) && best.line[0] == best.mv);
        best.line.iter().try_fold(*position, |line, &mv| line.play(mv)).unwrap();
    }
}

/// A number that depends on the whole input.
pub fn seed_of(bytes: &[u8]) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}
