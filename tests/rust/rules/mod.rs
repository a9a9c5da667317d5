//! The rules of both games, against recorded vectors and an independent model.

mod builder;
mod cardmaze_model;
mod cardmaze_proofs;
mod clicks;
mod deals;
mod effects;
mod properties;
mod reasons;
mod refusals;
mod seeds;
mod trails_model;
mod vectors;
mod words;

use stalemaze_engine::{Move, Position};

fn position(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn sorted_moves(position: &Position) -> Vec<String> {
    let mut moves: Vec<String> = position.legal_moves().map(|mv| mv.to_string()).collect();
    moves.sort();
    moves
}

/// What a model says of a position. Models share no code with the engine, not even the notation.
struct Ruling {
    /// Each legal move with the position after it.
    moves: Vec<(String, String)>,
    result: Option<&'static str>,
}

/// A file and a rank, from 0.
type Spot = (i32, i32);

fn square_name((file, rank): Spot) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}
