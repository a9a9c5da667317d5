//! Reviews: who is blamed, what is proven, and how luck adds up.

use std::sync::atomic::AtomicBool;

use stalemaze_engine::review::{Options, Review, review};
use stalemaze_engine::{
    CardmazeOptions, Engine, EngineOptions, Error, Game, Limits, Mark, Monitor, Player, Position,
    TrailsOptions, Turn,
};

fn options(nodes: u64, threads: usize) -> Options {
    let mut options = Options::default();
    (options.limits, options.threads) = (Limits::nodes(nodes), Some(threads));
    options
}

fn reviewed(game: &Game, nodes: u64) -> Review {
    review(game, &options(nodes, 2), &mut ()).unwrap()
}

fn engine(level: u32) -> Engine {
    let mut options = EngineOptions::default();
    (options.level, options.hash_mb) = (level, 1);
    Engine::new(options).unwrap()
}

fn played(start: Position, seed: u64, levels: [u32; 2]) -> Game {
    let (mut game, mut engines) = (Game::new(start, seed), levels.map(engine));
    while let Turn::Player(mover) = game.position().turn() {
        let best = engines[mover.index()].search(game.position(), Limits::default()).unwrap();
        game.play(best.mv).unwrap();
    }
    game
}

fn trails(side: u32, seed: u64) -> Position {
    let mut options = TrailsOptions::default();
    (options.width, options.height) = (side, side);
    options.deal(seed).unwrap()
}

fn cardmaze(variant: &str, seed: u64) -> Position {
    let mut options = CardmazeOptions::variant(variant).unwrap();
    options.limit = 30;
    options.deal(seed).unwrap()
}

#[test]
fn the_weaker_of_two_levels_is_blamed_from_either_seat() {
    for weak in Player::BOTH {
        let levels = if weak == Player::Red { [1, 8] } else { [8, 1] };
        for (starts, nodes) in [
            ([1, 2, 3].map(|it| trails(7, it)), 5000),
            ([1, 2, 3].map(|it| cardmaze("1", it)), 100),
        ] {
            let reviews = starts.map(|start| reviewed(&played(start, 1, levels), nodes));
            let loss = |player| reviews.iter().map(|it| it.loss(player)).sum::<f32>();
            assert!(loss(weak) > 2.0 * loss(weak.opponent()), "{}", reviews[0]);
        }
    }
}

#[test]
fn on_a_small_board_every_verdict_is_the_solvers() {
    let mut blunders = 0;
    for seed in 0..8 {
        let game = played(trails(4, seed), seed, [1, 1]);
        let (review, mut before, mut lost_after) = (reviewed(&game, 200_000), *game.start(), None);
        let winner = |position: &Position| {
            let value = || engine(10).solve(position, Limits::default()).unwrap().value;
            let wins = position.result().is_none() && value() > 0.0;
            if wins { position.side() } else { position.side().opponent() }
        };
        for (entry, (mv, after)) in review.moves.iter().zip(game.history()) {
            let threw_it_away = winner(&before) != winner(after);
            assert_eq!((entry.mv, entry.player, entry.proven), (*mv, before.side(), true));
            assert_eq!(entry.loss, if threw_it_away { 2.0 } else { 0.0 });
            assert_eq!(entry.mark, threw_it_away.then_some(Mark::Blunder));
            assert_eq!(winner(&before.play(entry.best).unwrap()), winner(&before));
            if threw_it_away || lost_after.is_none() && winner(after) != entry.player {
                lost_after = Some(entry.number);
            }
            blunders += usize::from(threw_it_away);
            before = *after;
        }
        assert_eq!(review.lost_after, lost_after);
    }
    assert!(blunders > 2);
}

#[test]
fn luck_averages_zero_over_the_outcomes_of_a_roll_and_of_a_show() {
    let game = played(cardmaze("2", 1), 1, [8, 8]);
    let nodes = game.history().iter().map(|ply| ply.1).filter(|it| it.turn() == Turn::Chance);
    let mut kinds = Vec::new();
    for node in nodes.step_by(5) {
        let lucks = node.chance_outcomes().into_iter().map(|(outcome, odds)| {
            let mut game = Game::with_outside_dice(node);
            game.play(outcome).unwrap();
            (odds, f64::from(reviewed(&game, 50).luck(node.side())))
        });
        let lucks: Vec<_> = lucks.collect();
        assert!(lucks.iter().map(|(odds, luck)| odds * luck).sum::<f64>().abs() < 1e-6);
        kinds.extend(lucks.iter().any(|it| it.1.abs() > 0.01).then_some(lucks.len() == 6));
    }
    assert!(kinds.contains(&true) && kinds.contains(&false));
}

#[test]
fn the_roll_that_wins_is_lucky_for_whoever_rolls_it() {
    // Only a 6 takes Blue's token home before the last turn is over.
    let cards = vec!["Bw".repeat(7); 7].join("/");
    let start = format!("cardmaze {cards} - S,S,S,S S,S,S,f1 b 0 2 limit=2").parse().unwrap();
    for (roll, luck) in [("roll:6", 5.0 / 6.0), ("roll:5", -1.0 / 6.0)] {
        let mut game = Game::with_outside_dice(start);
        game.play(roll.parse().unwrap()).unwrap();
        let review = reviewed(&game, 100_000);
        assert!((review.luck(Player::Blue) - luck).abs() < 1e-3, "{review}");
        assert_eq!(review.luck(Player::Red), 0.0);
    }
}

