//! One Elo rating for each entrant of a round robin.

use super::fixture::pairings;
use super::score::Score;
use crate::core::order::sorted;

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

/// Two entrants' games, with one draw added so that a clean sweep has a finite rating.
#[derive(Clone, Copy)]
struct Meeting {
    entrants: (usize, usize),
    games: f64,
    points: f64,
}

impl Meeting {
    fn new(entrants: (usize, usize), games: usize, share: f64) -> Meeting {
        Meeting { entrants, games: games as f64 + 1.0, points: games as f64 * share + 0.5 }
    }
}

/// The Bradley-Terry ratings of greatest likelihood, by Newman's iteration from a first guess.
fn fit(meetings: &[Meeting], guess: &[f64]) -> Vec<f64> {
    let mut strengths: Vec<f64> = guess.iter().map(|elo| 10f64.powf(elo / 400.0)).collect();
    let mut opponents = vec![Vec::new(); guess.len()];
    for &Meeting { entrants: (first, second), games, points } in meetings {
        opponents[first].push((second, points, games - points));
        opponents[second].push((first, games - points, points));
    }
    for _ in 0..1000 {
        let mut change: f64 = 0.0;
        for (entrant, opponents) in opponents.iter().enumerate() {
            let (mut gained, mut conceded) = (0.0, 0.0);
            for &(other, won, lost) in opponents {
                let both = strengths[entrant] + strengths[other];
                gained += won * strengths[other] / both;
                conceded += lost / both;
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
pub(super) fn table(entrants: usize, scores: &[Score]) -> Vec<Rating> {
    let played = || pairings(entrants).zip(scores);
    let mut meetings: Vec<_> =
        played().map(|(two, score)| Meeting::new(two, score.games(), score.score())).collect();
    let elos = fit(&meetings, &vec![0.0; entrants]);
    let mut squares = vec![[0.0; 2]; entrants];
    for (index, (two, score)) in played().enumerate() {
        let (measured, (low, high)) = (meetings[index], score.score_interval());
        for share in [low, high] {
            meetings[index] = Meeting::new(two, score.games(), share);
            for (entrant, moved) in fit(&meetings, &elos).into_iter().enumerate() {
                let shift = moved - elos[entrant];
                squares[entrant][usize::from(shift > 0.0)] += shift * shift;
            }
        }
        meetings[index] = measured;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::random::{Rng, Stream};

    #[test]
    fn intervals_cover_the_true_ratings_95_times_in_100() {
        let (truth, mut rng) = ([-150.0, 0.0, 30.0, 120.0], Rng::new(1, Stream::Match, 0));
        let mut covered = 0;
        for _ in 0..500 {
            let scores = pairings(4).map(|(first, second)| {
                let expected = 1.0 / (1.0 + 10f64.powf((truth[second] - truth[first]) / 400.0));
                let mut score = Score::default();
                for _ in 0..100 {
                    score.add([(); 2].map(|()| 2 * usize::from(f64::from(rng.unit()) < expected)));
                }
                score
            });
            for line in table(4, &scores.collect::<Vec<_>>()) {
                let (low, high) = line.elo_interval;
                covered += usize::from((low..high).contains(&truth[line.entrant]));
            }
        }
        assert!((1860..1960).contains(&covered), "{covered} of 2000");
    }
}
