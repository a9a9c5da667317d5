//! The protocol, spoken over pipes as a shell or a match runner would.

use std::io::{BufRead, BufReader, Lines, PipeReader, PipeWriter, Write, pipe};
use std::thread::{self, JoinHandle};

use stalemaze_engine::bounds::MAX_LINE_BYTES;
use stalemaze_engine::{CardmazeOptions, Game, GameResult, Player, Position, TrailsOptions, ugi};

const SMALL: &str = "trails ...../...../..x../...../..... r long rb";

struct Client {
    commands: PipeWriter,
    answers: Lines<BufReader<PipeReader>>,
    server: JoinHandle<()>,
}

impl Client {
    fn new() -> Client {
        let ((input, commands), (answers, output)) = (pipe().unwrap(), pipe().unwrap());
        let server = thread::spawn(|| ugi::serve(BufReader::new(input), output).unwrap());
        let mut client = Client { commands, answers: BufReader::new(answers).lines(), server };
        client.until("ugi", "ugiok");
        client.send("setoption name hash value 1");
        client
    }

    fn send(&mut self, text: &str) {
        writeln!(self.commands, "{text}").unwrap();
    }

    /// Every line up to and including the first that starts with `last`.
    fn until(&mut self, text: &str, last: &str) -> Vec<String> {
        self.send(text);
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(last)) {
            lines.push(self.answers.next().unwrap().unwrap());
        }
        lines
    }

    /// cutegames takes only answers of exactly two words.
    fn ask(&mut self, text: &str, answer: &str) -> String {
        let lines = self.until(text, answer);
        assert!(!lines.iter().any(|line| line.starts_with("info string")), "{lines:?}");
        let words: Vec<_> = lines.last().unwrap().split(' ').collect();
        assert_eq!(words.len(), 2, "{words:?}");
        words[1].into()
    }

    fn has_no_move_yet(&mut self) -> bool {
        !self.until("isready", "readyok").iter().any(|line| line.starts_with("bestmove"))
    }
}

/// The exchanges of cutegames with `askturn`, which leaves all the rules to the engines.
#[test]
fn two_engines_play_trails_as_cutegames_has_them() {
    let dealt = TrailsOptions::default().deal(0).unwrap();
    let gos = ["p1time 200 p2time 200 p1inc 2 p2inc 2", "movetime 2", "depth 2", "nodes 500"];
    let mut clients = [Client::new(), Client::new()];
    for (number, go) in gos.into_iter().enumerate() {
        let (mut command, mut position) = match number % 2 {
            0 => ("position startpos".to_string(), dealt),
            _ => (format!("position fen {SMALL}"), SMALL.parse().unwrap()),
        };
        for client in &mut clients {
            client.until("isready", "readyok");
            client.send("uginewgame");
        }
        for ply in 0.. {
            let is_first =
                clients[0].ask(&format!("{command}\nquery p1turn"), "response") == "true";
            assert_eq!(is_first, position.side() == Player::Red);
            let mover = &mut clients[usize::from(!is_first)];
            mover.until("isready", "readyok");
            if mover.ask(&format!("{command}\n{command}\nquery gameover"), "response") == "true" {
                break;
            }
            assert_eq!(mover.ask("query result", "response"), "none");
            let mv = mover.ask(&format!("go {go}"), "bestmove");
            position = position.play(mv.parse().unwrap()).unwrap();
            command += &format!("{} {mv}", if ply == 0 { " moves" } else { "" });
        }
        let Some(GameResult::Win(winner)) = position.result() else { panic!("{position}") };
        for client in &mut clients {
            let result = client.ask(&format!("{command}\nquery result"), "response");
            assert_eq!(result, ["p1win", "p2win"][winner.index()]);
        }
    }
}

#[test]
fn rolls_and_shows_arrive_among_the_moves() {
    let mut client = Client::new();
    for (name, value) in [("Game", "cardmaze"), ("Variant", "2"), ("Seed", "5"), ("limit", "4")] {
        client.send(&format!("setoption name {name} value {value}"));
    }
    let mut options = CardmazeOptions::variant("2").unwrap();
    options.limit = 4;
    let mut game = Game::new(options.deal(5).unwrap(), 1);
    loop {
        let plies: String = game.history().iter().map(|(mv, _)| format!(" {mv}")).collect();
        client.send(&format!("position startpos moves{plies}"));
        if game.result().is_some() {
            break;
        }
        game.play(client.ask("go nodes 100", "bestmove").parse().unwrap()).unwrap();
    }
    assert_eq!(client.ask("query result", "response"), "draw");
}

