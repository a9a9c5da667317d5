//! Long work with the GIL released and Ctrl-C still seen.

pub mod callback;

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use stalemaze_engine::{Error, Monitor, SearchResult};

use super::effects::{Line, to_line};
use super::error::{Result, guard};

/// Taking the GIL can cost another thread's whole time slice, so signals are checked this seldom.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// A monitor that stops the work once a signal handler or a callback has raised.
#[derive(Default)]
pub struct Signals {
    /// `None` off the main thread, where Python runs no signal handler.
    next_check: Option<Instant>,
    raised: Option<PyErr>,
    /// Gets a search's best lines.
    pub on_progress: Option<Py<PyAny>>,
    /// Gets the parts that are done, and their total.
    pub on_advance: Option<Py<PyAny>>,
    /// Called once when the work is to stop, to hurry any Python code on other threads.
    pub on_stop: Option<Py<PyAny>>,
}

impl Signals {
    /// Runs Python code with the GIL. If it raises, the work is stopped and [`interruptible`]
    /// raises the same; from then on nothing is run, and the answer is `None`.
    pub fn call<T>(&mut self, body: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.raised.is_some() {
            return None;
        }
        callback::attach(body).map_err(|raised| self.raised = Some(raised)).ok()
    }
}

impl Monitor for Signals {
    fn should_stop(&mut self) -> bool {
        if self.next_check.is_some_and(|due| Instant::now() >= due) {
            let on_main_thread = self.call(|py| {
                py.check_signals()?;
                let threading = py.import("threading")?;
                let thread = |which| callback::call(&threading.getattr(which)?, ());
                PyResult::Ok(thread("current_thread")?.is(thread("main_thread")?))
            });
            self.next_check =
                (on_main_thread == Some(true)).then(|| Instant::now() + SIGNAL_INTERVAL);
        }
        if let Some(hurry) = self.on_stop.take_if(|_| self.raised.is_some()) {
            // Should it fail, that code merely runs to its end.
            _ = callback::attach(|py| callback::call(hurry.bind(py), ()).map(drop));
        }
        self.raised.is_some()
    }

    fn progress(&mut self, lines: &[SearchResult]) {
        if let Some(listener) = self.on_progress.take() {
            let lines: Vec<Line> = lines.iter().map(to_line).collect();
            self.call(|py| callback::call(listener.bind(py), (lines,)).map(drop));
            self.on_progress = Some(listener);
        }
    }

    fn advanced(&mut self, done: usize, total: usize) {
        if let Some(listener) = self.on_advance.take() {
            self.call(|py| callback::call(listener.bind(py), (done, total)).map(drop));
            self.on_advance = Some(listener);
        }
    }

    fn warn(&mut self, failure: &Error) {
        let message = format!("the result is finished, but could not be saved: {failure}");
        self.call(|py| {
            callback::call(&py.import("warnings")?.getattr("warn")?, (message,)).map(drop)
        });
    }
}

/// Runs `work` without the GIL. It must ask its monitor often whether to stop.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl Send + FnOnce(&mut Signals) -> stalemaze_engine::Result<T>,
) -> Result<T> {
    guard(|| {
        let next_check = Some(Instant::now() + SIGNAL_INTERVAL);
        let mut signals = Signals { next_check, ..Signals::default() };
        let result = py.detach(|| work(&mut signals));
        match signals.raised {
            Some(raised) => Err(raised.into()),
            None => Ok(result?),
        }
    })
}
