//! What happens as time passes.

use stalemaze_engine::session::Command;
use stalemaze_engine::{Ending, Player};

use super::{Screen, maze};

#[test]
fn time_stays_spent_through_saving_and_through_storage() {
    let mut screen = Screen::small("blue=human clock=60+1");
    screen.pass_seconds(2.0);
    screen.enters("a1").pass_seconds(10.0);
    let saved = Screen::new(screen.session.game().to_string().parse().unwrap(), "");
    for mut screen in [screen.reloaded(), saved, screen] {
        assert_eq!(screen.view().clocks, Some([59.0, 50.0]));
        screen.pass_seconds(1.0);
        let game = screen.enters("e5").session.game();
        assert_eq!((game.move_time(2).unwrap().as_secs(), game.tag("TimeSpent")), (11, None));
    }
}

#[test]
fn a_flag_falls_by_itself_and_undo_raises_it() {
    let mut screen = Screen::small("clock=5");
    assert_eq!((screen.view().running, screen.view().next_tick), (Some(Player::Red), Some(5.001)));
    assert!(!screen.pass_seconds(4.0) && screen.pass_seconds(2.0));
    let view = screen.view();
    assert_eq!(
        (view.ending, view.clocks, view.running),
        (Some(Ending::Time), Some([0.0, 5.0]), None)
    );
    screen.does(Command::Undo).pass_seconds(1.0);
    assert_eq!(screen.view().clocks, Some([4.0, 5.0]));
}

#[test]
fn a_pause_or_another_game_stops_a_clock_but_looking_back_does_not() {
    let mut screen = Screen::small("blue=human clock=60");
    screen.enters("a1").does(Command::Pause { on: true }).pass_seconds(10.0);
    screen.does(Command::Pause { on: false }).does(Command::Seek { moves: 0 }).pass_seconds(1.0);
    screen.does(Command::deal(&[])).pass_seconds(20.0);
    assert_eq!(screen.does(Command::PreviousGame).view().clocks, Some([60.0, 59.0]));
}

#[test]
fn a_begun_game_keeps_its_clock() {
    let mut screen = Screen::small("blue=human");
    assert_eq!(screen.does(Command::set("clock", "30")).view().clocks, Some([30.0; 2]));
    let view = screen.enters("a1").does(Command::set("clock", "")).view();
    assert!(view.clocks.is_some() && view.message.contains("next deal"));
    assert_eq!(screen.does(Command::deal(&[])).view().clocks, None);
}

#[test]
fn the_engines_moves_appear_a_delay_apart_which_costs_it_no_time() {
    let mut screen = Screen::small("level=1 delay=1 clock=60");
    let view = screen.enters("c3").thinks().view();
    assert_eq!((view.moves, view.busy, view.next_tick), (1, true, Some(1.0)));
    assert!(screen.pass_seconds(1.0));
    assert_eq!(screen.thinks().view().moves, 2);
    screen.pass_seconds(1.0);
    assert_eq!((screen.view().moves, screen.view().clocks), (3, Some([60.0; 2])));
}

#[test]
fn plies_are_animated_one_after_the_other() {
    let start = maze("-", "S,S,S,S S,S,S,S r 1 5");
    let mut screen = Screen::at(start, "blue=human animation=1 clock=60");
    screen.enters("Sa1").pass_seconds(0.25);
    let view = screen.view();
    assert_eq!((view.animating, view.part, view.position), (Some(0), 0.25, start));
    assert_eq!(view.plies[0].from, "red-area".parse().ok());
    assert!(screen.pass_seconds(1.0));
    assert_eq!(screen.view().standing, "Blue to roll.");
    assert!(screen.pass_seconds(1.75));
    assert_eq!((screen.view().animating, screen.view().clocks), (None, Some([60.0, 59.0])));
}
