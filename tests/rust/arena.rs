//! Matches, tournaments and the frozen baselines.

use std::fs;
use std::path::Path;
use std::time::Duration;

use stalemaze_engine::arena::{
    Baseline, Entrant, MatchGame, MatchOptions, Sprt, Strategy, Tournament, Verdict, play_match,
};
use stalemaze_engine::record::Reader;
use stalemaze_engine::{
    CardmazeOptions, DealOptions, Ending, EngineOptions, Error, Limits, Monitor, Move, Player,
    Position, Result, TrailsOptions, View,
};

fn random() -> Entrant {
    Entrant::baseline(Baseline::Random, Limits::default()).unwrap()
}

fn textbook(nodes: u64) -> Entrant {
    Entrant::baseline(Baseline::Textbook, Limits::nodes(nodes)).unwrap()
}

fn options(deal: impl Into<DealOptions>, games: usize) -> MatchOptions {
    let mut options = MatchOptions::new(deal, 1);
    (options.games, options.threads) = (games, Some(1));
    options
}

fn trails(games: usize) -> MatchOptions {
    options(TrailsOptions::default(), games)
}

fn saved(games: usize, path: &Path) -> MatchOptions {
    let mut options = trails(games);
    options.path = Some(path.into());
    options
}

fn played(entrants: &[Entrant], options: MatchOptions) -> Tournament {
    let mut tournament = Tournament::new(entrants.to_vec(), options).unwrap();
    tournament.run(&mut ()).unwrap();
    tournament
}

fn games(tournament: Tournament) -> Vec<MatchGame> {
    tournament.games().cloned().collect()
}

#[test]
fn a_pair_swaps_seats_on_one_central_opening() {
    let games = games(played(&[random(), random()], trails(40)));
    for pair in games.chunks(2) {
        assert_eq!((pair[0].start, pair[0].seed), (pair[1].start, pair[1].seed));
        assert_eq!([pair[0].fixture.red, pair[1].fixture.red], [0, 1]);
        let View::Trails(board) = pair[0].start.view() else { panic!("not Trails") };
        for token in Player::BOTH.map(|player| board.token(player).unwrap()) {
            assert!((2..6).contains(&token.file()) && (2..6).contains(&token.rank()));
        }
    }
    assert_ne!(games[0].start, games[2].start);
}

#[test]
fn the_most_crowded_boards_have_openings() {
    let mut deal = TrailsOptions::default();
    deal.walls = 60;
    assert_eq!(play_match(textbook(50), random(), options(deal, 40)).unwrap().games(), 40);
}

#[test]
fn any_number_of_threads_gives_the_same_games() {
    let mut settings = EngineOptions::default();
    (settings.hash_mb, settings.level) = (1, 4);
    let entrants = [Entrant::engine(settings, Limits::nodes(300)).unwrap(), textbook(300)];
    let mut cardmaze = CardmazeOptions::variant("2").unwrap();
    cardmaze.limit = 8;
    for alone in [trails(12), options(cardmaze, 6)] {
        let mut together = alone.clone();
        together.threads = Some(3);
        assert_eq!(games(played(&entrants, alone)), games(played(&entrants, together)));
    }
}

#[test]
fn the_sequential_test_stops_at_the_same_pair_on_any_number_of_threads() {
    let run = |entrants: [Entrant; 2], threads| {
        let mut options = trails(1000);
        (options.sprt, options.threads) = (Some(Sprt::new(0.0, 50.0)), Some(threads));
        let tournament = played(&entrants, options);
        (tournament.verdict(0, 1), tournament.score(0, 1), tournament.missing().count())
    };
    let alone = run([textbook(200), random()], 1);
    assert_eq!((alone.0, alone.2), (Some(Verdict::H1), 0));
    assert!(alone.1.games() < 100);
    assert_eq!(run([textbook(200), random()], 4), alone);
    assert_eq!(run([random(), textbook(200)], 2).0, Some(Verdict::H0));
}

