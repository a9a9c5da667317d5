//! The one way to write a file: whole or not at all, under an extension that fits, and never
//! while a job has a [`Claim`] on it.

mod claim;
mod extension;

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub use claim::Claim;
use claim::Lock;
pub use extension::check_extension;
use tempfile::{Builder, TempPath};

use super::error::{Error, Result};

/// Writes beside its target and renames at [`AtomicFile::commit`]. Dropping it changes nothing.
#[derive(Debug)]
pub struct AtomicFile {
    file: BufWriter<File>,
    /// The draft and its target; none for a pipe or a device, which is written directly.
    rename: Option<(TempPath, PathBuf)>,
    /// As the caller spelled it, for errors.
    path: PathBuf,
    damaged: bool,
}

impl AtomicFile {
    /// Begins the file that will replace `path`.
    pub fn create(path: &Path) -> Result<AtomicFile> {
        let create = || {
            // Opening the old file refuses what a plain write would: a folder, or a read-only file.
            match OpenOptions::new().write(true).open(path) {
                Ok(old) if !old.metadata()?.is_file() => return Ok(Self::new(old, None, path)),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => Lock::against_claims(path)?,
            };
            AtomicFile::beside(follow_links(path)?, path)
        };
        create().map_err(file_error(path))
    }

    fn new(file: File, rename: Option<(TempPath, PathBuf)>, path: &Path) -> AtomicFile {
        AtomicFile { file: BufWriter::new(file), rename, path: path.into(), damaged: false }
    }

    fn beside(target: PathBuf, path: &Path) -> io::Result<AtomicFile> {
        let folder = target.parent().ok_or(ErrorKind::NotFound)?;
        // Unlike tempfile's own, such a file has the usual permissions and errors with their codes.
        let create =
            |it: &Path| OpenOptions::new().read(true).write(true).create_new(true).open(it);
        let draft = Builder::new().prefix(".stalemaze-").suffix(".tmp").make_in(folder, create)?;
        let (file, draft) = draft.into_parts();
        if let Ok(old) = fs::metadata(&target) {
            // Some file systems have none to set.
            file.set_permissions(old.permissions()).ok();
        }
        Ok(AtomicFile::new(file, Some((draft, target)), path))
    }

    /// A failed write as an error that names the file.
    pub fn error(&self, source: io::Error) -> Error {
        file_error(&self.path)(source)
    }

    /// Puts the file in place. Fails, and leaves the old one, if any write has failed.
    pub fn commit(self) -> Result<()> {
        let path = self.path.clone();
        self.rename(Lock::against_claims).map(drop).map_err(file_error(&path))
    }

    /// Gives the draft its name, while holding what `guard` makes of that name.
    fn rename<T>(self, guard: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<File> {
        if self.damaged {
            return Err(io::Error::other("an earlier write failed"));
        }
        let file = self.file.into_inner()?;
        if let Some((draft, target)) = self.rename {
            file.sync_all()?;
            let _guard = guard(&target)?;
            // Unlike tempfile's `persist`, this replaces an open file on Windows too.
            fs::rename(&draft, target)?;
        }
        Ok(file)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes);
        self.damaged |= written.as_ref().is_err_and(|error| error.kind() != ErrorKind::Interrupted);
        written
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Replaces the file at `path` with `bytes`, whole or not at all.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    extension::check_contents(path, bytes)?;
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes).map_err(file_error(path))?;
    file.commit()
}

/// For `map_err`: the system's reason as an error that names the file.
pub fn file_error(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::File { path: Some(path.into()), source }
}

/// A link stays a link, even one whose target is yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    Ok(path)
}
