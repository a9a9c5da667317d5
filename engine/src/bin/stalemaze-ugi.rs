//! The engine as a program that speaks the Universal Game Interface.

use std::io::{stdin, stdout};
use std::process::ExitCode;

fn main() -> ExitCode {
    let version = env!("CARGO_PKG_VERSION");
    if let Some(argument) = std::env::args_os().nth(1) {
        let about = format!(
            "stalemaze-ugi {version}\n\
             An engine for Karl Scherer's Trails and Cardmaze. It takes no arguments, and speaks\n\
             the Universal Game Interface on standard input and output: type ugi to begin."
        );
        if matches!(argument.to_str(), Some("-h" | "--help" | "--version")) {
            println!("{about}");
            return ExitCode::SUCCESS;
        }
        eprintln!("{about}");
        return ExitCode::from(2);
    }
    match stalemaze_engine::ugi::serve(stdin().lock(), stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("stalemaze-ugi: {cause}");
            ExitCode::FAILURE
        }
    }
}
