//! Drawing planes as bytes.

use super::bitboard::Bitboard;
use super::cpu::Cpu;
use super::player::Player;
use super::state::{Action, State};

/// A type in which a batch writes observations: `u8` or `f32`.
pub trait Entry: From<u8> + Send + sealed::Sealed {}

impl Entry for u8 {}
impl Entry for f32 {}

pub(crate) mod sealed {
    pub trait Sealed: Sized {
        #[inline(always)]
        fn as_bytes(_entries: &mut [Self]) -> Option<&mut [u8]> {
            None
        }

        /// The entries as floats, or else as they are.
        fn as_floats(entries: &mut [Self]) -> Result<&mut [f32], &mut [Self]> {
            Err(entries)
        }
    }

    impl Sealed for f32 {
        fn as_floats(entries: &mut [f32]) -> Result<&mut [f32], &mut [f32]> {
            Ok(entries)
        }
    }

    impl Sealed for u8 {
        #[inline(always)]
        fn as_bytes(entries: &mut [u8]) -> Option<&mut [u8]> {
            Some(entries)
        }
    }
}

/// A game whose states can be written as arrays.
pub(crate) trait Encoded: State {
    /// The number of a player's legal action.
    fn number(&self, action: Action) -> usize;

    /// The action with that number, if a player may take it now.
    fn numbered(&self, cpu: impl Cpu, number: usize) -> Option<Action>;

    /// Adds the planes that `viewer` sees.
    fn draw(&self, viewer: Player, canvas: &mut Canvas);

    /// Writes the legal mask. `out` must have the layout's length.
    fn write_mask<T: From<bool>>(&self, cpu: impl Cpu, scratch: &mut Scratch, out: &mut [T]);

    /// The image under one of the game's symmetries.
    fn transformed(&self, symmetry: usize) -> Self;
}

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

/// Room to draw one position's planes before they are converted.
pub(crate) struct Scratch([u8; CAPACITY]);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch([0; CAPACITY])
    }

    /// Writes an observation. `out` must have the layout's length.
    #[inline(always)]
    pub fn observation<T: From<u8>>(
        &mut self,
        state: &impl Encoded,
        viewer: Player,
        out: &mut [T],
    ) {
        state.draw(viewer, &mut self.canvas());
        self.convert(out, T::from);
    }

    /// Writes the mover's observation into the first `len` of `rows`, and may spoil the rest.
    /// That saves bytes a copy.
    #[inline(always)]
    pub fn first_row<T: Entry>(&mut self, state: &impl Encoded, rows: &mut [T], len: usize) {
        let in_place = T::as_bytes(rows).and_then(<[u8]>::first_chunk_mut);
        let is_in_place = in_place.is_some();
        state.draw(state.side(), &mut Canvas { bytes: in_place.unwrap_or(&mut self.0), len: 0 });
        if !is_in_place {
            self.convert(&mut rows[..len], T::from);
        }
    }

    /// The mover's observation, of the layout's length `len`.
    #[inline(always)]
    pub fn drawn(&mut self, state: &impl Encoded, len: usize) -> &[u8] {
        state.draw(state.side(), &mut self.canvas());
        &self.0[..len]
    }

    #[inline(always)]
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas { bytes: &mut self.0, len: 0 }
    }

    #[inline(always)]
    pub fn convert<T>(&self, out: &mut [T], convert: impl Fn(u8) -> T) {
        for (entry, &byte) in out.iter_mut().zip(&self.0) {
            *entry = convert(byte);
        }
    }
}

/// Stores are of fixed sizes, which is fast, and each overwrites the excess of the one before.
pub(crate) struct Canvas<'a> {
    bytes: &'a mut [u8; CAPACITY],
    len: usize,
}

impl Canvas<'_> {
    /// Adds the first `used` of `bytes`.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, bytes: [u8; N], used: usize) {
        self.bytes[self.len..][..N].copy_from_slice(&bytes);
        self.len += used;
    }

    /// Adds a plane that is 1 on the squares of `set`.
    #[inline(always)]
    pub fn add_set<B: Bitboard>(&mut self, set: B, width: u8, height: u8) {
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
    pub fn add_constant(&mut self, value: u8, area: usize) {
        if area <= 64 {
            self.add([value; 64], area);
        } else {
            self.add([value; 128], area);
        }
    }
}
