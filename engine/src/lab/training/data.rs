//! Training data: positions with their labels. It holds no features, so any feature set can use it.
//!
//! The file's one field is its game. Its body is records of one size: the packed position, the
//! value in 16 bits, the best move's square, and the game's number in 16 bits.

use std::path::PathBuf;

use super::packing::{pack, packed_bytes, unpack};
use crate::core::{DAMAGED, Error, GameKind, Monitor, Move, Result, Sealed, poll};
use crate::games::position::{AnyState, Position};
use crate::search::{game_number, numbered_game};

const FILE: Sealed<1> =
    Sealed { magic: b"SMZDATA\0", version: 1, name: "training data", max_bytes: 1 << 30 };
/// The same, with `shared_jump`, `die`, `wait` or `may_stop` in bits that version 1 leaves at 0.
/// Other data keeps its bytes, by which `generate` knows the files of an earlier run.
const FILE_WITH_OPTIONS: Sealed<1> = Sealed { version: 2, ..FILE };
const HEADER: usize = Sealed::<1>::HEADER;
const LABEL_BYTES: usize = 5;
const NO_MOVE: u8 = u8::MAX;
/// One game in so many is never trained on.
const HELD_OUT_EVERY: u16 = 50;

/// A labelled position.
pub struct Sample {
    pub state: AnyState,
    /// The expected score of the side whose turn it is.
    pub value: f32,
    /// In Trails, the index of the best move's square, unless all lose.
    pub best: Option<u8>,
}

/// Appends the records of a game with this number.
pub(super) fn pack_game(samples: &[Sample], number: u16, records: &mut Vec<u8>) {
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

/// The file of these records.
pub(super) fn seal(game: GameKind, has_options: bool, records: &[u8]) -> Vec<u8> {
    let file = if has_options { FILE_WITH_OPTIONS } else { FILE };
    file.seal([game_number(game)], |bytes| bytes.extend_from_slice(records))
}

fn open(bytes: Vec<u8>) -> Result<(GameKind, Vec<u8>), String> {
    let ([game], body) = FILE.open(&bytes).or_else(|_| FILE_WITH_OPTIONS.open(&bytes))?;
    let game = numbered_game(game)?;
    if !body.len().is_multiple_of(record_bytes(game)) {
        return Err(DAMAGED.into());
    }
    Ok((game, bytes))
}

/// The contents of some files of one game, with at least one position among them.
pub struct Data {
    pub game: GameKind,
    files: Vec<Vec<u8>>,
    /// For each file, the positions in it and in those before it.
    ends: Vec<usize>,
}

impl Data {
    pub fn load(paths: &[PathBuf], monitor: &mut dyn Monitor) -> Result<Data> {
        let (mut games, mut files, mut ends, mut count) = (vec![], vec![], vec![], 0);
        for path in paths {
            poll(monitor)?;
            let (game, bytes) = FILE.load(path, open)?;
            count += records(game, &bytes).len();
            games.push(game);
            files.push(bytes);
            ends.push(count);
        }
        games.dedup();
        let refusal = match games[..] {
            _ if count == 0 => "there are no positions: name .smzd files or their directory",
            [game] => return Ok(Data { game, files, ends }),
            _ => "the files hold positions of both games",
        };
        Err(Error::InvalidArgument(refusal.into()))
    }

    /// Each file's checksum, which stands for its contents.
    pub fn ids(&self) -> Vec<u64> {
        let checksums = self.files.iter().filter_map(|bytes| bytes.last_chunk());
        checksums.map(|&it| u64::from_le_bytes(it)).collect()
    }

    /// The number of positions.
    pub fn count(&self) -> usize {
        self.ends[self.ends.len() - 1]
    }

    /// The records of each file.
    pub fn files(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = Record<'_>>> {
        self.files.iter().map(|bytes| records(self.game, bytes))
    }

    /// The record at `index`, counting each file from its start or, as a fit draws, from its end.
    pub fn record(&self, index: usize, from_end: bool) -> Record<'_> {
        let (file, size) =
            (self.ends.partition_point(|&end| end <= index), record_bytes(self.game));
        let first = if file == 0 { 0 } else { self.ends[file - 1] };
        let place = if from_end { self.ends[file] - 1 - index } else { index - first };
        Record { game: self.game, bytes: &self.files[file][HEADER + place * size..][..size] }
    }
}

/// The checksum, which is shorter than a record, is left over.
fn records(game: GameKind, file: &[u8]) -> impl ExactSizeIterator<Item = Record<'_>> {
    file[HEADER..].chunks_exact(record_bytes(game)).map(move |bytes| Record { game, bytes })
}

/// A sample that is still packed.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    game: GameKind,
    pub(super) bytes: &'a [u8],
}

impl Record<'_> {
    fn labels(self) -> [u8; LABEL_BYTES] {
        *self.bytes.last_chunk().expect("a whole record")
    }

    /// Whether its game is kept for measuring. Positions of one game are too alike to be split.
    pub fn is_held_out(self) -> bool {
        let [.., low, high] = self.labels();
        u16::from_le_bytes([low, high]) % HELD_OUT_EVERY == 1
    }

    pub fn sample(self) -> Sample {
        let [low, high, best, ..] = self.labels();
        let value = f32::from(i16::from_le_bytes([low, high])) / f32::from(i16::MAX);
        let best = (best != NO_MOVE).then_some(best);
        Sample { state: unpack(self.game, self.bytes), value, best }
    }

    /// Its position, value and best move.
    pub fn labelled(self) -> (Position, f32, Option<Move>) {
        let Sample { state, value, best } = self.sample();
        let position = Position::new(state);
        (position, value, best.map(|to| position.to_move(to.into())))
    }
}
