//! The zones and the killer moves, of which each thread has a part to itself. Sharing them costs
//! more in cache lines than it saves in nodes.

use std::cell::Cell;

use super::killers::Killers;
use super::tuning::ZONE_KILOBYTES;
use super::zone_table::{Bucket, Zones};
use crate::core::{MAX_THREADS, Monitor, Result};
use crate::search::allocate;

pub struct ThreadTables {
    zones: Vec<Bucket>,
    killers: Vec<Cell<u8>>,
    /// How many of the buckets have been lent since they were cleared.
    used: usize,
}

/// One thread's part.
pub struct Part<'a> {
    zones: &'a mut [Bucket],
    killers: &'a mut [Cell<u8>],
}

impl ThreadTables {
    /// Takes the kilobytes of each. There are at least two buckets for every thread.
    pub fn new(zones: usize, killers: usize, monitor: &mut dyn Monitor) -> Result<ThreadTables> {
        let buckets = ((zones << 10) / size_of::<Bucket>()).max(2 * MAX_THREADS);
        let zones = allocate(buckets, monitor)?;
        Ok(ThreadTables { zones, killers: allocate(killers << 10, monitor)?, used: 0 })
    }

    pub fn clear(&mut self) {
        self.zones[..std::mem::take(&mut self.used)].fill_with(Bucket::default);
        self.killers.fill_with(Cell::default);
    }

    pub fn parts(&mut self, threads: usize) -> impl ExactSizeIterator<Item = Part<'_>> {
        let most = (ZONE_KILOBYTES << 10) / size_of::<Bucket>();
        // Pairs of buckets stay pairs, so that no two halves of different zones meet.
        let (buckets, slots) =
            (most.min(self.zones.len() / threads) / 2 * 2, self.killers.len() / threads);
        self.used = self.used.max(buckets * threads);
        let both = self.zones.chunks_mut(buckets).zip(self.killers.chunks_mut(slots));
        both.take(threads).map(|(zones, killers)| Part { zones, killers })
    }
}

impl Part<'_> {
    pub fn tables(&self) -> (Zones<'_>, Killers<'_>) {
        (Zones(self.zones), Killers(self.killers))
    }
}
