//! One Elo rating for each entrant of a round robin.

use super::fixture::pairings;
use super::score::Score;
use crate::core::sorted;

/// An entrant's line in the rating table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The entrant, counted from 0.
    pub entrant: usize,
    /// Elo above the mean of all entrants.
    pub elo: f64,
    /// The 95% interval of that.
    pub elo_interval: (f64, f64),
    /// Its share of the points in all its games.
    pub score: f64,
    /// Its games.
    pub games: usize,
}

/// Notes the points that two entrants took from each other, if the first had that share of the
/// games. One draw is added, so that a clean sweep has a finite rating.
fn note(points: &mut [Vec<f64>], (first, second): (usize, usize), games: usize, share: f64) {
    points[first][second] = games as f64 * share + 0.5;
    points[second][first] = games as f64 + 1.0 - points[first][second];
}

/// The Bradley-Terry ratings of greatest likelihood, by Newman's iteration from a first guess.
fn fit(points: &[Vec<f64>], guess: &[f64]) -> Vec<f64> {
    let mut strengths: Vec<f64> = guess.iter().map(|elo| 10f64.powf(elo / 400.0)).collect();
    for _ in 0..1000 {
        let mut change: f64 = 0.0;
        for entrant in 0..guess.len() {
            let (mut gained, mut conceded) = (0.0, 0.0);
            for (other, strength) in strengths.iter().enumerate() {
                let both = strengths[entrant] + strength;
                gained += points[entrant][other] * strength / both;
                conceded += points[other][entrant] / both;
            }
            change = change.max((gained / conceded / strengths[entrant] - 1.0).abs());
            strengths[entrant] = gained / conceded;
        }
        if change < 1e-8 {
            break;
        }
    }
    let elos = strengths.iter().map(|strength| 400.0 * strength.log10());
    let mean = elos.clone().sum::<f64>() / guess.len() as f64;
    elos.map(|elo| elo - mean).collect()
}

/// The table, best first, from each pairing's score. Pairings are independent, so each is moved
/// to both ends of its own interval and the shifts of a rating add in quadrature.
pub fn table(entrants: usize, scores: &[Score]) -> Vec<Rating> {
    let played = || pairings(entrants).zip(scores);
    let mut points = vec![vec![0.0; entrants]; entrants];
    played().for_each(|(two, score)| note(&mut points, two, score.games(), score.score()));
    let elos = fit(&points, &vec![0.0; entrants]);
    let mut squares = vec![[0.0; 2]; entrants];
    for (two, score) in played() {
        for share in <[f64; 2]>::from(score.score_interval()) {
            note(&mut points, two, score.games(), share);
            for (entrant, moved) in fit(&points, &elos).into_iter().enumerate() {
                let shift = moved - elos[entrant];
                squares[entrant][usize::from(shift > 0.0)] += shift * shift;
            }
        }
        note(&mut points, two, score.games(), score.score());
    }
    let rating = |entrant: usize| {
        let (mut games, mut points) = (0, 0.0);
        for ((first, _), score) in played().filter(|&((a, b), _)| a == entrant || b == entrant) {
            let own = if first == entrant { *score } else { score.reversed() };
            games += own.games();
            points += own.score() * own.games() as f64;
        }
        let (elo, [below, above]) = (elos[entrant], squares[entrant].map(f64::sqrt));
        let score = if games == 0 { 0.5 } else { points / games as f64 };
        Rating { entrant, elo, elo_interval: (elo - below, elo + above), score, games }
    };
    sorted(&(0..entrants).map(rating).collect::<Vec<_>>(), |a, b| b.elo.total_cmp(&a.elo))
}
