//! The file to which a match adds its games one by one.
//!
//! Nothing in it is ever changed or removed, but for a last game that a kill or a full disk cut
//! short, which no reader could read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use super::tags::FORMAT_TAG;
use crate::core::files::{Claim, file_error};
use crate::core::{Error, MAX_LINE_BYTES, Move, Result};
use crate::play::game::Game;
use crate::play::record::reader::Reader;

const RESULTS: [&str; 4] = ["red", "blue", "draw", "*"];

#[derive(Debug)]
pub(super) struct Journal {
    claim: Claim,
    /// Up to the end of the last whole game.
    length: u64,
    /// Whether it is in UTF-16, to which the UTF-8 of a record cannot be added.
    pub is_utf16: bool,
}

impl Journal {
    /// Gives each saved game to `add`, and changes nothing.
    pub fn open(path: &Path, mut add: impl FnMut(&Game) -> Result<()>) -> Result<Journal> {
        let (claim, failed) = (Claim::take(path, "smz")?, &file_error(path));
        let (head, file) = (claim.read(4)?, claim.file()?);
        let is_utf16 = head.contains(&0) || matches!(head[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let mut length = file.metadata().map_err(failed)?.len();
        let mut games = 0;
        let read = games_in(file, length).map_err(failed)?.try_for_each(|record| {
            add(&record?)?;
            games += 1;
            Ok(())
        });
        match read {
            Ok(()) => {}
            Err(error @ Error::InvalidRecord { .. }) => {
                length = start_of_torn_game(file, games).map_err(failed)?.ok_or(error)?;
            }
            Err(Error::InvalidArgument(reason)) => return Err(cannot_resume(path, &reason)),
            Err(other) => return Err(other.in_file(Some(path))),
        }
        Ok(Journal { claim, length, is_utf16 })
    }

    pub fn append(&mut self, record: &Game) -> Result<()> {
        let text = format!("{}{record}", if self.length == 0 { "" } else { "\n" });
        let mut file = self.claim.file()?;
        let end = file.set_len(self.length).and_then(|()| file.seek(io::SeekFrom::End(0)));
        if let Err(source) = end.and_then(|_| file.write_all(text.as_bytes())) {
            // Should this fail as well, the next `open` finds the torn game.
            file.set_len(self.length).ok();
            return Err(file_error(self.claim.path())(source));
        }
        self.length += text.len() as u64;
        Ok(())
    }
}

pub(super) fn cannot_resume(path: &Path, reason: &str) -> Error {
    Error::InvalidArgument(format!("cannot resume {}: {reason}", path.display()))
}

fn games_in(mut file: &File, length: u64) -> io::Result<Reader<io::Take<&File>>> {
    file.rewind()?;
    Ok(Reader::new(file.take(length)))
}

/// Where the file's unreadable rest begins, if that follows `games` whole games, is written as
/// our own records are, and has no end.
fn start_of_torn_game(mut file: &File, games: usize) -> io::Result<Option<u64>> {
    file.rewind()?;
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    let head = |format| format!("[Format \"{format}\"]\n[{FORMAT_TAG} ").into_bytes();
    let heads: Vec<_> = (1..=9).map(head).collect();
    let (mut length, mut whole, mut tail) = (0, 0, Vec::new());
    let mut is_edited = false;
    while (&mut reader).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
        length += line.len() as u64;
        if RESULTS.iter().any(|result| result.as_bytes() == line.trim_ascii()) {
            (whole, tail, is_edited) = (length, Vec::new(), false);
        } else {
            is_edited |= !is_written_by_a_match(&String::from_utf8_lossy(&line));
            if tail.len() < heads[0].len() {
                tail.extend(if tail.is_empty() { line.trim_ascii_start() } else { &line });
            }
        }
        line.clear();
    }
    let is_ours = |head: &Vec<u8>| tail.starts_with(head) || head.starts_with(&tail);
    let is_torn = !is_edited && !tail.is_empty() && heads.iter().any(is_ours);
    let before = games_in(file, whole)?.try_fold(0, |count, game| game.map(|_| count + 1));
    Ok((is_torn && before.is_ok_and(|count: usize| count == games)).then_some(whole))
}

/// Whether a line is a tag, or has only moves with their numbers, times and reports. The file may
/// end within its last word.
fn is_written_by_a_match(line: &str) -> bool {
    let mut words: Vec<&str> = line.split_whitespace().collect();
    if !line.ends_with('\n') {
        words.pop_if(|last| !RESULTS.contains(last));
    }
    let is_ours = |word: &str| {
        let number = word.trim_start_matches(['(', '{']).trim_end_matches(['.', 's', ')', '}']);
        let number = number.trim_start_matches("value=").trim_start_matches("nodes=");
        number.parse::<f64>().is_ok() || word.parse::<Move>().is_ok()
    };
    line.starts_with('[') || words.into_iter().all(is_ours)
}
