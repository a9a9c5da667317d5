//! What the C boundary costs: the same random playouts, move by move, from Rust and from C.
//! `make bench-c` builds playout.c and passes its path.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use stalemaze_engine::{CardmazeOptions, Position, TrailsOptions};

const ROUNDS: usize = 7;

/// The plies played and the seconds taken.
type Run = Result<(u64, f64), Box<dyn Error>>;

fn from_rust(start: Position, games: u32) -> Run {
    let (mut plies, mut random) = (0, 1u64);
    let began = Instant::now();
    for _ in 0..games {
        let mut position = start;
        loop {
            let mut moves = position.legal_moves();
            let count = moves.len() as u64;
            if count == 0 {
                break;
            }
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let mv = moves.nth((((random >> 32) * count) >> 32) as usize).ok_or("no move")?;
            drop(moves);
            position = position.play(mv)?;
            plies += 1;
        }
    }
    Ok((plies, began.elapsed().as_secs_f64()))
}

fn from_c(program: &str, start: Position, games: u32) -> Run {
    let output = Command::new(program).args([start.to_string(), games.to_string()]).output()?;
    let printed = String::from_utf8(output.stdout)?;
    let (plies, seconds) = printed.trim().split_once(' ').ok_or("the C program failed")?;
    Ok((plies.parse()?, seconds.parse()?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let Some(program) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        println!("Run this with `make bench-c`.");
        return Ok(());
    };
    println!("Random playouts move by move, million plies/s, best of {ROUNDS} alternating rounds");
    for (name, start, games) in [
        ("Trails 3-2", TrailsOptions::default().deal(1)?, 50_000),
        ("Cardmaze 1", CardmazeOptions::default().deal(1)?, 400),
    ] {
        let (mut rust, mut c) = (0f64, 0f64);
        for _ in 0..ROUNDS {
            let (plies, seconds) = from_rust(start, games)?;
            let (c_plies, c_seconds) = from_c(&program, start, games)?;
            assert_eq!(plies, c_plies, "the two loops must play the same games");
            rust = rust.max(plies as f64 / seconds / 1e6);
            c = c.max(plies as f64 / c_seconds / 1e6);
        }
        println!("{name}: Rust {rust:.1}, C {c:.1}, C/Rust {:.2}", c / rust);
    }
    Ok(())
}
