//! Records: what is written comes back, however it is retyped, and faults name their line.

use std::io::{self, Read};
use std::time::Duration;

use stalemaze_engine::bounds::{MAX_LINE_BYTES, MAX_NOTE_BYTES, MAX_PLIES, MAX_TAGS};
use stalemaze_engine::record::{Reader, Writer};
use stalemaze_engine::{
    CardmazeOptions, Ending, Error, Game, GameResult, Mark, Player, Result, TrailsOptions, Turn,
};

const SAMPLE: &str = include_str!("../samples/record-1.smz");
const SAMPLE_2: &str = include_str!("../samples/record-2.smz");
const SMALL: &str = "[Start \"trails ..../..../..../.... r none -\"]\n";
const AWKWARD: [&str; 8] = [
    "\"] [Seed \"9\"]",
    "two\nlines\r\n\n[Start \"x\"]",
    "<script>alert('&')</script>",
    "} red {",
    "C:\\new\\u0041\\",
    " \u{a0}padded\t ",
    "\0\u{1b}[2J\u{85}\u{2028}\u{feff}",
    "“棋手” Игрок 🦘; *",
];

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut out[..1])
    }
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Game>> {
    let whole: Result<Vec<Game>> = Reader::new(bytes.as_ref()).collect();
    let slowly: Result<Vec<Game>> = Reader::new(Trickle(bytes.as_ref())).collect();
    assert_eq!(format!("{whole:?}"), format!("{slowly:?}"));
    whole
}

#[track_caller]
fn assert_fault<T: std::fmt::Debug>(result: Result<T>, at: u64, cause: &str) {
    let error = result.unwrap_err();
    let named = matches!(&error, Error::InvalidRecord { line, reason } if *line == at && reason.contains(cause));
    assert!(named, "expected {cause:?} on line {at}, got: {error}");
}

