//! A file that one job keeps to itself.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use super::{AtomicFile, check_extension, file_error, follow_links};
use crate::core::error::Result;

/// The sole right to write a file, which a match, a proof or a fit holds while it runs.
///
/// It is the system's lock on the file itself, so it binds every thread and process under every
/// name of the file, and ends with its holder's death. A missing file is made empty, and removed
/// again if it stays so. An empty file therefore means that nothing is saved yet.
#[derive(Debug)]
pub struct Claim {
    lock: Lock,
    /// As the caller spelled it, for errors.
    path: PathBuf,
    /// Unaffected by a later change of directory.
    target: PathBuf,
    is_new: bool,
}

impl Claim {
    /// Claims `path` for a file whose usual extension is `extension`, or refuses at once.
    pub fn take(path: &Path, extension: &str) -> Result<Claim> {
        // Saved work goes on under whatever name it has.
        if !fs::metadata(path).is_ok_and(|old| old.len() > 0) {
            check_extension(path, extension)?;
        }
        let take = || {
            let (target, is_new) = (follow_links(path)?, !path.exists());
            let mut options = OpenOptions::new();
            options.read(true).write(true).create(true).truncate(false);
            let lock = Lock::on(path, &options, File::try_lock)?;
            if !lock.0.metadata()?.is_file() {
                return Err(io::Error::other("saved work needs an ordinary file"));
            }
            Ok(Claim { lock, path: path.into(), target, is_new })
        };
        take().map_err(file_error(path))
    }

    /// As the caller spelled it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file, to read or to add to. Fails if another program has moved, removed or replaced
    /// it, since what was added would be lost.
    pub fn file(&self) -> Result<&File> {
        if self.lock.is_at(&self.target) {
            return Ok(&self.lock.0);
        }
        let reason = "another program has moved or replaced this file while it was in use";
        Err(file_error(&self.path)(io::Error::other(reason)))
    }

    /// The first `most` bytes of the file.
    pub fn read(&self, most: u64) -> Result<Vec<u8>> {
        let (mut file, mut bytes) = (self.file()?, Vec::new());
        let read = file.rewind().and_then(|()| file.take(most).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(file_error(&self.path))
    }

    /// Replaces the file whole or not at all, and keeps the claim.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<()> {
        // A file that was only removed can be made again without loss.
        if self.target.exists() {
            self.file()?;
        }
        let replace = || {
            let mut new = AtomicFile::beside(self.target.clone(), &self.path)?;
            io::Write::write_all(&mut new, bytes)?;
            // Locked before it has the name, so that the name is never free.
            new.file.get_ref().try_lock().ok();
            new.rename(|_| Ok(()))
        };
        self.lock = Lock(replace().map_err(file_error(&self.path))?);
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let is_empty = |file: &File| file.metadata().is_ok_and(|it| it.len() == 0);
        if self.is_new && self.file().is_ok_and(is_empty) {
            fs::remove_file(&self.target).ok();
        }
    }
}

#[derive(Debug)]
pub(super) struct Lock(File);

impl Lock {
    /// Keeps claims off the file at `path`, if there is one. Fails if it is claimed already.
    pub fn against_claims(path: &Path) -> io::Result<Option<Lock>> {
        match Lock::on(path, OpenOptions::new().read(true), File::try_lock_shared) {
            // A claim reads its file, so one that cannot be read has none.
            Err(it) if matches!(it.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) => {
                Ok(None)
            }
            lock => lock.map(Some),
        }
    }

    fn on(
        path: &Path,
        options: &OpenOptions,
        try_lock: fn(&File) -> Result<(), TryLockError>,
    ) -> io::Result<Lock> {
        // A holder may replace the file between our opening and our locking it.
        const ATTEMPTS: usize = 100;
        for _ in 0..ATTEMPTS {
            let lock = Lock(options.open(path)?);
            // Any other failure means a file system without locks, which is no reason to refuse.
            if let Err(TryLockError::WouldBlock) = try_lock(&lock.0) {
                break;
            } else if lock.is_at(path) {
                return Ok(lock);
            }
        }
        let reason = "another match, proof or fit is writing to this file";
        Err(io::Error::new(ErrorKind::ResourceBusy, reason))
    }

    #[cfg(unix)]
    fn is_at(&self, path: &Path) -> bool {
        use std::os::unix::fs::MetadataExt;

        let identity = |file: fs::Metadata| (file.dev(), file.ino());
        fs::metadata(path).map(identity).ok() == self.0.metadata().map(identity).ok()
    }

    #[cfg(not(unix))]
    fn is_at(&self, path: &Path) -> bool {
        path.exists()
    }
}

impl Drop for Lock {
    /// Closing is not enough: a forked child may still hold the file.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}
