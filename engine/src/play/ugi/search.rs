//! One `go`, from its first search to its `bestmove`.

use std::sync::mpsc::SyncSender;

use super::go::Go;
use super::settings::Settings;
use super::{Event, info, refusal};
use crate::core::bounds::MAX_LEVEL;
use crate::core::error::Result;
use crate::core::limits::Limits;
use crate::core::monitor::Monitor;
use crate::core::moves::Move;
use crate::core::player::Turn;
use crate::core::search_result::SearchResult;
use crate::games::position::Position;
use crate::play::engine::query::{Goal, Query};
use crate::play::engine::shared::SharedEngine;

struct Reporter(SyncSender<Event>);

impl Monitor for Reporter {
    fn progress(&mut self, lines: &[SearchResult]) {
        _ = self.0.send(Event::Progress(lines.to_vec()));
    }
}

#[derive(Default)]
pub struct Search {
    go: Go,
    /// The searches still to be made, last first.
    pending: Vec<Query>,
    /// Those that a `ponderhit` starts.
    after_hit: Vec<Query>,
    is_running: bool,
    pub is_stopped: bool,
    /// The lines last printed.
    shown: Vec<SearchResult>,
    /// The best line of the last search that finished.
    line: Option<Result<Vec<Move>>>,
    /// The position, if `bestmove` is to name the reply that is expected.
    ponders_from: Option<Position>,
}

impl Search {
    pub fn of_move(position: &Position, go: Go, settings: &Settings) -> Result<Search> {
        let query = |limits, goal| Query::new(position, limits, goal, go.moves.as_deref());
        let goals = match settings.multipv {
            1 => vec![Goal::Move],
            // Analysis makes no mistakes on purpose, so a low level still has to choose.
            count if settings.engine.level < MAX_LEVEL => vec![Goal::Move, Goal::BestMoves(count)],
            count => vec![Goal::BestMoves(count)],
        };
        let queries =
            |limits| goals.iter().map(|it| query(limits, it.clone())).collect::<Result<_>>();
        let first_limits = if go.ponder { Limits::nodes(u64::MAX) } else { go.limits };
        let (pending, after_hit) = (queries(first_limits)?, queries(go.limits)?);
        let ponders_from = settings.ponder.then_some(*position);
        Ok(Search { go, pending, after_hit, ponders_from, ..Search::default() })
    }

    pub fn of_chance(outcome: Move, go: Go) -> Search {
        Search { go, line: Some(Ok(vec![outcome])), ..Search::default() }
    }

    /// Whether only a command can end it.
    pub fn is_endless(&self) -> bool {
        (self.go.infinite || self.go.ponder) && !self.is_stopped
    }

    pub fn ponder_hit(&mut self, engine: &SharedEngine) -> Result<()> {
        if !std::mem::take(&mut self.go.ponder) {
            return Err(refusal("the engine is not pondering"));
        }
        engine.stop();
        self.pending = std::mem::take(&mut self.after_hit);
        Ok(())
    }

    /// The `info` lines, unless only their time has changed.
    pub fn report(&mut self, lines: &[SearchResult]) -> String {
        let timeless =
            lines.iter().map(|it| SearchResult { time: Default::default(), ..it.clone() });
        let before = std::mem::replace(&mut self.shown, timeless.collect());
        if before == self.shown { String::new() } else { info::write(lines) }
    }

    /// Takes the end of a search, and gives its last `info` lines.
    pub fn finish(&mut self, outcome: Result<Vec<SearchResult>>) -> String {
        let last = outcome.as_ref().map_or(String::new(), |lines| self.report(lines));
        (self.is_running, self.line) = (false, Some(outcome.map(|mut it| it.swap_remove(0).line)));
        last
    }

    /// Starts the next search if one is due. Gives the arguments of `bestmove` once that is.
    pub fn advance(
        &mut self,
        engine: &SharedEngine,
        events: &SyncSender<Event>,
    ) -> Option<Result<String>> {
        if !self.is_running
            && let Some(query) = self.pending.pop()
        {
            let (reporter, events) = (Reporter(events.clone()), events.clone());
            match engine
                .start_watched(query, reporter, move |it| _ = events.send(Event::Finished(it)))
            {
                Ok(()) => self.is_running = true,
                Err(failure) => return Some(Err(failure)),
            }
        }
        if self.is_stopped {
            engine.stop();
        }
        let is_due = !self.is_running && !self.is_endless();
        let line = self.line.take_if(|_| is_due)?;
        Some(line.map(|line| match (self.ponders_from, &line[..]) {
            (Some(position), &[mv, reply, ..]) if passes_to_opponent(&position, mv) => {
                format!("{mv} ponder {reply}")
            }
            _ => line[0].to_string(),
        }))
    }
}

fn passes_to_opponent(position: &Position, mv: Move) -> bool {
    position.play(mv).is_ok_and(|next| next.turn() == Turn::Player(position.side().opponent()))
}
