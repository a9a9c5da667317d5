//! Reading games one at a time, checking every move.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::iter::FusedIterator;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::fault;
use super::header::{Header, parse_result, result_word};
use super::lexer::{Lexer, Token, is_number};
use super::lines::Lines;
use crate::game::Game;
use crate::types::error::{Error, Result, quoted};
use crate::types::moves::Move;
use crate::types::player::GameResult;

/// The games of a file or any other source of bytes, with one of them in memory at a time.
///
/// It reads UTF-8, UTF-16 and Windows-1252 unasked, and buffers by itself. An error is the last
/// item.
pub struct Reader<R = File> {
    lexer: Lexer<R>,
    path: Option<PathBuf>,
    begun: bool,
    failed: bool,
}

impl Reader {
    /// A reader of the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Reader> {
        let path = path.as_ref();
        let file =
            File::open(path).map_err(|source| Error::File { path: Some(path.into()), source })?;
        Ok(Reader { path: Some(path.into()), ..Reader::new(file) })
    }
}

impl<R: Read> Reader<R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Reader<R> {
        Reader::of_lines(Lines::new(source))
    }

    /// Names the encoding, such as `cp1251` or `shift_jis`. A byte-order mark overrules it.
    pub fn with_encoding(mut self, encoding: &str) -> Result<Reader<R>> {
        self.lexer.lines.set_encoding(encoding)?;
        Ok(self)
    }

    /// The only game. Fails if there is none, or a second.
    pub fn single(mut self) -> Result<Game> {
        let game = self.next().unwrap_or_else(|| Err(fault(1, "there is no game")))?;
        match self.begin_game().map_err(|error| self.with_path(error))? {
            Some(line) => Err(fault(line, "a second game begins here, and only one was expected")),
            None => Ok(game),
        }
    }

    fn of_lines(lines: Lines<R>) -> Reader<R> {
        Reader { lexer: Lexer::new(lines), path: None, begun: false, failed: false }
    }

    fn with_path(&self, error: Error) -> Error {
        match error {
            Error::File { source, .. } => Error::File { path: self.path.clone(), source },
            other => other,
        }
    }

    /// The line of the next game's first tag.
    fn begin_game(&mut self) -> Result<Option<u64>> {
        if !std::mem::replace(&mut self.begun, true) {
            self.lexer.skip_title()?;
        }
        let (first, line) = (self.lexer.peek()?, self.lexer.lines.number());
        match first {
            None => Ok(None),
            Some('[') => Ok(Some(line)),
            Some(_) => Err(fault(line, "only the tags of a new game may follow a game's result")),
        }
    }

    fn read_game(&mut self) -> Result<Option<Game>> {
        let Some(first_line) = self.begin_game()? else { return Ok(None) };
        let mut header = Header::default();
        while self.lexer.peek()? == Some('[')
            && let Some((line, Token::Tag(name, value))) = self.lexer.next()?
        {
            header.add(line, &name, &value)?;
        }
        let mut replay = Replay { game: header.to_game(first_line)?, written: 0 };
        let (line, result) = loop {
            match self.lexer.next()? {
                Some((line, Token::Word(word))) => match parse_result(word) {
                    Some(result) => break (line, result),
                    None if is_number(word) => {}
                    None => replay.play(word).map_err(|error| at_line(line, error))?,
                },
                Some((line, Token::Comment(text))) => {
                    replay.comment(&text).map_err(|error| at_line(line, error))?;
                }
                Some((_, Token::Tag(..))) | None => {
                    let reason = format!(
                        "the game from line {first_line} is cut short: \
                         its moves must end in red, blue, draw or *"
                    );
                    return Err(fault(self.lexer.lines.number(), reason));
                }
            }
        };
        for (line, claimed) in [(line, result)].into_iter().chain(header.result) {
            check_result(claimed, replay.game.result()).map_err(|why| fault(line, why))?;
        }
        Ok(Some(replay.game))
    }
}

fn at_line(line: u64, error: Error) -> Error {
    if matches!(error, Error::Resource(_)) { error } else { fault(line, error) }
}

/// `*` claims nothing, so a game that was finished by adding moves to its record still reads.
fn check_result(claimed: Option<GameResult>, actual: Option<GameResult>) -> Result<(), String> {
    let word = result_word(claimed);
    match actual {
        _ if claimed.is_none() || claimed == actual => Ok(()),
        Some(actual) => {
            Err(format!("the result is given as {word}, but the moves end in {actual}"))
        }
        None => Err(format!(
            "the result is given as {word}, but the game is not over: \
             moves are missing, or the result should be *"
        )),
    }
}

/// A game being read.
struct Replay {
    game: Game,
    /// The plies that the text has reached. The game is ahead by the chance it settled itself.
    written: usize,
}

impl Replay {
    fn play(&mut self, word: &str) -> Result<()> {
        let mv: Move = word.parse()?;
        let history = self.game.history();
        if !mv.is_chance() {
            self.written = history.len() + 1;
            return self.game.play(mv);
        }
        let is_roll = |mv| matches!(mv, Move::Roll(_));
        let due = (self.written..history.len()).find(|&ply| is_roll(history[ply].0) == is_roll(mv));
        let reason = match due.map(|ply| (ply, history[ply].0)) {
            Some((ply, seeded)) if seeded == mv => {
                self.written = ply + 1;
                return Ok(());
            }
            Some((_, seeded)) => format!("seed {} gives {seeded} here", self.game.seed()),
            None => "none is due here".into(),
        };
        Err(Error::InvalidMove(format!("{} is written, but {reason}", quoted(word))))
    }

    fn comment(&mut self, text: &str) -> Result<()> {
        match self.game.comment() {
            Some(_) if text.is_empty() => Ok(()),
            Some(earlier) => self.game.set_comment(&format!("{earlier} {text}")),
            None => self.game.set_comment(text),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game>;

    fn next(&mut self) -> Option<Result<Game>> {
        if self.failed {
            return None;
        }
        let game = self.read_game().map_err(|error| self.with_path(error));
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

impl Game {
    /// The game in a file that holds exactly one. It goes on with the dice it would have had.
    pub fn load(path: impl AsRef<Path>) -> Result<Game> {
        Reader::open(path)?.single()
    }
}

impl FromStr for Game {
    type Err = Error;

    /// The game in a record that holds exactly one.
    fn from_str(record: &str) -> Result<Game> {
        Reader::of_lines(Lines::of_text(record)).single()
    }
}
