//! Puzzles of Trails.

use std::mem::MaybeUninit;

use stalemaze_engine::puzzles::{self, Options};

use super::arguments::output;
use super::deal::{read_trails_options, smz_trails_options};
use super::game::smz_game;
use super::status::{call, smz_status};

/// Finds a position from real play in which exactly one move wins, which may take some seconds. The
/// new game starts there, and its moves are best play by both sides. Its tag "Difficulty" is the
/// lowest level that finds the move, which is at least `difficulty`, from 1 to 10. Each seed gives
/// its own puzzle, and NULL options are the default variant's. `SMZ_OPEN_PUZZLE` poses it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_trails_puzzle(
    options: *const smz_trails_options,
    seed: u64,
    difficulty: u32,
    game: Option<&mut MaybeUninit<Box<smz_game>>>,
) -> smz_status {
    call(|| {
        let mut wanted = Options::new(read_trails_options(options)?, seed);
        wanted.difficulty = difficulty;
        output(game, "game", || Ok(puzzles::find(1, wanted, &mut ())?[0].game()?.into()))
    })
}
