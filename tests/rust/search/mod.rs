//! The engine's searches: their values, proofs, limits and levels.

mod analysis;
mod checkpoints;
mod clocks;
mod every_move;
mod levels;
mod limits;
mod proofs;
mod reference;
mod signature;
mod solver;
mod weights;

use stalemaze_engine::internals::{Rng, Stream};
use stalemaze_engine::{
    Algorithm, CardmazeOptions, Engine, EngineOptions, Game, Position, TrailsOptions,
};

const ALGORITHMS: [Algorithm; 2] = [Algorithm::Minimax, Algorithm::Mcts];

fn engine_with(change: impl FnOnce(&mut EngineOptions)) -> Engine {
    let mut options = EngineOptions::default();
    options.hash_mb = 2;
    change(&mut options);
    Engine::new(options).unwrap()
}

fn engine(algorithm: Algorithm) -> Engine {
    engine_with(|options| options.algorithm = algorithm)
}

/// The position after up to `moves` random moves, stopping short of the end.
fn wander(start: Position, moves: u64, seed: u64) -> Position {
    let (mut game, mut rng) = (Game::new(start, seed), Rng::new(seed, Stream::Playout, 0));
    for _ in 0..moves {
        let legal: Vec<_> = game.position().legal_moves().collect();
        game.play(legal[rng.below(legal.len() as u32) as usize]).unwrap();
        if game.result().is_some() {
            game.undo().unwrap();
        }
    }
    *game.position()
}

/// Trails of the variant that the seed picks.
fn trails(seed: u64, (width, height): (u32, u32), moves: u64) -> Position {
    let mut options = TrailsOptions::variant(TrailsOptions::VARIANTS[seed as usize % 12]).unwrap();
    (options.width, options.height) = (width, height);
    options.walls = options.walls * width * height / 64;
    options.plain_jumps = !seed.is_multiple_of(7);
    wander(options.deal(seed).unwrap(), moves, seed)
}

/// Cardmaze, two-sided for odd seeds.
fn cardmaze(seed: u64, moves: u64) -> Position {
    let options = CardmazeOptions::variant(CardmazeOptions::VARIANTS[seed as usize % 2]).unwrap();
    wander(options.deal(seed).unwrap(), moves, seed)
}

/// One undecided position of each kind of state.
fn one_of_each() -> [Position; 4] {
    [trails(9, (8, 8), 3), trails(5, (11, 10), 3), cardmaze(2, 40), cardmaze(3, 40)]
}
