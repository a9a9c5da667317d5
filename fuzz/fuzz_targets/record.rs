//! The record reader, on bytes in any encoding.
#![no_main]

use stalemaze_engine::record::Reader;
use stalemaze_engine::{Game, svg};
use stalemaze_fuzz::{exercise, seed_of};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for mut game in Reader::new(bytes).flatten() {
        let record = game.to_string();
        assert_eq!(record.parse::<Game>().unwrap(), game);
        assert_eq!(Reader::new(record.as_bytes()).single().unwrap(), game);

        svg::game(&game, &svg::Options::default()).unwrap();
        let mut flat = svg::Options::default();
        flat.flat = true;
        svg::game(&game, &flat).unwrap();
        assert_eq!(game.public().to_string().parse::<Game>().unwrap(), game.public());
        exercise(game.position(), seed_of(bytes));

        while game.undo().is_ok() {}
        while game.redo().is_ok() {}
        assert_eq!(game.to_string(), record);
    }
});
