//! Drawing moves by their logits.

use stalemaze_engine::internals::{Rng, Softmax, Stream, log_odds};

#[test]
fn every_move_is_drawn_once_and_first_by_its_odds() {
    let (mut rng, mut firsts) = (Rng::new(1, Stream::Search, 0), [0; 3]);
    // The odds are 9 to 1, which this temperature turns into 3 to 1.
    let moves = [(0, log_odds(0.0)), (1, log_odds(0.8)), (2, -1000.0)];
    for _ in 0..4000 {
        let order: Vec<_> = Softmax::new(moves.into_iter(), 2.0, &mut rng).collect();
        assert!(order == [0, 1, 2] || order == [1, 0, 2]);
        firsts[usize::from(order[0])] += 1;
    }
    assert!((900..1100).contains(&firsts[0]), "{firsts:?}");
}
