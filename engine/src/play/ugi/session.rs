//! The commands, and what they leave behind for the next one.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use super::go::Go;
use super::settings::{EMPTY, Settings, declarations};
use super::worker::{Job, Output};
use crate::core::error::{Error, Result, quoted};
use crate::core::player::{GameResult, Player};
use crate::games::position::Position;
use crate::play::engine::options::EngineOptions;
use crate::play::engine::query::{Goal, Query};
use crate::play::engine::shared::SharedEngine;
use crate::search::weights::Weights;

/// The other ends of a [`Job`].
struct Search {
    ponder_hits: Sender<u64>,
    running: Receiver<()>,
    is_pondering: bool,
}

pub struct Session<'a, W: Write> {
    output: &'a Output<W>,
    jobs: Sender<Job>,
    settings: Settings,
    /// The user's, at most one for each game.
    weights: Vec<Weights>,
    /// Made when it is first needed, since the protocol wants no large allocation before that.
    engine: Option<Arc<SharedEngine>>,
    position: Position,
    /// The arguments that gave `position`, if a longer list of moves may go on from them.
    position_text: String,
    search: Option<Search>,
}

fn refusal<T>(reason: impl Into<String>) -> Result<T> {
    Err(Error::InvalidArgument(reason.into()))
}

/// The first word and the rest.
fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(output: &'a Output<W>, jobs: Sender<Job>) -> Result<Self> {
        let (settings, position_text) = (Settings::default(), String::new());
        let position = settings.deal.deal(settings.engine.seed)?;
        Ok(Session {
            output,
            jobs,
            settings,
            weights: Vec::new(),
            engine: None,
            position,
            position_text,
            search: None,
        })
    }

    /// Carries out one line. It breaks at `quit`.
    pub fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let (command, arguments) = split_word(line.trim_start_matches('\u{feff}').trim());
        let done = match command {
            "quit" => return Ok(ControlFlow::Break(())),
            "" => Ok(()),
            "ugi" => {
                let name = concat!("stalemaze ", env!("CARGO_PKG_VERSION"));
                let author = "the stalemaze contributors; the games are by Karl Scherer";
                self.output.send(&format!(
                    "id name {name}\nid author {author}\n{}ugiok\n",
                    declarations()
                ))?;
                Ok(())
            }
            "isready" => self.engine().map(drop),
            "uginewgame" => self.new_game(),
            "setoption" => self.set_option(arguments),
            "position" => self.set_position(arguments),
            "query" => match self.query(arguments) {
                Ok(answer) => Ok(self.output.send(&format!("response {answer}\n"))?),
                Err(refusal) => Err(refusal),
            },
            "go" => self.go(arguments),
            "ponderhit" => self.ponder_hit(),
            "stop" => {
                self.stop();
                Ok(())
            }
            _ => refusal(format!("there is no command {}", quoted(command))),
        };
        if let Err(cause) = done {
            self.output.send(&format!("info string {cause}\n"))?;
        }
        if command == "isready" {
            self.output.send("readyok\n")?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn engine(&mut self) -> Result<Arc<SharedEngine>> {
        let engine = match self.engine.take() {
            Some(engine) => engine,
            // A table that cannot be had must not make every later command fail too.
            None => {
                let engine =
                    SharedEngine::new(self.settings.engine, &mut ()).inspect_err(|_| {
                        self.settings.engine.hash_mb = EngineOptions::default().hash_mb;
                    })?;
                engine.set_weights(&self.weights)?;
                Arc::new(engine)
            }
        };
        Ok(self.engine.insert(engine).clone())
    }

    fn check_idle(&self) -> Result<()> {
        match self.search.as_ref().map(|search| search.running.try_recv()) {
            Some(Err(TryRecvError::Empty)) => refusal("the engine is searching: send stop first"),
            _ => Ok(()),
        }
    }

    fn new_game(&mut self) -> Result<()> {
        self.check_idle()?;
        self.engine.iter().try_for_each(|engine| engine.reset(self.settings.engine.seed))
    }

    fn set_option(&mut self, arguments: &str) -> Result<()> {
        self.check_idle()?;
        let (keyword, rest) = split_word(arguments);
        let (name, rest) = split_word(rest);
        let (next, path) = split_word(rest);
        if let ["name", "weights", "value" | ""] =
            [keyword, name, next].map(str::to_lowercase).each_ref().map(String::as_str)
        {
            return self.set_weights(path);
        }
        let settings = self.settings.with(arguments)?;
        let (old, new) = (self.settings.engine, settings.engine);
        match &self.engine {
            Some(engine) if (EngineOptions { level: new.level, ..old }) == new => {
                engine.change(|engine| engine.set_level(new.level))?;
            }
            _ => self.engine = None,
        }
        self.settings = settings;
        self.position_text.clear();
        Ok(())
    }

    /// A path keeps its case and its spaces. An empty one brings the built-in weights back.
    fn set_weights(&mut self, path: &str) -> Result<()> {
        if path.is_empty() || path == EMPTY {
            self.weights.clear();
        } else {
            let weights = Weights::load(path)?;
            self.weights.retain(|it| it.game() != weights.game());
            self.weights.push(weights);
        }
        self.engine = None;
        Ok(())
    }

    fn set_position(&mut self, arguments: &str) -> Result<()> {
        // A referee sends the whole game before each move, which would take quadratic time.
        let known = arguments.strip_prefix(&self.position_text).filter(|new| {
            !self.position_text.is_empty() && new.chars().next().is_none_or(char::is_whitespace)
        });
        let (start, moves) = arguments.split_once(" moves").unwrap_or((arguments, ""));
        let (start, moves) = match (known, split_word(start.trim_end())) {
            (Some(new), _) => (self.position, new),
            (_, ("startpos", "")) => (self.settings.deal.deal(self.settings.engine.seed)?, moves),
            (_, ("fen", text)) => (text.parse()?, moves),
            _ => {
                return refusal(
                    "write position startpos or position fen TEXT, then any moves after moves",
                );
            }
        };
        self.position = moves.split_whitespace().try_fold(start, |at, mv| at.play(mv.parse()?))?;
        self.position_text
            .replace_range(.., if arguments.contains(" moves") { arguments } else { "" });
        Ok(())
    }

    fn query(&self, question: &str) -> Result<&'static str> {
        let truth = |is_true| if is_true { "true" } else { "false" };
        Ok(match (question, self.position.result()) {
            ("p1turn", _) => truth(self.position.side() == Player::Red),
            ("gameover", result) => truth(result.is_some()),
            ("result", Some(GameResult::Win(winner))) => ["p1win", "p2win"][winner.index()],
            ("result", Some(GameResult::Draw)) => "draw",
            ("result", None) => "none",
            _ => {
                return refusal(format!(
                    "ask for p1turn, gameover or result, not {}",
                    quoted(question)
                ));
            }
        })
    }

    fn go(&mut self, arguments: &str) -> Result<()> {
        self.check_idle()?;
        let (position, go) = (self.position, Go::parse(arguments, self.position.side())?);
        Query::new(&position, go.limits, Goal::Move, go.moves.as_deref())?;
        let (engine, hits, running) = (self.engine()?, channel(), channel());
        self.search =
            Some(Search { ponder_hits: hits.0, running: running.1, is_pondering: go.ponder });
        let (stops, settings) = (engine.stops(), self.settings);
        let job =
            Job { engine, position, go, settings, stops, ponder_hits: hits.1, running: running.0 };
        self.jobs.send(job).map_err(|_| Error::Resource("the search thread has ended".into()))
    }

    fn ponder_hit(&mut self) -> Result<()> {
        let (Some(engine), Some(search @ Search { is_pondering: true, .. })) =
            (&self.engine, &mut self.search)
        else {
            return refusal("the engine is not pondering");
        };
        search.is_pondering = false;
        engine.stop();
        _ = search.ponder_hits.send(engine.stops());
        Ok(())
    }

    /// Waits for the search to end, so that the next command finds the engine idle.
    fn stop(&mut self) {
        if let (Some(engine), Some(search)) = (&self.engine, self.search.take()) {
            engine.stop();
            drop(search.ponder_hits);
            _ = search.running.recv();
        }
    }
}

impl<W: Write> Drop for Session<'_, W> {
    fn drop(&mut self) {
        self.stop();
    }
}
