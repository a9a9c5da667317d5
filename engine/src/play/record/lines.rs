//! Bytes as numbered lines of text, of bounded length.

use std::io::{self, BufReader, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
// Unlike `encoding_rs_io`, it reports malformed text rather than replacing it.
use encoding_rs_rw::{DecodingReader, MalformedError};

use super::{fault, guess};
use crate::core::bounds::MAX_LINE_BYTES;
use crate::core::error::{Error, Result, quoted};

/// A source with its first bytes put back.
type Whole<R> = BufReader<Chain<Cursor<Vec<u8>>, R>>;

enum Source<R> {
    Unread(R),
    /// Of no known encoding, so each line is left to [`guess`].
    Bytes(Whole<R>),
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
        let label = match label.to_ascii_lowercase().as_str() {
            // Python's names for what the Encoding Standard spells otherwise.
            "latin-1" | "latin_1" => "latin1".into(),
            "utf-8-sig" | "utf_8" => "utf-8".into(),
            "utf-16-le" => "utf-16le".into(),
            "utf-16-be" => "utf-16be".into(),
            "cp874" => "windows-874".into(),
            "cp932" => "shift_jis".into(),
            "cp936" => "gbk".into(),
            "cp949" => "euc-kr".into(),
            "cp950" => "big5".into(),
            other => other.to_owned(),
        };
        let known = Encoding::for_label_no_replacement(label.as_bytes());
        self.encoding = Some(known.ok_or_else(|| {
            Error::InvalidArgument(format!(
                "unknown encoding {}: use a name such as utf-8, cp1251 or shift_jis",
                quoted(&label)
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
        let ended = self.read_bytes(&mut bytes).map_err(|source| match self.encoding {
            Some(encoding) if MalformedError::wrapped_in(&source).is_some() => {
                fault(number, format!("the text is not valid {}", encoding.name()))
            }
            _ => Error::File { path: None, source },
        })?;
        if !ended && bytes.is_empty() {
            return Ok(false);
        }
        self.number = number;
        if bytes.len() > MAX_LINE_BYTES {
            return Err(fault(number, format!("the line is over {MAX_LINE_BYTES} bytes")));
        }
        if bytes.contains(&0) {
            return Err(fault(
                number,
                "a zero byte: this is not text in UTF-8, UTF-16 or a code page",
            ));
        }
        let unknown = "the text is neither UTF-8 nor Western European: save the file as UTF-8, \
                       or name its encoding, such as cp1251";
        *line = String::from_utf8(bytes).or_else(|it| {
            guess::western_line(it.as_bytes()).ok_or_else(|| fault(number, unknown))
        })?;
        Ok(true)
    }

    /// Whether the line had an end.
    fn read_bytes(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        match &mut self.source {
            Source::Bytes(source) => take_line(source.bytes(), &mut self.after_cr, line),
            Source::Decoded(source) => take_line(source.bytes(), &mut self.after_cr, line),
            Source::Unread(_) | Source::Failed => {
                let Source::Unread(mut rest) = std::mem::replace(&mut self.source, Source::Failed)
                else {
                    return Ok(false);
                };
                let mut head = Vec::new();
                rest.by_ref().take(3).read_to_end(&mut head)?;
                let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
                self.encoding = marked.or(self.encoding).or_else(|| guess::unmarked_utf16(&head));
                let whole = BufReader::new(Cursor::new(head).chain(rest));
                self.source = match self.encoding.map(Encoding::new_decoder_with_bom_removal) {
                    Some(decoder) => {
                        Source::Decoded(BufReader::new(DecodingReader::new(whole, decoder)))
                    }
                    None => Source::Bytes(whole),
                };
                self.read_bytes(line)
            }
        }
    }
}

impl<'a> Lines<&'a [u8]> {
    pub fn of_text(text: &'a str) -> Self {
        Lines { encoding: Some(UTF_8), ..Lines::new(text.as_bytes()) }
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
