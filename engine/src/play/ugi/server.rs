//! The commands, and what they leave behind for the next one.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender};

use super::board::{Board, no_answer};
use super::go::Go;
use super::search::Search;
use super::settings::{Settings, declarations};
use super::{Event, info, refusal, split_word};
use crate::core::bounds::MAX_LINE_BYTES;
use crate::core::error::{Result, quoted};
use crate::core::player::Turn;
use crate::play::engine::options::EngineOptions;
use crate::play::engine::shared::SharedEngine;

/// The commands that need an idle engine.
const EXCLUSIVE: [&str; 3] = ["go", "setoption", "uginewgame"];

pub struct Server<W> {
    output: W,
    /// The answers to the event in hand.
    unsent: String,
    events: SyncSender<Event>,
    settings: Settings,
    /// Options are checked against each other only at `isready`, so that their order is free.
    are_options_checked: bool,
    /// Made when it is first needed, since the protocol wants no large allocation before that.
    engine: Option<SharedEngine>,
    board: Board,
    search: Option<Search>,
    /// The lines that wait for the search to end.
    waiting: VecDeque<String>,
}

impl<W: Write> Server<W> {
    pub fn new(output: W, events: SyncSender<Event>) -> Self {
        Server {
            output,
            unsent: String::new(),
            events,
            settings: Settings::default(),
            are_options_checked: true,
            engine: None,
            board: Board::default(),
            search: None,
            waiting: VecDeque::new(),
        }
    }

    pub fn run(&mut self, events: Receiver<Event>) -> io::Result<()> {
        let mut has_input = true;
        for event in events {
            match (event, &mut self.search) {
                (Event::Line(line), _) => self.receive(line),
                (Event::Progress(lines), Some(search)) => self.unsent += &search.report(&lines),
                (Event::Finished(outcome), Some(search)) => self.unsent += &search.finish(outcome),
                (Event::EndOfInput, _) => has_input = false,
                (_, None) => {}
            }
            loop {
                if let Some(search) = &mut self.search {
                    search.is_stopped |= !has_input && search.is_endless();
                }
                if !self.advance() {
                    break;
                }
                std::mem::take(&mut self.waiting).into_iter().for_each(|line| self.receive(line));
            }
            self.output.write_all(std::mem::take(&mut self.unsent).as_bytes())?;
            self.output.flush()?;
            if !has_input && self.search.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Whether the search has ended with this step.
    fn advance(&mut self) -> bool {
        let (Some(search), Some(engine)) = (&mut self.search, &self.engine) else { return false };
        let Some(answer) = search.advance(engine, &self.events) else { return false };
        self.search = None;
        self.answer("bestmove", answer, "(none)");
        true
    }

    /// Obeys a line now, or once the search has ended, as a script of several searches needs.
    fn receive(&mut self, line: String) {
        let command = split_word(&line).0;
        let Some(search) = &mut self.search else { return self.obey(&line) };
        let needs_idle = search.is_stopped || EXCLUSIVE.contains(&command) && !search.is_endless();
        search.is_stopped |= command == "stop";
        if needs_idle || !self.waiting.is_empty() {
            self.waiting.push_back(line);
        } else {
            self.obey(&line);
        }
    }

    fn obey(&mut self, line: &str) {
        let (command, arguments) = split_word(line);
        let admitted = if line.len() > MAX_LINE_BYTES {
            Err(refusal(format!("a line has at most {MAX_LINE_BYTES} bytes")))
        } else if self.search.is_some() && EXCLUSIVE.contains(&command) {
            Err(refusal("the engine is searching: send stop first"))
        } else {
            Ok(())
        };
        if command == "query" {
            let answer = admitted.and_then(|()| self.board.answer(arguments, &self.settings));
            return self.answer("response", answer, no_answer(arguments));
        }
        if let Err(cause) = admitted.and_then(|()| self.carry_out(command, arguments)) {
            match command {
                "go" => return self.answer("bestmove", Err(cause), "(none)"),
                "position" => self.board = Board::Refused,
                _ => {}
            }
            self.unsent += &info::error(&cause);
        }
        if command == "isready" {
            self.unsent += "readyok\n";
        }
    }

    /// The caller waits for `word` even after a refusal.
    fn answer(&mut self, word: &str, answer: Result<String>, if_refused: &str) {
        let answer = answer.unwrap_or_else(|cause| {
            self.unsent += &info::error(&cause);
            if_refused.into()
        });
        self.unsent.extend([format!("{word} {answer}").trim_end(), "\n"]);
    }

    fn carry_out(&mut self, command: &str, arguments: &str) -> Result<()> {
        match command {
            "" | "stop" => {}
            "ugi" => {
                let name = concat!("stalemaze ", env!("CARGO_PKG_VERSION"));
                let author = "the stalemaze contributors; the games are by Karl Scherer";
                self.unsent +=
                    &format!("id name {name}\nid author {author}\n{}ugiok\n", declarations());
            }
            "isready" => {
                self.make_engine()?;
                if !std::mem::replace(&mut self.are_options_checked, true) {
                    self.settings.check()?;
                }
            }
            "uginewgame" => {
                self.engine.iter().try_for_each(|it| it.reset(self.settings.engine.seed))?
            }
            "setoption" => self.set_option(arguments)?,
            "position" => self.board.set(arguments, &self.settings)?,
            "go" => self.search = Some(self.go(arguments)?),
            "ponderhit" => match (&mut self.search, &self.engine) {
                (Some(search), Some(engine)) => search.ponder_hit(engine)?,
                _ => return Err(refusal("the engine is not pondering")),
            },
            _ => return Err(refusal(format!("there is no command {}", quoted(command)))),
        }
        Ok(())
    }

    fn make_engine(&mut self) -> Result<()> {
        if self.engine.is_none() {
            // A table that cannot be had must not make every later command fail too.
            let engine = SharedEngine::new(self.settings.engine, &mut ()).inspect_err(|_| {
                self.settings.engine.hash_mb = EngineOptions::default().hash_mb;
            })?;
            engine.set_weights(&self.settings.weights)?;
            self.engine = Some(engine);
        }
        Ok(())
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

    fn go(&mut self, arguments: &str) -> Result<Search> {
        let position = self.board.position(&self.settings)?;
        let go = Go::parse(arguments, position.side(), self.settings.move_overhead)?;
        let search = match position.turn() {
            Turn::Chance => Search::of_chance(self.settings.dice.draw(&position)?, go),
            _ => Search::of_move(&position, go, &self.settings)?,
        };
        self.make_engine().map(|()| search)
    }
}
