//! Writing the observations of a batch, one row after another.

use super::Encoded;
use super::layout::Layout;
use super::stream::Stream;
use crate::core::planes::{Entries, Scratch};

/// Floats from this size on are streamed: with the last step's, they would fill a large cache.
const LEAST_BYTES_STREAMED: usize = 8 << 20;

enum Target<'a> {
    Bytes(&'a mut [u8]),
    Floats(&'a mut [f32]),
    Streamed(Stream<'a>),
}

/// The rows that are still to be written.
pub(crate) struct Rows<'a> {
    target: Target<'a>,
    len: usize,
}

impl<'a> Rows<'a> {
    /// `obs` is all or part of the observations of a batch of `games`.
    pub fn new(obs: Entries<'a>, layout: Layout, games: usize) -> Self {
        let len = layout.observation_len();
        let target = match (obs, games * len * size_of::<f32>()) {
            (Entries::Bytes(rows), _) => Target::Bytes(rows),
            (Entries::Floats(rows), ..LEAST_BYTES_STREAMED) => Target::Floats(rows),
            (Entries::Floats(rows), _) => Target::Streamed(Stream::new(rows)),
        };
        Rows { target, len }
    }

    /// Writes the mover's observation into the next row.
    #[inline(always)]
    pub fn push(&mut self, scratch: &mut Scratch, state: &impl Encoded) {
        // Drawing bytes in place saves a copy. It spoils only rows that are yet to be written.
        let in_place = match &mut self.target {
            Target::Bytes(rows) => rows.first_chunk_mut(),
            _ => None,
        };
        let is_in_place = in_place.is_some();
        state.draw(state.side(), &mut in_place.map_or(scratch.canvas(), Into::into));
        let (drawn, len) = (&scratch.bytes()[..self.len], self.len);
        match &mut self.target {
            Target::Streamed(stream) => stream.write(drawn),
            Target::Floats(rows) => scratch.convert(next_row(rows, len), f32::from),
            Target::Bytes(rows) if is_in_place => _ = next_row(rows, len),
            Target::Bytes(rows) => next_row(rows, len).copy_from_slice(drawn),
        }
    }
}

#[inline(always)]
fn next_row<'a, T>(rows: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    rows.split_off_mut(..len).expect("there is a row for each game")
}
