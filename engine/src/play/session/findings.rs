//! What the engine has found out about a game: its review, its values and its proofs.

use std::collections::HashMap;

use crate::core::{Move, Player};
use crate::games::position::Position;
use crate::play::review::{ReviewedChance, ReviewedMove};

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

/// A review without its game. It holds for the first moves of the line, undone ones included.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Findings {
    pub moves: Vec<ReviewedMove>,
    pub chances: Vec<ReviewedChance>,
    pub lost_after: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Analysis {
    pub findings: Findings,
    /// Red's expected score.
    pub values: HashMap<Position, f32>,
    pub solved: HashMap<Position, Vec<SolvedMove>>,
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

/// What is proven of a person's attempt at a puzzle.
#[derive(Clone, Debug, Default)]
pub(super) struct Puzzle {
    /// The number of the first wrong move, and best play after it.
    pub refuted: Option<(usize, Vec<Move>)>,
    /// The number of the last move that is proven to keep the win.
    pub confirmed: usize,
}

impl Puzzle {
    /// The game has taken another way after that many moves.
    pub fn forget_after(&mut self, moves: usize) {
        self.refuted.take_if(|(number, _)| *number > moves);
        self.confirmed = self.confirmed.min(moves);
    }
}
