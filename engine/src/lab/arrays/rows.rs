//! Writing the observations of a batch, one row after another.

use super::layout::Layout;
use super::stream::Stream;
use super::{Encoded, Entry};
use crate::core::planes::Scratch;

/// Floats from this size on are streamed: with the last step's, they would fill a large cache.
const LEAST_BYTES_STREAMED: usize = 8 << 20;

enum Target<'a, T> {
    Cached(&'a mut [T]),
    Streamed(Stream<'a>),
}

/// The rows that are still to be written.
pub(crate) struct Rows<'a, T> {
    target: Target<'a, T>,
    len: usize,
}

impl<'a, T: Entry> Rows<'a, T> {
    /// `obs` is all or part of the observations of a batch of `games`.
    pub fn new(obs: &'a mut [T], layout: Layout, games: usize) -> Self {
        let len = layout.observation_len();
        let target = match games * len * size_of::<T>() {
            ..LEAST_BYTES_STREAMED => Target::Cached(obs),
            _ => T::as_floats(obs)
                .map_or_else(Target::Cached, |it| Target::Streamed(Stream::new(it))),
        };
        Rows { target, len }
    }

    /// Writes the mover's observation into the next row.
    #[inline(always)]
    pub fn push(&mut self, scratch: &mut Scratch, state: &impl Encoded) {
        match &mut self.target {
            Target::Streamed(stream) => stream.write(scratch.drawn(state, self.len)),
            Target::Cached(rows) => {
                scratch.first_row(state, rows, self.len);
                *rows = &mut std::mem::take(rows)[self.len..];
            }
        }
    }
}
