//! Trains one of the engine's networks by self-play, on one core.

mod cardmaze;
mod model;
mod school;
mod trails;

use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: stalemaze-trainer trails|cardmaze WEIGHTS [ROUND to resume after]";

fn run(arguments: &[&str]) -> Result<(), Box<dyn std::error::Error>> {
    let (game, path, first_round) = match *arguments {
        [game, path] => (game, Path::new(path), 0),
        [game, path, round] => (game, Path::new(path), round.parse().map_err(|_| USAGE)?),
        _ => return Err(USAGE.into()),
    };
    match game {
        "trails" => Ok(school::train(trails::TrailsCourse::new(), path, first_round)?),
        "cardmaze" => Ok(school::train(cardmaze::CardmazeCourse::new(), path, first_round)?),
        _ => Err(USAGE.into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}
