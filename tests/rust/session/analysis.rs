//! Replay, review and the expected score.

use stalemaze_engine::Game;
use stalemaze_engine::session::Command;

use super::{CORRIDOR, Screen, position};

/// A replay in which Red's first move throws the win away.
fn reviewed() -> Screen {
    let mut screen = Screen::at(position(CORRIDOR), "level=1");
    let game: Game = screen.enters("a1d1").plays_out().session.game();
    let mut screen = Screen::new(game, "replay");
    screen.thinks();
    screen
}

#[test]
fn the_better_move_is_played_in_place_of_the_mistake() {
    for command in [Command::TryBetter, Command::click("b1"), Command::enter("b1")] {
        let mut screen = reviewed();
        let view = screen.does(Command::Seek { moves: 1 }).view();
        assert!(view.verdict.starts_with("Last move: a1d1?? loses 2.00; a1b1 was best."));
        assert_eq!(screen.does(command).moves(), "a1b1");
        assert_eq!(screen.view().marks, []);
        assert_eq!(screen.does(Command::PreviousGame).view().marks.len(), 1);
    }
    reviewed().refuses(Command::TryBetter, "no better move");
}

#[test]
fn redo_brings_a_review_back_and_another_move_does_not() {
    let mut screen = reviewed();
    let before = screen.does(Command::Seek { moves: 9 }).view();
    assert_eq!(before.totals, "Lost by moves: Red 2.00, Blue 0.00.");
    assert_eq!(screen.does(Command::Undo).view().marks, []);
    let after = screen.does(Command::Redo).view();
    assert_eq!((after.marks, after.totals, after.busy), (before.marks, before.totals, false));
    assert_eq!(screen.does(Command::Undo).enters("a1b1").view().totals, "");
}

#[test]
fn a_review_asked_for_on_the_engines_turn_follows_its_moves() {
    let mut screen = Screen::at(position(CORRIDOR), "level=1");
    let view = screen.enters("a1b1").does(Command::Review).thinks().view();
    assert!(view.moves == 2 && view.totals.starts_with("Lost by moves"));
}

#[test]
fn a_review_tells_its_progress_and_goes_on_while_one_looks_around() {
    let mut screen = Screen::small("blue=human");
    let id = screen.enters("a1 e5").does(Command::Review).session.request().unwrap().id;
    screen.session.take_progress(id, 1, 2);
    assert_eq!(screen.does(Command::Seek { moves: 1 }).view().activity, "Reviewing… 50%");
    assert_eq!(screen.session.request().unwrap().id, id);
}

#[test]
fn a_resigned_game_shows_no_expected_score() {
    let mut screen = Screen::at(position(CORRIDOR), "");
    let view = screen.does(Command::Evaluate { on: true }).thinks().view();
    assert_eq!(view.score, "Red's expected score: +1.00.");
    let view = screen.does(Command::Resign).view();
    assert_eq!((view.score.as_str(), view.values), ("", vec![Some(-1.0)]));
}

#[test]
fn the_analysis_marks_the_squares_that_win_and_lose_once_they_are_in_reach() {
    let mut screen = Screen::at(position(CORRIDOR), "");
    assert_eq!(screen.thinks().view().solved, []);
    let plain = screen.view().picture;
    let view = screen.does(Command::Evaluate { on: true }).thinks().view();
    let mut solved: Vec<_> =
        view.solved.iter().map(|it| format!("{} {}", it.mv, it.wins)).collect();
    solved.sort();
    assert_eq!(solved, ["a1b1 true", "a1c1 false", "a1d1 false"]);
    assert_ne!(view.picture, plain);
    let view = screen
        .does(Command::deal(&[("width", "8"), ("height", "8"), ("walls", "0")]))
        .thinks()
        .view();
    assert_eq!((view.solved, view.values.len()), (vec![], 1));
}
