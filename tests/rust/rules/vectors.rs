//! The rows of tests/vectors.

use serde_json::Value;
use stalemaze_engine::internals::{Backend, perft_on};

use super::{mv, position, sorted_moves};

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text<'a>(row: &'a Value, field: &str) -> &'a str {
    row[field].as_str().unwrap()
}

#[test]
fn every_step() {
    let rows = rows(include_str!("../../vectors/steps.jsonl"));
    assert_eq!(rows.len(), 302);
    for row in &rows {
        let before = position(text(row, "position"));
        assert_eq!(before.to_string(), text(row, "position"));
        assert_eq!(Value::from(sorted_moves(&before)), row["legal"], "{row}");
        let after = before.play(mv(text(row, "move"))).unwrap();
        assert_eq!(after.to_string(), text(row, "after"), "{row}");
        assert_eq!(after, position(text(row, "after")), "{row}");
        assert_eq!(after.result().map(|it| it.name()), row["result"].as_str(), "{row}");
        let odds = before.chance_outcomes();
        assert_eq!(odds.len(), row["odds"].as_object().map_or(0, |it| it.len()), "{row}");
        for (outcome, chance) in odds {
            let one_in = text(&row["odds"], &outcome.to_string()).strip_prefix("1/").unwrap();
            assert_eq!(chance, 1.0 / one_in.parse::<f64>().unwrap(), "{row}");
        }
    }
}

#[test]
fn every_perft_on_both_paths() {
    let rows = rows(include_str!("../../vectors/perft.jsonl"));
    assert_eq!(rows.len(), 42);
    for row in &rows {
        let start = position(text(row, "position"));
        for (depth, count) in (1..).zip(row["perft"].as_array().unwrap()) {
            for backend in [Backend::best(), Backend::Portable] {
                let counted = perft_on(backend, &start, depth).ok();
                assert_eq!(counted, count.as_u64(), "{start} at depth {depth} on {backend:?}");
            }
        }
    }
}
