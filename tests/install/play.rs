//! A program that depends on the engine crate, and plays a game of each kind.

use stalemaze_engine::{
    CardmazeOptions, Engine, EngineOptions, Game, Limits, Result, TrailsOptions,
};

fn main() -> Result<()> {
    let mut engine = Engine::new(EngineOptions::default())?;
    let mut cardmaze = CardmazeOptions::default();
    cardmaze.limit = 30;
    for start in [TrailsOptions::default().deal(1)?, cardmaze.deal(1)?] {
        let mut game = Game::new(start, 1);
        let result = loop {
            match game.result() {
                Some(result) => break result,
                None => game.play(engine.search(game.position(), Limits::nodes(100))?.mv)?,
            }
        };
        println!("{}: {result} after {} moves", start.game(), game.move_count());
    }
    Ok(())
}