#[test]
fn threads_and_the_kind_of_dice_change_nothing() {
    for game in [played(trails(6, 1), 1, [2, 2]), played(cardmaze("2", 2), 2, [3, 3])] {
        let alone = review(&game, &options(100, 1), &mut ()).unwrap();
        let shared = review(&game.public(), &options(100, 3), &mut ()).unwrap();
        assert_eq!((&alone.moves, &alone.chances), (&shared.moves, &shared.chances));
        assert!(alone.moves.iter().map(|it| it.mv).eq(game.moves()));
        assert!(
            alone.moves.iter().all(|it| it.loss >= 0.0 && (it.loss > 0.0) == (it.best != it.mv))
        );
        let stopped = review(&game, &options(u64::MAX, 2), &mut &AtomicBool::new(true));
        assert!(matches!(stopped, Err(Error::Interrupted)));
    }
}

#[test]
fn annotating_keeps_the_users_notes_and_repeats_none_of_its_own() {
    let mut game = played(trails(5, 1), 1, [1, 1]);
    let blunder = *reviewed(&game, 20_000).moves.iter().find(|it| it.mark.is_some()).unwrap();
    game.set_comment_at(blunder.number, "Bold.").unwrap();
    game.set_mark(blunder.number, Some(Mark::Brilliant)).unwrap();
    let once = reviewed(&game, 20_000).annotated().unwrap();
    let comment = once.comment_at(blunder.number).unwrap();
    assert!(comment.starts_with("Bold. Loses") && comment.contains(&blunder.best.to_string()));
    assert_eq!(once.mark(blunder.number), Some(Mark::Brilliant));
    assert_eq!(reviewed(&once.to_string().parse().unwrap(), 20_000).annotated().unwrap(), once);
}

#[test]
fn a_later_review_replaces_an_earlier_one_and_nothing_else() {
    let start = r#"[Start "trails ..../.x../..../.... r long rb"]"#;
    let [annotated, own] = [
        "a1?? {Mine. Loses 0.55; b1 was best. Still mine.} d4! {Loses 0.20; c3 was best.} \
         d4d3? {Loses 0.25 (?); d4c4 was best. From here on Blue is proven lost.} \
         a1c1?! {Red's luck with roll:6: +0.31. Loses time; a1a2 was best.}",
        "a1 {Mine. Still mine.} d4! d4d3? a1c1?! {Loses time; a1a2 was best.}",
    ]
    .map(|moves| format!("{start} {moves} *").parse::<Game>().unwrap());
    let mut review = reviewed(&annotated, 1000);
    assert_eq!(review.annotated().unwrap(), reviewed(&own, 1000).annotated().unwrap());
    (review.moves, review.lost_after) = (Vec::new(), None);
    assert_eq!(review.annotated().unwrap(), own);
}

#[test]
fn a_move_that_changes_no_result_is_not_marked_even_by_a_shallow_review() {
    let (mut solver, mut marks) = (engine(10), 0);
    let mut winner = |position: &Position| {
        let wins = position.result().is_none()
            && solver.solve(position, Limits::default()).unwrap().value > 0.0;
        if wins { position.side() } else { position.side().opponent() }
    };
    for seed in 0..16 {
        let game = played(trails(5, seed), seed, [2, 3]);
        let positions = [game.start()].into_iter().chain(game.history().iter().map(|it| &it.1));
        let positions: Vec<_> = positions.collect();
        for entry in reviewed(&game, 500).moves.iter().filter(|it| it.mark.is_some()) {
            let winners = [entry.number - 1, entry.number].map(|it| winner(positions[it]));
            assert_eq!(winners, [entry.player, entry.player.opponent()], "{game}{entry:?}");
            marks += 1;
        }
    }
    assert!(marks > 5, "{marks}");
}

#[test]
fn a_monitor_hears_the_plies_and_one_wish_to_stop_is_enough() {
    struct Watcher {
        told: Vec<usize>,
        stop_at: Option<usize>,
    }
    impl Monitor for Watcher {
        fn should_stop(&mut self) -> bool {
            self.stop_at.take_if(|count| self.told.len() >= *count).is_some()
        }
        fn advanced(&mut self, done: usize, _total: usize) {
            self.told.push(done);
        }
    }
    let game = played(trails(5, 1), 1, [1, 1]);
    for threads in [1, 2] {
        let mut watcher = Watcher { told: Vec::new(), stop_at: None };
        review(&game, &options(500, threads), &mut watcher).unwrap();
        assert!(watcher.told.is_sorted() && watcher.told.len() > game.move_count());
        assert_eq!(watcher.told.last(), Some(&game.move_count()));
        let mut watcher = Watcher { told: Vec::new(), stop_at: Some(2) };
        let stopped = review(&game, &options(500, threads), &mut watcher);
        assert!(matches!(stopped, Err(Error::Interrupted)));
    }
}
