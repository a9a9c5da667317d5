//! Watching and stopping long work.

use std::sync::atomic::{AtomicBool, Ordering};

use super::error::Error;
use super::search_result::SearchResult;

/// Watches long work. Its methods are called on the thread that asked for the work.
///
/// `()` never stops, and `&AtomicBool` stops once another thread sets it.
pub trait Monitor {
    /// Asked at least every few milliseconds. A stopped search returns its best result so far.
    fn should_stop(&mut self) -> bool {
        false
    }

    /// Gets the best lines, best first, whenever a search has looked further.
    fn progress(&mut self, _lines: &[SearchResult]) {}

    /// Told whenever more of a job's `total` parts are `done`, such as the plies of a review.
    fn advanced(&mut self, _done: usize, _total: usize) {}

    /// Told of a failure that did not keep the work from finishing, such as its last save.
    fn warn(&mut self, _failure: &Error) {}
}

impl Monitor for () {}

impl Monitor for &AtomicBool {
    fn should_stop(&mut self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

/// Passes on a monitor's wish to stop, but shows it nothing.
pub(crate) struct Muted<'a>(pub &'a mut dyn Monitor);

impl Monitor for Muted<'_> {
    fn should_stop(&mut self) -> bool {
        self.0.should_stop()
    }
}
