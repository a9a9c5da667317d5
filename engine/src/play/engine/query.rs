//! What an engine is asked.

use std::path::PathBuf;

use crate::core::{Actions, Error, GameKind, Limits, Move, Result};
use crate::games::position::Position;

/// How a proof of Trails is made. Start from the default and change any field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Whether to go on to the quickest win or the longest defence, with its
    /// [`distance`](crate::SearchResult::distance).
    pub shortest: bool,
    /// A file in which progress is saved twice a minute and at the end, and from which it resumes.
    /// One that is damaged, in use, or of another position or seed is refused and left as it is.
    /// If only the last save of a finished proof fails, the monitor is warned.
    pub checkpoint: Option<PathBuf>,
}

/// Which of an engine's searches is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The move to play.
    Move,
    /// So many of the best moves.
    BestMoves(usize),
    /// The exact result.
    Proof(SolveOptions),
    /// That of each legal move.
    EveryMove(SolveOptions),
}

/// A search that the engine will accept, so that a refusal never comes late.
#[derive(Clone, Debug)]
pub struct Query {
    pub(super) position: Position,
    pub(super) limits: Limits,
    pub(super) goal: Goal,
    pub(super) root_moves: Actions,
    pub(super) is_restricted: bool,
}

impl Query {
    /// A search of all the legal moves, or only of `moves`.
    pub fn new(
        position: &Position,
        limits: Limits,
        goal: Goal,
        moves: Option<&[Move]>,
    ) -> Result<Query> {
        limits.check()?;
        position.player_to_move()?;
        if goal == Goal::BestMoves(0) {
            return Err(Error::InvalidArgument("count must be at least 1, not 0".into()));
        }
        if let Goal::Proof(options) | Goal::EveryMove(options) = &goal {
            if options.checkpoint.is_some() && position.game() != GameKind::Trails {
                return Err(Error::InvalidArgument(
                    "only a proof of Trails has a checkpoint".into(),
                ));
            } else if moves.is_some() {
                return Err(Error::InvalidArgument("a proof is of all the moves".into()));
            }
        }
        let mut root_moves = position.actions();
        let legal = root_moves.len();
        if let Some(moves) = moves {
            moves.iter().try_for_each(|&mv| position.check(mv).map(drop))?;
            root_moves.retain(|action| moves.contains(&position.to_move(*action)));
            if root_moves.is_empty() {
                return Err(Error::InvalidArgument("moves must hold at least one move".into()));
            }
        }
        let is_restricted = root_moves.len() < legal;
        Ok(Query { position: *position, limits, goal, root_moves, is_restricted })
    }

    /// Whether there is only one move, and time spent on it would come off a clock.
    pub(super) fn is_forced(&self) -> bool {
        self.goal == Goal::Move && self.limits.clock.is_some() && self.root_moves.len() == 1
    }
}
