//! What the textbook players count.

use stalemaze_engine::internals::cardmaze::baseline_distances::{Distances, MOVE};
use stalemaze_engine::internals::trails::baseline::{Memory, WIN, choose, voronoi};
use stalemaze_engine::internals::{
    Action, AnyState, Portable, Rng, State, Stream, Trails, state_of,
};
use stalemaze_engine::{Limits, Player, Position, TrailsOptions};

fn small(position: Position) -> Trails<u64> {
    let AnyState::SmallTrails(state) = state_of(&position) else { unreachable!() };
    state
}

fn minimax_after(state: &Trails<u64>, action: Action, depth: u32) -> i32 {
    let child = state.after(action);
    let replies = child.actions(Portable);
    let value = match depth {
        _ if replies.is_empty() => -WIN - child.free.count_ones() as i32,
        1 => voronoi(&child),
        _ => replies.iter().map(|&it| minimax_after(&child, it, depth - 1)).max().unwrap(),
    };
    if child.side == state.side { value } else { -value }
}

#[test]
fn voronoi_counts_the_nearer_squares() {
    let walled = "trails Rrx./..x./..xb/..xB r none -".parse().unwrap();
    assert_eq!(voronoi(&small(walled)), 6);
    let open = "trails R.../..../..../b..B b none -".parse().unwrap();
    assert_eq!(voronoi(&small(open)), 0);
}

#[test]
fn the_chosen_move_is_as_good_as_that_of_plain_minimax() {
    let (mut rng, mut memory) = (Rng::new(1, Stream::Playout, 0), Memory::new().unwrap());
    for seed in 0..6 {
        let mut options = TrailsOptions::default();
        (options.width, options.height) = (6, 5);
        let mut state = small(options.deal(seed).unwrap());
        while let Some(next) = state.random_action(Portable, &mut rng) {
            memory.clear();
            let chosen = choose(Portable, &state, Limits::depth(3), &mut memory, &mut ());
            let best = state.actions(Portable).into_iter().map(|it| minimax_after(&state, it, 3));
            let decided = |value: i32| value.clamp(-WIN, WIN);
            assert_eq!(decided(minimax_after(&state, chosen, 3)), decided(best.max().unwrap()));
            state.apply(next);
        }
    }
}

#[test]
fn rotations_and_waits_are_counted() {
    // Up the a-file, then east along rank 7. Every other card points south.
    let under = |options: &str, corner: &str, seventh: &str| {
        let rank = |first: &str| format!("{first}{}", "Bs".repeat(6));
        let middle = vec![rank("Bn"); 5].join("/");
        let tops = format!("{seventh}/{middle}/{}", rank(corner));
        let text = format!("cardmaze {tops} - S,S,S,S S,S,S,S r 1 1{options}");
        let AnyState::Cardmaze(state) = state_of(&text.parse().unwrap()) else { unreachable!() };
        Distances::new(&state, Player::Red).entering()
    };
    let entering = |corner, seventh| under("", corner, seventh);
    assert_eq!(under(" die=3", "Tx", "BeBeBeBeBeBeBe"), 16 * MOVE);
    assert_eq!(under(" wait=1", "Tx", "BeBeBeBeBeBeBe"), 14 * MOVE);
    assert_eq!(entering("Bn", "BeBeBeBeBeBeBe"), 14 * MOVE);
    assert_eq!(entering("Bw", "BeBeBeBeBeBeBe"), 15 * MOVE);
    assert_eq!(entering("Tx", "BeBeBeBeBeBeBe"), 14 * MOVE + 7 * MOVE / 2);
    assert_eq!(entering("Kn", "BeBeBeBeBeKeBs"), 12 * MOVE);
}