#[test]
fn a_search_reports_each_line_and_keeps_to_its_moves() {
    let mut client = Client::new();
    let lines =
        client.until("setoption name MultiPV value 2\ngo depth 3 searchmoves a1 d4 b1", "bestmove");
    let [.., first, second, best] = &lines[..] else { panic!("{lines:?}") };
    for (line, rank) in [(first, "1"), (second, "2")] {
        let words: Vec<_> = line.split(' ').collect();
        let names = [0, 1, 3, 5, 6, 8, 10, 12, 14].map(|at| words[at]).join(" ");
        assert_eq!(
            (&*names, words[2], words[4]),
            ("info depth multipv score cp nodes nps time pv", "3", rank)
        );
        assert!(["a1", "d4", "b1"].contains(&words[15]));
    }
    assert!(first.contains(&best.replace("bestmove", "pv")));
}

#[test]
fn an_endless_search_answers_at_once_and_waits_for_stop() {
    let mut client = Client::new();
    // The second is proven at once, and must wait all the same.
    for position in ["startpos", "fen trails R.../bxxx/xxxx/xx.B r none -"] {
        client.until(&format!("position {position}\ngo infinite"), "info depth");
        assert!(client.has_no_move_yet());
        assert_eq!(client.until("go depth 1", "bestmove").pop().unwrap(), "bestmove (none)");
        for command in ["uginewgame", "setoption name level value 1", "ponderhit"] {
            client.until(command, "info string");
        }
        client.ask("stop\nuginewgame", "bestmove");
    }
    assert!(client.until("stop\nisready", "readyok") == ["readyok"]);
}

#[test]
fn pondering_goes_on_until_a_hit_or_a_stop() {
    let mut client = Client::new();
    let start = "setoption name Ponder value true\nposition startpos moves d4 e6 e6e5";
    let answer = client.until(&format!("{start}\ngo depth 4"), "bestmove").pop().unwrap();
    let ["bestmove", own, "ponder", reply] = answer.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{answer}")
    };
    for end in ["ponderhit", "stop"] {
        client.until(&format!("{start} {own} {reply}\ngo ponder depth 2"), "info depth 5");
        assert!(client.has_no_move_yet());
        client.until(end, "bestmove");
    }
}

#[test]
fn a_bad_line_names_its_cause_and_gets_the_answer_that_is_waited_for() {
    let mut client = Client::new();
    let after: Position = "trails ...../...../..x../.R.../..... b long rb".parse().unwrap();
    client.send(&format!("\u{feff}  position\tfen {SMALL} moves B2\r\n"));
    let expected = client.ask("go depth 2", "bestmove");
    after.play(expected.parse().unwrap()).unwrap();
    let (illegal, long) =
        (format!("position fen {SMALL} moves B2 d4 d4a1"), "x".repeat(MAX_LINE_BYTES + 9));
    for (line, cause) in [
        ("fly", "no command"),
        (&long, "at most"),
        (&illegal, "illegal move d4a1"),
        ("position fen trails", "invalid position"),
        ("position", "startpos"),
        ("position startpos d4", "startpos"),
        ("position startpos moves \u{1b}", "invalid move"),
        ("query who", "p1turn"),
        ("go depth", "whole number"),
        ("go nodes -1", "whole number"),
        ("go p1time 5", "p2time"),
        ("go wtime 5", "no argument"),
        ("go searchmoves b2", "illegal move"),
        ("setoption hash 1", "setoption name"),
        ("setoption name colour value red", "no option"),
        ("setoption name hash value 0", "hash_mb must be"),
        ("setoption name level value high", "whole number"),
        ("setoption name variant value 9", "Trails variant"),
        ("setoption name walls value 999", "four squares"),
        ("setoption name die value 7", "die"),
        ("setoption name dice value loaded", "caller or engine"),
        ("setoption name Move Overhead value 5001", "move_overhead must be"),
        ("setoption name weights value a\rbestmove\u{1b}", "a\\rbestmove\\u{1b}"),
    ] {
        let lines = client.until(&format!("{line}\nisready"), "readyok");
        assert!(
            lines[0].starts_with("info string error: ") && lines[0].contains(cause),
            "{lines:?}"
        );
        let answers: &[_] = match line.split(' ').next().unwrap() {
            "go" => &["bestmove (none)", "readyok"],
            "query" => &["response (none)", "readyok"],
            _ => &["readyok"],
        };
        assert_eq!(lines[1..], *answers);
        if line.starts_with("position") {
            assert_eq!(client.until("go depth 2", "bestmove")[1], "bestmove (none)");
            assert_eq!(client.until("query fen", "response")[1], "response (none)");
            client.send(&format!("position fen {after}"));
        }
        assert_eq!(client.ask("uginewgame\ngo depth 2", "bestmove"), expected);
    }
}

#[test]
fn quit_and_the_end_of_input_end_a_search() {
    for last in ["quit", ""] {
        let mut client = Client::new();
        client.send(&format!("go infinite\n{last}"));
        let kept_open = (last == "quit").then_some(client.commands);
        assert!(client.answers.last().unwrap().unwrap().starts_with("bestmove"));
        client.server.join().unwrap();
        drop(kept_open);
    }
}

/// All that is printed for a script that is piped in.
fn piped(script: &str) -> Vec<String> {
    let (script, mut output) = (format!("setoption name hash value 1\n{script}"), Vec::new());
    ugi::serve(script.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

fn after<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(start)).collect()
}

