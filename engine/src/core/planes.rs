//! Drawing planes as bytes.

use super::bitboard::Bitboard;
use super::cpu::Cpu;
use super::player::Player;
use super::state::{Action, State};

/// A type in which a batch writes observations: `u8` or `f32`.
pub trait Entry: From<u8> + Send + sealed::Sealed {}

impl Entry for u8 {}
impl Entry for f32 {}

/// Entries of either type, so that the code that draws them is compiled only once.
pub enum Entries<'a> {
    Bytes(&'a mut [u8]),
    Floats(&'a mut [f32]),
}

pub(crate) mod sealed {
    use super::Entries;

    pub trait Sealed: Sized {
        fn entries(entries: &mut [Self]) -> Entries<'_>;
    }

    impl Sealed for f32 {
        fn entries(entries: &mut [f32]) -> Entries<'_> {
            Entries::Floats(entries)
        }
    }

    impl Sealed for u8 {
        fn entries(entries: &mut [u8]) -> Entries<'_> {
            Entries::Bytes(entries)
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

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline(always)]
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::from(&mut self.0)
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

impl<'a> From<&'a mut [u8; CAPACITY]> for Canvas<'a> {
    #[inline(always)]
    fn from(bytes: &'a mut [u8; CAPACITY]) -> Self {
        Canvas { bytes, len: 0 }
    }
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
