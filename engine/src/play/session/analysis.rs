//! What is known of a game: its review, and the expected score of each position.

use std::collections::HashMap;

use super::sitting::Sitting;
use crate::core::moves::Move;
use crate::core::player::{Player, Turn};
use crate::games::position::{Position, View};
use crate::games::trails::view::Cell;
use crate::play::game::Game;
use crate::play::game::mark::Mark;
use crate::play::review::Review;

/// With more free squares than this, a proof of every move would keep the person waiting.
const FREE_SQUARES_IN_REACH: usize = 30;

/// A legal move of Trails whose result is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SolvedMove {
    /// The move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// Whether it wins under best play, rather than loses.
    pub wins: bool,
}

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

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Judged {
    pub player: Player,
    pub value: f32,
    pub best: Move,
    pub loss: f32,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Luck {
    pub moves_before: usize,
    pub outcome: Move,
    pub player: Player,
    pub luck: f32,
}

/// A review without its game. It holds for the first moves of the line, undone ones included.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Findings {
    pub moves: Vec<Judged>,
    pub chances: Vec<Luck>,
    pub lost_after: Option<usize>,
}

impl Findings {
    pub fn of(review: &Review) -> Findings {
        let moves = review.moves.iter().map(|it| Judged {
            player: it.player,
            value: it.value,
            best: it.best,
            loss: it.loss,
            mark: it.mark,
        });
        let chances = review.chances.iter().map(|it| Luck {
            moves_before: it.moves_before,
            outcome: it.mv,
            player: it.player,
            luck: it.luck,
        });
        Findings {
            moves: moves.collect(),
            chances: chances.collect(),
            lost_after: review.lost_after,
        }
    }

    pub fn fit(&self, game: &Game) -> bool {
        let plies = game.history().iter().enumerate().filter(|(_, ply)| !ply.0.is_chance());
        let is_legal = |((ply, _), it): ((usize, _), &Judged)| {
            game.position_before(ply).refusal(it.best).is_none()
        };
        self.moves.len() == game.move_count() && plies.zip(&self.moves).all(is_legal)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Analysis {
    pub findings: Findings,
    /// Red's expected score.
    values: HashMap<Position, f32>,
    solved: HashMap<Position, Vec<SolvedMove>>,
}

impl Analysis {
    pub fn set_value(&mut self, position: &Position, for_side: f32) {
        let for_red = if position.side() == Player::Red { for_side } else { 0.0 - for_side };
        self.values.insert(*position, (1000.0 * for_red).round() / 1000.0);
    }

    pub fn set_solved(&mut self, position: &Position, moves: Vec<SolvedMove>) {
        let wins = moves.iter().any(|it| it.wins);
        if wins || moves.len() == position.legal_moves().len() {
            self.set_value(position, if wins { 1.0 } else { -1.0 });
        }
        self.solved.insert(*position, moves);
    }

    /// The game has taken another way after that many moves, perhaps at a roll or a show.
    pub fn forget_after(&mut self, moves: usize, at_chance: bool) {
        let findings = &mut self.findings;
        findings.moves.truncate(moves);
        findings.chances.retain(|it| it.moves_before + usize::from(at_chance) <= moves);
        findings.lost_after = findings.lost_after.filter(|&number| number <= moves);
    }
}

impl Sitting {
    pub fn take_findings(&mut self, findings: Findings) {
        let positions: Vec<Position> = self.positions().copied().collect();
        for (position, judged) in positions.iter().zip(&findings.moves) {
            self.analysis.set_value(position, judged.value + judged.loss);
        }
        self.analysis.findings = findings;
    }

    /// What the review says of the move with that number.
    pub fn judged(&self, number: usize) -> Option<&Judged> {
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

    pub fn position_shown(&self) -> Position {
        *self.positions().nth(self.shown()).expect("no more moves are shown than were played")
    }

    pub fn is_unsolved_in_reach(&self) -> bool {
        let position = self.position_shown();
        let View::Trails(board) = position.view() else { return false };
        let free = board.squares().filter(|&at| board.cell(at) == Some(Cell::Free)).count();
        free <= FREE_SQUARES_IN_REACH
            && (self.browsed.is_some() || !self.is_over())
            && !self.analysis.solved.contains_key(&position)
    }

    /// The moves of the position shown, as far as they are proven.
    pub fn solved_moves(&self) -> Vec<SolvedMove> {
        let solved = self.analysis.solved.get(&self.position_shown());
        solved.filter(|_| self.browsed.is_some() || !self.is_over()).cloned().unwrap_or_default()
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
