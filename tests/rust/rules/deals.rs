//! The options of a deal, as every front end reads them from text.

use stalemaze_engine::bindings::DEAL_SETTINGS;
use stalemaze_engine::{DealOptions, Engine, EngineOptions, Error, Game, GameKind, Limits, Player};

fn with(game: GameKind, settings: &[(&str, &str)]) -> DealOptions {
    let mut options = DealOptions::variant(game, None).unwrap();
    settings.iter().for_each(|(name, value)| options.set(name, value).unwrap());
    options
}

#[test]
fn each_option_reaches_the_board_and_is_read_back_from_it() {
    let small = [("width", "5"), ("height", "4"), ("walls", "0"), ("plain_jumps", "false")];
    let other_readings = [("may_stop", "true"), ("wait", "1"), ("die", "4")];
    for (options, ending) in [
        (with(GameKind::Trails, &[("shared_jump", "true")]), " r long rb shared"),
        (with(GameKind::Cardmaze, &other_readings), " r 0 1 die=4 wait=1 maystop"),
        (with(GameKind::Trails, &small), "trails ...../...../...../..... r long rb nojump"),
        (with(GameKind::Cardmaze, &[("limit", "40")]), " r 0 1 limit=40"),
    ] {
        let start = options.deal(1).unwrap();
        assert!(start.to_string().ends_with(ending), "{start}");
        assert_eq!(DealOptions::of(&start), options);
        assert_ne!(options.description(), with(options.game(), &[]).description());
    }
}

#[test]
fn every_listed_setting_can_be_read_and_set_to_the_ends_of_its_range() {
    for setting in DEAL_SETTINGS {
        let (low, high) = setting.range;
        let mut options = with(setting.game, &[]);
        if setting.name == "walls" {
            options = with(setting.game, &[("width", "11"), ("height", "11")]);
        }
        let text = |end: u32| if setting.is_flag { (end > 0).to_string() } else { end.to_string() };
        for value in [low, high].map(text) {
            options.set(setting.name, &value).unwrap();
            assert_eq!(options.get(setting.name), Some(value));
            options.deal(1).unwrap();
        }
        let past_the_end = options.set(setting.name, &(high + 1).to_string());
        assert!(past_the_end.and_then(|()| options.deal(1)).is_err(), "{}", setting.name);
    }
}

#[test]
fn a_bad_option_is_refused_by_name_and_changes_nothing() {
    for (game, name, value, cause) in [
        (GameKind::Trails, "width", "wide", "width must be a whole number"),
        (GameKind::Trails, "height", "6.5", "height must be a whole number"),
        (GameKind::Trails, "walls", "-1", "walls must be a whole number"),
        (GameKind::Trails, "plain_jumps", "", "plain_jumps must be true or false"),
        (GameKind::Trails, "limit", "40", "limit does not apply to"),
        (GameKind::Cardmaze, "walls", "5", "walls does not apply to"),
    ] {
        let mut options = with(game, &[]);
        let error = options.set(name, value).unwrap_err();
        assert!(matches!(&error, Error::InvalidArgument(it) if it.contains(cause)), "{error}");
        assert_eq!(options, with(game, &[]));
    }
    let mut nothing_to_share = DealOptions::variant(GameKind::Trails, Some("1-2")).unwrap();
    nothing_to_share.set("shared_jump", "true").unwrap();
    for (options, cause) in [
        (with(GameKind::Trails, &[("width", "12")]), "width must be from 4 to 11"),
        (with(GameKind::Cardmaze, &[("die", "1")]), "die must be from 2 to 6"),
        (with(GameKind::Cardmaze, &[("die", "262")]), "die must be from 2 to 6"),
        (with(GameKind::Cardmaze, &[("wait", "0")]), "wait must be from 1 to 2"),
        (nothing_to_share, "shared_jump needs a special jump"),
    ] {
        let error = options.deal(1).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn every_variant_is_known_by_its_board_and_has_its_own_description() {
    for game in [GameKind::Trails, GameKind::Cardmaze] {
        let mut descriptions = Vec::new();
        for &name in game.variants() {
            let options = DealOptions::variant(game, Some(name)).unwrap();
            assert_eq!(DealOptions::of(&options.deal(1).unwrap()).nearest_variant(), name);
            assert!(!descriptions.contains(&options.description()), "{name}");
            descriptions.push(options.description());
        }
        assert!(DealOptions::variant(game, Some("5")).is_err());
    }
    assert_eq!(with(GameKind::Trails, &[("walls", "40")]).nearest_variant(), "3-4");
}

#[test]
fn another_variant_keeps_the_options_that_it_leaves_open() {
    let narrow = with(GameKind::Trails, &[("width", "4"), ("height", "4"), ("walls", "4")]);
    assert_eq!(narrow.with_variant("3-2").unwrap(), narrow);
    let plain = narrow.with_variant("1-1").unwrap().deal(1).unwrap();
    assert_eq!(plain.to_string(), "trails ..../..../..../.... r none -");
    let shared = with(GameKind::Trails, &[("shared_jump", "true")]);
    let text = |name| shared.with_variant(name).unwrap().deal(1).unwrap().to_string();
    assert!(text("2-1").ends_with(" wild rb shared") && text("1-1").ends_with(" none -"));
    let short = with(GameKind::Cardmaze, &[("limit", "40"), ("die", "3")]).with_variant("4");
    let DealOptions::Cardmaze(short) = short.unwrap() else { panic!("another game") };
    assert_eq!((short.limit, short.die, short.two_sided), (40, 3, true));
}

#[test]
fn fair_deals_split_their_games_more_evenly() {
    let mut options = EngineOptions::default();
    (options.level, options.hash_mb) = (6, 1);
    let mut engine = Engine::new(options).unwrap();
    let [plain, fair] = ["false", "true"].map(|fair| {
        let mut squared_leads = 0.0;
        for seed in 0..12 {
            let start = with(GameKind::Cardmaze, &[("fair", fair)]).deal(seed).unwrap();
            let mut lead = 0.0;
            for dice in 16 * seed..16 * (seed + 1) {
                let mut game = Game::new(start, dice);
                while game.result().is_none() {
                    let best = engine.search(game.position(), Limits::default()).unwrap();
                    game.play(best.mv).unwrap();
                }
                lead += game.result().unwrap().value_for(Player::Red);
            }
            // Sixteen tosses of a coin give a squared lead of 16.
            squared_leads += lead * lead - 16.0;
        }
        squared_leads
    });
    assert!(fair < plain / 2.0, "{fair} against {plain}");
}
