//! A session on the system's clock, with its engine on a thread.

use stalemaze_engine::Limits;
use stalemaze_engine::session::{Command, LiveSession};

use super::options;

#[test]
fn every_command_overtakes_an_endless_search() {
    let mut options = options("");
    options.limits = Limits::nodes(u64::MAX);
    let mut live = LiveSession::deal(&[("variant", "1-1")], &options).unwrap();
    for command in [Command::enter("d4"), Command::Undo, Command::Hint, Command::enter("e5")] {
        live.apply(command).unwrap();
        live.tick();
    }
    while live.view().busy {
        live.hurry();
        live.tick();
    }
    assert_eq!((live.view().moves, live.view().hint), (3, None));
    live.apply(Command::Hint).unwrap();
    assert!(live.view().busy, "dropping it must stop this search");
}

#[test]
fn a_fair_deal_is_there_at_once_and_two_engines_finish_it() {
    let settings = [("game", "cardmaze"), ("limit", "6")];
    let mut live = LiveSession::deal(&settings, &options("red=engine level=1")).unwrap();
    assert!(!live.view().dealing);
    assert!(live.wait(&mut ()) && live.view().result.is_some());
}
