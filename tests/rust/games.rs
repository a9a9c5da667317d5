//! Games as people play them: outside dice, endings, clocks and notes.

use std::time::Duration;

use stalemaze_engine::Player::{Blue, Red};
use stalemaze_engine::{
    CardmazeOptions, Ending, Error, Game, GameResult, Mark, Move, Position, Reason, TimeControl,
    Turn,
};

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn play(game: &mut Game, moves: &str) {
    moves.split(' ').for_each(|text| game.play(mv(text)).unwrap());
}

fn two_sided() -> Position {
    CardmazeOptions::variant("2").unwrap().deal(7).unwrap()
}

fn small_trails() -> Game {
    let mut game = Game::new("trails ..../..../..../.... r none -".parse().unwrap(), 1);
    play(&mut game, "a1 d4 d4d3");
    game
}

#[test]
fn with_outside_dice_the_caller_plays_and_undoes_every_ply() {
    let mut game = Game::with_outside_dice(two_sided());
    assert_eq!(game.standing(), "Red to roll.");
    assert_eq!(game.refusal(mv("Sa1")).unwrap().reason, Reason::RollDue);
    play(&mut game, "roll:2 Sa1");
    assert_eq!(game.standing(), "Red to turn over the card on a1.");
    play(&mut game, "show:Ls a1a1 roll:6");
    assert_eq!((game.move_count(), game.history().len(), game.roll()), (2, 5, Some(6)));

    let whole = game.clone();
    let undone: Vec<_> = std::iter::from_fn(|| game.undo().ok()).collect();
    assert_eq!(undone, ["roll:6", "a1a1", "show:Ls", "Sa1", "roll:2"].map(mv));
    assert_eq!((game.position(), game.move_count()), (whole.start(), 0));
    assert_eq!(std::iter::from_fn(|| game.redo().ok()).count(), 5);
    assert_eq!(game, whole);

    game.go_to(1).unwrap();
    assert_eq!((game.history().len(), game.position().turn()), (3, Turn::Player(Red)));
    assert!(game.go_to(3).is_err());
}

#[test]
fn a_public_copy_is_the_same_whatever_the_seed_holds_in_store() {
    let opening = |seed| {
        let mut game = Game::new(two_sided(), seed);
        game.set_tag("MatchSeed", &seed.to_string()).unwrap();
        game.set_tag("Red", "Tortoise").unwrap();
        game.play(mv("Sa1")).unwrap();
        game.set_comment("undone").unwrap();
        game.undo().unwrap();
        game
    };
    let games: Vec<Game> = (0..60).map(opening).filter(|game| game.roll() == Some(3)).collect();
    assert!(games.len() > 3);
    for game in &games {
        let mut public = game.public();
        assert_eq!(public, games[0].public());
        assert_eq!((public.history(), public.tag("Red")), (game.history(), Some("Tortoise")));
        assert!(public.redo().is_err());
        public.play(mv("Sa1")).unwrap();
        assert_eq!(public.position().turn(), Turn::Chance);
    }
}

#[test]
fn an_ending_is_the_result_until_it_is_taken_back() {
    let mut game = small_trails();
    for (result, ending) in
        [(GameResult::Draw, Ending::Resignation), (GameResult::Win(Red), Ending::Rules)]
    {
        assert!(matches!(game.end(result, ending), Err(Error::InvalidArgument(_))));
    }
    assert_eq!((game.ending(), &game), (None, &small_trails()));

    game.end(GameResult::Win(Blue), Ending::Time).unwrap();
    let ended = game.clone();
    assert_eq!((game.result(), game.ending()), (Some(GameResult::Win(Blue)), Some(Ending::Time)));
    assert_eq!(game.standing(), "Blue wins: Red ran out of time.");
    assert_eq!(game.public().ending(), Some(Ending::Time));
    assert!(matches!(game.play(mv("a1a2")), Err(Error::IllegalMove { .. })));
    assert!(matches!(game.end(GameResult::Draw, Ending::Agreement), Err(Error::InvalidState(_))));

    game.undo().unwrap();
    assert_eq!((game.result(), game.move_count()), (None, 3));
    game.redo().unwrap();
    assert_eq!(game, ended);
    game.go_to(1).unwrap();
    assert_eq!(game.result(), None);
    game.go_to(3).unwrap();
    assert_eq!(game, ended);

    game.undo_for(&[Red]).unwrap();
    game.play(mv("a1a2")).unwrap();
    assert!(game.redo().is_err() && game.result().is_none());
}

