//! What a review and a `go` may spend.

use std::time::Duration;

use stalemaze_engine::internals::{Go, review_nodes};
use stalemaze_engine::{GameKind, Limits, Player};

#[test]
fn the_overhead_comes_off_every_time() {
    let ms = Duration::from_millis;
    let limits = |text| Go::parse(text, Player::Blue, ms(30)).unwrap().limits;
    assert_eq!(limits("movetime 100"), Limits::time(ms(70)));
    assert_eq!(limits("p1time 5 p2time 1000 p2inc 50"), Limits::clock(ms(970), ms(20)));
    assert_eq!(limits("p2time 1000 p2inc 20"), Limits::clock(ms(770), ms(0)));
    assert_eq!(limits("p2time 10"), Limits::clock(ms(0), ms(0)));
}

#[test]
fn a_long_game_shares_the_nodes_of_an_ordinary_one() {
    let nodes = [0, 400, 2000, 1_000_000].map(|plies| review_nodes(GameKind::Cardmaze, plies));
    assert_eq!(nodes, [10_000, 10_000, 2000, 1000]);
}
