//! The position parser.
#![no_main]

use stalemaze_engine::Position;
use stalemaze_fuzz::{exercise, seed_of};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(position) = String::from_utf8_lossy(bytes).parse::<Position>() {
        exercise(&position, seed_of(bytes));
    }
});
