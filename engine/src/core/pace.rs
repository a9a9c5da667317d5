//! Asking a monitor often enough, but not at each of many small pieces of work.

use super::error::{Error, Result};
use super::monitor::Monitor;

/// A piece takes some microseconds, and a monitor may read the clock.
const PIECES_BETWEEN_POLLS: u32 = 256;

pub struct Pacer<'a> {
    monitor: &'a mut dyn Monitor,
    pieces: u32,
}

impl<'a> Pacer<'a> {
    pub fn new(monitor: &'a mut dyn Monitor) -> Self {
        Pacer { monitor, pieces: 0 }
    }

    /// Counts a piece of work, and fails if the monitor wants a stop.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<()> {
        self.pieces = (self.pieces + 1) % PIECES_BETWEEN_POLLS;
        if self.pieces == 0 { poll(self.monitor) } else { Ok(()) }
    }
}

/// Fails if the monitor wants a stop.
pub fn poll(monitor: &mut dyn Monitor) -> Result<()> {
    if monitor.should_stop() { Err(Error::Interrupted) } else { Ok(()) }
}
