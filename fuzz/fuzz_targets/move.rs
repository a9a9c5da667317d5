//! The move parser. Each move is then tried in positions of every phase.
#![no_main]

use std::sync::LazyLock;

use stalemaze_engine::{Move, Position, arrays, svg};
use stalemaze_fuzz::{exercise, seed_of};

static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let rows = include_str!("../../tests/vectors/steps.jsonl").lines();
    let texts = rows.filter_map(|row| row.split("\"position\": \"").nth(1)?.split('"').next());
    texts.map(|text| text.parse().unwrap()).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The last two bytes pick the position.
    let Some((text, &choice)) = bytes.split_last_chunk() else { return };
    let Ok(mv) = String::from_utf8_lossy(text).parse::<Move>() else { return };
    assert_eq!(mv.to_string().parse().ok(), Some(mv));

    let position = &POSITIONS[usize::from(u16::from_le_bytes(choice)) % POSITIONS.len()];
    let is_legal = position.legal_moves().any(|legal| legal == mv);
    assert_eq!(position.effects(mv).is_ok(), is_legal);
    assert_eq!(arrays::action_of(position, mv).is_ok(), is_legal && !mv.is_chance());

    // A mark off the board may be refused, but none may panic.
    let mut options = svg::Options::default();
    (options.last_move, options.arrows) = (Some(mv), vec![(mv, 1.0)]);
    let _ = svg::position(position, &options);
    if is_legal {
        exercise(&position.play(mv).unwrap(), seed_of(bytes));
    }
});
