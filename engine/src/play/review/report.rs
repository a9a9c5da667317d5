//! A review as a report in English.

use std::fmt;

use super::{Review, ReviewedMove};
use crate::core::{GameKind, Player, capitalised, sorted};
use crate::play::game::mark::Mark;

/// The report lists only so many of the costliest moves, since Cardmaze has hundreds.
const LISTED_MOVES: usize = 12;

impl Review {
    fn write_totals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_luck = self.game.start().game() == GameKind::Cardmaze;
        let luck = if has_luck { "    luck" } else { "" };
        writeln!(f, "      moves   ?!    ?   ??    loss    mean{luck}")?;
        for player in Player::BOTH {
            let own = || self.moves.iter().filter(|it| it.player == player);
            let (moves, loss) = (own().count(), self.loss(player));
            write!(f, "{:4} {moves:6}", capitalised(player))?;
            for mark in [Mark::Dubious, Mark::Mistake, Mark::Blunder] {
                write!(f, " {:4}", own().filter(|it| it.mark == Some(mark)).count())?;
            }
            write!(f, " {loss:7.2} {:7.3}", loss / moves.max(1) as f32)?;
            if has_luck {
                write!(f, " {:+7.2}", self.luck(player))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn write_marked_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marked: Vec<_> = self.moves.iter().filter_map(|it| Some((it, it.mark?))).collect();
        if marked.is_empty() {
            return writeln!(f, "No move earned a mark.");
        }
        let all = marked.len();
        let costliest = sorted(&marked, |a, b| b.0.loss.total_cmp(&a.0.loss));
        let marked =
            sorted(&costliest[..all.min(LISTED_MOVES)], |a, b| a.0.number.cmp(&b.0.number));
        writeln!(f, "move  by    played    best     loss  score after")?;
        for (ReviewedMove { number, mv, player, value, proven, best, loss, .. }, mark) in marked {
            let (player, played, best) =
                (capitalised(*player), format!("{mv}{mark}"), best.to_string());
            let proof = if *proven { " proven" } else { "" };
            writeln!(
                f,
                "{number:4}  {player:4}  {played:8}  {best:7} {loss:5.2}  {value:+.2}{proof}"
            )?;
        }
        if all > LISTED_MOVES {
            writeln!(f, "These are the costliest {LISTED_MOVES} of {all} marked moves.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.game.standing())?;
        if let Some(ReviewedMove { number, mv, player, .. }) =
            self.lost_after.map(|number| self.moves[number - 1])
        {
            writeln!(f, "{} was proven lost after move {number}, {mv}.", capitalised(player))?;
        }
        writeln!(f)?;
        self.write_totals(f)?;
        writeln!(f)?;
        self.write_marked_moves(f)?;
        write!(f, "\nFigures are in expected score, from -1 for a loss to +1 for a win.")
    }
}
