//! Records in files.

use std::fs::File;
use std::io::Write as _;
use std::path::Path;

use super::reader::Reader;
use crate::core::Result;
use crate::core::files::{AtomicFile, check_extension, file_error};
use crate::play::game::Game;

impl Reader {
    /// A reader of the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Reader> {
        let path = path.as_ref();
        let mut reader = Reader::new(File::open(path).map_err(file_error(path))?);
        reader.path = Some(path.into());
        Ok(reader)
    }
}

/// Writes games to a file that appears, whole, at [`Writer::finish`].
///
/// Until then any old file stays as it is, and it does so for good if the writer is dropped,
/// the process killed or the disk full.
#[derive(Debug)]
pub struct Writer {
    file: AtomicFile,
    separator: &'static str,
}

impl Writer {
    /// Begins the file that will replace `path`.
    pub fn create(path: impl AsRef<Path>) -> Result<Writer> {
        check_extension(path.as_ref(), "smz")?;
        Ok(Writer { file: AtomicFile::create(path.as_ref())?, separator: "" })
    }

    /// Adds a game.
    pub fn write(&mut self, game: &Game) -> Result<()> {
        let separator = std::mem::replace(&mut self.separator, "\n");
        write!(self.file, "{separator}{game}").map_err(|error| self.file.error(error))
    }

    /// Puts the file in place. Fails, and leaves the old one, if any write has failed.
    pub fn finish(self) -> Result<()> {
        self.file.commit()
    }
}

impl Game {
    /// The game in a file that holds exactly one. It goes on with the dice it would have had.
    pub fn load(path: impl AsRef<Path>) -> Result<Game> {
        Reader::open(path)?.single()
    }

    /// Writes the record to `path`, replacing any file there whole or not at all.
    /// Undone moves are no part of a record.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut writer = Writer::create(path)?;
        writer.write(self)?;
        writer.finish()
    }
}
