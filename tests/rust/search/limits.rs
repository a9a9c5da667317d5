//! Limits, stopping, and refusals.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use stalemaze_engine::{Algorithm, CardmazeOptions, Engine, EngineOptions, Error, Limits, Monitor};

use super::{ALGORITHMS, engine, engine_with, one_of_each, trails};

#[test]
fn a_legal_move_comes_back_with_no_time_at_all() {
    for algorithm in ALGORITHMS {
        for position in one_of_each().into_iter().chain([trails(0, (11, 11), 0)]) {
            let mut engine = engine(algorithm);
            let result = engine.search(&position, Limits::time(Duration::ZERO)).unwrap();
            assert!(position.play(result.mv).is_ok() && result.nodes < 200, "{result:?}");
            let stopped = engine.search_monitored(
                &position,
                Limits::nodes(u64::MAX),
                &mut &AtomicBool::new(true),
            );
            assert!(position.play(stopped.unwrap().mv).is_ok());
        }
    }
}

#[test]
fn a_node_limit_is_used_and_kept() {
    for algorithm in ALGORITHMS {
        for position in one_of_each() {
            for (threads, slack) in [(1, 200), (3, 2_000)] {
                let mut engine = engine_with(|options| {
                    (options.threads, options.algorithm) = (threads, algorithm)
                });
                let nodes = engine.search(&position, Limits::nodes(20_000)).unwrap().nodes;
                assert!(
                    (20_000..20_000 + slack).contains(&nodes),
                    "{algorithm}, {threads}: {nodes}"
                );
            }
        }
    }
}

#[test]
fn a_depth_limit_is_reached() {
    for position in one_of_each() {
        for depth in 1..=3 {
            assert_eq!(
                engine(Algorithm::Minimax).search(&position, Limits::depth(depth)).unwrap().depth,
                depth
            );
            assert_eq!(
                engine(Algorithm::Mcts).search(&position, Limits::depth(depth)).unwrap().depth,
                depth
            );
        }
    }
}

struct StopAfter(u32);

impl Monitor for StopAfter {
    fn should_stop(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 == 0
    }
}

#[test]
fn a_monitor_stops_an_endless_search_and_the_engine_goes_on() {
    for threads in [1, 3] {
        let mut engine = engine_with(|options| options.threads = threads);
        for position in one_of_each() {
            let endless = Limits::nodes(u64::MAX);
            assert!(
                !engine.solve_monitored(&position, endless, &mut StopAfter(50)).unwrap().proven
            );
            assert!(engine.search(&position, Limits::nodes(500)).is_ok());
        }
    }
}

#[test]
fn a_depth_limit_also_ends_a_hopeless_proof() {
    let result = engine(Algorithm::Minimax).solve(&one_of_each()[0], Limits::depth(22)).unwrap();
    assert!(!result.proven && result.depth == 22 && result.nodes > 1 << 18, "{result:?}");
}

#[test]
fn a_full_tree_goes_on_searching() {
    let mut engine =
        engine_with(|options| (options.algorithm, options.hash_mb) = (Algorithm::Mcts, 1));
    let position = trails(9, (8, 8), 3);
    assert!(engine.search(&position, Limits::nodes(300_000)).unwrap().nodes >= 300_000);
}

#[test]
fn bad_settings_are_refused_by_name() {
    type Change = fn(&mut EngineOptions);
    let changes: [(Change, &str); 5] = [
        (|options| options.threads = 0, "threads"),
        (|options| options.threads = usize::MAX, "threads"),
        (|options| options.hash_mb = usize::MAX, "hash_mb"),
        (|options| options.level = 0, "level"),
        (|options| options.level = 11, "level"),
    ];
    for (change, name) in changes {
        let mut options = EngineOptions::default();
        change(&mut options);
        assert!(Engine::new(options).unwrap_err().to_string().starts_with(name));
    }
    for seconds in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(Limits::seconds(seconds).unwrap_err().to_string().starts_with("time"));
    }
    let (mut engine, position) = (engine(Algorithm::Minimax), one_of_each()[0]);
    for (limits, name) in
        [(Limits::nodes(0), "nodes"), (Limits::depth(0), "depth"), (Limits::depth(129), "depth")]
    {
        assert!(engine.search(&position, limits).unwrap_err().to_string().starts_with(name));
    }
    assert!(
        engine
            .analyse(&position, Limits::default(), 0)
            .unwrap_err()
            .to_string()
            .starts_with("count")
    );
}

#[test]
fn only_a_players_turn_can_be_searched() {
    let roll_due = CardmazeOptions::default().deal(1).unwrap();
    for (position, cause) in [(roll_due, "a roll"), (one_of_each()[0].play_out(1).0, "over")] {
        let refusal = engine(Algorithm::Minimax).search(&position, Limits::default());
        assert!(matches!(refusal, Err(Error::InvalidState(text)) if text.contains(cause)));
    }
}
