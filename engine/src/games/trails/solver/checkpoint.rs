//! A proof's progress as bytes: the costliest results in the solver's table.
//!
//! A depth-first proof that starts again finds its way back through those in moments. The one field
//! is the length of the position's text. The body is that text, the two seeds of the keys, and
//! the results: 8 bytes of key and the packed entry.

use super::table::{Entry, ProofTable};
use crate::core::{DAMAGED, Sealed};
use crate::search::Packed;

/// Raise the version with any change of the layout, of [`ProofTable::key`] or of what an entry means.
pub const FILE: Sealed<1> =
    Sealed { magic: b"SMZPROOF", version: 1, name: "a proof's checkpoint", max_bytes: 16 << 20 };
/// The results in a file.
pub const MAX_RESULTS: usize = 1 << 20;
const RESULT_BYTES: usize = 13;

/// Results by their keys.
pub type Results = Vec<(u64, Entry)>;

/// The `most` costliest results of the table and of those saved `earlier`, which a small table may
/// have had no room for.
pub fn encode(
    table: &ProofTable,
    position: &str,
    earlier: &[(u64, Entry)],
    most: usize,
) -> Vec<u8> {
    let dropped = earlier.iter().copied().filter(|&(key, _)| table.entries.get(key).is_none());
    let all = || table.entries.entries().chain(dropped.clone());
    let mut counts = [0; 256];
    all().for_each(|(_, entry)| counts[usize::from(entry.worth())] += 1);
    // How many of each worth there is room for.
    let mut room = most;
    for count in counts.iter_mut().rev() {
        *count = room.min(*count);
        room -= *count;
    }
    FILE.seal([position.len() as u32], |bytes| {
        bytes.reserve((most - room) * RESULT_BYTES + 4096);
        bytes
            .extend(position.bytes().chain(table.seeds.iter().flat_map(|seed| seed.to_le_bytes())));
        for (key, entry) in all() {
            let room = &mut counts[usize::from(entry.worth())];
            if *room > 0 {
                *room -= 1;
                bytes.extend(key.to_le_bytes().into_iter().chain(entry.pack()));
            }
        }
    })
}

/// Adds the results to the table and returns them, or says why not and changes nothing.
pub fn decode(table: &mut ProofTable, position: &str, bytes: &[u8]) -> Result<Results, String> {
    let ([length], body) = FILE.open(bytes)?;
    let parts = || {
        let (text, rest) = body.split_at_checked(length as usize)?;
        let (first, rest) = rest.split_first_chunk()?;
        let (second, rest) = rest.split_first_chunk()?;
        let (results, []) = rest.as_chunks::<RESULT_BYTES>() else { return None };
        Some((str::from_utf8(text).ok()?, [*first, *second].map(u64::from_le_bytes), results))
    };
    let (saved, seeds, results) = parts().ok_or(DAMAGED)?;
    if saved != position {
        return Err(format!("it is of another position: {}", saved.escape_debug()));
    } else if seeds != table.seeds {
        return Err("it was made with another seed, and a new seed asks for a new proof".into());
    }
    let unpack = |&[key @ .., a, b, c, d, e]: &[u8; RESULT_BYTES]| {
        (u64::from_le_bytes(key), Entry::unpack([a, b, c, d, e]))
    };
    let mut results: Results = results.iter().map(unpack).collect();
    // The costliest go in last, so that none of them is pushed out.
    results.sort_by_key(|&(_, entry)| entry.worth());
    table.entries.begin_search();
    results.iter().for_each(|&(key, entry)| table.entries.put(key, entry));
    Ok(results)
}
