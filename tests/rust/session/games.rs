//! Seats, deals, and the games put aside.

use stalemaze_engine::session::{Command, Seat, Session, variants};
use stalemaze_engine::{CardmazeOptions, DealOptions, Game, TrailsOptions};

use super::{CORRIDOR, Screen, options, position};

fn open(game: &Game, replay: bool) -> Command {
    Command::Open { record: game.to_string(), replay, puzzle: false }
}

#[test]
fn a_finished_game_keeps_its_players_whatever_is_set_for_the_next() {
    let mut screen = Screen::at(position(CORRIDOR), "level=2");
    let finished = screen.plays_out().session.game();
    assert_eq!((finished.tag("Red"), finished.tag("Blue")), (None, Some("stalemaze level 2")));
    screen.does(Command::set("red", "engine")).does(Command::set("level", 8));
    assert_eq!(screen.session.game(), finished);
    assert_eq!(
        screen.does(Command::deal(&[])).session.game().tag("Red"),
        Some("stalemaze level 8")
    );
    assert_eq!(screen.does(Command::PreviousGame).session.game(), finished);
    assert_eq!(screen.view().settings.level, 2);
}

#[test]
fn a_saved_game_goes_on_with_its_seats_and_level() {
    let mut first = Screen::small("red=engine blue=human level=3");
    let saved = first.plays_out().session.game();
    let mut loaded = Screen::small("level=9");
    loaded.does(open(&saved, true));
    for mut screen in [Screen::new(saved.clone(), "replay"), loaded] {
        screen.does(Command::Seek { moves: 0 }).does(Command::PlayFromHere);
        let view = screen.view();
        assert_eq!((view.settings.red, view.settings.level), (Seat::Engine, 3));
        assert_eq!(screen.thinks().view().standing, "Blue to place its token.");
        assert_eq!(screen.does(Command::PreviousGame).session.game(), saved);
    }
}

#[test]
fn the_engine_adds_no_move_to_a_replay() {
    let saved = Screen::small("level=1").enters("c3").session.game();
    let mut screen = Screen::new(saved, "replay");
    let view = screen.does(Command::Seek { moves: 9 }).thinks().view();
    assert_eq!((view.moves, view.paused), (1, true));
}

#[test]
fn a_deal_keeps_the_rules_and_the_names_and_is_fresh() {
    let mut screen = Screen::small("");
    screen.does(Command::deal(&[("variant", "2-2"), ("width", "6"), ("shared_jump", "true")]));
    let mut named = screen.session.game();
    named.set_tag("Red", "Tortoise").unwrap();
    let next = screen.does(open(&named, false)).does(Command::deal(&[])).session.game();
    assert_eq!(DealOptions::of(next.start()), DealOptions::of(named.start()));
    assert_ne!((next.start(), next.seed()), (named.start(), named.seed()));
    assert_eq!(next.tag("Red"), Some("Tortoise"));
    let view = screen.view();
    assert_eq!((view.variant, view.options["width"].as_str()), (None, "6"));
    screen.refuses(Command::deal(&[("die", "4")]), "die does not apply to trails");
    screen.refuses(Command::deal(&[("level", "11")]), "level must be from 1 to 10");
}

#[test]
fn cardmaze_is_dealt_fairly_unless_it_has_a_seed() {
    let dealt = |settings: &[(&str, &str)]| {
        let Command::Deal { settings } = Command::deal(settings) else { unreachable!() };
        Screen::of(Session::dealt(settings, &options("clock=60"), 1).unwrap())
    };
    let (game, seed) = (("game", "cardmaze"), ("seed", "7"));
    let mut deal = CardmazeOptions::default();
    assert_eq!(dealt(&[game, seed]).session.game().start(), &deal.deal(7).unwrap());
    assert!(dealt(&[game]).view().dealing && !dealt(&[game, ("fair", "false")]).view().dealing);

    let mut screen = dealt(&[game, seed, ("fair", "true")]).reloaded();
    screen.refuses(Command::enter("Sa1"), "being dealt");
    screen.pass_seconds(5.0);
    let view = screen.thinks().view();
    deal.fair = true;
    assert_eq!(screen.session.game().start(), &deal.deal(7).unwrap());
    assert_eq!((view.dealing, view.earlier_games, view.clocks), (false, 0, Some([60.0; 2])));
}

#[test]
fn every_variant_of_the_menu_is_dealt_as_it_says() {
    for variant in variants() {
        let settings = [("game", variant.game.name()), ("variant", variant.name), ("seed", "1")];
        let mut screen = Screen::at(TrailsOptions::default().deal(1).unwrap(), "");
        let view = screen.does(Command::deal(&settings)).view();
        assert_eq!((view.variant, view.options), (Some(variant.name), variant.options));
    }
}

#[test]
fn going_back_goes_round_all_the_games() {
    let mut screen = Screen::small("blue=human");
    for first in ["a1", "b1"] {
        screen.enters(first).does(Command::deal(&[]));
    }
    screen.enters("c1");
    let seen = [(); 4].map(|()| screen.does(Command::PreviousGame).moves());
    assert_eq!(seen, ["b1", "a1", "c1", "b1"]);
    screen.does(Command::ForgetGames).refuses(Command::PreviousGame, "no earlier game");
}
