//! The Session, with no screen and no waiting.

mod analysis;
mod clocks;
mod games;
mod live;
mod moves;
mod outside_dice;
mod puzzles;
mod random_commands;
mod storage;

use std::time::Duration;

use stalemaze_engine::session::{Answer, Command, Options, Request, Session, View};
use stalemaze_engine::{Engine, EngineOptions, Game, Position};

/// Red has three steps to Blue's two, and wins only by taking them one at a time.
const CORRIDOR: &str = "trails B..x/bxxx/rxxx/R... r none - nojump";

/// A session with a made-up clock and an engine that answers when it is told to.
struct Screen {
    session: Session,
    now: Duration,
    engine: Engine,
}

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

/// Every card leads north, east or west, but for a train on c3.
fn maze(backs: &str, rest: &str) -> Position {
    let row = "Nn".repeat(7);
    let cards = format!("{row}/{row}/{row}/{row}/NnNnTxNnNnNnNn/{row}/{row}");
    position(&format!("cardmaze {cards} {backs} {rest}"))
}

fn options(settings: &str) -> Options {
    let mut options = Options::default();
    for setting in settings.split_whitespace() {
        match setting.split_once('=') {
            Some((name, value)) => options.set(name, value).unwrap(),
            None if setting == "replay" => options.replay = true,
            None => options.puzzle = setting == "puzzle",
        }
    }
    options
}

impl Screen {
    fn new(game: Game, settings: &str) -> Screen {
        Screen::of(Session::new(game, &options(settings), 1).unwrap())
    }

    fn at(start: Position, settings: &str) -> Screen {
        Screen::new(Game::new(start, 1), settings)
    }

    fn small(settings: &str) -> Screen {
        Screen::at(position("trails ...../...../...../...../..... r none -"), settings)
    }

    fn of(mut session: Session) -> Screen {
        let mut settings = EngineOptions::default();
        settings.hash_mb = 1;
        session.tick(Duration::ZERO);
        Screen { session, now: Duration::ZERO, engine: Engine::new(settings).unwrap() }
    }

    fn view(&self) -> View {
        self.session.view()
    }

    fn moves(&self) -> String {
        let moves: Vec<_> = self.session.game().moves().map(|it| it.to_string()).collect();
        moves.join(" ")
    }

    fn pass_seconds(&mut self, seconds: f64) -> bool {
        self.now += Duration::from_secs_f64(seconds);
        self.session.tick(self.now)
    }

    #[track_caller]
    fn does(&mut self, command: Command) -> &mut Screen {
        self.session.apply(command, self.now).unwrap();
        self
    }

    #[track_caller]
    fn refuses(&mut self, command: Command, words: &str) {
        let before = self.session.game();
        let error = self.session.apply(command, self.now).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!((self.view().message, self.session.game()), (error, before));
    }

    #[track_caller]
    fn enters(&mut self, texts: &str) -> &mut Screen {
        for text in texts.split(' ') {
            self.does(Command::enter(text));
        }
        self
    }

    /// The request and its answer cross as JSON, as they do to a browser's worker and back.
    fn answer(&mut self) -> Option<Answer> {
        let sent = serde_json::to_string(self.session.request()?).unwrap();
        let request: Request = serde_json::from_str(&sent).unwrap();
        let answer = request.answer(&mut self.engine, &mut ());
        Some(serde_json::from_str(&serde_json::to_string(&answer).unwrap()).unwrap())
    }

    fn thinks(&mut self) -> &mut Screen {
        while let Some(answer) = self.answer() {
            self.session.take_answer(answer, self.now);
        }
        self
    }

    /// Plays the person's first legal move each time, to the end.
    fn plays_out(&mut self) -> &mut Screen {
        while let Some(mv) = { self.thinks().session.game() }.position().legal_moves().next() {
            self.does(Command::enter(mv));
        }
        self
    }

    fn reloaded(&self) -> Screen {
        Screen::of(Session::restore(&self.session.store(), 2).unwrap())
    }
}
