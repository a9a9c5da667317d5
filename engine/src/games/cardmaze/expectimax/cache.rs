//! An evaluation cache. Each pass of the search looks again at most of what the last one saw.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Enough for a search of 50 ms, and small enough to stay near the processor.
const SLOTS: u64 = 1 << 16;

/// Each slot holds half of a key, and a value.
#[derive(Default)]
pub struct Cache(Vec<AtomicU64>);

impl Cache {
    /// One for a search that has visited so many nodes, and is about to double them.
    pub fn grow_for(&mut self, nodes: u64) {
        let slots = (32 * nodes).next_power_of_two().clamp(1 << 10, SLOTS) as usize;
        // Either copy of a slot may be the right one now.
        while self.0.len() < slots {
            let copies: Vec<_> =
                self.0.iter().map(|slot| AtomicU64::new(slot.load(Relaxed))).collect();
            self.0.extend(copies);
            self.0.resize_with(self.0.len().max(1 << 10), AtomicU64::default);
        }
    }

    #[inline(always)]
    pub fn get_or(&self, key: u64, evaluate: impl FnOnce() -> f32) -> f32 {
        let Some(slot) = self.0.get(key as usize & self.0.len().wrapping_sub(1)) else {
            return evaluate();
        };
        let word = slot.load(Relaxed);
        if word >> 32 == key >> 32 {
            return f32::from_bits(word as u32);
        }
        let value = evaluate();
        slot.store(key >> 32 << 32 | u64::from(value.to_bits()), Relaxed);
        value
    }
}
