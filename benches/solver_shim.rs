//! Searches or solves the positions on standard input. `benches/solver.py` builds it into a release,
//! so it uses only what the first release had.
//!
//! The arguments are `search` or `solve`, and the seconds for each position.

use std::error::Error;
use std::{env, io};

use stalemaze_engine::{Engine, EngineOptions, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, method, seconds] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("give search or solve, and the seconds".into());
    };
    let (mut engine, limits) =
        (Engine::new(EngineOptions::default())?, Limits::seconds(seconds.parse()?)?);
    for line in io::stdin().lines() {
        let position = line?.parse()?;
        engine.reset(0);
        let best = if method == "solve" {
            engine.solve(&position, limits)?
        } else {
            engine.search(&position, limits)?
        };
        println!("{} {} {} {}", best.mv, best.value, best.proven, best.time.as_secs_f64());
    }
    Ok(())
}
