//! Lines, progress, kept plans and levels.

use std::collections::HashSet;

use stalemaze_engine::arena::{Entrant, MatchOptions, play_match};
use stalemaze_engine::{
    Algorithm, CardmazeOptions, DealOptions, Engine, EngineOptions, Limits, Monitor, Move,
    SearchResult, TrailsOptions, View,
};

use super::{ALGORITHMS, cardmaze, engine, engine_with, one_of_each, trails};

#[derive(Default)]
struct Reports(Vec<Vec<SearchResult>>);

impl Monitor for Reports {
    fn progress(&mut self, lines: &[SearchResult]) {
        self.0.push(lines.to_vec());
    }
}

#[test]
fn analysis_gives_distinct_moves_with_legal_lines() {
    for algorithm in ALGORITHMS {
        for position in one_of_each() {
            let mut reports = Reports::default();
            let lines = engine(algorithm)
                .analyse_monitored(&position, Limits::nodes(20_000), 3, &mut reports)
                .unwrap();
            assert_eq!(lines.iter().map(|line| line.mv).collect::<HashSet<_>>().len(), 3);
            for lines in reports.0.iter().chain([&lines]) {
                assert!(lines.is_sorted_by(|a, b| a.value >= b.value), "{lines:?}");
            }
            assert!(reports.0.len() > 1 && reports.0.is_sorted_by_key(|lines| lines[0].nodes));
            for line in reports.0.iter().flatten().chain(&lines) {
                assert!(line.line[0] == line.mv && line.value.abs() <= 1.0);
                line.line.iter().try_fold(position, |position, &mv| position.play(mv)).unwrap();
            }
        }
    }
}

#[test]
fn a_plan_is_kept_through_its_turn_unless_the_limits_ask_for_more() {
    let long_turn = |position: &stalemaze_engine::Position| matches!(position.view(), View::Cardmaze(view) if view.moves_left() == 5);
    let start = (30..).map(|moves| cardmaze(2, moves)).find(long_turn).unwrap();
    let (mut engine, limits) = (engine(Algorithm::Minimax), Limits::nodes(5_000));
    let plan = engine.search(&start, limits).unwrap();
    assert_eq!(plan.line.len(), 5);
    let second = start.play(plan.mv).unwrap();
    let kept = engine.search(&second, Limits::nodes(4_999)).unwrap();
    assert_eq!((&kept.line[..], kept.value), (&plan.line[1..], plan.value));
    assert!(kept.time.is_zero());
    let third = second.play(kept.mv).unwrap();
    assert!(engine.search(&third, Limits::nodes(9_000)).unwrap().nodes >= 9_000);
}

#[test]
fn an_interrupted_analysis_is_in_order() {
    for seed in 0..60 {
        let position = if seed % 4 == 0 {
            cardmaze(seed / 4, 40)
        } else {
            trails(seed, (8, 8), 3 + seed % 14)
        };
        let lines =
            engine(ALGORITHMS[0]).analyse(&position, Limits::nodes(900 + 77 * seed), 4).unwrap();
        assert!(lines.is_sorted_by(|a, b| a.value >= b.value), "{position}: {lines:?}");
    }
}

#[test]
fn a_search_keeps_to_the_moves_that_it_is_given() {
    let limits = Limits::nodes(3000);
    for (algorithm, level) in ALGORITHMS.into_iter().flat_map(|it| [(it, 2), (it, 10)]) {
        for position in one_of_each() {
            let mut engine = engine_with(|it| (it.algorithm, it.level) = (algorithm, level));
            let all = engine.analyse(&position, limits, 200).unwrap();
            let worst = [all[all.len() - 1].mv, all[all.len() - 2].mv];
            assert!(
                worst
                    .contains(&engine.search_among(&position, limits, &worst, &mut ()).unwrap().mv)
            );
            let lines = engine.analyse_among(&position, limits, &worst, &mut ()).unwrap();
            assert_eq!(lines.iter().map(|it| it.mv).collect::<HashSet<_>>(), worst.into());
            assert_eq!(engine.analyse(&position, limits, 200).unwrap().len(), all.len());
            for refused in [&[][..], &[worst[0], Move::Roll(1)]] {
                assert!(engine.search_among(&position, limits, refused, &mut ()).is_err());
            }
        }
    }
}

