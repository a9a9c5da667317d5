//! The work that a session asks of an engine, and the one function that does it.

use super::deals::fair_deal;
use super::findings::{Findings, SolvedMove};
use crate::core::{GameKind, Limits, Monitor, Move, Muted, Result, SearchResult};
use crate::games::position::Position;
use crate::play::engine::Engine;
use crate::play::engine::query::SolveOptions;
use crate::play::game::Game;
use crate::play::review;

/// A long game has thousands of positions to plot, so each gets only a glance.
fn glance(game: GameKind) -> Limits {
    Limits::nodes(if game == GameKind::Trails { 20_000 } else { 2_000 })
}

/// Far more than a puzzle needs, so that a position which is none does not hang the board.
const PUZZLE_NODES: u64 = 20_000_000;

/// For all the moves of a position that is shown.
const ANALYSIS_NODES: u64 = 3_000_000;

/// Work that a session wants done. It holds nothing that tells a future roll.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Request {
    /// Differs from that of every earlier request of its session.
    pub id: u32,
    /// The game whose network it needs.
    pub game: GameKind,
    /// The level whose network it needs.
    pub level: u32,
    pub(super) seed: u32,
    /// Those of a search. They are apart from the task, which a running clock must not change.
    pub(super) limits: Limits,
    pub(super) task: Task,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Task {
    /// A fair deal like this one. The seed is in bytes, since JavaScript would round a number.
    Deal(Position, [u8; 8]),
    Search(Position),
    /// The quickest win or the longest defence.
    Prove(Position),
    SolveMoves(Position),
    Evaluate(Vec<Position>),
    Review(Box<Game>),
}

/// What [`Request::answer`] found, for [`Session::take_answer`](super::Session::take_answer).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Answer {
    /// That of its request.
    pub id: u32,
    pub(super) found: Found,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Found {
    Deal(Position),
    Move(Suggestion),
    Values(Vec<f32>),
    Solved(Vec<SolvedMove>),
    Review(Findings),
    Failure(String),
}

/// A move that the engine found.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Suggestion {
    /// The move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// The mover's expected score after it, from -1 to 1.
    pub value: f32,
    /// Whether `value` is exact.
    pub proven: bool,
    /// The expected play, starting with the move.
    pub line: Vec<Move>,
}

impl From<SearchResult> for Suggestion {
    fn from(SearchResult { mv, value, proven, line, .. }: SearchResult) -> Suggestion {
        Suggestion { mv, value, proven, line }
    }
}

impl Answer {
    /// Says that a request could not be answered. The session shows the reason, and pauses.
    pub fn failure(id: u32, reason: impl ToString) -> Answer {
        Answer { id, found: Found::Failure(reason.to_string()) }
    }

    pub(super) fn of(id: u32, found: Result<Found>) -> Answer {
        found.map_or_else(|error| Answer::failure(id, error), |found| Answer { id, found })
    }
}

impl Request {
    /// Does the work with `engine`, whose level and seed it sets. A search that `monitor` stops
    /// answers with its best move so far. A review tells [`Monitor::advanced`] how far it is.
    pub fn answer(&self, engine: &mut Engine, monitor: &mut dyn Monitor) -> Answer {
        Answer::of(self.id, self.find(engine, monitor))
    }

    fn find(&self, engine: &mut Engine, monitor: &mut dyn Monitor) -> Result<Found> {
        // A weak level must not play from what a hint has left in the table.
        let (options, seed) = (engine.options(), self.seed.into());
        if (options.level, options.seed) != (self.level, seed) {
            engine.set_level(self.level)?;
            engine.reset(seed);
        }
        Ok(match &self.task {
            Task::Deal(like, seed) => Found::Deal(fair_deal(like, *seed)?),
            Task::Search(position) => {
                Found::Move(engine.search_monitored(position, self.limits, monitor)?.into())
            }
            Task::Prove(position) => {
                let options = SolveOptions { shortest: true, ..SolveOptions::default() };
                let limits = Limits::nodes(PUZZLE_NODES);
                Found::Move(engine.solve_with(position, limits, options, monitor)?.into())
            }
            Task::SolveMoves(position) => {
                let (limits, options) = (Limits::nodes(ANALYSIS_NODES), SolveOptions::default());
                let lines = engine.solve_moves(position, limits, options, &mut Muted(monitor))?;
                let solved = |it: &SearchResult| SolvedMove { mv: it.mv, wins: it.value > 0.0 };
                Found::Solved(lines.iter().filter(|it| it.proven).map(solved).collect())
            }
            Task::Evaluate(positions) => {
                let value =
                    |it: &Position| engine.evaluate(it, glance(it.game()), &mut Muted(monitor));
                Found::Values(positions.iter().map(value).collect::<Result<_>>()?)
            }
            Task::Review(game) => {
                let review::Review { moves, chances, lost_after, .. } =
                    review::review(game, &review::Options::default(), monitor)?;
                Found::Review(Findings { moves, chances, lost_after })
            }
        })
    }
}
