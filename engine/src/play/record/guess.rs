//! The guess at the encoding of a file that has no byte-order mark and was given no name.
//!
//! It stays only because released versions read such files, and users keep them. Never extend it:
//! any other encoding must be named.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A record starts with ASCII, which in UTF-16 has a zero byte.
pub(super) fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// A line that is not UTF-8, read as Windows-1252 if that is plausible.
pub(super) fn western_line(bytes: &[u8]) -> Option<String> {
    Some(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
        .filter(|it| looks_western(it))
}

/// Other code pages, read as Windows-1252, give runs of accents or signs inside words.
fn looks_western(line: &str) -> bool {
    let chars: Vec<char> = line.chars().collect();
    let foreign = |c: &char| !c.is_ascii() && !"\u{a0}‘’“”„«»–—…".contains(*c);
    let sign = |c: char| foreign(&c) && !c.is_alphabetic() && !"¡¿°´·®™".contains(c);
    let glued = |a: char, b: char| sign(a) && (b.is_alphabetic() || foreign(&b));
    let splits_word = |run: &[char]| {
        "‘“”„«»".contains(run[1]) && run[0].is_alphabetic() && run[2].is_alphabetic()
    };
    !chars.iter().any(|&c| foreign(&c) && c.is_control())
        && !chars.windows(2).any(|pair| glued(pair[0], pair[1]) || glued(pair[1], pair[0]))
        && !chars.windows(3).any(|run| run.iter().all(foreign) || splits_word(run))
}
