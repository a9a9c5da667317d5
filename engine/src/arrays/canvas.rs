//! Scratch bytes on which planes are drawn before they are copied out.

use super::Encoded;
use crate::Player;
use crate::bits::Bits;
use crate::cpu::Cpu;

/// The largest observation, and room for a store to run past its end.
const CAPACITY: usize = 13 * 11 * 11 + 128;

/// Each bit of the index as a byte.
static SPREAD: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        table[entry / 8][entry % 8] = (entry / 8) as u8 >> (entry % 8) & 1;
        entry += 1;
    }
    table
};

/// Stores are of fixed sizes, which is fast, and each overwrites the excess of the one before.
pub(crate) struct Canvas {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Canvas {
    pub fn new() -> Canvas {
        Canvas { bytes: [0; CAPACITY], len: 0 }
    }

    /// Writes an observation. `out` must have the layout's length.
    #[inline(always)]
    pub fn observation<T: From<u8>>(
        &mut self,
        state: &impl Encoded,
        viewer: Player,
        out: &mut [T],
    ) {
        self.len = 0;
        state.draw(viewer, self);
        debug_assert_eq!(self.len, out.len());
        for (entry, &byte) in out.iter_mut().zip(&self.bytes) {
            *entry = byte.into();
        }
    }

    /// Writes a legal mask. `out` must have the layout's length.
    #[inline(always)]
    pub fn mask<T: From<bool>>(&mut self, cpu: impl Cpu, state: &impl Encoded, out: &mut [T]) {
        self.len = 0;
        state.draw_mask(cpu, self);
        debug_assert_eq!(self.len, out.len());
        for (entry, &byte) in out.iter_mut().zip(&self.bytes) {
            *entry = (byte != 0).into();
        }
    }

    /// Adds the first `used` of `bytes`, and returns them for touching up.
    #[inline(always)]
    pub(super) fn add<const N: usize>(&mut self, bytes: [u8; N], used: usize) -> &mut [u8] {
        let added = &mut self.bytes[self.len..][..N];
        added.copy_from_slice(&bytes);
        self.len += used;
        added
    }

    /// Adds a plane that is 1 on the squares of `set`.
    #[inline(always)]
    pub(super) fn add_set<B: Bits>(&mut self, set: B, width: u8, height: u8) {
        let plane = &mut self.bytes[self.len..][..128];
        for rank in 0..height.min(B::STRIDE) {
            let [low, high, ..] = (set >> (rank * B::STRIDE)).halves()[0].to_le_bytes();
            let start = usize::from(rank) * usize::from(width.min(B::STRIDE));
            plane[start..start + 8].copy_from_slice(&SPREAD[usize::from(low)]);
            if B::STRIDE > 8 {
                plane[start + 8..start + 16].copy_from_slice(&SPREAD[usize::from(high)]);
            }
        }
        self.len += usize::from(width * height);
    }

    /// Adds a plane with one value everywhere.
    #[inline(always)]
    pub(super) fn add_constant(&mut self, value: u8, area: usize) {
        if area <= 64 {
            self.add([value; 64], area);
        } else {
            self.add([value; 128], area);
        }
    }
}
