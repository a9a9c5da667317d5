//! The intervals, the sequential test and the ratings of matches.

use stalemaze_engine::arena::{Score, Sprt, Verdict};
use stalemaze_engine::internals::{Rng, Stream, pairings, ratings_table};

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// Half of the deals are won by the same seat in both games, as happens between engines.
fn random_pair(rng: &mut Rng, expected: f64) -> [usize; 2] {
    if rng.below(2) == 0 {
        return [2, 0];
    }
    [(); 2].map(|()| 2 * usize::from(f64::from(rng.unit()) < 2.0 * expected - 0.5))
}

#[test]
fn the_interval_covers_the_true_score_95_times_in_100() {
    let mut rng = Rng::new(1, Stream::Match, 0);
    let covered = (0..2000).filter(|_| {
        let mut score = Score::default();
        (0..400).for_each(|_| score.add(random_pair(&mut rng, 0.6)));
        let (low, high) = score.score_interval();
        (low..=high).contains(&0.6)
    });
    assert!((1870..1950).contains(&covered.count()));
}

#[test]
fn equal_results_do_not_claim_certainty() {
    let mut sweep = Score::default();
    (0..10).for_each(|_| sweep.add([2, 2]));
    assert_eq!((sweep.elo(), sweep.score_interval().1), (f64::INFINITY, 1.0));
    assert!((0.6..0.75).contains(&sweep.score_interval().0));
    (0..10).for_each(|_| sweep.add([2, 0]));
    assert!((sweep.elo() - 190.85).abs() < 0.01);
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    let (sprt, mut rng) = (Sprt::new(0.0, 30.0), Rng::new(2, Stream::Match, 0));
    for (elo, truth) in [(0.0, Verdict::H0), (30.0, Verdict::H1)] {
        let errors = (0..1000).filter(|_| {
            let mut score = Score::default();
            while sprt.verdict(&score).is_none() {
                score.add(random_pair(&mut rng, score_of(elo)));
            }
            sprt.verdict(&score) != Some(truth)
        });
        assert!((15..65).contains(&errors.count()));
    }
}

#[test]
fn intervals_cover_the_true_ratings_95_times_in_100() {
    let (truth, mut rng) = ([-150.0, 0.0, 30.0, 120.0], Rng::new(1, Stream::Match, 0));
    let mut covered = 0;
    for _ in 0..500 {
        let scores = pairings(4).map(|(first, second)| {
            let expected = score_of(truth[first] - truth[second]);
            let mut score = Score::default();
            for _ in 0..100 {
                score.add([(); 2].map(|()| 2 * usize::from(f64::from(rng.unit()) < expected)));
            }
            score
        });
        for line in ratings_table(4, &scores.collect::<Vec<_>>()) {
            let (low, high) = line.elo_interval;
            covered += usize::from((low..high).contains(&truth[line.entrant]));
        }
    }
    assert!((1860..1960).contains(&covered), "{covered} of 2000");
}
