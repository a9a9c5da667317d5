//! Bytes as numbered lines of text, of bounded length.

use std::io::{self, BufReader, Chain, Cursor, Read};

use encoding_rs::Encoding;
// Unlike `encoding_rs_io`, it reports malformed text rather than replacing it.
use encoding_rs_rw::{DecodingReader, MalformedError};

use super::fault;
use crate::core::{Error, MAX_LINE_BYTES, Result, quoted};

/// A source with its first bytes put back.
type Whole<R> = BufReader<Chain<Cursor<Vec<u8>>, R>>;

enum Source<R> {
    Unread(R),
    Utf8(Whole<R>),
    Decoded(BufReader<DecodingReader<Whole<R>>>),
    Failed,
}

pub(crate) struct Lines<R> {
    source: Source<R>,
    /// What the caller named. A byte-order mark overrules it.
    encoding: Option<&'static Encoding>,
    after_cr: bool,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines { source: Source::Unread(source), encoding: None, after_cr: false, number: 0 }
    }

    pub fn set_encoding(&mut self, label: &str) -> Result<()> {
        if !matches!(self.source, Source::Unread(_)) {
            return Err(Error::InvalidState("name the encoding before reading".into()));
        }
        let known = Encoding::for_label_no_replacement(label.as_bytes());
        self.encoding = Some(known.ok_or_else(|| {
            Error::InvalidArgument(format!(
                "unknown encoding {}: use a name such as windows-1252, latin1, cp1251, shift_jis or utf-16le",
                quoted(label)
            ))
        })?);
        Ok(())
    }

    /// The number of the line last read.
    pub fn number(&self) -> u64 {
        self.number.max(1)
    }

    /// Replaces `line` with the next one, which ends at LF, CRLF or CR. False at the end.
    pub fn read(&mut self, line: &mut String) -> Result<bool> {
        let (mut bytes, number) = (std::mem::take(line).into_bytes(), self.number + 1);
        bytes.clear();
        let ended =
            self.read_bytes(&mut bytes).map_err(|source| {
                match MalformedError::wrapped_in(&source) {
                    Some(_) => self.not_text(number),
                    None => Error::File { path: None, source },
                }
            })?;
        if !ended && bytes.is_empty() {
            return Ok(false);
        }
        self.number = number;
        if bytes.len() > MAX_LINE_BYTES {
            return Err(fault(number, format!("the line is over {MAX_LINE_BYTES} bytes")));
        }
        // UTF-16 without its mark would pass for UTF-8, but for its zeros.
        let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        *line = text.ok_or_else(|| self.not_text(number))?;
        Ok(true)
    }

    fn not_text(&self, line: u64) -> Error {
        let advice =
            "name its encoding, such as windows-1252, cp1251 or utf-16le, or save it as UTF-8";
        match self.encoding {
            Some(encoding) => fault(line, format!("the text is not valid {}", encoding.name())),
            None => fault(line, format!("the text is not valid UTF-8: {advice}")),
        }
    }

    /// Whether the line had an end.
    fn read_bytes(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        match &mut self.source {
            Source::Utf8(source) => take_line(source.bytes(), &mut self.after_cr, line),
            Source::Decoded(source) => take_line(source.bytes(), &mut self.after_cr, line),
            Source::Unread(_) | Source::Failed => {
                let Source::Unread(mut rest) = std::mem::replace(&mut self.source, Source::Failed)
                else {
                    return Ok(false);
                };
                let mut head = Vec::new();
                rest.by_ref().take(3).read_to_end(&mut head)?;
                let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
                self.encoding = marked.or(self.encoding);
                let whole = BufReader::new(Cursor::new(head).chain(rest));
                self.source = match self.encoding.map(Encoding::new_decoder_with_bom_removal) {
                    Some(decoder) => {
                        Source::Decoded(BufReader::new(DecodingReader::new(whole, decoder)))
                    }
                    None => Source::Utf8(whole),
                };
                self.read_bytes(line)
            }
        }
    }
}

/// `BufRead::read_until` would miss the lone CR of old Macs.
fn take_line(
    bytes: impl Iterator<Item = io::Result<u8>>,
    after_cr: &mut bool,
    line: &mut Vec<u8>,
) -> io::Result<bool> {
    for byte in bytes.take(MAX_LINE_BYTES + 2) {
        let byte = byte?;
        match (byte, std::mem::replace(after_cr, byte == b'\r')) {
            (b'\n', true) => {}
            (b'\n' | b'\r', _) => return Ok(true),
            _ => line.push(byte),
        }
    }
    Ok(false)
}