#[test]
fn a_round_robin_ranks_its_entrants() {
    let tournament = played(&[textbook(30), random(), textbook(3000)], trails(40));
    let table = tournament.ratings();
    assert_eq!(table.iter().map(|line| line.entrant).collect::<Vec<_>>(), [2, 0, 1]);
    assert!(table.iter().all(|line| line.games == 80 && line.elo_interval.0 < line.elo));
    assert_eq!(tournament.entrants()[2].name(), "textbook 2");
    assert_eq!(tournament.score(2, 0).wins, tournament.score(0, 2).losses);
}

struct Passer;

impl Strategy for Passer {
    fn choose(&mut self, _: &Position, _: &mut dyn Monitor) -> Result<Move> {
        Ok(Move::Pass)
    }
}

#[test]
fn an_illegal_move_forfeits_and_the_file_keeps_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let entrants = [Entrant::new("a \"passer\"\nred\n", || Ok(Box::new(Passer))), random()];
    let options = saved(4, &folder.path().join("match.smz"));
    let first = games(played(&entrants, options.clone()));
    assert!(first.iter().all(|game| game.forfeit.as_ref().unwrap().contains("illegal move pass")));
    let resumed = Tournament::new(entrants.to_vec(), options).unwrap();
    assert_eq!(resumed.score(0, 1).losses, 4);
    assert_eq!(games(resumed), first);
}

struct StopAfter(usize);

impl Monitor for StopAfter {
    fn should_stop(&mut self) -> bool {
        self.0 == 0
    }

    fn advanced(&mut self, _: usize, _: usize) {
        self.0 -= 1;
    }
}

#[test]
fn an_interrupted_match_resumes_and_can_be_lengthened() {
    let folder = tempfile::tempdir().unwrap();
    let (entrants, path) = ([textbook(100), random()], folder.path().join("match.smz"));
    let mut stopped = Tournament::new(entrants.to_vec(), saved(8, &path)).unwrap();
    assert!(matches!(stopped.run(&mut StopAfter(3)), Err(Error::Interrupted)));
    let busy = Tournament::new(entrants.to_vec(), saved(8, &path)).unwrap_err();
    assert!(busy.to_string().contains("another match"));
    drop(stopped);
    assert_eq!(Tournament::new(entrants.to_vec(), saved(8, &path)).unwrap().missing().count(), 5);
    assert_eq!(games(played(&entrants, saved(12, &path))), games(played(&entrants, trails(12))));
    assert_eq!(Reader::open(&path).unwrap().count(), 12);
    assert_eq!(Tournament::saved_seed(&path), Some(1));
}

#[test]
fn a_file_cut_at_any_byte_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (entrants, path) = ([random(), random()], folder.path().join("match.smz"));
    let expected = games(played(&entrants, saved(2, &path)));
    let whole = fs::read(&path).unwrap();
    for length in 0..whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        assert_eq!(games(played(&entrants, saved(2, &path))), expected, "cut at {length}");
        assert_eq!(Reader::open(&path).unwrap().map(Result::unwrap).count(), 2, "cut at {length}");
    }
}

#[test]
fn a_file_of_anything_else_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.smz");
    drop(played(&[textbook(100), random()], saved(2, &path)));
    let refusal = |nodes, change: fn(&mut MatchOptions)| {
        let (before, mut options) = (fs::read(&path).unwrap(), saved(2, &path));
        change(&mut options);
        let error = Tournament::new(vec![textbook(nodes), random()], options).unwrap_err();
        assert_eq!(fs::read(&path).unwrap(), before);
        error.to_string()
    };
    assert!(refusal(101, |_| ()).contains("nodes=100"));
    assert!(refusal(100, |it| it.seed = 2).contains("MatchSeed"));
    assert!(refusal(100, |it| it.deal = CardmazeOptions::default().into()).contains("differs"));
    for other in ["my notes\n", "my notes\nred\n", "[Start \"trails\"]\n"] {
        fs::write(&path, other).unwrap();
        assert!(!refusal(100, |_| ()).is_empty());
    }
}

