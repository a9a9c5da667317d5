//! The transposition table, which search threads share without locks.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::core::{Error, Monitor, Result, below, prefer_huge_pages, prefetch, room_for};

/// What a table stores of a position.
pub trait Packed: Copy {
    fn pack(self) -> [u8; 5];
    fn unpack(bytes: [u8; 5]) -> Self;
    /// What it would cost to find out again. The cheapest entries are replaced first.
    fn worth(self) -> u8;
}

/// An entry loses this much of its worth with each later search.
const WORTH_PER_AGE: i32 = 8;

/// The key is stored XORed with the data, so a slot torn by two writers matches no key.
/// The data are the entry's five bytes, the epoch and the age, or 0 for an empty slot.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub struct TranspositionTable<E> {
    buckets: Vec<Bucket>,
    /// Counts searches, so that old entries give way. Zero while the table is empty.
    age: u16,
    /// Counts clearings. An entry of another epoch is an empty slot, so clearing takes no time.
    epoch: u8,
    entries: PhantomData<E>,
}

#[inline(always)]
fn entry_in<E: Packed>(data: u64) -> E {
    let [entry @ .., _epoch, _, _] = data.to_le_bytes();
    E::unpack(entry)
}

/// A table's memory is filled at once, so that no search is charged for its page faults. That takes
/// seconds for a large one, so `monitor` may give up on it.
pub fn allocate<T: Default>(len: usize, monitor: &mut dyn Monitor) -> Result<Vec<T>> {
    let mut items = room_for(len, "a table as large as hash_mb asks for")?;
    prefer_huge_pages(&mut items);
    while items.len() < len {
        if monitor.should_stop() {
            return Err(Error::Interrupted);
        }
        items.resize_with(len.min(items.len() + (1 << 20) / size_of::<T>()), T::default);
    }
    Ok(items)
}

impl<E: Packed> TranspositionTable<E> {
    pub fn new(kilobytes: usize, monitor: &mut dyn Monitor) -> Result<Self> {
        let buckets = allocate(kilobytes.saturating_mul((1 << 10) / size_of::<Bucket>()), monitor)?;
        Ok(TranspositionTable { buckets, age: 0, epoch: 0, entries: PhantomData })
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.age) != 0 {
            self.epoch = self.epoch.wrapping_add(1);
            if self.epoch == 0 {
                self.buckets.fill_with(Bucket::default);
            }
        }
    }

    /// Must come before the first [`TranspositionTable::put`].
    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1).max(1);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[below(key, self.buckets.len())]
    }

    /// A slot's key and data, unless it is empty.
    #[inline(always)]
    fn read(&self, slot: &Slot) -> Option<(u64, u64)> {
        let data = slot.data.load(Relaxed);
        (data != 0 && (data >> 40) as u8 == self.epoch)
            .then(|| (slot.check.load(Relaxed) ^ data, data))
    }

    /// Starts loading a key's bucket.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<E> {
        for slot in &self.bucket(key).0 {
            let data = slot.data.load(Relaxed);
            if slot.check.load(Relaxed) ^ data == key
                && data != 0
                && (data >> 40) as u8 == self.epoch
            {
                return Some(entry_in(data));
            }
        }
        None
    }

    #[inline(always)]
    pub fn put(&self, key: u64, entry: E) {
        let slots = &self.bucket(key).0;
        let (mut victim, mut least) = (&slots[0], i32::MAX);
        for slot in slots {
            let (stored, data) = self.read(slot).unwrap_or((!key, 0));
            let searches_ago = i32::from(self.age.wrapping_sub((data >> 48) as u16));
            let worth = i32::from(entry_in::<E>(data).worth()) - WORTH_PER_AGE * searches_ago;
            let worth = if stored == key { i32::MIN } else { worth };
            (victim, least) =
                std::hint::select_unpredictable(worth < least, (slot, worth), (victim, least));
        }
        let ([a, b, c, d, e], [age_low, age_high]) = (entry.pack(), self.age.to_le_bytes());
        let data = u64::from_le_bytes([a, b, c, d, e, self.epoch, age_low, age_high]);
        victim.check.store(key ^ data, Relaxed);
        victim.data.store(data, Relaxed);
    }

    /// Every entry with its key. One that another thread is writing may come with a wrong key.
    pub fn entries(&self) -> impl Iterator<Item = (u64, E)> + '_ {
        let slots = self.buckets.iter().flat_map(|bucket| &bucket.0);
        slots.filter_map(|slot| self.read(slot)).map(|(key, data)| (key, entry_in(data)))
    }
}
