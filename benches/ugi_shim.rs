//! Just enough UGI for `make sprt`, over the API of the first release, which had none.
//!
//! That release knew no clock either, so the time is split evenly here.

use std::error::Error;
use std::io::stdin;
use std::time::Duration;

use stalemaze_engine::{Engine, EngineOptions, Limits, Player, Position, View};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The moves in Trails, or the turns in Cardmaze, that a clock is spread over.
fn searches_to_go(position: &Position) -> u32 {
    match position.view() {
        View::Trails(_) => position.to_string().matches('.').count() as u32 / 4 + 1,
        _ => 30,
    }
}

fn limits(arguments: &str, position: &Position) -> Result<Limits> {
    let own = if position.side() == Player::Red { "p1" } else { "p2" };
    let number = |name: &str| {
        arguments
            .split(' ')
            .skip_while(|&word| word != name)
            .nth(1)
            .map(str::parse::<u64>)
            .transpose()
    };
    let time = |name: &str| number(name).map(|it| it.map(Duration::from_millis));
    let increment = time(&format!("{own}inc"))?.unwrap_or_default();
    let share = |left: Duration| (left / searches_to_go(position) + increment).min(left / 3);
    let mut limits = Limits::default();
    limits.time = time("movetime")?.or(time(&format!("{own}time"))?.map(share));
    (limits.nodes, limits.depth) = (number("nodes")?, number("depth")?.map(|it| it as u32));
    Ok(limits)
}

fn with_option(mut options: EngineOptions, arguments: &str) -> Result<EngineOptions> {
    match arguments.split(' ').collect::<Vec<_>>()[..] {
        ["name", "level", "value", value] => options.level = value.parse()?,
        ["name", "threads", "value", value] => options.threads = value.parse()?,
        ["name", "hash", "value", value] => options.hash_mb = value.parse()?,
        ["name", "algorithm", "value", value] => options.algorithm = value.parse()?,
        _ => return Err(format!("no such option: {arguments}").into()),
    }
    Ok(options)
}

fn main() -> Result<()> {
    let (mut engine, mut position) = (Engine::new(EngineOptions::default())?, None::<Position>);
    // The engine keeps its plan for a turn only under the very same limits.
    let mut planned: Option<(Position, Limits)> = None;
    for line in stdin().lines() {
        let line = line?;
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("ugi", _) => println!("ugiok"),
            ("isready", _) => println!("readyok"),
            ("setoption", text) => engine = Engine::new(with_option(engine.options(), text)?)?,
            ("uginewgame", _) => {
                engine.reset(0);
                planned = None;
            }
            ("position", text) => {
                let (start, moves) = text.split_once(" moves").unwrap_or((text, ""));
                let start: Position = start.trim_start_matches("fen ").parse()?;
                position =
                    Some(moves.split_whitespace().try_fold(start, |at, mv| at.play(mv.parse()?))?);
            }
            ("go", arguments) => {
                let position = position.ok_or("no position")?;
                let kept = planned
                    .filter(|(at, _)| *at == position && matches!(at.view(), View::Cardmaze(_)));
                let limits = kept.map_or_else(|| limits(arguments, &position), |(_, it)| Ok(it))?;
                let best = engine.search(&position, limits)?;
                planned = Some((position.play(best.mv)?, limits));
                println!("bestmove {}", best.mv);
            }
            ("quit", _) => break,
            _ => return Err(format!("no such command: {line}").into()),
        }
    }
    Ok(())
}
