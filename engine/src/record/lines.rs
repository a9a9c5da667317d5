//! Bytes in any usual encoding, as numbered lines of bounded length.

use std::io::{ErrorKind, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::fault;
use crate::types::bounds::MAX_LINE_BYTES;
use crate::types::error::{Error, Result, quoted};

const CHUNK: usize = 16 << 10;
/// Never part of UTF-8. It marks what a decoder refused, so that the fault gets its line.
const MALFORMED: u8 = 0xff;

pub(super) struct Lines<R> {
    source: R,
    /// What the caller named. A byte-order mark overrules it.
    encoding: Option<&'static Encoding>,
    /// Without one, each line is tried as UTF-8 and then as Windows-1252.
    decoder: Option<Decoder>,
    buffer: Vec<u8>,
    taken: usize,
    begun: bool,
    ended: bool,
    after_cr: bool,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines {
            source,
            encoding: None,
            decoder: None,
            buffer: Vec::new(),
            taken: 0,
            begun: false,
            ended: false,
            after_cr: false,
            number: 0,
        }
    }

    pub fn set_encoding(&mut self, label: &str) -> Result<()> {
        if self.begun {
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
        line.clear();
        let mut length = 0;
        let end = loop {
            if self.after_cr && self.taken < self.buffer.len() {
                self.taken += usize::from(self.buffer[self.taken] == b'\n');
                self.after_cr = false;
            }
            let unseen = &self.buffer[self.taken + length..];
            let end = unseen.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            length += end.unwrap_or(unseen.len());
            if length > MAX_LINE_BYTES {
                let reason = format!("the line is over {MAX_LINE_BYTES} bytes");
                return Err(fault(self.number + 1, reason));
            }
            if end.is_some() || self.ended {
                break end.map(|at| unseen[at]);
            }
            self.refill()?;
        };
        if end.is_none() && length == 0 {
            return Ok(false);
        }
        self.number += 1;
        self.decode(&self.buffer[self.taken..][..length], line)?;
        self.taken += length + usize::from(end.is_some());
        self.after_cr = end == Some(b'\r');
        Ok(true)
    }

    fn decode(&self, bytes: &[u8], line: &mut String) -> Result<()> {
        let refuse = |reason: &str| Err(fault(self.number, reason));
        if bytes.contains(&0) {
            return refuse("a zero byte: this is not text in UTF-8, UTF-16 or a code page");
        }
        match (str::from_utf8(bytes), &self.decoder) {
            (Ok(text), _) => line.push_str(text),
            (_, Some(decoder)) => {
                return refuse(&format!("the text is not valid {}", decoder.encoding().name()));
            }
            (_, None) => line.push_str(&WINDOWS_1252.decode_without_bom_handling(bytes).0),
        }
        if line.len() != bytes.len() && !looks_western(line) {
            return refuse(
                "the text is neither UTF-8 nor Western European: save the file as UTF-8, \
                 or name its encoding, such as cp1251",
            );
        }
        Ok(())
    }

    fn refill(&mut self) -> Result<()> {
        let mut chunk = [0; CHUNK];
        // Telling the encoding takes four bytes, which a pipe may give one at a time.
        let (mut filled, wanted) = (0, if self.begun { 1 } else { 4 });
        while filled < wanted && !self.ended {
            match self.source.read(&mut chunk[filled..]) {
                Ok(count) => (filled, self.ended) = (filled + count, count == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(source) => return Err(Error::File { path: None, source }),
            }
        }
        let mut chunk = &chunk[..filled];
        if !std::mem::replace(&mut self.begun, true) {
            let marked = Encoding::for_bom(chunk).map(|(encoding, _)| encoding);
            let encoding = marked.or(self.encoding).or_else(|| unmarked_utf16(chunk));
            self.decoder = encoding.map(Encoding::new_decoder_with_bom_removal);
        }
        self.buffer.drain(..std::mem::take(&mut self.taken));
        let Some(decoder) = &mut self.decoder else {
            self.buffer.extend_from_slice(chunk);
            return Ok(());
        };
        let mut out = [0; CHUNK];
        loop {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(chunk, &mut out, self.ended);
            self.buffer.extend_from_slice(&out[..written]);
            chunk = &chunk[read..];
            match result {
                DecoderResult::InputEmpty => return Ok(()),
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    // Reading stops at this line, so what follows is not needed.
                    self.buffer.push(MALFORMED);
                    self.ended = true;
                    return Ok(());
                }
            }
        }
    }
}

impl<'a> Lines<&'a [u8]> {
    pub fn of_text(text: &'a str) -> Self {
        Lines { encoding: Some(UTF_8), ..Lines::new(text.as_bytes()) }
    }
}

fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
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
