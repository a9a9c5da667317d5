//! Trains one of the engine's networks by self-play, on one core.

mod cardmaze;
mod model;
mod trails;
mod training_loop;

use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: stalemaze-trainer trails|cardmaze WEIGHTS [ITERATION to resume after]";

fn run(arguments: &[&str]) -> Result<(), Box<dyn std::error::Error>> {
    let (game, path, first_iteration) = match *arguments {
        [game, path] => (game, Path::new(path), 0),
        [game, path, iteration] => (game, Path::new(path), iteration.parse().map_err(|_| USAGE)?),
        _ => return Err(USAGE.into()),
    };
    match game {
        "trails" => Ok(training_loop::train(trails::TrailsTask::new(), path, first_iteration)?),
        "cardmaze" => {
            Ok(training_loop::train(cardmaze::CardmazeTask::new(), path, first_iteration)?)
        }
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
