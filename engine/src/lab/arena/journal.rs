//! The file to which a match adds its games one by one.
//!
//! Nothing in it is ever changed or removed, but for a last game that a kill or a full disk cut
//! short, which no reader could read.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::tags::{FORMAT_TAG, SEED_TAG};
use crate::core::bounds::MAX_LINE_BYTES;
use crate::core::error::{Error, Result};
use crate::play::game::Game;
use crate::play::record::reader::Reader;

pub(super) fn saved_seed(path: &Path) -> Option<u64> {
    let mut games = Reader::open(path.is_file().then_some(path)?).ok()?;
    games.next()?.ok()?.tag(SEED_TAG)?.parse().ok()
}

#[derive(Debug)]
pub(super) struct Journal {
    file: File,
    path: PathBuf,
    /// Up to the end of the last whole game.
    length: u64,
    /// Whether it is in UTF-16, to which the UTF-8 of a record cannot be added.
    pub is_utf16: bool,
}

impl Journal {
    /// Gives each saved game to `add`, and changes nothing.
    pub fn open(path: &Path, mut add: impl FnMut(&Game) -> Result<()>) -> Result<Journal> {
        let failed = |source| Error::File { path: Some(path.into()), source };
        let file = open_locked(path).map_err(failed)?;
        let mut head = Vec::new();
        (&file).take(4).read_to_end(&mut head).map_err(failed)?;
        let is_utf16 = head.contains(&0) || matches!(head[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let length = file.metadata().map_err(failed)?.len();
        let mut journal = Journal { file, path: path.into(), length, is_utf16 };
        let mut games = 0;
        let read = journal.games(length).map_err(failed)?.try_for_each(|record| {
            add(&record?)?;
            games += 1;
            Ok(())
        });
        match read {
            Ok(()) => {}
            Err(error @ Error::InvalidRecord { .. }) => {
                journal.length = journal.start_of_torn_game(games).map_err(failed)?.ok_or(error)?;
            }
            Err(Error::File { source, .. }) => return Err(failed(source)),
            Err(Error::InvalidArgument(reason)) => return Err(cannot_resume(path, &reason)),
            Err(other) => return Err(other),
        }
        Ok(journal)
    }

    fn games(&self, length: u64) -> io::Result<Reader<io::Take<&File>>> {
        (&self.file).rewind()?;
        Ok(Reader::new((&self.file).take(length)))
    }

    /// Where the file's unreadable rest begins, if that follows `games` whole games, begins as our
    /// own records do, and has no end.
    fn start_of_torn_game(&self, games: usize) -> io::Result<Option<u64>> {
        (&self.file).rewind()?;
        let (mut reader, mut line) = (BufReader::new(&self.file), Vec::new());
        let heads =
            [1, 2].map(|format| format!("[Format \"{format}\"]\n[{FORMAT_TAG} ").into_bytes());
        let (mut length, mut whole, mut tail) = (0, 0, Vec::new());
        while (&mut reader).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
            length += line.len() as u64;
            if matches!(line.trim_ascii(), b"red" | b"blue" | b"draw" | b"*") {
                (whole, tail) = (length, Vec::new());
            } else if tail.len() < heads[0].len() {
                tail.extend(if tail.is_empty() { line.trim_ascii_start() } else { &line });
            }
            line.clear();
        }
        let is_ours = |head: &Vec<u8>| tail.starts_with(head) || head.starts_with(&tail);
        let is_torn = !tail.is_empty() && heads.iter().any(is_ours);
        let before = self.games(whole)?.try_fold(0, |count, game| game.map(|_| count + 1));
        Ok((is_torn && before.is_ok_and(|count: usize| count == games)).then_some(whole))
    }

    pub fn append(&mut self, record: &Game) -> Result<()> {
        let text = format!("{}{record}", if self.length == 0 { "" } else { "\n" });
        let end =
            self.file.set_len(self.length).and_then(|()| self.file.seek(io::SeekFrom::End(0)));
        if let Err(source) = end.and_then(|_| self.file.write_all(text.as_bytes())) {
            // Should this fail as well, the next `open` finds the torn game.
            self.file.set_len(self.length).ok();
            return Err(Error::File { path: Some(self.path.clone()), source });
        }
        self.length += text.len() as u64;
        Ok(())
    }
}

pub(super) fn cannot_resume(path: &Path, reason: &str) -> Error {
    Error::InvalidArgument(format!("cannot resume {}: {reason}", path.display()))
}

impl Drop for Journal {
    /// Closing is not enough: a forked child may still hold the file.
    fn drop(&mut self) {
        self.file.unlock().ok();
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    if !file.metadata()?.is_file() {
        return Err(io::Error::other("a match needs an ordinary file"));
    }
    // Any other failure means a file system without locks, which is no reason to refuse.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(io::Error::other("another match is writing to this file"));
    }
    Ok(file)
}
