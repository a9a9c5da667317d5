//! A proof's progress as bytes: the costliest results in the solver's table.
//!
//! A depth-first proof that starts again finds its way back through those in moments. The one field
//! is the length of the position's text. The body is that text, the two seeds of the keys, and
//! the results: 8 bytes of key and the packed entry.

#[cfg(feature = "files")]
use std::io::ErrorKind;
use std::path::Path;

use super::table::{Entry, ProofTable};
use crate::core::error::{Error, Result};
use crate::core::sealed::{DAMAGED, Sealed};
use crate::games::position::Position;
use crate::search::transposition_table::Packed;

/// Raise the version with any change of the layout, of [`ProofTable::key`] or of what an entry means.
const FILE: Sealed<1> =
    Sealed { magic: b"SMZPROOF", version: 1, name: "a proof's checkpoint", max_bytes: 16 << 20 };
/// The results in a file.
pub const MAX_RESULTS: usize = 1 << 20;
const RESULT_BYTES: usize = 13;

/// The `most` costliest results.
pub fn encode(table: &ProofTable, position: &Position, most: usize) -> Vec<u8> {
    let mut counts = [0; 256];
    table.entries.entries().for_each(|(_, entry)| counts[usize::from(entry.worth())] += 1);
    let (mut least, mut kept) = (counts.len(), 0);
    while least > 0 && kept + counts[least - 1] <= most {
        (least, kept) = (least - 1, kept + counts[least - 1]);
    }
    let text = position.to_string();
    FILE.seal([text.len() as u32], |bytes| {
        bytes.reserve(kept * RESULT_BYTES + 4096);
        bytes.extend(text.bytes().chain(table.seeds.iter().flat_map(|seed| seed.to_le_bytes())));
        let costly =
            table.entries.entries().filter(|(_, entry)| usize::from(entry.worth()) >= least);
        for (key, entry) in costly.take(most) {
            bytes.extend(key.to_le_bytes().into_iter().chain(entry.pack()));
        }
    })
}

/// Adds the results to the table, which takes their seeds, or says why not and changes nothing.
pub fn decode(table: &mut ProofTable, position: &Position, bytes: &[u8]) -> Result<(), String> {
    let ([length], body) = FILE.open(bytes)?;
    let parts = || {
        let (text, rest) = body.split_at_checked(length as usize)?;
        let (first, rest) = rest.split_first_chunk()?;
        let (second, rest) = rest.split_first_chunk()?;
        let (results, []) = rest.as_chunks::<RESULT_BYTES>() else { return None };
        let saved: Position = str::from_utf8(text).ok()?.parse().ok()?;
        Some((saved, [*first, *second].map(u64::from_le_bytes), results))
    };
    let (saved, seeds, results) = parts().ok_or(DAMAGED)?;
    if saved != *position {
        return Err(format!("it is of another position: {saved}"));
    }
    if std::mem::replace(&mut table.seeds, seeds) != seeds {
        table.entries.clear();
    }
    table.entries.begin_search();
    for &[key @ .., a, b, c, d, e] in results {
        table.entries.put(u64::from_le_bytes(key), Entry::unpack([a, b, c, d, e]));
    }
    Ok(())
}

/// [`decode`]s a file, if there is one.
#[cfg(feature = "files")]
pub fn load(table: &mut ProofTable, position: &Position, path: &Path) -> Result<()> {
    match FILE.load(path, |bytes| decode(table, position, &bytes)) {
        Err(Error::File { source, .. }) if source.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

#[cfg(feature = "files")]
pub fn save(table: &ProofTable, position: &Position, path: &Path) -> Result<()> {
    crate::core::files::replace_file(path, &encode(table, position, MAX_RESULTS))
}

#[cfg(not(feature = "files"))]
pub fn load(_: &mut ProofTable, _: &Position, _: &Path) -> Result<()> {
    Err(Error::InvalidArgument("a checkpoint needs the feature files".into()))
}

#[cfg(not(feature = "files"))]
pub fn save(_: &ProofTable, _: &Position, _: &Path) -> Result<()> {
    Ok(())
}
