//! A game being played at a screen, for any front end.
//!
//! A [`Session`] is a plain state machine, which reads no clock and starts no thread. The front end
//! tells it the time and what the person did, draws its [`View`], and has its [`Request`] answered.
//! A native front end takes a `LiveSession`, which sees to the time and the requests.
//!
//! ```
//! use std::time::Duration;
//! use stalemaze_engine::session::{Command, Options, Session};
//! use stalemaze_engine::{Engine, EngineOptions, Game, TrailsOptions};
//!
//! let game = Game::new(TrailsOptions::default().deal(7)?, 1);
//! let mut options = Options::default();
//! options.level = Some(3);
//! let (mut session, now) = (Session::new(game, &options, 5)?, Duration::ZERO);
//! let mut engine = Engine::new(EngineOptions::default())?;
//! session.apply(Command::click("d4"), now)?;
//! while let Some(request) = session.request() {
//!     let answer = request.answer(&mut engine, &mut ());
//!     session.take_answer(answer, now);
//! }
//! assert_eq!(session.view().standing, "Red to move.");
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```

mod analysis;
mod clicks;
mod command;
mod deals;
mod findings;
mod games;
mod jobs;
#[cfg(all(feature = "entropy", feature = "threads"))]
mod live;
mod outside_dice;
mod puzzle;
mod request;
mod settings;
mod show;
mod sitting;
mod spots;
mod storage;
mod time;
mod view;
mod words;

use std::collections::VecDeque;
use std::time::Duration;

pub use analysis::MarkedMove;
pub use command::Command;
pub use deals::{Variant, deal_settings, variants};
pub use findings::SolvedMove;
#[cfg(all(feature = "entropy", feature = "threads"))]
pub use live::LiveSession;
pub use outside_dice::{Choice, Outcome};
pub use puzzle::PuzzleState;
pub use request::{Answer, Request, Suggestion};
pub use settings::{Options, Seat};
pub use spots::SpotWords;
pub use view::{Commands, Ply, Settings, View};

pub use crate::core::deal_setting::DealSetting;

use self::settings::Setup;
use self::sitting::Sitting;
use super::game::Game;
use crate::core::{Move, Result, Rng, Spot, Square, Stream};

/// Seats, clocks, selection, hints, undo, replay and review, and the games put aside.
///
/// Times are counted from any fixed moment, and a session's own time begins with the first that
/// it is told.
#[derive(Clone, Debug)]
pub struct Session {
    sitting: Sitting,
    /// The games put aside, the latest last.
    earlier: VecDeque<Sitting>,
    /// For the delay, the animation and the picture. The rest are each sitting's own.
    display: Options,
    /// The source of fresh seeds.
    entropy: Rng,
    now: Option<Duration>,
    passing: Passing,
    is_evaluating: bool,
    /// The part that is done, while a review is wanted.
    reviewing: Option<f32>,
    /// The engine's move, while it waits for the delay to pass.
    held_move: Option<Move>,
    /// The last one that played a ply.
    last_press: Option<Press>,
    /// The plies that the game had before its last change, if that only added some.
    new_plies_from: Option<usize>,
    changed_at: Duration,
    wanted: Option<Request>,
    serial: u32,
    version: u32,
}

/// A click on a spot, or on a button for `None`, and its time.
type Press = (Option<Spot>, Duration);

/// What is shown only until the next command that changes anything.
#[derive(Clone, Debug, Default)]
struct Passing {
    selected: Option<Spot>,
    blamed: Option<Square>,
    message: String,
    wants_hint: bool,
    hint: Option<Suggestion>,
}

impl Session {
    /// Sits down to a game. The seeds of later deals come from `entropy`, which should be fresh.
    pub fn new(game: Game, options: &Options, entropy: u64) -> Result<Session> {
        let setup = options.setup(Setup::default().as_saved(&game))?;
        let sitting = Sitting::opened(game, setup, options.replay, options.puzzle)?;
        let mut session = Session::of(sitting, options.clone(), entropy);
        if options.replay {
            session.begin_replay();
        }
        session.refresh();
        Ok(session)
    }

    fn of(sitting: Sitting, display: Options, entropy: u64) -> Session {
        Session {
            sitting,
            earlier: VecDeque::new(),
            display,
            entropy: Rng::new(entropy, Stream::Batch, 0),
            now: None,
            passing: Passing::default(),
            is_evaluating: false,
            reviewing: None,
            held_move: None,
            last_press: None,
            new_plies_from: None,
            changed_at: Duration::ZERO,
            wanted: None,
            serial: 0,
            version: 0,
        }
    }

    /// A copy of the game as far as it has been played, whichever position is shown. Its tags hold
    /// the seats, the level and the time spent, so that a session goes on with it alike.
    pub fn game(&self) -> Game {
        self.sitting.record()
    }

    /// [`View::serial`], without the work of making a view.
    pub fn serial(&self) -> u32 {
        self.serial
    }

    /// Shows a front end's own words as the [message](View::message), such as "Saved."
    pub fn say(&mut self, message: &str) {
        self.passing.message = message.into();
        self.refresh();
    }

    /// Drops whatever belonged to the game as it was.
    fn note_change(&mut self, new_plies_from: Option<usize>) {
        (self.passing, self.held_move, self.wanted) = (Passing::default(), None, None);
        (self.new_plies_from, self.changed_at) = (new_plies_from, self.now());
    }

    /// Plays a ply for whoever is to act.
    fn play(&mut self, mv: Move) -> Result<()> {
        let plies = self.sitting.game.history().len();
        self.sitting.play(mv)?;
        self.note_change(Some(plies));
        self.go_on_after_correction();
        Ok(())
    }
}