fn play_some(game: &mut Game, moves: usize) {
    for _ in 0..moves {
        let position = *game.position();
        let pick = (game.seed() as usize + 7) * game.history().len() / 3;
        let Some(mv) = position.legal_moves().cycle().nth(pick % 97) else { return };
        game.play(mv).unwrap();
    }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_sample_of_format_1_reads() {
    let games = read(SAMPLE).unwrap();
    assert_eq!(games[0].position().to_string(), "trails bbBb/.xrb/.Rrb/rrrb b long r");
    assert_eq!(games[0].tag("Blue"), Some("Lièvre \"le rapide\""));
    let comments: Vec<_> = games[0].comments().collect();
    assert_eq!(comments, [(0, "A small board."), (4, "Towards the corner.")]);
    assert!(games[1].position().to_string().ends_with("S,a1,a2,b1 S,S,S,g7 b 4 4"));
    assert!(games[1].position().double_size());
    assert_eq!(games[2].move_count(), 0);
    assert!(games[0].to_string().starts_with("[Format \"2\"]"));
}

#[test]
fn every_variant_comes_back_and_goes_on_with_its_dice() {
    for seed in [0, 1, 2, 3, u64::from(u32::MAX)] {
        let trails =
            TrailsOptions::VARIANTS.iter().map(|it| TrailsOptions::variant(it)?.deal(seed));
        let cards =
            CardmazeOptions::VARIANTS.iter().map(|it| CardmazeOptions::variant(it)?.deal(seed));
        for start in trails.chain(cards) {
            let mut game = Game::new(start.unwrap(), seed);
            play_some(&mut game, (seed * 9 % 100) as usize);
            let mut loaded: Game = game.to_string().parse().unwrap();
            assert_eq!(loaded, game);
            play_some(&mut game, 60);
            play_some(&mut loaded, 60);
            assert_eq!(loaded.history(), game.history());
        }
    }
}

#[test]
fn any_text_stays_text() {
    for text in AWKWARD {
        let mut game: Game = format!("{SMALL}a1 *").parse().unwrap();
        game.set_tag("Имя_1", text).unwrap();
        game.set_comment(text).unwrap();
        let record = game.to_string();
        assert_eq!(record.lines().count(), 8, "{record}");
        assert_eq!(read(record).unwrap(), [game]);
    }
}

#[test]
fn retyped_files_read_like_the_clean_one() {
    let moves = |edit: fn(&str) -> String| {
        let numbered = |line: &str| line.starts_with(char::is_numeric) && !line.contains('{');
        let line = |line: &str| if numbered(line) { edit(line) } else { line.into() } + "\n";
        SAMPLE.lines().map(line).collect::<String>()
    };
    let texts = [
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', "  \n\n\t"),
        SAMPLE.replace('\n', " "),
        SAMPLE.trim_end().into(),
        format!("{SAMPLE}\u{1a}"),
        format!("Club night [2], \"the finals\"\n1. Round\n=====\n\n{SAMPLE}"),
        SAMPLE.replace("\n\n[Format", "\u{feff}[Format"),
        SAMPLE.replace("[Seed \"2\"]", "[ seed  “ 2 ” ]"),
        SAMPLE.replace("[Format \"1\"]\n", ""),
        SAMPLE.replace("{A small board.}", "{ A small\n   board. }"),
        SAMPLE.replace("{A small board.}", "; A small\n{board.}"),
        SAMPLE.replace("c1c2 d1a4", "C1-C2, d1 – a4").replace("Sa1", "S-A1"),
        SAMPLE.replace("roll:", "Roll: ").replace("\nred", "\nRed"),
        SAMPLE.replace(" roll:3", "").replace(" show:Ls", ""),
        moves(str::to_uppercase),
        moves(|line| line.replace(". ", ".")),
        moves(|line| line[2..].replace(' ', "\u{a0} ")),
    ];
    let encoded = [utf16(&texts[0], u16::to_le_bytes), utf16(&texts[0], u16::to_be_bytes)];
    let clean = read(SAMPLE).unwrap();
    for (number, bytes) in texts.map(String::into_bytes).iter().chain(&encoded).enumerate() {
        assert_eq!(read(bytes).map_err(|error| error.to_string()).as_ref(), Ok(&clean), "{number}");
    }
}

#[test]
fn another_code_page_is_named_not_guessed() {
    let names: [(&[u8], _, _); 5] = [
        (b"\xc8\xe2\xe0\xed", "cp1251", "Иван"),
        (b"\xa3ukasz", "windows-1250", "Łukasz"),
        (b"\x8e\x52\x93\x63", "shift_jis", "山田"),
        (b"Dvo\xf8\xe1k", "cp1250", "Dvořák"),
        (b"O\x92Neill \x80", "windows-1252", "O’Neill €"),
    ];
    for (name, encoding, expected) in names {
        let bytes = [SMALL.as_bytes(), b"[Red \"", name, b"\"]\n*"].concat();
        let game = Reader::new(&bytes[..]).with_encoding(encoding).unwrap().single().unwrap();
        assert_eq!(game.tag("Red"), Some(expected));
        assert_fault(read(&bytes), 2, "name its encoding");
    }
    let unmarked = utf16(SAMPLE, u16::to_le_bytes);
    assert_fault(read(&unmarked), 1, "name its encoding");
    let named: Result<Vec<_>> =
        Reader::new(&unmarked[..]).with_encoding("utf-16le").unwrap().collect();
    assert_eq!(named.unwrap(), read(SAMPLE).unwrap());
    assert_fault(read(b"\xef\xbb\xbf\n\n[Red \"\xe9\"]"), 3, "not valid UTF-8");
    assert!(Reader::new(io::empty()).with_encoding("runes").is_err());
}

#[test]
fn faults_name_their_line_and_cause() {
    let edits = [
        ("[Format \"1\"]\n[Event", "[Format \"3\"]\n[Event", 16, "newer"),
        ("[Seed \"2\"]\n", "", 16, "no Seed"),
        ("[Seed \"2\"]", "[Seed \"-2\"]", 20, "whole number"),
        ("[Seed \"2\"]", "[Seed 2]", 20, "a tag is written"),
        ("[Seed \"1\"]", "[Red \"again\"]", 5, "a second Red"),
        ("\\\"le rapide\\\"", "\"le rapide\"", 3, "for a quote"),
        ("..../.x../", "..../.?../", 4, "invalid position"),
        ("c2c3", "c2a1", 12, "illegal move c2a1"),
        ("c2c3", "c2c", 12, "invalid move"),
        ("roll:3", "roll:2", 24, "seed 2 gives roll:3"),
        ("roll:3", "roll:3 roll:3", 24, "none is due"),
        ("\nred\n", "\nblue\n", 14, "the moves end in red"),
        ("[Result \"red\"]", "[Result \"draw\"]", 6, "the moves end in red"),
        ("5. c3b2", "", 14, "not over"),
        ("\nred\n", "\n", 15, "cut short"),
        ("\nred\n", "\nred a1a2\n", 14, "may follow"),
        ("corner.}", "corner.", 10, "no closing }"),
        ("board.}", "board.", 8, "no closing }"),
    ];
    for (old, new, line, cause) in edits {
        assert_fault(read(SAMPLE.replacen(old, new, 1)), line, cause);
    }
    assert_fault(read(format!("Title\n1. d4 e5\n*\n{SAMPLE}")), 2, "begin with its tags");
    assert_fault(read(format!("Title {SMALL}*\n{SAMPLE}")), 1, "begin with its tags");
    assert_fault(read("\nDear diary"), 2, "not a record");
    assert_fault(read(b"\x89PNG\0\0"), 1, "not valid UTF-8");
    assert_fault(SAMPLE.parse::<Game>(), 16, "second game");
    assert_fault("".parse::<Game>(), 1, "no game");
    assert_eq!(read(" \n").unwrap(), []);
}

#[test]
fn a_file_cut_anywhere_never_gives_part_of_a_game() {
    let clean = read(SAMPLE).unwrap();
    for end in 0..SAMPLE.len() {
        let cut = &SAMPLE.as_bytes()[..end];
        let between_games = [&b"\nred"[..], b"\n*"].iter().any(|it| cut.trim_ascii().ends_with(it));
        match Reader::new(cut).collect::<Result<Vec<_>>>() {
            Ok(games) => assert!((between_games || end == 0) && clean.starts_with(&games), "{end}"),
            Err(error) => assert!(!between_games, "{end}: {error}"),
        }
    }
}

#[test]
fn comments_follow_undo_and_redo() {
    let mut game: Game = format!("{SMALL}a1 {{first}} d4 {{second}} *").parse().unwrap();
    game.undo().unwrap();
    assert_eq!((game.comment(), game.comments().count()), (Some("first"), 1));
    game.redo().unwrap();
    assert_eq!(game.comment(), Some("second"));
    game.undo().unwrap();
    game.play("c3".parse().unwrap()).unwrap();
    assert_eq!(game.comment(), None);
}

#[test]
fn limits_refuse_and_whatever_is_within_them_reads_back() {
    assert_fault(Reader::new(io::repeat(b'a')).single(), 1, &MAX_LINE_BYTES.to_string());

    // The longest line: a turn of six moves, each with the comment that grows most in writing.
    let mut game = (0..).map(|seed| Game::new(CardmazeOptions::default().deal(7).unwrap(), seed));
    let mut game = game.find(|it| it.history()[0].0.to_string() == "roll:6").unwrap();
    for _ in 0..6 {
        play_some(&mut game, 1);
        game.set_comment(&"\0".repeat(MAX_NOTE_BYTES)).unwrap();
    }
    (0..MAX_TAGS).for_each(|number| game.set_tag(&format!("T{number}"), "").unwrap());
    let full = game.clone();
    assert!(game.set_comment(&"a".repeat(MAX_NOTE_BYTES + 1)).is_err());
    assert!(game.set_tag("T0", &"a".repeat(MAX_NOTE_BYTES + 1)).is_err());
    assert!(game.set_tag("OneMore", "").is_err());
    assert!(game == full && game.to_string().parse::<Game>().unwrap() == full);

    let mut game: Game = format!("{SMALL}*").parse().unwrap();
    for name in ["", "two words", "a\"]", "Result", "seed", &"n".repeat(65)] {
        assert!(game.set_tag(name, "").is_err(), "{name}");
    }
}

#[test]
fn an_endless_game_is_refused_at_the_limit() {
    let mut options = CardmazeOptions::default();
    options.limit = 1_000_000;
    let mut game = Game::new(options.deal(7).unwrap(), 1);
    let next = |game: &mut Game| {
        let rotation = game.position().legal_moves().find(|mv| mv.from() == mv.to());
        let mv = rotation.or(game.position().legal_moves().next()).unwrap();
        game.play(mv)
    };
    let error = std::iter::repeat_with(|| next(&mut game)).find_map(Result::err).unwrap();
    assert!(error.to_string().contains(&MAX_PLIES.to_string()), "{error}");
    assert!((MAX_PLIES..MAX_PLIES + 3).contains(&game.history().len()));
}

#[test]
fn a_file_is_replaced_only_at_finish() {
    let folder = tempfile::tempdir().unwrap();
    let (path, games) = (folder.path().join("games.smz"), read(SAMPLE).unwrap());
    games[0].save(&path).unwrap();
    for finish in [false, true] {
        let mut writer = Writer::create(&path).unwrap();
        games.iter().for_each(|game| writer.write(game).unwrap());
        assert_eq!(Game::load(&path).unwrap(), games[0]);
        if finish {
            writer.finish().unwrap();
        }
    }
    assert_eq!(read(std::fs::read(&path).unwrap()).unwrap(), games);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, real, plain] = ["link", "real", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let games = read(SAMPLE).unwrap();
    symlink("real", &link).unwrap();
    fs::write(&plain, "").unwrap();
    games[0].save(&link).unwrap();
    assert_eq!(mode(&real), mode(&plain));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    games[1].save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!((mode(&real), &Game::load(&real).unwrap()), (0o640, &games[1]));
}

#[test]
fn the_sample_of_format_2_reads() {
    let games = read(SAMPLE_2).unwrap();
    let (table, timed) = (&games[0], &games[1]);
    assert!(table.has_outside_dice() && table.position().turn() == Turn::Chance);
    assert_eq!((table.mark(2), table.tag("Ending")), (Some(Mark::Dubious), Some("mine")));
    assert_eq!(timed.ending(), Some(Ending::Resignation));
    assert_eq!(timed.result(), Some(GameResult::Win(Player::Red)));
    assert_eq!(timed.time_left(Player::Blue), Some(Duration::from_millis(50_875)));

    for (old, new) in [
        ("?!", " ?!"),
        (" (1.5s)", "(1.500 S)"),
        ("[Ended-By \"resignation\"]", "[ended-by \" Resignation\"]"),
        ("60+0.5", "60 + .5"),
        ("[Format \"2\"]", "[Format \"1\"]"),
        ("[Result \"red\"]", ""),
        ("\nred", "\n*"),
    ] {
        assert_eq!(read(SAMPLE_2.replace(old, new)).unwrap(), games, "{new}");
    }
}

#[test]
fn endings_marks_times_and_outside_dice_come_back() {
    let plain: Game = format!("{SMALL}a1 {{fine}} *").parse().unwrap();
    let changes: [fn(&mut Game) -> Result<()>; 5] = [
        |game| game.end(GameResult::Draw, Ending::Agreement),
        |game| game.set_mark(1, Some(Mark::Good)),
        |game| game.set_move_time(1, Some(Duration::from_micros(1_234_567))),
        |game| game.set_time_control(Some("0.1+0.001".parse()?)),
        |game| game.public().to_string().parse().map(|public| *game = public),
    ];
    for change in changes {
        let mut game = plain.clone();
        change(&mut game).unwrap();
        assert_eq!(read(game.to_string()).unwrap(), [game]);
    }
}

#[test]
fn faults_of_format_2_name_their_line_and_cause() {
    for (old, new, line, cause) in [
        ("roll:2 ", "", 7, "rolled first"),
        ("?!", "?!?", 7, "a mark is one of"),
        ("roll:2", "roll:2!", 7, "must follow a player's move"),
        ("?!", "?! !", 7, "once"),
        ("(1.5s)", "(1.5s) (2s)", 18, "once"),
        ("(1.5s)", "(1. b2 c3)", 18, "side lines are not supported"),
        ("(1.5s)", "(-1s)", 18, "a move's time"),
        ("(1.5s)", "(1e10s)", 18, "1000000000 seconds"),
        ("60+0.5", "5 min", 14, "as in 300+2.5"),
        ("\"resignation\"", "\"boredom\"", 16, "resignation, time"),
        ("\"resignation\"", "\"rules\"", 16, "only a move"),
        ("[Ended-By \"resignation\"]\n", "", 19, "Ended-By"),
        ("[Result \"red\"]", "[Result \"blue\"]", 15, "end in red"),
        ("[Ending", "[My-Ending", 2, "letters, digits"),
    ] {
        assert_fault(read(SAMPLE_2.replacen(old, new, 1)), line, cause);
    }
    assert_fault(read(format!("[Ended-By \"time\"]{SMALL}*")), 1, "no result");
}

#[test]
fn comments_may_stand_anywhere() {
    let text = format!(
        "; [Start \"not this one\"]\n{{1. a1\nd4}}\n[Red \"A\"] ; the host\n{SMALL}{{early}} a1 * \
         {{gave}} ; up\n\nRound 2\n; and last\n{SMALL}d4 *\nThe end\n"
    );
    let games = read(text).unwrap();
    let comments: Vec<Vec<_>> = games.iter().map(|game| game.comments().collect()).collect();
    assert_eq!(comments, [vec![(0, "the host early"), (1, "gave up")], vec![]]);
    assert_fault(read(format!("{SMALL}a1 *\n2. d4?! d4d3\n")), 3, "begin with its tags");
}

#[test]
fn every_move_is_written_after_the_number_that_reviews_and_notes_give_it() {
    for game in read(SAMPLE).unwrap().into_iter().chain(read(SAMPLE_2).unwrap()) {
        let record = game.to_string();
        let words: Vec<_> = record.split_whitespace().collect();
        for (number, mv) in (1..).zip(game.moves()) {
            let at = words.iter().position(|word| *word == format!("{number}.")).unwrap();
            assert_eq!(words[at + 1].trim_end_matches(['?', '!']), mv.to_string(), "{record}");
        }
    }
}

#[test]
fn rule_options_come_back() {
    let (mut trails, mut cardmaze) = (TrailsOptions::default(), CardmazeOptions::default());
    (trails.shared_jump, cardmaze.die, cardmaze.wait, cardmaze.may_stop) = (true, 3, 1, true);
    for start in [trails.deal(1), cardmaze.deal(1)] {
        let mut game = Game::new(start.unwrap(), 5);
        play_some(&mut game, 40);
        assert_eq!(read(game.to_string()).unwrap(), [game]);
    }
}
