//! Scores, Elo and the SPRT, all from pentanomial counts over pairs of games.
//!
//! The two games of a pair share their luck, so only pairs are independent trials, and a game
//! that is played again is no new trial.

use std::fmt;

use crate::core::{Error, Result};

/// Standard deviations that cover 95% of a normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// The Elo difference at which this score is expected.
fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// One entrant's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The pentanomial counts: the pairs in which it took 0, 0.5, 1, 1.5 and 2 points.
    pub pairs: [usize; 5],
    /// Games won.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games lost.
    pub losses: usize,
    /// The games that repeat no earlier one move for move, from the same start and the same seats.
    pub distinct_games: usize,
    /// The ordered pairs of games that are the same.
    repeats: u64,
}

impl Score {
    /// Adds a pair, given the half points of each game.
    #[doc(hidden)]
    pub fn add(&mut self, half_points: [usize; 2]) {
        self.pairs[half_points[0] + half_points[1]] += 1;
        for points in half_points {
            *[&mut self.losses, &mut self.draws, &mut self.wins][points] += 1;
        }
    }

    /// Notes a game that has been played so many times before.
    pub(super) fn add_occurrence(&mut self, earlier: u64) {
        self.distinct_games += usize::from(earlier == 0);
        self.repeats += 2 * earlier;
    }

    /// What one game counts for as evidence: Kish's effective sample size, over the real one.
    /// It is 1 without repeats, and playing every game twice halves it.
    fn weight(&self) -> f64 {
        let games = self.games().max(1) as f64;
        games / (games + self.repeats as f64)
    }

    /// The opponent's results.
    pub(super) fn reversed(mut self) -> Score {
        self.pairs.reverse();
        Score { wins: self.losses, losses: self.wins, ..self }
    }

    /// The games counted.
    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1; one half before any game.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (2 * self.wins + self.draws) as f64 / (2 * games) as f64,
        }
    }

    /// The 95% interval of the score.
    pub fn score_interval(&self) -> (f64, f64) {
        let (pairs, mean, variance) = self.moments();
        let margin = Z * (variance / pairs).sqrt();
        ((mean - margin).clamp(0.0, self.score()), (mean + margin).clamp(self.score(), 1.0))
    }

    /// The logistic Elo difference; infinite when one side took every point.
    pub fn elo(&self) -> f64 {
        elo_of(self.score())
    }

    /// The 95% interval of the Elo difference.
    pub fn elo_interval(&self) -> (f64, f64) {
        let (low, high) = self.score_interval();
        (elo_of(low), elo_of(high))
    }

    /// The count, mean and variance of the pairs' scores. As in Agresti and Coull's interval, two
    /// lost and two won pairs are added, or a run of equal results would claim certainty.
    fn moments(&self) -> (f64, f64, f64) {
        let mut counts = self.pairs.map(|count| count as f64 * self.weight());
        counts[0] += 2.0;
        counts[4] += 2.0;
        let pairs: f64 = counts.iter().sum();
        let moment = |power| {
            let terms = (0..5).map(|index| counts[index] * (index as f64 / 4.0).powi(power));
            terms.sum::<f64>() / pairs
        };
        (pairs, moment(1), moment(2) - moment(1).powi(2))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((low, high), (least, most)) = (self.score_interval(), self.elo_interval());
        let [score, low, high] = [self.score(), low, high].map(|share| 100.0 * share);
        write!(f, "{score:.1}% ({low:.1} to {high:.1}), ")?;
        write!(f, "Elo {:+.0} ({least:+.0} to {most:+.0}), ", self.elo())?;
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)?;
        if self.repeats > 0 {
            write!(f, ", only {} distinct games", self.distinct_games)?;
        }
        Ok(())
    }
}

/// A sequential probability ratio test (SPRT) between two Elo differences.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprt {
    /// The difference under H0.
    pub elo0: f64,
    /// The difference under H1, above `elo0`.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 holds; 0.05 by default.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds; 0.05 by default.
    pub beta: f64,
}

/// The hypothesis that an [`Sprt`] accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The difference is `elo0` rather than `elo1`.
    H0,
    /// The difference is `elo1` rather than `elo0`.
    H1,
}

impl Verdict {
    /// `"H0"` or `"H1"`.
    pub const fn name(self) -> &'static str {
        ["H0", "H1"][self as usize]
    }
}

impl Sprt {
    /// A test with both error rates at 5%.
    pub fn new(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    /// The log-likelihood ratio of H1 to H0, in the normal approximation.
    pub fn llr(&self, score: &Score) -> f64 {
        let (_, _, variance) = score.moments();
        let (low, high) = (score_of(self.elo0), score_of(self.elo1));
        let pairs = score.games() as f64 / 2.0 * score.weight();
        pairs * (high - low) * (2.0 * score.score() - low - high) / (2.0 * variance)
    }

    /// The hypothesis accepted, once the ratio has passed one of Wald's bounds.
    pub fn verdict(&self, score: &Score) -> Option<Verdict> {
        match self.llr(score) {
            llr if llr <= (self.beta / (1.0 - self.alpha)).ln() => Some(Verdict::H0),
            llr if llr >= ((1.0 - self.beta) / self.alpha).ln() => Some(Verdict::H1),
            _ => None,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let Sprt { elo0, elo1, alpha, beta } = *self;
        let fault = if !(-2000.0 <= elo0 && elo0 < elo1 && elo1 <= 2000.0) {
            format!("elo0 must be below elo1, both from -2000 to 2000, not {elo0} and {elo1}")
        } else if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            format!("alpha and beta must be above 0 and below 0.5, not {alpha} and {beta}")
        } else {
            return Ok(());
        };
        Err(Error::InvalidArgument(fault))
    }
}
