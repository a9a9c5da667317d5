//! Time management. Nothing here is timed: `make bench-clock` plays on real clocks.

use std::time::Duration;

use stalemaze_engine::internals::allocate_time;
use stalemaze_engine::{Algorithm, CardmazeOptions, Limits, Move, Position};

use super::{cardmaze, engine, one_of_each, trails};

const HOUR: Duration = Duration::from_secs(3600);

#[test]
fn a_search_is_never_given_its_whole_clock() {
    let clocks = [0, 1, 10, 500, 60_000].map(Duration::from_millis);
    for position in one_of_each() {
        for clock in clocks.into_iter().chain([Duration::MAX]) {
            for increment in [Duration::ZERO, HOUR, Duration::MAX] {
                let time = allocate_time(&position, clock, increment);
                assert!(time <= clock / 3 * 2 && time >= clock / 400, "{time:?} of {clock:?}");
            }
        }
    }
}

#[test]
fn a_short_clock_grows_back_by_its_increments() {
    let increment = Duration::from_millis(5);
    for position in one_of_each() {
        for clock in [1, 20, 50].map(Duration::from_millis) {
            assert!(allocate_time(&position, clock, increment) < increment);
        }
    }
}

#[test]
fn trails_spends_a_larger_share_as_the_proof_comes_near() {
    let time = |moves| allocate_time(&trails(9, (8, 8), moves), HOUR / 600, Duration::ZERO);
    assert!(time(0) < time(8) && time(8) < time(14));
}

#[test]
fn a_forced_move_costs_nothing_and_leaves_no_hasty_plan() {
    let rolled = |seed| CardmazeOptions::default().deal(seed).unwrap().play(Move::Roll(6)).unwrap();
    let has_choice =
        |it: &Position| it.play("Sa1".parse().unwrap()).unwrap().legal_moves().len() > 1;
    let forced = (0..).map(rolled).find(has_choice).unwrap();
    let (mut engine, mut limits) = (engine(Algorithm::Minimax), Limits::clock(HOUR, HOUR));
    limits.nodes = Some(20_000);
    let first = engine.search(&forced, limits).unwrap();
    assert!(first.nodes < 100);
    assert!(engine.search(&forced.play(first.mv).unwrap(), limits).unwrap().nodes >= 20_000);
}

#[test]
fn a_proven_move_costs_nothing() {
    let (mut engine, mut position) = (engine(Algorithm::Minimax), trails(9, (6, 6), 6));
    assert!(engine.solve(&position, Limits::default()).unwrap().proven);
    while position.result().is_none() {
        let best = engine.search(&position, Limits::clock(HOUR, HOUR)).unwrap();
        let is_forced = position.legal_moves().len() == 1;
        assert!((best.proven || is_forced) && best.nodes < 500_000, "{best:?}");
        position = position.play(best.mv).unwrap();
    }
}

#[test]
fn a_plan_survives_a_clock_and_a_changing_time() {
    let mut engine = engine(Algorithm::Minimax);
    let mut plan_length = |it: &_| engine.search(it, Limits::nodes(1)).unwrap().line.len();
    let start = (30..).map(|moves| cardmaze(2, moves)).find(|it| plan_length(it) == 5).unwrap();
    for limit in [Limits::time, |left| Limits::clock(left, Duration::from_secs(1))] {
        let (mut position, mut searches) = (start, 0);
        engine.reset(0);
        for seconds in [600, 599, 601, 300, 700] {
            let mut limits = limit(Duration::from_secs(seconds));
            limits.nodes = Some(5000);
            let best = engine.search(&position, limits).unwrap();
            searches += usize::from(!best.time.is_zero());
            position = position.play(best.mv).unwrap();
        }
        assert_eq!(searches, 1);
    }
}

#[test]
fn an_increment_needs_a_clock() {
    let mut limits = Limits::nodes(1);
    limits.increment = HOUR;
    let refusal = engine(Algorithm::Minimax).search(&one_of_each()[0], limits).unwrap_err();
    assert_eq!(refusal.to_string(), "an increment needs a clock");
}
