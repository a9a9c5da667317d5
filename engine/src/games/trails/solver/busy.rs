//! The positions that some thread is working on.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::table::Key;

/// A collision only costs time.
pub struct Busy(Vec<AtomicU64>);

impl Busy {
    const SLOTS_PER_THREAD: usize = 1024;

    pub fn new(threads: usize) -> Option<Busy> {
        let slots = (0..Busy::SLOTS_PER_THREAD * threads).map(|_| AtomicU64::new(0));
        (threads > 1).then(|| Busy(slots.collect()))
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.main as usize % self.0.len()]
    }

    pub fn has(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.main
    }

    pub fn mark(&self, key: Key) {
        self.slot(key).store(key.main, Relaxed);
    }

    pub fn unmark(&self, key: Key) {
        _ = self.slot(key).compare_exchange(key.main, 0, Relaxed, Relaxed);
    }
}