#[test]
fn textbook_beats_random_in_both_games() {
    let (mut shared, mut short) = (TrailsOptions::default(), CardmazeOptions::default());
    (shared.shared_jump, short.die, short.wait, short.may_stop) = (true, 3, 1, true);
    let deals = [
        (DealOptions::from(TrailsOptions::default()), 40),
        (CardmazeOptions::variant("1").unwrap().into(), 6),
        (CardmazeOptions::variant("2").unwrap().into(), 4),
        (shared.into(), 20),
        (short.into(), 4),
    ];
    for (deal, games) in deals {
        let score = play_match(textbook(2000), random(), options(deal, games)).unwrap();
        assert!(score.score() >= 0.95, "{deal:?}: {score}");
    }
}

/// The files were written by the first release. They pin its seeds, tags and baselines.
#[test]
fn the_sample_matches_load_and_replay_move_for_move() {
    let folder = tempfile::tempdir().unwrap();
    let mut large = TrailsOptions::variant("2-3").unwrap();
    (large.width, large.height) = (10, 9);
    let cardmaze = |variant| {
        let mut deal = CardmazeOptions::variant(variant).unwrap();
        deal.limit = 30;
        DealOptions::from(deal)
    };
    for (name, deal) in [
        ("trails", TrailsOptions::default().into()),
        ("trails-large", large.into()),
        ("cardmaze-1", cardmaze("1")),
        ("cardmaze-2", cardmaze("2")),
    ] {
        let (entrants, mut options) = ([textbook(3000), random()], options(deal, 2));
        let fresh = games(played(&entrants, options.clone()));
        let (sample, copy) =
            (format!("tests/samples/match-1-{name}.smz"), folder.path().join(name));
        fs::copy(sample, &copy).unwrap();
        options.path = Some(copy);
        assert_eq!(games(Tournament::new(entrants.to_vec(), options).unwrap()), fresh, "{name}");
    }
}

#[test]
fn the_second_formats_sample_loads_with_its_reports() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = saved(2, &folder.path().join("match.smz"));
    fs::copy("tests/samples/match-2.smz", folder.path().join("match.smz")).unwrap();
    options.time_control = Some("1+0.1".parse().unwrap());
    let mut engine = EngineOptions::default();
    engine.level = 3;
    let engine = Entrant::engine(engine, Limits::default()).unwrap();
    let slow = Entrant::new("slow", || Ok(Box::new(Passer)));
    let [played_out, late] = &games(Tournament::new(vec![engine, slow], options).unwrap())[..]
    else {
        panic!()
    };
    assert_eq!((played_out.ending, late.ending), (Ending::Rules, Ending::Time));
    let (own, other) = (played_out.reports[1], played_out.reports[0]);
    assert!(own.value.is_some() && own.nodes > Some(1) && other.value.is_none());
    assert!(other.time > Some(Duration::ZERO));
}

/// However a file was edited, resuming keeps every game that could be read from it.
#[test]
fn an_edited_file_goes_on_or_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (entrants, path) = ([random(), textbook(10)], folder.path().join("match.smz"));
    drop(played(&entrants, saved(2, &path)));
    let text = fs::read_to_string(&path).unwrap();
    let (body, last) = text.trim_end().rsplit_once('\n').unwrap();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let edits = [
        (text.replace('\n', "\r\n").into_bytes(), true),
        (text.replace('\n', "\r").into_bytes(), true),
        (text.replace('\n', " ").into_bytes(), true),
        (format!("\u{feff}{}", text.trim_end()).into_bytes(), true),
        (format!("{body} {},", last.to_uppercase()).into_bytes(), true),
        (format!("{body}{{done}}{last}\u{1a}").into_bytes(), true),
        (format!("{body} {last}\n\n[Format \"2\"]\n[MatchFormat \"2\"]").into_bytes(), false),
        (format!("{body} k11\n{last}\n").into_bytes(), false),
        (utf16(&format!("\u{feff}{text}")), false),
        (utf16(&text), false),
    ];
    for (number, (bytes, goes_on)) in edits.into_iter().enumerate() {
        fs::write(&path, &bytes).unwrap();
        let run =
            Tournament::new(entrants.to_vec(), saved(4, &path)).and_then(|mut it| it.run(&mut ()));
        let after = fs::read(&path).unwrap();
        assert!(run.is_ok() == goes_on && after.starts_with(&bytes), "{number}: {run:?}");
        match goes_on {
            true => assert_eq!(Reader::open(&path).unwrap().map(Result::unwrap).count(), 4),
            false => assert_eq!(after, bytes),
        }
    }
}

