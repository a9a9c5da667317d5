//! `make strength`: the engine against its targets.
//!
//! The arguments are names of rows (or their beginnings; none means all), `games=N`, `seed=N`
//! and `threads=N` for the games played at once.

mod matches;
mod peer;
mod resources;

use std::error::Error;
use std::fmt::Display;

use stalemaze_engine::fresh_seed;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

struct Settings {
    games: usize,
    seed: u64,
    threads: usize,
}

type Row = fn(&Settings) -> Result;

const ROWS: [(&str, Row); 13] = [
    ("trails-3-2", |run| matches::trails(run, "3-2", 8, 0.8)),
    ("minimax", matches::minimax_crate),
    ("trails-1-2", |run| matches::trails(run, "1-2", 8, 0.7)),
    ("trails-2-2", |run| matches::trails(run, "2-2", 8, 0.7)),
    ("trails-10x10", |run| matches::trails(run, "3-2", 10, 0.6)),
    ("hard", resources::hard),
    ("cardmaze-1", |run| matches::cardmaze(run, "1")),
    ("cardmaze-2", |run| matches::cardmaze(run, "2")),
    ("levels-trails", matches::trails_levels),
    ("levels-cardmaze", matches::cardmaze_levels),
    ("scaling", resources::scaling),
    ("overshoot", resources::overshoot),
    ("memory", resources::memory),
];

fn report(measure: impl Display, found: impl Display, target: impl Display, met: bool) {
    println!("  {measure}: {found}; target {target} {}", if met { "met" } else { "MISSED" });
}

fn main() -> Result {
    let mut settings = Settings { games: 400, seed: fresh_seed()?, threads: 1 };
    let mut wanted = Vec::new();
    for argument in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        match argument.split_once('=') {
            Some(("games", games)) => settings.games = games.parse()?,
            Some(("seed", seed)) => settings.seed = seed.parse()?,
            Some(("threads", threads)) => settings.threads = threads.parse()?,
            Some((resources::MEMORY_PROBE, case)) => return resources::probe_memory(case),
            _ if ROWS.iter().any(|row| row.0.starts_with(&argument)) => wanted.push(argument),
            _ => {
                let names = ROWS.map(|row| row.0).join(" ");
                return Err(format!("no row begins with {argument}; there are: {names}").into());
            }
        }
    }
    let Settings { games, seed, threads } = settings;
    println!("Seed {seed}; {games} games a match, {threads} at once; intervals at 95%.");
    for (name, measure) in ROWS {
        if wanted.is_empty() || wanted.iter().any(|start| name.starts_with(start)) {
            println!("{name}");
            measure(&settings)?;
        }
    }
    Ok(())
}