#[test]
fn a_chance_node_is_worth_the_mean_of_its_outcomes() {
    let mut engine = engine(Algorithm::Minimax);
    let mut value = |position: &_| engine.evaluate(position, Limits::depth(1), &mut ()).unwrap();
    let start = CardmazeOptions::default().deal(3).unwrap();
    let rolls: Vec<f32> = start.legal_moves().map(|it| value(&start.play(it).unwrap())).collect();
    assert!(rolls[0] < rolls[5]);
    assert!((value(&start) - rolls.iter().sum::<f32>() / 6.0).abs() < 1e-6);
    assert_eq!(value(&one_of_each()[0].play_out(1).0), -1.0);
}

#[test]
fn a_changed_level_plays_as_a_new_engine_of_that_level() {
    let (position, mut changed) = (trails(9, (8, 8), 3), engine(Algorithm::Minimax));
    changed.set_level(2).unwrap();
    assert!(changed.set_level(11).is_err());
    let mut fresh = engine_with(|options| options.level = 2);
    assert_eq!(changed.options(), fresh.options());
    let choice = |engine: &mut Engine| engine.search(&position, Limits::default()).unwrap().mv;
    assert_eq!(choice(&mut changed), choice(&mut fresh));
}

#[test]
fn a_reset_engine_searches_as_a_new_one() {
    let (position, mut used) = (trails(9, (8, 8), 3), engine_with(|options| options.hash_mb = 1));
    let nodes = |engine: &mut Engine| engine.search(&position, Limits::depth(6)).unwrap().nodes;
    let first = nodes(&mut used);
    assert_ne!(nodes(&mut used), first);
    // More often than the table's epochs take to come round.
    for _ in 0..300 {
        used.reset(0);
        assert_eq!(nodes(&mut used), first);
    }
}

#[test]
fn a_tree_is_reused_after_a_move() {
    let (mut warm, start) = (engine(Algorithm::Mcts), trails(9, (8, 8), 3));
    let best = warm.search(&start, Limits::nodes(5_000)).unwrap();
    let next = start.play(best.mv).unwrap();
    let cold = engine(Algorithm::Mcts).search(&next, Limits::nodes(1)).unwrap();
    let reused = warm.search(&next, Limits::nodes(1)).unwrap();
    assert!(cold.line.len() == 1 && reused.line.len() > 2 && reused.mv == best.line[1]);
}

#[test]
fn a_low_level_depends_on_its_seed_alone() {
    let position = trails(9, (8, 8), 3);
    let choice = |seed, limits| {
        let mut engine =
            engine_with(|options| (options.level, options.seed, options.threads) = (1, seed, 2));
        engine.search(&position, limits).unwrap().mv
    };
    let choices: HashSet<_> = (0..20).map(|seed| choice(seed, Limits::default())).collect();
    assert!(choices.len() > 3);
    for seed in 0..20 {
        assert_eq!(choice(seed, Limits::default()), choice(seed, Limits::seconds(60.0).unwrap()));
    }
}

#[test]
fn higher_levels_win() {
    let cardmaze = CardmazeOptions::default().into();
    let steps: [(DealOptions, _); 2] =
        [(TrailsOptions::default().into(), [1, 4, 7]), (cardmaze, [3, 6, 9])];
    for (algorithm, (deal, levels)) in ALGORITHMS.into_iter().flat_map(|it| steps.map(|s| (it, s)))
    {
        let level = |level| {
            let mut options = EngineOptions::default();
            (options.level, options.hash_mb, options.algorithm) = (level, 1, algorithm);
            Entrant::engine(options, Limits::default()).unwrap()
        };
        for pair in levels.windows(2) {
            let mut options = MatchOptions::new(deal, 1);
            options.games = 40;
            let score = play_match(level(pair[1]), level(pair[0]), options).unwrap();
            assert!(score.elo_interval().0 > 0.0, "{algorithm} {pair:?} {deal:?}: {score}");
        }
    }
}

#[test]
fn one_node_gives_each_move_a_value_of_its_own() {
    for algorithm in ALGORITHMS {
        for position in one_of_each() {
            let lines = engine(algorithm).analyse(&position, Limits::nodes(1), 200).unwrap();
            let values: HashSet<_> = lines.iter().map(|line| line.value.to_bits()).collect();
            assert_eq!(lines.len(), position.legal_moves().len());
            assert!(values.len() > 1, "{lines:?}");
        }
    }
}
