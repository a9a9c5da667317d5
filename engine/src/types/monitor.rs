//! Watching and stopping long work.

use std::sync::atomic::{AtomicBool, Ordering};

use super::search_result::SearchResult;

/// Watches long work. Both methods are called on the thread that asked for the work.
///
/// `()` never stops, and `&AtomicBool` stops once another thread sets it.
pub trait Monitor {
    /// Asked at least every few milliseconds. A stopped search returns its best result so far.
    fn should_stop(&mut self) -> bool {
        false
    }

    /// Gets the best lines, best first, whenever a search has looked further.
    fn progress(&mut self, _lines: &[SearchResult]) {}
}

impl Monitor for () {}

impl Monitor for &AtomicBool {
    fn should_stop(&mut self) -> bool {
        self.load(Ordering::Relaxed)
    }
}
