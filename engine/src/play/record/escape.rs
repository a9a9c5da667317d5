//! Backslash escapes, which keep any text on one line and inside its quotes or braces.

use std::fmt::{self, Write};

/// Writes `text` so that it holds no bare `delimiters`, control character or line break.
/// A reader trims comments, so space at either end is escaped too.
pub(super) fn write(out: &mut impl Write, text: &str, delimiters: &[char]) -> fmt::Result {
    for (at, c) in text.char_indices() {
        let at_edge = at == 0 || at + c.len_utf8() == text.len();
        let invisible = c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}');
        match c {
            '\n' => out.write_str("\\n"),
            '\r' => out.write_str("\\r"),
            '\t' => out.write_str("\\t"),
            _ if c == '\\' || delimiters.contains(&c) => write!(out, "\\{c}"),
            _ if invisible || at_edge && c.is_whitespace() => {
                write!(out, "\\u{:04x}", u32::from(c))
            }
            _ => out.write_char(c),
        }?;
    }
    Ok(())
}

/// Where the first of `delimiters` stands that no backslash escapes.
pub(super) fn find_bare(text: &str, delimiters: &[char]) -> Option<(usize, char)> {
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if delimiters.contains(&c) {
            return Some((at, c));
        }
    }
    None
}

/// Undoes [`write()`]. A backslash that starts no escape stands for itself.
pub(super) fn read(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some((before, rest)) = text.split_once('\\') {
        let (c, length) = match rest.as_bytes().first() {
            Some(b'n') => ('\n', 1),
            Some(b'r') => ('\r', 1),
            Some(b't') => ('\t', 1),
            Some(&byte @ (b'\\' | b'"' | b'{' | b'}')) => (byte.into(), 1),
            Some(b'u') => code_point(rest).map_or(('\\', 0), |c| (c, 5)),
            _ => ('\\', 0),
        };
        plain.push_str(before);
        plain.push(c);
        text = &rest[length..];
    }
    plain + text
}

fn code_point(escape: &str) -> Option<char> {
    let digits = escape.get(1..5)?;
    char::from_u32(digits.chars().try_fold(0, |code, c| Some(code * 16 + c.to_digit(16)?))?)
}
