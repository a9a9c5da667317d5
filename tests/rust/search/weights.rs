//! Weights files, and engines that play with them.

use stalemaze_engine::arena::{Baseline, Entrant};
use stalemaze_engine::bindings::training::Shape;
use stalemaze_engine::internals::{Backend, configure};
use stalemaze_engine::{Algorithm, CardmazeOptions, Game, GameKind, Limits, Player, Weights};

use super::{ALGORITHMS, engine, engine_with, one_of_each};

const SAMPLE: &[u8] = include_bytes!("../../samples/weights-1.nnue");

#[test]
fn a_released_file_still_gives_its_value() {
    let weights = Weights::from_bytes(SAMPLE).unwrap();
    let mut engine = engine(Algorithm::Minimax);
    engine.set_weights(weights.clone());
    assert_eq!(
        (engine.weights(GameKind::Trails), weights.id()),
        (&weights, "cb876c1f7c099398".into())
    );
    let values =
        [0, 1].map(|it| engine.search(&one_of_each()[it], Limits::depth(1)).unwrap().value);
    assert_eq!(values, [-0.055595905, -0.1242924]);
}

#[test]
fn own_weights_hold_at_every_level_and_only_for_their_game() {
    let (mut engine, weights) = (engine(Algorithm::Minimax), Weights::from_bytes(SAMPLE).unwrap());
    let full_strength = engine.weights(GameKind::Cardmaze).clone();
    engine.set_weights(weights.clone());
    assert_eq!(engine.weights(GameKind::Cardmaze), &full_strength);
    engine.set_level(3).unwrap();
    assert_eq!(engine.weights(GameKind::Trails), &weights);
    assert_eq!(
        engine.weights(GameKind::Cardmaze),
        engine_with(|it| it.level = 9).weights(GameKind::Cardmaze)
    );
    assert_ne!(engine.weights(GameKind::Cardmaze), &full_strength);
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    for at in (0..64).chain((64..SAMPLE.len()).step_by(997)) {
        let mut changed = SAMPLE.to_vec();
        changed[at] ^= 0x10;
        for bytes in [&SAMPLE[..at], &changed] {
            let refusal = Weights::from_bytes(bytes).unwrap_err().to_string();
            assert!(
                refusal.contains(if at < 8 { "not a .nnue file" } else { "damaged" }),
                "{refusal}"
            );
        }
    }
}

/// Tests are built with overflow checks, which the portable code obeys.
#[test]
fn the_largest_weights_overflow_nothing_on_any_backend() {
    for (&game, width, later) in
        GameKind::ALL.iter().flat_map(|game| [(game, 512, 4.0), (game, 512, -4.0), (game, 7, 4.0)])
    {
        let shape = Shape::new(game, 2, width).unwrap();
        let layout = shape.layout();
        let numbers =
            (0..shape.weights()).map(|it| if it < layout.transformer.end { 4.0 } else { later });
        let weights = Weights::quantise(shape, numbers).unwrap();
        for (position, algorithm) in
            one_of_each().iter().filter(|it| it.game() == game).zip(ALGORITHMS)
        {
            let [best, portable] = [Backend::best(), Backend::Portable].map(|backend| {
                let mut engine = engine(algorithm);
                configure(&mut engine, backend, true);
                engine.set_weights(weights.clone());
                let result = engine.search(position, Limits::nodes(200)).unwrap();
                (result.line, result.value)
            });
            assert_eq!(best, portable);
        }
    }
    let shape = Shape::new(GameKind::Cardmaze, 1, 1).unwrap();
    for number in [4.01, -64.0, f32::NAN] {
        let refusal = Weights::quantise(shape, vec![number; shape.weights()]).unwrap_err();
        assert!(refusal.to_string().contains("from -4 to 4"), "{refusal}");
    }
}

#[test]
fn cardmazes_engine_beats_textbook_on_few_nodes() {
    let mut textbook =
        Entrant::baseline(Baseline::Textbook, Limits::default()).unwrap().strategy().unwrap();
    let (mut engine, mut score) = (engine(Algorithm::Minimax), 0.0);
    for seed in 0..16 {
        let seat = Player::BOTH[seed as usize % 2];
        let mut game = Game::new(CardmazeOptions::default().deal(seed).unwrap(), seed);
        while game.result().is_none() {
            let mv = match game.position() {
                position if position.side() == seat => {
                    engine.search(position, Limits::nodes(500)).unwrap().mv
                }
                position => textbook.choose(position, &mut ()).unwrap(),
            };
            game.play(mv).unwrap();
        }
        score += (1.0 + game.result().unwrap().value_for(seat)) / 2.0;
    }
    assert!(score >= 12.0, "{score} of 16");
}
