//! From one game to another: opening, branching and going back.

use super::Session;
use super::sitting::{Hold, Sitting, refuse};
use crate::core::Result;
use crate::play::game::Game;

impl Session {
    pub(super) fn open(&mut self, game: Game, replay: bool, puzzle: bool) -> Result<()> {
        let setup = if puzzle { self.sitting.setup } else { self.sitting.setup.as_saved(&game) };
        self.sit_down(Sitting::opened(game, setup, replay, puzzle)?);
        if replay {
            self.begin_replay();
        }
        self.is_evaluating &= !puzzle;
        Ok(())
    }

    pub(super) fn begin_replay(&mut self) {
        self.sitting.hold = Hold::UntilMove;
        if self.sitting.game.move_count() > 0 {
            (self.sitting.browsed, self.reviewing, self.is_evaluating) = (Some(0), Some(0.0), true);
        }
    }

    pub(super) fn previous_game(&mut self) -> Result<()> {
        let Some(previous) = self.earlier.pop_back() else {
            return refuse("there is no earlier game");
        };
        let left = self.replace_sitting(previous);
        if left.has_begun() {
            self.earlier.push_front(left);
        }
        Ok(())
    }

    pub(super) fn play_from_here(&mut self) -> Result<()> {
        let Some(moves) = self.sitting.browsed else {
            return refuse("the last position is shown already");
        };
        self.sit_down(self.sitting.branch(moves));
        Ok(())
    }

    pub(super) fn try_better(&mut self) -> Result<()> {
        let Some(better) = self.sitting.better_move() else {
            return refuse("the review has no better move here");
        };
        let mut branch = self.sitting.branch(self.sitting.shown() - 1);
        let plies = branch.game.history().len();
        branch.play(better)?;
        self.sit_down(branch);
        self.new_plies_from = Some(plies);
        Ok(())
    }

    /// Puts the game aside for another.
    pub(super) fn sit_down(&mut self, sitting: Sitting) {
        let left = self.replace_sitting(sitting);
        if left.has_begun() || self.earlier.is_empty() {
            self.earlier.push_back(left);
        }
    }

    fn replace_sitting(&mut self, sitting: Sitting) -> Sitting {
        let mut left = std::mem::replace(&mut self.sitting, sitting);
        if left.is_over() && left.puzzle.is_none() {
            left.setup = left.setup.as_saved(&left.game);
        }
        (self.reviewing, self.last_press) = (None, None);
        self.note_change(None);
        left
    }
}

impl Sitting {
    fn has_begun(&self) -> bool {
        self.game.move_count() > 0 || self.game.undone_moves().next().is_some()
    }

    /// The same players at the game as it stood after that many moves.
    fn branch(&self, moves: usize) -> Sitting {
        let mut branch = Sitting::of(self.game_at(moves), self.setup);
        (branch.analysis, branch.puzzle) = (self.analysis.clone(), self.puzzle.clone());
        branch.note_seats();
        branch
    }
}