#[test]
fn each_way_to_win_cardmaze_has_its_own_words() {
    let cards = vec!["Nn".repeat(7); 7].join("/");
    for (tokens, last, words) in [
        ("g7,T,T,T a1,a2,a3,a4", "g7T", "all four are home"),
        ("S,S,S,g7 S,S,S,S", "g7T", "arrived in a full target"),
        ("S,S,c3,T S,S,S,c4", "c3c4", "captured a token while Blue's start was full"),
    ] {
        let mut game = Game::new(format!("cardmaze {cards} - {tokens} r 2 5").parse().unwrap(), 1);
        play(&mut game, last);
        assert_eq!(game.ending(), Some(Ending::Rules));
        assert!(game.standing().contains(words), "{}", game.standing());
    }
}

#[test]
fn clocks_follow_the_times_of_the_moves() {
    let seconds = Duration::from_secs_f64;
    let mut game = small_trails();
    assert_eq!(game.time_left(Red), None);
    game.set_time_control(Some(TimeControl::new(seconds(10.0), seconds(1.0)))).unwrap();
    game.set_move_time(2, Some(seconds(4.0))).unwrap();
    game.play_timed(mv("a1a2"), seconds(2.4996)).unwrap();
    assert_eq!([Red, Blue].map(|it| game.time_left(it).unwrap()), [seconds(9.5), seconds(8.0)]);

    let before = game.clone();
    assert!(game.play_timed(mv("d3d2"), Duration::MAX).is_err());
    assert!(game.set_move_time(5, None).is_err() && game.set_move_time(0, None).is_err());
    assert_eq!(game, before);
    game.undo().unwrap();
    assert_eq!((game.time_left(Red), game.move_time(4)), (Some(seconds(11.0)), None));
}

#[test]
fn any_move_takes_a_comment_and_a_mark_which_go_when_it_does() {
    let mut game = small_trails();
    game.set_comment_at(1, "corner").unwrap();
    game.set_mark(2, Some(Mark::Blunder)).unwrap();
    assert!(game.to_string().contains("1. a1 {corner} 2. d4?? 3. d4d3"));
    assert!(game.set_comment_at(4, "early").is_err() && game.set_mark(0, None).is_err());
    game.go_to(1).unwrap();
    game.play(mv("c3")).unwrap();
    assert_eq!((game.comment_at(1), game.mark(2)), (Some("corner"), None));
}

#[test]
fn undoing_for_a_seat_takes_back_its_last_move_and_every_answer() {
    let mut game = small_trails();
    assert_eq!(game.clone().undo_for(&[Red, Blue]).unwrap(), mv("d4d3"));
    assert_eq!((game.undo_for(&[Red]).unwrap(), game.move_count()), (mv("a1"), 0));
    assert_eq!(game.undone_moves().count(), 3);

    game.redo().unwrap();
    let before = game.clone();
    assert!(matches!(game.undo_for(&[Blue]), Err(Error::InvalidState(_))));
    assert_eq!(game, before);
}

#[test]
fn undoing_for_a_seat_passes_over_seeded_dice_and_stops_at_outside_ones() {
    let mut game = Game::new(two_sided(), 1);
    let mut before_reds_last = game.clone();
    while game.position().turn() != Turn::Player(Blue) {
        before_reds_last = game.clone();
        game.play(before_reds_last.position().legal_moves().next().unwrap()).unwrap();
    }
    let mut at_a_table = game.public();
    play(&mut game, "Sg7");
    game.undo_for(&[Red]).unwrap();
    assert_eq!(game.history(), before_reds_last.history());

    // Whoever typed Blue's roll may have mistyped it.
    assert!(matches!(at_a_table.undo_for(&[Red]), Ok(Move::Roll(_))));
    assert_eq!(at_a_table.standing(), "Blue to roll.");
}

#[test]
fn a_fallen_flag_leaves_no_time_and_gains_no_increment() {
    let left = |rest: &str| {
        let start = r#"[Start "trails ..../..../..../.... r none -"] [Time-Control "10+2"]"#;
        let game: Game = format!("{start} {rest}").parse().unwrap();
        [Red, Blue].map(|it| game.time_left(it).unwrap().as_secs())
    };
    assert_eq!(left("a1 (10s) d4 (1s) *"), [2, 11]);
    assert_eq!(left("a1 (11s) d4 (1s) d4d3 a1a2 (0s) *"), [0, 13]);
    assert_eq!(left(r#"[Ended-By "time"] a1 (1s) d4 (1s) red"#), [11, 0]);
    assert_eq!(left(r#"[Ended-By "time"] a1 (1s) draw"#), [11, 0]);
    assert_eq!(left(r#"[Ended-By "time"] a1 (11s) draw"#), [0, 10]);
    assert_eq!(left(r#"[Ended-By "resignation"] a1 (1s) red"#), [11, 10]);
}
