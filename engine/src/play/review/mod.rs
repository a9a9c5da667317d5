//! Post-game analysis: what each move lost, and how lucky each roll was.
//!
//! ```
//! use stalemaze_engine::{Game, Player, review};
//!
//! let game: Game = r#"[Start "trails ..../.x../..../.... r long rb"] a1 d4 d4d3 a1c1 *"#.parse()?;
//! let review = review::review(&game, &review::Options::default(), &mut ())?;
//! assert_eq!(review.moves.len(), 4);
//! assert_eq!(review.luck(Player::Red), 0.0);
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```
//!
//! Every figure is in expected score, which runs from -1 for a loss to 1 for a win.

pub(crate) mod analyst;
mod annotate;
mod finding;
mod report;
mod rounds;

use finding::Finding;

use super::game::Game;
use super::game::mark::Mark;
use crate::core::{Error, Limits, MAX_THREADS, Monitor, Move, Player, Result, check_range};

/// How hard a review looks. Start from the default and change any field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The limits of a move's first searches. One that seems to deserve a mark gets many times as
    /// much. Without a time limit the review is the same on any number of threads.
    pub limits: Limits,
    /// How many moves are reviewed at once; by default one for each core.
    pub threads: Option<usize>,
}

impl Options {
    /// Refuses options that [`review`] would refuse.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        check_range("threads", self.threads.unwrap_or(1), 1..=MAX_THREADS)?;
        if self.limits.clock.is_some() {
            return Err(Error::InvalidArgument("a review takes a time, not a clock".into()));
        }
        self.limits.check()
    }
}

/// A player's move beside the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its number among the players' moves, from 1.
    pub number: usize,
    /// The move that was played.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// Who played it.
    pub player: Player,
    /// The player's expected score after it.
    pub value: f32,
    /// Whether `value` is exact under best play.
    pub proven: bool,
    /// The best move found. It is `mv` whenever that lost nothing.
    pub best: Move,
    /// How much more `best` would have scored: 0 or more.
    pub loss: f32,
    /// [`Mark::Dubious`], [`Mark::Mistake`] or [`Mark::Blunder`], if the loss earns one. In
    /// Trails, only a move that turns a win into a loss is marked.
    pub mark: Option<Mark>,
}

/// A roll or a show beside the others that could have come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ReviewedChance {
    /// How many of the players' moves came before it.
    pub moves_before: usize,
    /// The outcome.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// Who rolled, or turned the card over.
    pub player: Player,
    /// The player's expected score after it, less the mean over all the outcomes.
    pub luck: f32,
}

/// What [`review`] found. It prints as a report in English.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The game that was reviewed.
    pub game: Game,
    /// One entry for each of [`Game::moves`].
    pub moves: Vec<ReviewedMove>,
    /// One entry for each roll and show.
    pub chances: Vec<ReviewedChance>,
    /// The number of the move from which on its player was proven lost, if there is one.
    /// A deeper review may find an earlier one.
    pub lost_after: Option<usize>,
}

impl Review {
    /// All that a player's moves lost, which measures skill: the less, the better.
    pub fn loss(&self, player: Player) -> f32 {
        self.moves.iter().filter(|it| it.player == player).fold(0.0, |sum, it| sum + it.loss)
    }

    /// All that a player's rolls and shows gained. Over many games it averages zero.
    pub fn luck(&self, player: Player) -> f32 {
        self.chances.iter().filter(|it| it.player == player).fold(0.0, |sum, it| sum + it.luck)
    }
}

/// Reviews the moves played so far. `monitor` [hears](Monitor::advanced) how many plies are done,
/// and may stop the review, which then fails with [`Error::Interrupted`].
pub fn review(game: &Game, options: &Options, monitor: &mut dyn Monitor) -> Result<Review> {
    options.check()?;
    let (mut moves, mut chances) = (Vec::new(), Vec::new());
    for (ply, finding) in rounds::analyse(game, options, monitor)?.into_iter().enumerate() {
        let (mv, player) = (game.history()[ply].0, game.position_before(ply).side());
        match finding {
            Finding::Luck(luck) => {
                chances.push(ReviewedChance { moves_before: moves.len(), mv, player, luck });
            }
            Finding::Choice { best, played } => {
                let (number, loss) = (moves.len() + 1, best.value - played.value);
                let (value, proven, best) = (played.value, played.proven, best.mv);
                let mark = finding.mark(game.position_before(ply));
                moves.push(ReviewedMove { number, mv, player, value, proven, best, loss, mark });
            }
        }
    }
    Ok(Review { game: game.clone(), lost_after: lost_after(&moves), moves, chances })
}

/// The loser's first move among the last ones, which all keep one player proven to win.
fn lost_after(moves: &[ReviewedMove]) -> Option<usize> {
    let loser = |it: &ReviewedMove| {
        let side = if it.value < 0.0 { it.player } else { it.player.opponent() };
        (it.proven && it.value.abs() == 1.0).then_some(side)
    };
    let last = loser(moves.last()?)?;
    let decided = moves.iter().rev().take_while(|it| loser(it) == Some(last));
    decided.filter(|it| it.player == last).last().map(|it| it.number)
}
