//! A companion at a real table.

use stalemaze_engine::Game;
use stalemaze_engine::session::{Command, Seat};

use super::{Screen, maze, position};

fn table(backs: &str) -> Screen {
    Screen::new(Game::with_outside_dice(maze(backs, "S,S,S,e2 S,S,S,b5 r 0 5")), "")
}

fn plies(screen: &Screen) -> String {
    let plies: Vec<_> = screen.session.game().history().iter().map(|it| it.0.to_string()).collect();
    plies.join(" ")
}

fn correct(ply: usize, text: &str) -> Command {
    Command::Correct { ply: Some(ply), text: text.into() }
}

#[test]
fn a_companion_game_has_people_in_both_seats() {
    let settings = table("-").view().settings;
    assert_eq!((settings.red, settings.blue), (Seat::Human, Seat::Human));
    let mut screen = Screen::small("");
    screen.does(Command::deal(&[("game", "cardmaze"), ("seed", "1"), ("dice", "outside")]));
    assert_eq!(screen.view().settings.blue, Seat::Human);
}

#[test]
fn a_double_click_on_pass_rolls_no_die() {
    let stuck = maze("-", "S,S,S,a1 S,S,S,S r 2 5").to_string();
    let stuck = stuck.replace("/NnNnNnNnNnNnNn - S,S,S,a1", "/TxNnNnNnNnNnNn - S,S,S,a1~");
    for second in [Command::Pass, Command::Roll] {
        let mut screen = Screen::new(Game::with_outside_dice(position(&stuck)), "");
        screen.does(Command::Pass).pass_seconds(0.2);
        assert_eq!(screen.does(second).view().standing, "Blue to roll.");
        assert!(screen.does(Command::Roll).session.game().roll().is_some());
    }
}

#[test]
fn a_back_is_chosen_by_its_picture_or_name_and_never_invented() {
    let mut screen = table(&vec!["??".repeat(7); 7].join("/"));
    assert_eq!(screen.view().choices.len(), 6);
    let view = screen.enters("2 e2e3").view();
    let clock = view.choices.iter().find(|it| it.name == "clock north").unwrap();
    assert_eq!((clock.mv.to_string().as_str(), clock.sprite.as_str()), ("show:Ln", "card-Ln"));
    assert!(!view.can.roll);
    screen.refuses(Command::Roll, "which face");
    screen.refuses(Command::enter("clock"), "such as clock north");
    assert_eq!(screen.enters("Cn").view().news, "Red turned up clown north on e3.");
    screen.does(Command::Correct { ply: None, text: "Clock N".into() });
    assert_eq!(plies(&screen), "roll:2 e2e3 show:Ln");
}

#[test]
fn a_roll_that_was_too_high_loses_only_its_last_move() {
    let mut screen = table("-");
    screen.enters("2 e2e3 e3e4 1 b5b6 1 Sa1");
    assert_eq!(screen.view().outcomes[2].words, "Red rolled 2");
    let message = screen.does(correct(0, "1")).view().message;
    assert_eq!(message, "Corrected. One later move no longer fits, and is left out.");
    assert_eq!(plies(&screen), "roll:1 e2e3 roll:1 b5b6 roll:1 Sa1");
    assert_eq!(screen.does(Command::PreviousGame).moves(), "e2e3 e3e4 b5b6 Sa1");
}

#[test]
fn a_roll_that_was_too_low_keeps_the_later_turns_for_when_its_own_is_complete() {
    let mut screen = table("-");
    screen.enters("1 e2e3 1 b5b6 1 Sa1").does(correct(0, "2"));
    assert_eq!(plies(&screen), "roll:2 e2e3");
    assert!(screen.view().prompt.contains("kept"));
    let mut screen = screen.reloaded();
    assert_eq!(plies(screen.enters("e3e4")), "roll:2 e2e3 e3e4 roll:1 b5b6 roll:1 Sa1");
}

#[test]
fn only_an_outside_outcome_is_corrected_and_only_to_a_possible_one() {
    let mut screen = table("-");
    screen.enters("1 e2e3");
    screen.refuses(correct(0, "7"), "roll:7");
    screen.refuses(correct(1, "2"), "no such roll");
    screen.refuses(correct(0, "train"), "no such card");
    Screen::at(maze("-", "S,S,S,e2 S,S,S,b5 r 0 5"), "").refuses(correct(0, "2"), "outside dice");
}
