//! One `go`, from its first search to its `bestmove`.
//!
//! The search runs on the server's thread, and its monitor takes the commands that come meanwhile.

use std::sync::mpsc::TryRecvError;

use super::{EXCLUSIVE, Server};
use crate::core::{Limits, MAX_LEVEL, Monitor, Move, Result, SearchResult, Turn};
use crate::play::engine::query::{Goal, Query};
use crate::play::engine::shared::SharedEngine;
use crate::play::ugi::go::Go;
use crate::play::ugi::{info, split_word};

/// Obeys `go`, and gives the arguments of `bestmove` once that is due.
pub fn best_move(server: &mut Server, arguments: &str) -> Result<String> {
    let position = server.board.position(&server.settings)?;
    let go = Go::parse(arguments, position.side(), server.settings.move_overhead)?;
    let (mut goals, mut line) = (Vec::new(), Vec::new());
    match server.settings.multipv {
        _ if position.turn() == Turn::Chance => line.push(server.settings.dice.draw(&position)?),
        1 => goals.push(Goal::Move),
        // Analysis makes no mistakes on purpose, so a low level still has to choose.
        count if server.settings.engine.level < MAX_LEVEL => {
            goals.extend([Goal::BestMoves(count), Goal::Move])
        }
        count => goals.push(Goal::BestMoves(count)),
    }
    let queries = |limits| -> Result<Vec<Query>> {
        let query = |goal: &Goal| Query::new(&position, limits, goal.clone(), go.moves.as_deref());
        goals.iter().map(query).collect()
    };
    let limited = queries(go.limits)?;
    let pondered = go.ponder.then(|| queries(Limits::nodes(u64::MAX))).transpose()?;
    let engine = server.engine()?;
    let mut search =
        Search { server, go, is_hit: false, is_stopped: false, shown: Vec::new(), line: Ok(line) };
    for line in std::mem::take(&mut search.server.waiting) {
        search.hear(Some(line));
    }
    search.run(&engine, pondered.as_ref().unwrap_or(&limited));
    if std::mem::take(&mut search.is_hit) {
        search.run(&engine, &limited);
    }
    let line = search.line?;
    let is_opponents = position.play(line[0])?.turn() == Turn::Player(position.side().opponent());
    Ok(match line[..] {
        [mv, reply, ..] if server.settings.ponder && is_opponents => format!("{mv} ponder {reply}"),
        _ => line[0].to_string(),
    })
}

struct Search<'a, 'b> {
    server: &'a mut Server<'b>,
    go: Go,
    /// Whether a `ponderhit` has come, and the searches with limits are still to begin.
    is_hit: bool,
    is_stopped: bool,
    /// The lines last printed.
    shown: Vec<SearchResult>,
    /// The best line of the last search, or the outcome that was drawn.
    line: Result<Vec<Move>>,
}

impl Search<'_, '_> {
    /// Makes the searches, and then waits for any command that they need to end.
    fn run(&mut self, engine: &SharedEngine, queries: &[Query]) {
        for query in queries {
            if self.is_hit {
                return;
            }
            let lines = engine.run(query, engine.stops(), self).inspect(|it| self.progress(it));
            self.line = lines.map(|mut lines| lines.swap_remove(0).line);
        }
        while self.is_endless() && !self.is_over() {
            self.hear(self.server.input.recv().ok());
        }
    }

    /// Whether only a command can end it.
    fn is_endless(&self) -> bool {
        self.go.infinite || self.go.ponder
    }

    fn is_over(&self) -> bool {
        self.is_stopped || self.is_hit || self.server.written.is_err()
    }

    /// Obeys a line now, or once the search has ended, as a script of several searches needs.
    /// `None` is the end of the input.
    fn hear(&mut self, line: Option<String>) {
        let Some(line) = line else {
            self.is_stopped |= self.is_endless();
            return;
        };
        let command = split_word(&line).0;
        let needs_idle = self.is_stopped || EXCLUSIVE.contains(&command) && !self.is_endless();
        self.is_stopped |= command == "stop";
        if needs_idle || !self.server.waiting.is_empty() {
            self.server.waiting.push_back(line);
        } else if command == "ponderhit" && self.go.ponder {
            (self.go.ponder, self.is_hit) = (false, true);
        } else {
            self.server.obey(&line, true);
        }
    }
}

impl Monitor for Search<'_, '_> {
    fn should_stop(&mut self) -> bool {
        match self.server.input.try_recv() {
            Err(TryRecvError::Empty) => {}
            line => self.hear(line.ok()),
        }
        self.is_over()
    }

    /// Prints the `info` lines, unless only their time has changed.
    fn progress(&mut self, lines: &[SearchResult]) {
        let timeless =
            lines.iter().map(|it| SearchResult { time: Default::default(), ..it.clone() });
        if std::mem::replace(&mut self.shown, timeless.collect()) != self.shown {
            self.server.say(&info::write(lines));
        }
    }
}
