//! Reading games one at a time, checking every move.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::iter::FusedIterator;
use std::path::PathBuf;
use std::str::FromStr;

use super::fault;
use super::header::{Header, parse_result};
use super::lexer::{Lexer, Token, is_number};
use super::lines::Lines;
use super::replay::Replay;
use crate::core::{Error, Result};
use crate::play::game::Game;

/// The games of a file or any other source of bytes, with one of them in memory at a time.
///
/// Text is decoded by its byte-order mark, or else as UTF-8 unless [another
/// encoding](Reader::with_encoding) is named. It buffers by itself. An error is the last item.
pub struct Reader<R = File> {
    lexer: Lexer<R>,
    pub(super) path: Option<PathBuf>,
    first_title: Option<u64>,
    begun: bool,
    failed: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Reader<R> {
        let lexer = Lexer::new(Lines::new(source));
        Reader { lexer, path: None, first_title: None, begun: false, failed: false }
    }

    /// Names the encoding by a label of the WHATWG Encoding Standard, such as `cp1251` or
    /// `shift_jis`. A byte-order mark overrules it.
    pub fn with_encoding(mut self, encoding: &str) -> Result<Reader<R>> {
        self.lexer.lines.set_encoding(encoding)?;
        Ok(self)
    }

    /// The only game. Fails if there is none, or a second.
    pub fn single(mut self) -> Result<Game> {
        let game = self.next().unwrap_or_else(|| Err(fault(1, "there is no game")))?;
        match self.begin_game().map_err(|error| error.in_file(self.path.as_deref()))? {
            Some(line) => Err(fault(line, "a second game begins here, and only one was expected")),
            None => Ok(game),
        }
    }

    /// The first line so far that is part of no game, such as a title.
    pub fn first_title(&self) -> Option<u64> {
        self.first_title
    }

    /// The line of the next game's first tag.
    fn begin_game(&mut self) -> Result<Option<u64>> {
        let (title, is_first) = (self.lexer.skip_title()?, !self.begun);
        (self.begun, self.first_title) = (true, self.first_title.or(title));
        match (self.lexer.peek()?, title) {
            (Some(_), _) => Ok(Some(self.lexer.lines.number())),
            (None, Some(line)) if is_first => {
                let sign = "no line starts with a tag such as [Start \"...\"]";
                Err(fault(line, format!("this is not a record: {sign}")))
            }
            (None, _) => Ok(None),
        }
    }

    fn read_header(&mut self) -> Result<Header> {
        let mut header = Header::default();
        while matches!(self.lexer.peek()?, Some('[' | '{' | ';')) {
            let (line, step) = match self.lexer.next()? {
                Some((line, Token::Tag(name, value))) => (line, header.add(line, &name, &value)),
                // A comment among the tags counts as one on the start.
                Some((line, Token::Comment(text))) => (line, header.notes.add_comment(0, &text)),
                _ => unreachable!("a tag or a comment begins here"),
            };
            step.map_err(|error| at_line(line, error))?;
        }
        Ok(header)
    }

    fn read_game(&mut self) -> Result<Option<Game>> {
        let Some(first_line) = self.begin_game()? else { return Ok(None) };
        let header = self.read_header()?;
        let mut replay = Replay::new(header.to_game(first_line)?);
        let last_word = loop {
            let (line, step) = match self.lexer.next()? {
                Some((line, Token::Word(word))) => match parse_result(word) {
                    Some(result) => break (line, result),
                    None if is_number(word) => continue,
                    None => (line, replay.play(word)),
                },
                Some((line, Token::Time(time))) => (line, replay.time(time)),
                Some((line, Token::Comment(text))) => (line, replay.comment(&text)),
                Some((_, Token::Tag(..))) | None => {
                    let reason = format!(
                        "the game from line {first_line} is cut short: \
                         its moves must end in red, blue, draw or *"
                    );
                    return Err(fault(self.lexer.lines.number(), reason));
                }
            };
            step.map_err(|error| at_line(line, error))?;
        };
        while self.lexer.peek_in_line().is_some_and(|first| first != '[') {
            let line = self.lexer.lines.number();
            let Some((_, Token::Comment(text))) = self.lexer.next()? else {
                let reason = "only a comment or a new game may follow a game's result";
                return Err(fault(line, reason));
            };
            replay.comment(&text).map_err(|error| at_line(line, error))?;
        }
        replay.finish([last_word].into_iter().chain(header.result), header.ending).map(Some)
    }
}

fn at_line(line: u64, error: Error) -> Error {
    if matches!(error, Error::Resource(_)) { error } else { fault(line, error) }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game>;

    fn next(&mut self) -> Option<Result<Game>> {
        if self.failed {
            return None;
        }
        let game = self.read_game().map_err(|error| error.in_file(self.path.as_deref()));
        self.failed = game.is_err();
        game.transpose()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("path", &self.path).finish_non_exhaustive()
    }
}

impl FromStr for Game {
    type Err = Error;

    /// The game in a record that holds exactly one.
    fn from_str(record: &str) -> Result<Game> {
        Reader::new(record.as_bytes()).single()
    }
}