#[test]
fn a_script_of_searches_runs_each_to_its_limit_and_prints_no_line_twice() {
    let script = "position startpos moves d4 e6\ngo nodes 9000\nuginewgame\ngo nodes 5000\n";
    let lines = piped(&format!(
        "{script}position fen {SMALL} moves a1 e5\ngo depth 4\ngo depth 0\ngo infinite"
    ));
    let searches: Vec<_> = lines.split_inclusive(|it| it.starts_with("bestmove")).collect();
    assert_eq!((searches.len(), after(&lines, "info string").len()), (5, 0), "{lines:?}");
    for (search, least) in searches.iter().zip([9000, 5000, 1, 1, 1]) {
        let timeless: Vec<_> =
            search.iter().filter_map(|it| Some(it.split_once(" nps")?.0)).collect();
        assert!(timeless.windows(2).all(|pair| pair[0] != pair[1]), "{search:?}");
        let nodes: u64 = timeless.last().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        assert!(nodes >= least * 9 / 10, "{search:?}");
    }
    let lines = piped("go nodes 1000000000000\ngo depth 999\ngo nodes 1000000000000\nquit");
    assert_eq!((after(&lines, "bestmove").len(), after(&lines, "info string").len()), (3, 0));
}

#[test]
fn a_mate_is_counted_in_plies() {
    let start = "position fen trails x.../xxx./.br./bRB. r long rb";
    let won = piped(&format!("{start}\ngo depth 255"));
    let lost = piped(&format!("{start} moves {}\ngo depth 255", after(&won, "bestmove ")[0]));
    assert!(won[won.len() - 2].contains(" mate 7 "), "{won:?}");
    assert!(lost[lost.len() - 2].contains(" mate -6 "), "{lost:?}");
}

#[test]
fn options_mean_the_same_in_any_order() {
    let mut trails = TrailsOptions::variant("2-1").unwrap();
    (trails.width, trails.height, trails.walls, trails.shared_jump) = (11, 10, 70, true);
    let mut cardmaze = CardmazeOptions::variant("2").unwrap();
    (cardmaze.die, cardmaze.wait, cardmaze.may_stop) = (4, 1, true);
    for (options, start) in [
        ("walls=70 variant=2-1 width=11 height=10 shared_jump=true seed=3", trails.deal(3)),
        ("variant=2 die=4 wait=1 game=cardmaze may_stop=true seed=3", cardmaze.deal(3)),
    ] {
        let set = |it: &str| format!("setoption name {}\n", it.replace('=', " value "));
        let (mut options, start) =
            (options.split(' ').map(set).collect::<Vec<_>>(), start.unwrap());
        let moves: String = start.legal_moves().map(|mv| format!(" {mv}")).collect();
        for turn in 0..12 {
            options.rotate_left(1);
            options[..if turn == 6 { 6 } else { 0 }].reverse();
            let lines =
                piped(&(options.concat() + "isready\nposition startpos\nquery fen\nquery moves"));
            assert_eq!(
                lines,
                ["readyok".into(), format!("response {start}"), format!("response{moves}")]
            );
        }
    }
    for (option, cause) in [("limit value 5", "does not apply"), ("walls value 99", "four squares")]
    {
        let lines = piped(&format!("setoption name {option}\nisready\nisready"));
        assert!(lines.len() == 3 && lines[0].contains(cause), "{lines:?}");
    }
}

#[test]
fn the_engine_rolls_a_fair_die_only_if_asked_to() {
    let start = "setoption name game value cardmaze\nsetoption name die value 3\n";
    assert_eq!(piped(&format!("{start}go nodes 1"))[1], "bestmove (none)");
    let rolls = |seed| {
        let dice = "setoption name dice value engine";
        piped(&format!("{start}{dice}\nsetoption name seed value {seed}\n{}", "go\n".repeat(600)))
    };
    let seeded = rolls("1");
    for pips in 1..=3 {
        assert!((160..240).contains(&after(&seeded, &format!("bestmove roll:{pips}")).len()));
    }
    assert!(seeded == rolls("1") && seeded != rolls("2") && rolls("") != rolls(""));
}

#[test]
fn a_ponderhit_in_a_script_starts_the_search_with_limits() {
    let ponder = "go ponder depth 3\nisready\nponderhit\n";
    let lines = piped(&format!("position startpos moves d4 e6\n{ponder}uginewgame\n{ponder}"));
    let searches: Vec<_> = lines.split_inclusive(|it| it.starts_with("bestmove")).collect();
    assert_eq!((searches.len(), after(&lines, "readyok").len()), (2, 2), "{lines:?}");
    assert!(searches.iter().all(|it| !after(it, "info depth 3").is_empty()), "{lines:?}");
}

#[test]
fn a_closed_output_ends_any_search() {
    let (answers, output) = pipe().unwrap();
    drop(answers);
    assert!(ugi::serve("go nodes 1000000000000\n".as_bytes(), output).is_err());
}
