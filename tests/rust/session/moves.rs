//! Clicks, typed moves, hints, undo, and the engine's answers.

use stalemaze_engine::session::{Answer, Command, Seat};
use stalemaze_engine::{Ending, GameResult, Player};

use super::{CORRIDOR, Screen, maze, position};

const TWO: &str = "red=human blue=human";

#[test]
fn a_double_click_on_the_last_move_of_a_turn_makes_one_move() {
    // Blue's token on d3 could capture on e3.
    let mut screen = Screen::at(maze("-", "S,S,S,e2 S,S,S,d3 r 1 5"), TWO);
    screen.does(Command::click("e3")).pass_seconds(0.2);
    screen.does(Command::click("e3"));
    assert_eq!(screen.moves(), "e2e3");
    screen.pass_seconds(0.2);
    screen.does(Command::click("e3"));
    assert_eq!(screen.moves(), "e2e3 d3e3");
    assert_eq!(screen.view().news, "Blue captured Red's token on e3.");
}

#[test]
fn a_later_click_on_the_same_square_is_a_move() {
    let mut screen = Screen::at(maze("-", "S,S,S,e2 S,S,S,d3 r 1 5"), TWO);
    screen.does(Command::click("e3")).pass_seconds(0.6);
    assert_eq!(screen.does(Command::click("e3")).moves(), "e2e3 d3e3");
}

#[test]
fn quick_clicks_rotate_a_card_twice() {
    let mut screen = Screen::at(maze("-", "S,S,S,e2 S,S,S,S r 3 5"), TWO);
    (0..4).for_each(|_| _ = screen.does(Command::click("e2")));
    assert_eq!(screen.moves(), "e2e2 e2e2");
}

#[test]
fn a_click_on_the_mark_of_an_arrival_arrives_though_a_token_is_home() {
    let mut screen = Screen::at(maze("-", "S,S,g7,T S,S,d4,e4 r 3 5"), TWO);
    assert_eq!(screen.does(Command::click("blue-area")).moves(), "g7T");
}

#[test]
fn an_opposing_token_out_of_reach_is_refused_once() {
    let mut screen = Screen::at(maze("-", "S,S,S,e2 S,S,S,b6 r 3 5"), TWO);
    screen.refuses(Command::click("b6"), "b6");
    assert_eq!(screen.view().selected, None);
    assert_eq!(screen.does(Command::click("e3")).moves(), "e2e3");
}

#[test]
fn a_waiting_token_takes_one_more_click_so_that_no_other_moves_in_its_place() {
    let mut screen = Screen::at(maze("-", "S,S,c3~,e3 S,S,S,S r 3 5"), TWO);
    screen.refuses(Command::click("c3"), "wait");
    screen.refuses(Command::click("d3"), "wait");
    assert_eq!(screen.does(Command::click("d3")).moves(), "e3d3");
}

#[test]
fn a_rotation_is_marked_and_named_when_nothing_else_is_legal() {
    let cards = maze("-", "S,S,S,a1 S,S,S,S r 2 5")
        .to_string()
        .replace("/NnNnNnNnNnNnNn -", "/BsNnNnNnNnNnNn -");
    let view = Screen::at(position(&cards), TWO).view();
    assert_eq!(view.targets, ["a1a1".parse().unwrap()]);
    assert!(view.picture.contains("a1a1") && view.prompt.contains("rotate"), "{}", view.prompt);
}

#[test]
fn a_forced_pass_takes_its_button_or_any_click() {
    // The only token that could enter is kept out by its fellow, which waits on the corner.
    let stuck = maze("-", "S,S,S,a1 S,S,S,S r 2 5").to_string();
    let stuck = stuck.replace("/NnNnNnNnNnNnNn - S,S,S,a1", "/TxNnNnNnNnNnNn - S,S,S,a1~");
    Screen::at(maze("-", "S,S,S,e2 S,S,S,S r 2 5"), TWO).refuses(Command::Pass, "pass");
    for command in [Command::Pass, Command::click("d4")] {
        let mut screen = Screen::at(position(&stuck), TWO);
        assert_eq!(screen.view().prompt, "No token can move, so pass.");
        assert_eq!(screen.does(command).moves(), "pass");
    }
}

#[test]
fn a_typed_move_may_be_a_destination_and_a_refusal_names_this_games_notation() {
    let mut screen = Screen::small(TWO);
    assert_eq!(screen.enters("A1 e5 e4").moves(), "a1 e5 e5e4");
    screen.refuses(Command::enter("north"), "not written like d4 or d4d7");
    screen.refuses(Command::click("z9"), "not a square");
    screen.refuses(Command::click("k11"), "k11");
}

#[test]
fn nobody_moves_for_the_engine_or_on_a_board_that_has_gone() {
    let mut screen = Screen::small("level=1");
    let seen = Some(screen.enters("c3").view().version);
    screen.refuses(Command::click("a1"), "engine's turn");
    screen
        .thinks()
        .refuses(Command::Click { spot: Some("c2".into()), version: seen }, "look again");
}

#[test]
fn an_overtaken_answer_is_dropped() {
    let mut screen = Screen::small("level=1");
    let late = screen.enters("c3").answer().unwrap();
    screen.does(Command::Undo).enters("c3");
    screen.session.take_answer(late, screen.now);
    assert_eq!(screen.moves(), "c3");
    assert_eq!(screen.thinks().view().moves, 3);
}

#[test]
fn a_refusal_or_a_selection_does_not_restart_a_search() {
    let mut screen = Screen::small("level=1");
    let id = screen.enters("c3").session.request().unwrap().id;
    screen.refuses(Command::Hint, "engine's turn");
    screen.does(Command::Click { spot: None, version: None }).does(Command::set("level", 1));
    assert_eq!(screen.session.request().unwrap().id, id);
}

#[test]
fn a_failed_search_is_said_and_pauses_until_go_on() {
    let mut screen = Screen::small("level=1");
    let id = screen.enters("c3").session.request().unwrap().id;
    screen.session.take_answer(Answer::failure(id, "no network"), screen.now);
    let view = screen.view();
    assert_eq!((view.message.as_str(), view.paused, view.busy), ("no network", true, false));
    assert_eq!(screen.does(Command::Pause { on: false }).thinks().view().moves, 3);
}

#[test]
fn a_hint_is_at_full_strength_whatever_the_level() {
    let mut screen = Screen::at(position(CORRIDOR), "level=1");
    assert_eq!(screen.does(Command::Hint).session.request().unwrap().level, 10);
    let view = screen.thinks().view();
    assert_eq!(view.message, "Hint: a1b1");
    assert!(view.hint.unwrap().proven && view.picture.contains("smz-arrow"));
}

#[test]
fn undo_and_redo_step_over_the_engines_moves_and_an_ending() {
    let mut screen = Screen::small("level=1");
    let played = screen.enters("c3").thinks().moves();
    assert_eq!(screen.does(Command::Undo).moves(), "");
    assert_eq!(screen.does(Command::Redo).moves(), played);
    let view = screen.does(Command::Resign).view();
    assert_eq!(
        (view.result, view.ending),
        (Some(GameResult::Win(Player::Blue)), Some(Ending::Resignation))
    );
    assert_eq!(screen.does(Command::Undo).view().to_move, Some(Seat::Human));
    screen.refuses(Command::Draw, "no draw");
}
