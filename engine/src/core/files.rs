//! A file that is replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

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
    pub fn create(path: &Path) -> Result<AtomicFile> {
        let (file, rename) =
            open(path).map_err(|source| Error::File { path: Some(path.into()), source })?;
        Ok(AtomicFile { file: BufWriter::new(file), rename, path: path.into(), damaged: false })
    }

    /// A failed write as an error that names the file.
    pub fn error(&self, source: io::Error) -> Error {
        Error::File { path: Some(self.path.clone()), source }
    }

    pub fn commit(self) -> Result<()> {
        let AtomicFile { file, rename, path, damaged } = self;
        let replace = || {
            if damaged {
                return Err(io::Error::other("an earlier write failed"));
            }
            let file = file.into_inner()?;
            let Some((draft, target)) = rename else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            Ok(draft.persist(target)?)
        };
        replace().map_err(|source| Error::File { path: Some(path), source })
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
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes).map_err(|source| file.error(source))?;
    file.commit()
}

fn open(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    // Opening the old file refuses what a plain write would: a folder, or a read-only file.
    let permissions = match OpenOptions::new().write(true).open(path) {
        Ok(old) if !old.metadata()?.is_file() => return Ok((old, None)),
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(std::path::absolute(path)?);
    let folder = target.parent().ok_or(ErrorKind::NotFound)?;
    // Unlike tempfile's own, such a file has the usual permissions and errors with their codes.
    let create = |draft: &Path| OpenOptions::new().write(true).create_new(true).open(draft);
    let (file, draft) =
        Builder::new().prefix(".stalemaze-").suffix(".tmp").make_in(folder, create)?.into_parts();
    if let Some(permissions) = permissions {
        // Some file systems have none to set.
        file.set_permissions(permissions).ok();
    }
    Ok((file, Some((draft, target))))
}

/// A link stays a link, even one whose target is yet to be made.
fn follow_links(mut path: PathBuf) -> PathBuf {
    const MOST_LINKS: usize = 40;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}
