//! The commands, and what they leave behind for the next one.

mod search;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::mpsc::Receiver;

use super::board::{Board, no_answer};
use super::settings::{Settings, declarations};
use super::{info, refusal, split_word};
use crate::core::{MAX_LINE_BYTES, Result, quoted};
use crate::play::engine::options::EngineOptions;
use crate::play::engine::shared::SharedEngine;

/// The commands that need an idle engine.
const EXCLUSIVE: [&str; 3] = ["go", "setoption", "uginewgame"];

pub struct Server<'a> {
    input: Receiver<String>,
    /// The lines that came during a search, and wait for its end.
    waiting: VecDeque<String>,
    output: &'a mut dyn Write,
    /// The first failure of the output, which ends the server.
    written: io::Result<()>,
    settings: Settings,
    /// Options are checked against each other only at `isready`, so that their order is free.
    are_options_checked: bool,
    /// Made when it is first needed, since the protocol wants no large allocation before that.
    engine: Option<Rc<SharedEngine>>,
    board: Board,
}

impl Server<'_> {
    /// Obeys the lines of `input` until it is closed.
    pub fn run(input: Receiver<String>, output: &mut dyn Write) -> io::Result<()> {
        let mut server = Server {
            input,
            waiting: VecDeque::new(),
            output,
            written: Ok(()),
            settings: Settings::default(),
            are_options_checked: true,
            engine: None,
            board: Board::default(),
        };
        while server.written.is_ok()
            && let Some(line) = server.waiting.pop_front().or_else(|| server.input.recv().ok())
        {
            server.obey(&line, false);
        }
        server.written
    }

    fn say(&mut self, text: &str) {
        if self.written.is_ok() {
            self.written =
                self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
        }
    }

    fn obey(&mut self, line: &str, is_searching: bool) {
        let (command, arguments) = split_word(line);
        let outcome = if line.len() > MAX_LINE_BYTES {
            Err(refusal(format!("a line has at most {MAX_LINE_BYTES} bytes")))
        } else if is_searching && EXCLUSIVE.contains(&command) {
            Err(refusal("the engine is searching: send stop first"))
        } else {
            self.carry_out(command, arguments)
        };
        let Err(cause) = outcome else { return };
        self.say(&info::error(&cause));
        // The caller waits for an answer even after a refusal.
        match command {
            "go" => self.say("bestmove (none)\n"),
            "isready" => self.say("readyok\n"),
            "position" => self.board = Board::Refused,
            "query" => self.say(&format!("response {}\n", no_answer(arguments))),
            _ => {}
        }
    }

    fn carry_out(&mut self, command: &str, arguments: &str) -> Result<()> {
        match command {
            "" | "stop" => {}
            "ugi" => {
                let name = concat!("stalemaze ", env!("CARGO_PKG_VERSION"));
                let author = "the stalemaze contributors; the games are by Karl Scherer";
                self.say(&format!("id name {name}\nid author {author}\n{}ugiok\n", declarations()));
            }
            "isready" => {
                self.engine()?;
                if !std::mem::replace(&mut self.are_options_checked, true) {
                    self.settings.check()?;
                }
                self.say("readyok\n");
            }
            "uginewgame" => {
                self.engine.iter().try_for_each(|it| it.reset(self.settings.engine.seed))?
            }
            "setoption" => self.set_option(arguments)?,
            "position" => self.board.set(arguments, &self.settings)?,
            "query" => {
                let response =
                    format!("response {}", self.board.answer(arguments, &self.settings)?);
                self.say(&format!("{}\n", response.trim_end()));
            }
            "go" => {
                let best = search::best_move(self, arguments)?;
                self.say(&format!("bestmove {best}\n"));
            }
            "ponderhit" => return Err(refusal("the engine is not pondering")),
            _ => return Err(refusal(format!("there is no command {}", quoted(command)))),
        }
        Ok(())
    }

    fn engine(&mut self) -> Result<Rc<SharedEngine>> {
        if let Some(engine) = &self.engine {
            return Ok(engine.clone());
        }
        // A table that cannot be had must not make every later command fail too.
        let engine = SharedEngine::new(self.settings.engine, &mut ()).inspect_err(|_| {
            self.settings.engine.hash_mb = EngineOptions::default().hash_mb;
        })?;
        engine.set_weights(&self.settings.weights)?;
        Ok(self.engine.insert(engine.into()).clone())
    }

    fn set_option(&mut self, arguments: &str) -> Result<()> {
        let changed = self.settings.with(arguments)?;
        let (old, new) = (std::mem::replace(&mut self.settings, changed), &self.settings);
        let level = new.engine.level;
        let is_alike = EngineOptions { level, ..old.engine } == new.engine
            && old.weights.iter().map(|it| it.id()).eq(new.weights.iter().map(|it| it.id()));
        self.engine.take_if(|_| !is_alike);
        self.are_options_checked = false;
        self.board.forget_arguments();
        self.engine.iter().try_for_each(|it| it.change(|engine| engine.set_level(level)))
    }
}
