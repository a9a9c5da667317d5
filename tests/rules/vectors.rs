//! The rows of tests/vectors.

use stalemaze_engine::Position;

#[test]
fn perft_counts_of_the_smallest_board() {
    let empty: Position = "trails ..../..../..../.... r none -".parse().unwrap();
    assert_eq!(empty.perft(2).unwrap(), 16 * 15);
}
