//! The frame of every binary file: weights, training data and both kinds of checkpoint.
//!
//! | bytes | content, with numbers little-endian |
//! |---|---|
//! | 8 | the format's magic number |
//! | 4 | its version |
//! | 4 each | its fields |
//! | any | its body |
//! | 8 | XXH64 of all before it |

use twox_hash::XxHash64;

/// Why a body that passed its checksum, or one that failed it, cannot be used.
pub const DAMAGED: &str = "it is damaged or cut short";

/// A format with so many fields.
pub struct Sealed<const FIELDS: usize> {
    pub magic: &'static [u8; 8],
    pub version: u32,
    /// What such a file is, with its article.
    pub name: &'static str,
    pub max_bytes: usize,
}

impl<const FIELDS: usize> Sealed<FIELDS> {
    /// Where the body starts.
    pub const HEADER: usize = 12 + 4 * FIELDS;

    /// A file whose body `write` appends.
    pub fn seal(&self, fields: [u32; FIELDS], write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = self.magic.to_vec();
        bytes.extend([self.version].into_iter().chain(fields).flat_map(u32::to_le_bytes));
        write(&mut bytes);
        bytes.extend(XxHash64::oneshot(0, &bytes).to_le_bytes());
        bytes
    }

    /// The fields and the body, or what is wrong with the file.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<([u32; FIELDS], &'a [u8]), String> {
        let rest =
            bytes.strip_prefix(self.magic).ok_or_else(|| format!("it is not {}", self.name))?;
        let (version, _) = rest.split_first_chunk().ok_or(DAMAGED)?;
        if bytes.len() > self.max_bytes {
            return Err(format!("it is larger than {} MiB", self.max_bytes >> 20));
        }
        let (summed, checksum) = bytes.split_last_chunk().ok_or(DAMAGED)?;
        if XxHash64::oneshot(0, summed) != u64::from_le_bytes(*checksum) {
            return Err(DAMAGED.into());
        } else if u32::from_le_bytes(*version) != self.version {
            return Err("it was written by a newer stalemaze".into());
        }
        let (header, body) = summed.split_at_checked(Self::HEADER).ok_or(DAMAGED)?;
        let (numbers, _) = header[12..].as_chunks();
        Ok((std::array::from_fn(|field| u32::from_le_bytes(numbers[field])), body))
    }

    /// Reads a file, but no more of it than shows that it is too large, and gives it to `decode`.
    #[cfg(feature = "files")]
    pub fn load<T>(
        &self,
        path: &std::path::Path,
        decode: impl FnOnce(Vec<u8>) -> Result<T, String>,
    ) -> super::error::Result<T> {
        use std::io::Read;

        let (mut bytes, most) = (Vec::new(), self.max_bytes as u64 + 1);
        let read = std::fs::File::open(path).and_then(|file| {
            bytes.try_reserve_exact(file.metadata()?.len().min(most) as usize)?;
            file.take(most).read_to_end(&mut bytes)
        });
        read.map_err(super::files::file_error(path))?;
        decode(bytes).map_err(|why| unusable(path, &why))
    }

    /// The same for a file that the caller has claimed. None if nothing is saved in it yet.
    #[cfg(feature = "files")]
    pub fn resume<T>(
        &self,
        claim: &super::files::Claim,
        decode: impl FnOnce(Vec<u8>) -> Result<T, String>,
    ) -> super::error::Result<Option<T>> {
        let bytes = Some(claim.read(self.max_bytes as u64 + 1)?).filter(|it| !it.is_empty());
        bytes.map(decode).transpose().map_err(|why| unusable(claim.path(), &why))
    }
}

#[cfg(feature = "files")]
fn unusable(path: &std::path::Path, why: &str) -> super::error::Error {
    super::error::Error::InvalidArgument(format!("cannot use {}: {why}", path.display()))
}
