//! The transposition table, which search threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::memory::room_for;
use crate::types::error::{Error, Result};
use crate::types::monitor::Monitor;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    /// The true value is at least this.
    Lower,
    /// The true value is at most this.
    Upper,
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub value: i16,
    pub bound: Bound,
    /// The depth searched. Shallow entries are replaced first.
    pub depth: u8,
    pub best: u8,
}

/// The key is stored XORed with the data, so a slot torn by two writers matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// A table of default items. It is filled now, so that no search is charged for its page faults.
pub fn touched<T: Default>(megabytes: usize, monitor: &mut dyn Monitor) -> Result<Vec<T>> {
    let per_megabyte = (1 << 20) / size_of::<T>();
    let len = megabytes.saturating_mul(per_megabyte);
    let mut items = room_for(len, format_args!("hash_mb={megabytes}"))?;
    while items.len() < len {
        if monitor.should_stop() {
            return Err(Error::Interrupted);
        }
        items.resize_with(items.len() + per_megabyte, T::default);
    }
    Ok(items)
}

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// Counts searches, so that old entries give way. Zero while the table is empty.
    age: u16,
    /// Counts clearings. An entry of another epoch is an empty slot, so clearing takes no time.
    epoch: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize, monitor: &mut dyn Monitor) -> Result<TranspositionTable> {
        Ok(TranspositionTable { buckets: touched(megabytes, monitor)?, age: 0, epoch: 0 })
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.age) != 0 {
            self.epoch = self.epoch.wrapping_add(1);
            if self.epoch == 0 {
                self.buckets.fill_with(Bucket::default);
            }
        }
    }

    /// A slot's data, or 0 if it is empty.
    #[inline(always)]
    fn data(&self, slot: &Slot) -> u64 {
        let data = slot.data.load(Relaxed);
        if (data >> 40) as u8 == self.epoch { data } else { 0 }
    }

    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1).max(1);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts loading a key's bucket.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::platform::cpu::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        for slot in &self.bucket(key).0 {
            let data = self.data(slot);
            if data != 0 && slot.check.load(Relaxed) ^ data == key {
                let [low, high, bound, depth, best, ..] = data.to_le_bytes();
                let bound = [Bound::Exact, Bound::Lower, Bound::Upper][usize::from(bound.min(2))];
                return Some(Entry { value: i16::from_le_bytes([low, high]), bound, depth, best });
            }
        }
        None
    }

    #[inline(always)]
    pub fn put(&self, key: u64, entry: Entry) {
        let slots = &self.bucket(key).0;
        let (mut victim, mut least) = (&slots[0], i32::MAX);
        for slot in slots {
            let data = self.data(slot);
            if data != 0 && slot.check.load(Relaxed) ^ data == key {
                victim = slot;
                break;
            }
            let searches_ago = self.age.wrapping_sub((data >> 48) as u16);
            let worth = i32::from((data >> 24) as u8) - 8 * i32::from(searches_ago);
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let ([low, high], [age_low, age_high]) =
            (entry.value.to_le_bytes(), self.age.to_le_bytes());
        let data = u64::from_le_bytes([
            low,
            high,
            entry.bound as u8,
            entry.depth,
            entry.best,
            self.epoch,
            age_low,
            age_high,
        ]);
        victim.check.store(key ^ data, Relaxed);
        victim.data.store(data, Relaxed);
    }
}
