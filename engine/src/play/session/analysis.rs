//! What the findings say of the game as it stands, and which are still missing.

use super::findings::{Findings, SolvedMove};
use super::sitting::Sitting;
use crate::core::{Move, Player, Turn};
use crate::games::position::Position;
use crate::play::game::mark::Mark;
use crate::play::review::ReviewedMove;

/// With more free squares than this, a proof of every move would keep the person waiting.
const FREE_SQUARES_IN_REACH: u32 = 30;

/// A move that the record or the review has marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MarkedMove {
    /// Its number, from 1, which is also what to [seek](super::Command::Seek).
    pub number: usize,
    /// The move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// The verdict.
    pub mark: Mark,
}

impl Sitting {
    pub fn fits(&self, findings: &Findings) -> bool {
        let mut judged = self.positions().zip(&findings.moves);
        findings.moves.len() == self.game.move_count()
            && judged.all(|(position, it)| position.refusal(it.best).is_none())
    }

    pub fn take_findings(&mut self, findings: Findings) {
        let positions: Vec<Position> = self.positions().copied().collect();
        for (position, judged) in positions.iter().zip(&findings.moves) {
            self.analysis.set_value(position, judged.value + judged.loss);
        }
        self.analysis.findings = findings;
    }

    /// What the review says of the move with that number.
    pub fn judged(&self, number: usize) -> Option<&ReviewedMove> {
        self.analysis.findings.moves.get(number.checked_sub(1)?)
    }

    pub fn is_reviewed(&self) -> bool {
        self.judged(self.game.move_count()).is_some()
    }

    /// What the review prefers to the last move shown.
    pub fn better_move(&self) -> Option<Move> {
        self.judged(self.shown()).filter(|it| it.mark.is_some()).map(|it| it.best)
    }

    pub fn mark(&self, number: usize) -> Option<Mark> {
        self.game.mark(number).or_else(|| self.judged(number)?.mark)
    }

    pub fn marked_moves(&self) -> Vec<MarkedMove> {
        let marked = |(number, mv)| Some(MarkedMove { number, mv, mark: self.mark(number)? });
        (1..).zip(self.game.moves()).filter_map(marked).collect()
    }

    /// Red's expected score before each move and now. A finished game ends with its result.
    pub fn values(&self) -> Vec<Option<f32>> {
        let mut values: Vec<_> =
            self.positions().map(|it| self.analysis.values.get(it).copied()).collect();
        if let (Some(result), Some(last)) = (self.game.result(), values.last_mut()) {
            *last = Some(result.value_for(Player::Red));
        }
        values
    }

    /// The position shown, unless the game has ended there.
    fn open_position(&self) -> Option<Position> {
        (self.browsed.is_some() || !self.is_over()).then(|| self.position_at(self.shown()))
    }

    pub fn unsolved_in_reach(&self) -> Option<Position> {
        let position = self.open_position().filter(|it| !self.analysis.solved.contains_key(it))?;
        (position.free_squares()? <= FREE_SQUARES_IN_REACH).then_some(position)
    }

    /// The moves of the position shown, as far as they are proven.
    pub fn solved_moves(&self) -> Vec<SolvedMove> {
        self.open_position()
            .and_then(|it| self.analysis.solved.get(&it).cloned())
            .unwrap_or_default()
    }

    /// The positions whose value is yet to be found.
    pub fn unvalued(&self) -> impl Iterator<Item = Position> {
        let is_unknown = |it: &&Position| !self.analysis.values.contains_key(it);
        self.positions()
            .filter(is_unknown)
            .filter(|it| matches!(it.turn(), Turn::Player(_)))
            .copied()
    }
}
