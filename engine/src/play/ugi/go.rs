//! The arguments of `go`.

use std::time::Duration;

use super::refusal;
use crate::core::{Limits, MAX_DEPTH, Move, Player, Result, quoted};

/// The moves for which a clock keeps back the overhead that its increment does not repay.
const MOVES_TO_GO: u32 = 20;

/// What a `go` asks for.
#[derive(Default)]
pub struct Go {
    /// Less the overhead.
    pub limits: Limits,
    /// Those of `searchmoves`.
    pub moves: Option<Vec<Move>>,
    /// No `bestmove` before `stop`.
    pub infinite: bool,
    /// No `bestmove` before `stop` or `ponderhit`, from which the limits count.
    pub ponder: bool,
}

impl Go {
    /// Only the clock of `mover` matters to a search. Each move loses `overhead` on its way.
    pub fn parse(arguments: &str, mover: Player, overhead: Duration) -> Result<Go> {
        let (mut go, mut words) = (Go::default(), arguments.split_whitespace().peekable());
        let (mut clocks, mut increments) = ([None; 2], [Duration::ZERO; 2]);
        while let Some(word) = words.next() {
            let mut number = || {
                let text = words.next().unwrap_or_default();
                // A referee may send a clock that has just run out.
                let number = text
                    .parse::<i128>()
                    .ok()
                    .filter(|&it| it >= 0 || word.starts_with('p') || word == "depth");
                number.map(|it| it.clamp(0, u64::MAX.into()) as u64).ok_or_else(|| {
                    refusal(format!("{word} needs a whole number, not {}", quoted(text)))
                })
            };
            let player = usize::from(word.starts_with("p2"));
            match word {
                "p1time" | "p2time" => clocks[player] = Some(Duration::from_millis(number()?)),
                "p1inc" | "p2inc" => increments[player] = Duration::from_millis(number()?),
                "movetime" => go.limits.time = Some(Duration::from_millis(number()?)),
                "nodes" => go.limits.nodes = Some(number()?),
                "depth" => go.limits.depth = Some(number()?.clamp(1, MAX_DEPTH.into()) as u32),
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    let moves = go.moves.insert(Vec::new());
                    while let Some(mv) = words.peek().and_then(|word| word.parse().ok()) {
                        moves.push(mv);
                        words.next();
                    }
                }
                _ => {
                    return Err(refusal(format!("go has no argument {}", quoted(word))));
                }
            }
        }
        (go.limits.clock, go.limits.increment) = (clocks[mover.index()], increments[mover.index()]);
        if go.limits.clock.is_none() && clocks != [None; 2] {
            let number = mover.index() + 1;
            return Err(refusal(format!("{mover} is to move, but p{number}time is missing")));
        }
        let Limits { time, clock, increment, .. } = &mut go.limits;
        let reserve = overhead + MOVES_TO_GO * overhead.saturating_sub(*increment);
        *time = time.map(|time| time.saturating_sub(overhead));
        *clock = clock.map(|clock| clock.saturating_sub(reserve));
        *increment = increment.saturating_sub(overhead);
        if go.infinite {
            go.limits.nodes.get_or_insert(u64::MAX);
        }
        Ok(go)
    }
}
