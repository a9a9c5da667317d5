//! The distances that the Cardmaze network sees.

use stalemaze_engine::internals::cardmaze::board::{CARDS, exits, target};
use stalemaze_engine::internals::cardmaze::maze_distances::{FAR, Maze};
use stalemaze_engine::internals::{AnyState, Bitboard, Cardmaze, Portable, state_of};
use stalemaze_engine::{CardKind, CardmazeOptions, Face, Facing, Player, Position};

/// The fewest moves from `start` to each index, by relaxing the rules' own exits.
fn plain_distances(state: &Cardmaze, start: u8, train_delay: u32) -> [u32; 64] {
    let mut distances = [1000; 64];
    distances[usize::from(start)] = 0;
    for from in (0..49).flat_map(|_| CARDS.indices()) {
        let mut face = state.view().top(u64::square(from)).unwrap();
        let is_train = face.kind() == CardKind::Train;
        let delay = if is_train && from != start { train_delay } else { 0 };
        for cost in 1..=if is_train { 1 } else { 4 } {
            for to in exits(from, face).indices().map(usize::from) {
                distances[to] = distances[to].min(distances[usize::from(from)] + delay + cost);
            }
            let facing = face.facing().map_or(0, |way| way as usize);
            face = Face::new(face.kind(), Facing::ALL[(facing + 1) % 4]);
        }
    }
    distances
}

#[test]
fn distances_equal_those_found_one_move_at_a_time() {
    for seed in 0..6 {
        let dealt: Position = CardmazeOptions::default().deal(seed).unwrap();
        let AnyState::Cardmaze(state) = state_of(&dealt) else { unreachable!() };
        let maze = Maze::new(Portable, &state);
        for start in CARDS.indices() {
            let in_one_turn = plain_distances(&state, start, 1000);
            for (moves, reach) in (0..).zip(maze.reach([1 << start; 4], [0; 4])) {
                let expected = CARDS.indices().filter(|&to| in_one_turn[usize::from(to)] <= moves);
                assert!(reach.sets()[0].indices().eq(expected), "{dealt}: {moves} from {start}");
            }
            let with_waits = plain_distances(&state, start, 3);
            for (player, approach) in Player::BOTH.into_iter().zip(maze.approach(1 << start)) {
                let expected = with_waits[usize::from(target(player))].min(FAR as u32);
                assert_eq!(approach.distance_from(1 << start), expected, "{dealt}: from {start}");
            }
        }
    }
}
