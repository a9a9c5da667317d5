//! The `info` lines of a search, written and read.

use std::fmt::Write;

use crate::core::{Error, SearchResult};

/// The `cp` of a proven win whose length is not known. No estimate comes near it.
const PROVEN_WIN: f32 = 20_000.0;
/// `cp` is 100 times the log-odds of a win, and the log-odds are twice the value's `atanh`.
const CP_PER_ATANH: f32 = 200.0;

/// One line for each result.
pub fn write(results: &[SearchResult]) -> String {
    let mut text = String::new();
    for (rank, result) in (1..).zip(results) {
        let (SearchResult { value, depth, time, .. }, nodes) = (result, result.nodes_spent());
        let cp = match result.proven && value.abs() == 1.0 {
            true => PROVEN_WIN * value,
            false => CP_PER_ATANH * value.clamp(-0.999_999, 0.999_999).atanh(),
        };
        let (cp, speed) = (cp.round() as i32, (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64);
        let time = time.as_millis();
        // Unlike UCI, UGI counts a mate in plies.
        let mate = result.distance.map(|plies| plies as i32 * cp.signum());
        let score = mate.map_or(format!("cp {cp}"), |plies| format!("mate {plies}"));
        _ = write!(
            text,
            "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv"
        );
        result.line.iter().for_each(|mv| _ = write!(text, " {mv}"));
        text.push('\n');
    }
    text
}

/// A refusal, on one line whatever it quotes.
pub fn error(cause: &Error) -> String {
    let mut text = String::from("info string error: ");
    for c in cause.to_string().chars() {
        match c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') {
            true => text.extend(c.escape_default()),
            false => text.push(c),
        }
    }
    text + "\n"
}

/// What any program's `info` line says of its best move: the value, and the nodes.
pub fn read(line: &str) -> (Option<f32>, Option<u64>) {
    let words = line.split_whitespace().take_while(|word| !matches!(*word, "pv" | "string"));
    let after = |name| words.clone().skip_while(|&word| word != name).nth(1);
    let number = |name| after(name)?.parse::<i32>().ok().map(|number| number as f32);
    let mate = number("mate").map(|plies| if plies > 0.0 { 1.0 } else { -1.0 });
    let value = mate.or_else(|| Some((number("cp")? / CP_PER_ATANH).tanh()));
    let is_best = after("multipv").is_none_or(|rank| rank == "1");
    (value.filter(|_| is_best), after("nodes").and_then(|nodes| nodes.parse().ok()))
}
