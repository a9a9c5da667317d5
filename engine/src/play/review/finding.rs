//! What is known of one ply, and whether that is enough for a mark.

use crate::core::{GameKind, Move, SearchResult};
use crate::games::position::Position;
use crate::play::game::Game;
use crate::play::game::mark::Mark;

/// With more free squares than this, Trails is far beyond any proof, and a mark is a judgement.
const OPENING_SQUARES: u32 = 48;
/// There an estimate this near to zero may be either a win or a loss.
const BALANCED: f32 = 0.15;
/// Where a proof could overturn a mark, an estimate must be this far from what would do so.
const CLEAR: f32 = 0.4;

/// A move with the mover's expected score after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Valued {
    pub mv: Move,
    pub value: f32,
    pub proven: bool,
}

impl From<&SearchResult> for Valued {
    fn from(line: &SearchResult) -> Valued {
        Valued { mv: line.mv, value: line.value, proven: line.proven }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Finding {
    /// `best` is `played` unless it scores more.
    Choice {
        best: Valued,
        played: Valued,
    },
    Luck(f32),
}

impl Finding {
    pub fn choice(best: Valued, played: Valued) -> Finding {
        // Where even the best move is proven to lose, so is every other.
        let is_lost = best.proven && best.value == -1.0;
        let played = if is_lost { Valued { mv: played.mv, ..best } } else { played };
        let is_better = best.mv != played.mv && best.value > played.value;
        Finding::Choice { best: if is_better { best } else { played }, played }
    }

    /// Whether the move seems to lose enough for a mark, but that is not proven.
    pub fn is_suspect(&self, game: GameKind) -> bool {
        let Finding::Choice { best, played } = *self else { return false };
        !(best.proven && played.proven) && mark_for(game, best.value - played.value).is_some()
    }

    /// The mark of the move, which was played in `position`.
    pub fn mark(&self, position: &Position) -> Option<Mark> {
        let Finding::Choice { best, played } = *self else { return None };
        let loss = best.value - played.value;
        let is_credible = match position.free_squares() {
            None => best.proven == played.proven || loss >= CLEAR,
            // Every position of Trails is won or lost, so a move that keeps that loses nothing.
            Some(free) if free > OPENING_SQUARES && !best.proven && !played.proven => {
                best.value > -BALANCED && played.value < BALANCED
            }
            Some(_) => best.value >= CLEAR && played.value <= -CLEAR,
        };
        mark_for(position.game(), loss).filter(|_| is_credible)
    }

    /// An estimate falls short of a proven value even where both moves lead to the same end, so
    /// their difference counts only if it earns a mark.
    pub fn like_with_like(self, position: &Position) -> Finding {
        match self {
            Finding::Choice { best, played }
                if best.proven != played.proven && self.mark(position).is_none() =>
            {
                Finding::choice(played, played)
            }
            _ => self,
        }
    }
}

/// Each mark takes twice the loss of the one before. Dice keep Cardmaze's values closer together.
pub(super) fn mark_for(game: GameKind, loss: f32) -> Option<Mark> {
    let least = if game == GameKind::Cardmaze { 0.04 } else { 0.1 };
    let marks = [(4.0, Mark::Blunder), (2.0, Mark::Mistake), (1.0, Mark::Dubious)];
    marks.into_iter().find(|&(times, _)| loss >= times * least).map(|(_, mark)| mark)
}

/// A proven position proves the move that led to it, which that move's own search may have missed.
pub(super) fn back_up_proofs(game: &Game, findings: &mut [Finding]) {
    // The exact value of the position after the ply, for its side.
    let mut exact = game.position().result().map(|it| it.value_for(game.position().side()));
    for (ply, finding) in findings.iter_mut().enumerate().rev() {
        let Finding::Choice { best, mut played } = *finding else {
            exact = None;
            continue;
        };
        let before = game.position_before(ply);
        if let Some(value) = exact {
            let keeps_turn = before.side() == game.history()[ply].1.side();
            (played.value, played.proven) = (if keeps_turn { value } else { 0.0 - value }, true);
            *finding = Finding::choice(best, played);
        }
        let is_win = |it: Valued| it.proven && it.value == 1.0;
        exact = if is_win(best) || is_win(played) {
            Some(1.0)
        } else {
            (played.proven && before.legal_moves().len() == 1).then_some(played.value)
        };
    }
}
