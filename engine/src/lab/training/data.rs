//! Training data: positions with their labels. It holds no features, so any feature set can use it.
//!
//! The file's one field is its game. Its body is records of one size: the packed position, the
//! value in 16 bits, the best move's square, and the game's number in 16 bits.

use std::path::Path;

use super::packing::{pack, packed_bytes, unpack};
use crate::core::error::Result;
use crate::core::game_kind::GameKind;
use crate::core::moves::Move;
use crate::core::sealed::{DAMAGED, Sealed};
use crate::games::position::{AnyState, Position};
use crate::search::shape::{game_number, numbered_game};

const FILE: Sealed<1> =
    Sealed { magic: b"SMZDATA\0", version: 1, name: "training data", max_bytes: 1 << 30 };
/// The same, with `shared_jump`, `die`, `wait` or `may_stop` in bits that version 1 leaves at 0.
/// Other data keeps its bytes, by which `generate` knows the files of an earlier run.
const FILE_WITH_OPTIONS: Sealed<1> = Sealed { version: 2, ..FILE };
/// The most positions that a file is asked for. They fit with room for a last game.
pub const MAX_POSITIONS: usize = 8_000_000;
const LABEL_BYTES: usize = 5;
const NO_MOVE: u8 = u8::MAX;
/// One game in so many is never trained on.
const HELD_OUT_EVERY: u16 = 50;

/// A labelled position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub state: AnyState,
    /// The expected score of the side whose turn it is.
    pub value: f32,
    /// In Trails, the index of the best move's square, unless all lose.
    pub best: Option<u8>,
}

impl Sample {
    pub fn position(&self) -> Position {
        Position::new(self.state)
    }

    pub fn best_move(&self) -> Option<Move> {
        self.best.map(|to| self.position().to_move(to.into()))
    }
}

/// The contents of one file.
pub struct Shard {
    pub game: GameKind,
    bytes: Vec<u8>,
}

/// Appends the records of a game with this number.
pub(super) fn write_game(samples: &[Sample], number: u16, records: &mut Vec<u8>) {
    for sample in samples {
        pack(&sample.state, records);
        records.extend(((sample.value * f32::from(i16::MAX)).round() as i16).to_le_bytes());
        records.push(sample.best.unwrap_or(NO_MOVE));
        records.extend(number.to_le_bytes());
    }
}

pub(super) const fn record_bytes(game: GameKind) -> usize {
    packed_bytes(game) + LABEL_BYTES
}

impl Shard {
    /// A shard of the records that `write` appends.
    pub(super) fn new(
        game: GameKind,
        has_options: bool,
        write: impl FnOnce(&mut Vec<u8>),
    ) -> Shard {
        let file = if has_options { FILE_WITH_OPTIONS } else { FILE };
        Shard { game, bytes: file.seal([game_number(game)], write) }
    }

    pub fn load(path: &Path) -> Result<Shard> {
        FILE.load(path, |bytes| {
            let ([game], body) = FILE.open(&bytes).or_else(|_| FILE_WITH_OPTIONS.open(&bytes))?;
            let game = numbered_game(game)?;
            if !body.len().is_multiple_of(record_bytes(game)) {
                return Err(DAMAGED.into());
            }
            Ok(Shard { game, bytes })
        })
    }

    /// The file's checksum, which stands for its contents.
    pub fn id(&self) -> u64 {
        u64::from_le_bytes(*self.bytes.last_chunk().expect("a sealed file"))
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// The number of positions.
    pub fn count(&self) -> usize {
        (self.bytes.len() - Sealed::<1>::HEADER) / record_bytes(self.game)
    }

    #[inline(always)]
    pub fn record(&self, index: usize) -> Record<'_> {
        let size = record_bytes(self.game);
        Record { game: self.game, bytes: &self.bytes[Sealed::<1>::HEADER + index * size..][..size] }
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        (0..self.count()).map(|index| self.record(index))
    }
}

/// A sample that is still packed.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    game: GameKind,
    pub(super) bytes: &'a [u8],
}

impl Record<'_> {
    #[inline(always)]
    fn labels(self) -> [u8; LABEL_BYTES] {
        *self.bytes.last_chunk().expect("a whole record")
    }

    /// Whether its game is kept for measuring. Positions of one game are too alike to be split.
    #[inline(always)]
    pub fn is_held_out(self) -> bool {
        let [.., low, high] = self.labels();
        u16::from_le_bytes([low, high]) % HELD_OUT_EVERY == 1
    }

    #[inline(always)]
    pub fn sample(self) -> Sample {
        let [low, high, best, ..] = self.labels();
        let value = f32::from(i16::from_le_bytes([low, high])) / f32::from(i16::MAX);
        Sample {
            state: unpack(self.game, self.bytes),
            value,
            best: (best != NO_MOVE).then_some(best),
        }
    }
}
