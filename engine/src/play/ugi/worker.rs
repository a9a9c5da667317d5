//! The thread that searches, so that commands are still read meanwhile.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::go::Go;
use super::info;
use super::settings::Settings;
use crate::core::bounds::MAX_LEVEL;
use crate::core::error::Result;
use crate::core::limits::Limits;
use crate::core::monitor::Monitor;
use crate::core::player::Turn;
use crate::core::search_result::SearchResult;
use crate::core::threads::lock;
use crate::games::position::Position;
use crate::play::engine::query::{Goal, Query};
use crate::play::engine::shared::SharedEngine;

/// `info` lines are held back for this long, so that a quick search costs the reader one wake-up.
const QUIET_START: Duration = Duration::from_millis(10);

/// The writer, which both threads use.
pub struct Output<W>(pub Mutex<W>);

impl<W: Write> Output<W> {
    pub fn send(&self, text: &str) -> io::Result<()> {
        let mut writer = lock(&self.0);
        writer.write_all(text.as_bytes()).and_then(|()| writer.flush())
    }
}

struct Reporter<'a, W> {
    output: &'a Output<W>,
    started: Instant,
    unsent: String,
    /// Nobody is listening any more.
    is_broken: bool,
}

impl<W: Write> Reporter<'_, W> {
    fn flush(&mut self) {
        self.is_broken |= self.output.send(&std::mem::take(&mut self.unsent)).is_err();
    }
}

impl<W: Write> Monitor for Reporter<'_, W> {
    fn should_stop(&mut self) -> bool {
        if !self.unsent.is_empty() && self.started.elapsed() >= QUIET_START {
            self.flush();
        }
        self.is_broken
    }

    fn progress(&mut self, lines: &[SearchResult]) {
        info::write(&mut self.unsent, lines);
    }
}

/// One `go`.
pub struct Job {
    pub engine: Arc<SharedEngine>,
    pub position: Position,
    pub go: Go,
    pub settings: Settings,
    /// The engine's stops as of the `go`.
    pub stops: u64,
    /// Gives the stops as of a `ponderhit`, and is closed by `stop`.
    pub ponder_hits: Receiver<u64>,
    /// Closed as the `bestmove` is written.
    pub running: Sender<()>,
}

impl Job {
    pub fn run(self, output: &Output<impl Write>) {
        let mut reporter =
            Reporter { output, started: Instant::now(), unsent: String::new(), is_broken: false };
        let answer = match self.search(&mut reporter) {
            Ok(best) => {
                let mover = self.position.turn();
                let replies =
                    |next: Position| matches!(next.turn(), Turn::Player(_)) && next.turn() != mover;
                let ponders =
                    self.settings.ponder && self.position.play(best.mv).is_ok_and(replies);
                match best.line.get(1).filter(|_| ponders) {
                    Some(reply) => format!("bestmove {} ponder {reply}\n", best.mv),
                    None => format!("bestmove {}\n", best.mv),
                }
            }
            Err(failure) => format!("info string {failure}\nbestmove (none)\n"),
        };
        // Whoever sees that the search has ended can write only after its answer.
        let mut writer = lock(&output.0);
        drop(self.running);
        _ = writer.write_all((reporter.unsent + &answer).as_bytes()).and_then(|()| writer.flush());
    }

    fn search(&self, reporter: &mut Reporter<impl Write>) -> Result<SearchResult> {
        let Go { limits, infinite, ponder, .. } = self.go;
        let first_limits = if ponder { Limits::nodes(u64::MAX) } else { limits };
        let best = self.think(first_limits, self.stops, reporter)?;
        if !infinite && !ponder {
            return Ok(best);
        }
        reporter.flush();
        match self.ponder_hits.recv() {
            Ok(stops) => self.think(limits, stops, reporter),
            Err(_) => Ok(best),
        }
    }

    fn think(
        &self,
        limits: Limits,
        stops: u64,
        reporter: &mut Reporter<impl Write>,
    ) -> Result<SearchResult> {
        let mut run = |goal| {
            let query = Query::new(&self.position, limits, goal, self.go.moves.as_deref())?;
            self.engine.run(&query, stops, reporter)
        };
        let mut lines = match self.settings.multipv {
            1 => run(Goal::Move)?,
            // Analysis makes no mistakes on purpose, so a low level still has to choose.
            count if self.settings.engine.level < MAX_LEVEL => {
                run(Goal::BestMoves(count)).and_then(|_| run(Goal::Move))?
            }
            count => run(Goal::BestMoves(count))?,
        };
        // The last report may be from before an unfinished pass.
        let mut last = String::new();
        info::write(&mut last, &lines);
        if !reporter.unsent.ends_with(&last) {
            reporter.unsent += &last;
        }
        Ok(lines.swap_remove(0))
    }
}
