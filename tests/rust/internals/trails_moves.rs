//! The fast paths of Trails' moves.

use stalemaze_engine::TrailsOptions;
use stalemaze_engine::internals::{AnyState, Portable, Rng, State, Stream, state_of};

#[cfg(target_arch = "x86_64")]
#[test]
fn the_best_backend_reaches_what_the_portable_one_does() {
    use stalemaze_engine::internals::{Backend, Grid};

    let Backend::Avx2(cpu) = Backend::best() else { return };
    let mut rng = Rng::new(1, Stream::Playout, 0);
    for round in 0..200_000 {
        let (a, b, index) = (rng.next_u64(), rng.next_u64(), rng.below(64) as u8);
        let free = [a, a & b, a | b][round % 3] & !(1 << index);
        assert_eq!(
            (u64::reach(cpu, index, free), u64::runs(cpu, index, free)),
            (u64::reach(Portable, index, free), u64::runs(Portable, index, free)),
            "square {index}, free {free:#x}"
        );
    }
}

fn assert_plays_out_stepwise(start: impl State, mut rng: Rng) {
    let (mut at_once, mut stepwise, mut steps) = (start, start, 0);
    let plies = at_once.play_out(Portable, &mut rng.clone());
    while let Some(action) = stepwise.random_action(Portable, &mut rng) {
        stepwise.apply(action);
        steps += 1;
    }
    assert_eq!((at_once, plies), (stepwise, steps));
}

#[test]
fn a_playout_equals_random_moves_made_one_at_a_time() {
    for seed in 0..600 {
        let mut options = TrailsOptions::variant(TrailsOptions::VARIANTS[seed % 12]).unwrap();
        (options.width, options.plain_jumps) = (4 + seed as u32 % 7, seed % 5 > 0);
        options.shared_jump = options.special_jump.is_some() && seed % 11 < 4;
        let rng = Rng::new(seed as u64, Stream::Playout, 0);
        match state_of(&options.deal(seed as u64).unwrap()) {
            AnyState::SmallTrails(start) => assert_plays_out_stepwise(start, rng),
            AnyState::LargeTrails(start) => assert_plays_out_stepwise(start, rng),
            AnyState::Cardmaze(_) => unreachable!(),
        }
    }
}
