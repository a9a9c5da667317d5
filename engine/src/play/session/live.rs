//! A session that reads the system's clock and has its requests answered on a thread.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fmt, mem, process, thread};

use super::deals::fair_deal;
use super::request::{Found, Task};
use super::{Answer, Command, Options, Request, Session, View};
use crate::core::{Monitor, Result, fresh_seed, lock};
use crate::play::engine::Engine;
use crate::play::engine::options::EngineOptions;
use crate::play::engine::shared::Runner;
use crate::play::game::Game;

/// All that a native front end needs: it passes on what the person does, calls
/// [`LiveSession::tick`] now and then, and draws the view whenever that has changed.
///
/// ```
/// use stalemaze_engine::session::{Command, LiveSession, Options};
///
/// let mut options = Options::default();
/// options.level = Some(3);
/// let mut live = LiveSession::deal(&[("game", "trails"), ("seed", "7")], &options)?;
/// live.apply(Command::click("d4"))?;
/// live.wait(&mut ());
/// assert_eq!(live.view().moves, 3);
/// # Ok::<(), stalemaze_engine::Error>(())
/// ```
pub struct LiveSession {
    session: Session,
    began: Instant,
    engine: Arc<Mutex<Option<Engine>>>,
    /// Whether the engine is the caller's, and so is kept while there is nothing to do.
    has_own_engine: bool,
    work: Option<Work>,
}

struct Work {
    id: u32,
    /// The answer, and when it was found.
    runner: Runner<(Answer, Instant)>,
    process: u32,
}

impl LiveSession {
    /// Sits down to a game.
    pub fn new(game: Game, options: &Options) -> Result<LiveSession> {
        Ok(Session::new(game, options, fresh_seed()?)?.into())
    }

    /// Sits down to a new deal. The names and texts of `settings` are as for [`Command::Deal`].
    pub fn deal(settings: &[(&str, &str)], options: &Options) -> Result<LiveSession> {
        let settings = settings.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        Ok(Session::dealt(settings, options, fresh_seed()?)?.into())
    }

    /// Brings a session to life with an engine's threads, table, algorithm and weights. Without
    /// one, it holds an engine's memory only while that is at work.
    pub fn with_engine(mut session: Session, engine: Option<Engine>) -> LiveSession {
        (session.now, session.new_plies_from) = (None, None);
        let (has_own_engine, engine) = (engine.is_some(), Arc::new(Mutex::new(engine)));
        let mut live =
            LiveSession { session, began: Instant::now(), engine, has_own_engine, work: None };
        live.tick();
        live
    }

    /// The session as of the last tick or command.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// See [`Session::view`].
    pub fn view(&self) -> View {
        self.session.view()
    }

    /// See [`Session::say`].
    pub fn say(&mut self, message: &str) {
        self.session.say(message);
    }

    /// See [`Session::apply`]. It applies to the game as of the last tick, which the person saw.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        self.collect_answer();
        let outcome = self.session.apply(command, self.began.elapsed());
        self.start_work();
        outcome
    }

    /// Takes the engine's answer if it has come, and runs the clocks. It never waits. True if the
    /// view has changed, as for [`Session::tick`].
    pub fn tick(&mut self) -> bool {
        let serial = self.session.serial();
        self.collect_answer();
        self.session.tick(self.began.elapsed());
        self.start_work();
        serial != self.session.serial()
    }

    /// Ticks until the engine has nothing left to do. False if `monitor` gives up first.
    pub fn wait(&mut self, monitor: &mut dyn Monitor) -> bool {
        loop {
            self.tick();
            if !self.session.is_busy() || monitor.should_stop() {
                return !self.session.is_busy();
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Ends the search for a move or a hint with the best one so far.
    pub fn hurry(&self) {
        if let Some(Request { task: Task::Search(_), .. }) = self.session.request() {
            self.work.iter().for_each(|work| work.runner.stop());
        }
    }

    fn collect_answer(&mut self) {
        self.forget_work_of_parent();
        let Some(work) = &self.work else { return };
        let (answer, found) = match work.runner.outcome() {
            Some(Ok(answered)) => answered.clone(),
            Some(Err(error)) => (Answer::failure(work.id, error), Instant::now()),
            None => {
                let (done, total) = work.runner.advanced();
                return self.session.take_progress(work.id, done, total);
            }
        };
        // The engine's clock stops when it has answered, however late the front end ticks.
        self.session.hold_answer(answer, found.duration_since(self.began));
        self.work = None;
    }

    fn start_work(&mut self) {
        // A deal takes a moment, and a program expects it to be there when its call returns.
        if let Some(&Request { id, task: Task::Deal(like, seed), .. }) = self.session.request() {
            let answer = Answer::of(id, fair_deal(&like, seed).map(Found::Deal));
            self.session.take_answer(answer, self.began.elapsed());
        }
        let (wanted, running) = (self.session.request(), self.work.as_ref());
        if wanted.map(|it| it.id) != running.map(|it| it.id) {
            running.iter().for_each(|overtaken| overtaken.runner.stop());
            if let Some(request) = wanted.cloned() {
                self.start(request);
            }
        } else if !self.session.is_busy() && !self.has_own_engine {
            // A notebook keeps every board that a cell has ever made.
            *lock(&self.engine) = None;
        }
    }

    fn start(&mut self, request: Request) {
        let (id, slot, overtaken) = (request.id, Arc::clone(&self.engine), self.work.take());
        let started = Runner::start(move |monitor| {
            drop(overtaken);
            // Out of its slot, an engine that panics is dropped rather than used again.
            let taken = lock(&slot).take();
            let mut engine = taken.map_or_else(|| Engine::new(EngineOptions::default()), Ok)?;
            let answer = request.answer(&mut engine, monitor);
            *lock(&slot) = Some(engine);
            Ok((answer, Instant::now()))
        });
        match started {
            Ok(runner) => self.work = Some(Work { id, runner, process: process::id() }),
            Err(error) => {
                self.session.take_answer(Answer::failure(id, error), self.began.elapsed())
            }
        }
    }

    /// A forked child has none of its parent's threads, and would wait for them for ever.
    fn forget_work_of_parent(&mut self) {
        if let Some(work) = self.work.take_if(|it| it.process != process::id()) {
            mem::forget((work, mem::take(&mut self.engine)));
        }
    }
}

impl From<Session> for LiveSession {
    /// Brings a session to life, such as a [restored](Session::restore) one.
    fn from(session: Session) -> LiveSession {
        LiveSession::with_engine(session, None)
    }
}

impl Drop for LiveSession {
    fn drop(&mut self) {
        self.forget_work_of_parent();
    }
}

impl fmt::Debug for LiveSession {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LiveSession").field(&self.session).finish()
    }
}
