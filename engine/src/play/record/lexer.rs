//! Lines as tags, comments and words.

use std::io::Read;
use std::time::Duration;

use super::lines::Lines;
use super::{escape, fault};
use crate::core::{MAX_LINE_BYTES, Move, Result, quoted};
use crate::play::game::clock::parse_seconds;
use crate::play::game::notes::is_name_char;

pub(super) enum Token<'a> {
    Tag(String, String),
    Comment(String),
    /// How long the move before it took.
    Time(Duration),
    /// A move, a mark, a move's number or a result.
    Word(&'a str),
}

pub(super) struct Lexer<R> {
    pub lines: Lines<R>,
    line: String,
    at: usize,
}

const DASHES: [char; 3] = ['-', '\u{2013}', '\u{2014}'];
/// What word processors make of a typed `"`.
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

/// Joined files have byte-order marks inside, and old ones end in Ctrl-Z.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

impl<R: Read> Lexer<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Lexer { lines, line: String::new(), at: 0 }
    }

    /// The next token's first character.
    pub fn peek(&mut self) -> Result<Option<char>> {
        loop {
            let first = self.peek_in_line();
            if first.is_some() || !self.next_line()? {
                return Ok(first);
            }
        }
    }

    /// The same without reading on, which could block on a pipe.
    pub fn peek_in_line(&mut self) -> Option<char> {
        self.at = self.line.len() - self.rest().trim_start_matches(is_gap).len();
        self.rest().chars().next()
    }

    /// The next token and its line.
    pub fn next(&mut self) -> Result<Option<(u64, Token<'_>)>> {
        let Some(first) = self.peek()? else { return Ok(None) };
        let line = self.lines.number();
        let token = match first {
            '[' => {
                let (name, value, rest) = split_tag(self.rest()).map_err(|why| fault(line, why))?;
                let tag = Token::Tag(name.into(), escape::read(value));
                self.at = self.line.len() - rest.len();
                tag
            }
            '{' => Token::Comment(self.braced_comment()?),
            ';' => Token::Comment(self.take(self.rest().len())[1..].trim().into()),
            '(' => Token::Time(self.time().map_err(|why| fault(line, why))?),
            _ => Token::Word(self.take(word_length(self.rest()))),
        };
        Ok(Some((line, token)))
    }

    /// Passes over any text above a game's first tag, unless it is the remains of a game.
    /// Returns the line where that text began.
    pub fn skip_title(&mut self) -> Result<Option<u64>> {
        let mut title = None;
        while let Some(first) = self.peek()?.filter(|&first| first != '[') {
            let line = self.lines.number();
            title.get_or_insert(line);
            if matches!(first, '{' | ';') {
                self.next()?;
                continue;
            }
            let text = self.take(self.rest().len());
            let has_tag = text.match_indices('[').any(|(at, _)| split_tag(&text[at..]).is_ok());
            if has_tag || is_move_text(text) {
                let reason = "a game must begin with its tags, on a line that starts with [";
                return Err(fault(line, format!("{reason}, not with {}", quoted(text))));
            }
        }
        Ok(title)
    }

    fn rest(&self) -> &str {
        &self.line[self.at..]
    }

    fn take(&mut self, length: usize) -> &str {
        self.at += length;
        &self.line[self.at - length..self.at]
    }

    fn next_line(&mut self) -> Result<bool> {
        self.at = 0;
        self.lines.read(&mut self.line)
    }

    fn time(&mut self) -> Result<Duration, String> {
        let length = self.rest().find(')').map_or(self.rest().len(), |end| end + 1);
        let text = self.take(length);
        let seconds = text[1..].trim_end_matches(')').trim_end().strip_suffix(['s', 'S']);
        seconds.filter(|_| text.ends_with(')')).and_then(parse_seconds).ok_or_else(|| {
            format!(
                "side lines are not supported: put {} in a comment, in braces. \
                 Parentheses hold only a move's time, as in (2.5s)",
                quoted(text)
            )
        })
    }

    fn braced_comment(&mut self) -> Result<String> {
        let opened = self.lines.number();
        let mut text = String::new();
        self.at += 1;
        loop {
            let brace = escape::find_bare(self.rest(), &['{', '}']);
            let part = self.take(brace.map_or(self.rest().len(), |(at, _)| at)).trim();
            if !text.is_empty() && !part.is_empty() {
                text.push(' ');
            }
            text.push_str(part);
            if let Some((_, '}')) = brace {
                self.at += 1;
                return Ok(escape::read(&text));
            }
            // An open comment must not swallow the moves or games after it.
            if brace.is_some()
                || text.len() > MAX_LINE_BYTES
                || !self.next_line()?
                || split_tag(self.rest().trim_start_matches(is_gap)).is_ok()
            {
                return Err(fault(opened, "the comment has no closing }"));
            }
        }
    }
}

/// The name and the still escaped value of the tag that starts `text`, and what follows it.
fn split_tag(text: &str) -> Result<(&str, &str, &str), String> {
    let malformed = || format!("a tag is written [Name \"value\"], not {}", quoted(text));
    let inside = text.strip_prefix('[').ok_or_else(malformed)?.trim_start();
    let (name, rest) =
        inside.split_at(inside.find(|c| !is_name_char(c) && c != '-').unwrap_or(inside.len()));
    let (closers, value): (&[char], _) = match rest.trim_start().strip_prefix('"') {
        Some(value) => (&['"'], value),
        None => {
            (&CURLY_QUOTES, rest.trim_start().strip_prefix(CURLY_QUOTES).ok_or_else(malformed)?)
        }
    };
    let (end, closer) = escape::find_bare(value, closers)
        .ok_or_else(|| format!("the value of the tag {} has no closing quote", quoted(name)))?;
    let rest =
        value[end + closer.len_utf8()..].trim_start().strip_prefix(']').ok_or_else(|| {
            format!(
                "the tag {} must end in \"]; inside its value, write \\\" for a quote",
                quoted(name)
            )
        })?;
    Ok((name, &value[..end], rest))
}

/// A word ends at a gap, but `d4 - d7` and `roll: 3` are one word and `1.d4` is two.
fn word_length(text: &str) -> usize {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    if after_digits.len() < text.len() && after_dots.len() < after_digits.len() {
        return text.len() - after_dots.len();
    }
    let mut length = 0;
    loop {
        let rest = &text[length..];
        length +=
            rest.find(|c| is_gap(c) || matches!(c, '[' | '{' | ';' | '(')).unwrap_or(rest.len());
        let (word, next) = (&text[..length], text[length..].trim_start());
        let joined = word.ends_with(DASHES) || word.ends_with(':') || next.starts_with(DASHES);
        if !joined || !next.starts_with(|c: char| c.is_alphanumeric() || DASHES.contains(&c)) {
            return length;
        }
        length = text.len() - next.len();
    }
}

/// Whether a word is a move's number, such as `12.`.
pub(super) fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.ends_with(['.', '…']) && {
        word.trim_end_matches(['.', '…']).bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// A word's move and its mark, either of which may be empty.
pub(super) fn split_mark(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(['!', '?']).len())
}

/// Whether a line starts like moves rather than like a title.
fn is_move_text(line: &str) -> bool {
    let (first, rest) = line.split_at(word_length(line));
    let rest = rest.trim_start_matches(is_gap);
    let second = &rest[..word_length(rest)];
    let is_move = |word: &str| split_mark(word).0.parse::<Move>().is_ok();
    (is_number(first) || is_move(first)) && is_move(second) || is_move(first) && second.is_empty()
}