#[test]
fn independent_dice_change_only_the_second_game_of_a_pair() {
    let mut deal = CardmazeOptions::default();
    deal.limit = 3;
    let seeds = |independent| {
        let mut options = options(deal, 2);
        options.independent_dice = independent;
        games(played(&[random(), random()], options))
            .iter()
            .map(|it| (it.start, it.seed))
            .collect::<Vec<_>>()
    };
    let (shared, own) = (seeds(false), seeds(true));
    assert!(shared[0] == shared[1] && own[0] == shared[0]);
    assert!(own[1].0 == own[0].0 && own[1].1 != own[0].1);
}

#[test]
fn dice_are_shared_only_where_nobody_could_remember_them() {
    let mut deal = CardmazeOptions::default();
    deal.limit = 2;
    let custom = || Entrant::new("custom", || random().strategy());
    let entrants = [random(), Entrant::level(1).unwrap(), custom().without_memory(), custom()];
    for pair in games(played(&entrants, options(deal, 2))).chunks(2) {
        assert_eq!(pair[0].seed == pair[1].seed, pair[0].fixture.blue != 3);
    }
}

fn uct(playouts: u64) -> Entrant {
    Entrant::baseline(Baseline::Uct, Limits::nodes(playouts)).unwrap()
}

#[test]
fn uct_never_changes_its_moves() {
    let mut large = TrailsOptions::variant("2-3").unwrap();
    (large.width, large.height) = (10, 9);
    let first_moves = [TrailsOptions::default(), large].map(|deal| {
        let mut options = options(deal, 2);
        options.random_opening = false;
        let game = games(played(&[uct(300), uct(40)], options)).swap_remove(0);
        assert_eq!(game.reports[0].nodes, Some(300));
        let moves: Vec<_> = game.moves.iter().map(Move::to_string).collect();
        format!("{} and {} more", moves[..10].join(" "), moves.len() - 10)
    });
    assert_eq!(
        first_moves,
        [
            "b4 d1 d1d2 b4b8 d2c3 b8c7 c3e5 c7c8 e5f6 c8d7 and 20 more",
            "i7 b6 b6c7 i7h6 c7c8 h6h1 c8a6 h1e4 a6e2 e4c6 and 26 more"
        ]
    );
}

#[test]
fn uct_gains_from_playouts_and_plays_only_trails() {
    assert!(play_match(uct(100), random(), trails(40)).unwrap().score() >= 0.9);
    assert!(play_match(uct(1000), uct(30), trails(40)).unwrap().score() >= 0.75);
    let refusal = play_match(uct(1), random(), options(CardmazeOptions::default(), 2));
    assert!(refusal.unwrap_err().to_string().contains("plays only trails"));
}

#[test]
fn playing_the_same_openings_again_does_not_narrow_the_interval() {
    let score = |games| {
        let mut options = trails(games);
        options.openings =
            (0..10).map(|seed| TrailsOptions::default().deal(seed).unwrap()).collect();
        play_match(textbook(300), textbook(30), options).unwrap()
    };
    let (once, often) = (score(20), score(80));
    assert_eq!((once.distinct_games, often.distinct_games, often.games()), (20, 20, 80));
    assert_eq!(once.score_interval(), often.score_interval());
    assert_eq!(Sprt::new(0.0, 9.0).llr(&once), Sprt::new(0.0, 9.0).llr(&often));
}
