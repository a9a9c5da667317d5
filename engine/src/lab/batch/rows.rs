//! Writing the observations, masks and movers of a batch, one game after another.

use super::episode::Episode;
use super::share::GAMES_PER_JOB;
use super::stream::{Stream, next_row};
use crate::core::planes::{Entries, Scratch};
use crate::core::{Backend, Result, State, with_cpu};
use crate::games::position::with_state;
use crate::lab::arrays::layout::Layout;
use crate::lab::arrays::{Encoded, Entry, check_len};

/// Floats from this size on are streamed: with the last step's, they would fill a large cache.
const LEAST_BYTES_STREAMED: usize = 8 << 20;

/// The observations that are still to be written.
enum Observations<'a> {
    Bytes(&'a mut [u8]),
    Floats(&'a mut [f32]),
    Streamed(Stream<'a>),
}

impl Observations<'_> {
    /// Writes the mover's observation into the next `len` entries.
    #[inline(always)]
    fn push(&mut self, scratch: &mut Scratch, state: &impl Encoded, len: usize) {
        // Drawing bytes in place saves a copy. It spoils only rows that are yet to be written.
        let in_place = match self {
            Self::Bytes(rows) => rows.first_chunk_mut(),
            _ => None,
        };
        let is_in_place = in_place.is_some();
        state.draw(state.side(), &mut in_place.map_or(scratch.canvas(), Into::into));
        let drawn = &scratch.bytes()[..len];
        match self {
            Self::Streamed(stream) => stream.write(drawn),
            Self::Floats(rows) => scratch.convert(next_row(rows, len), f32::from),
            Self::Bytes(rows) if is_in_place => _ = next_row(rows, len),
            Self::Bytes(rows) => next_row(rows, len).copy_from_slice(drawn),
        }
    }
}

/// The rows that show one job's games. No type of entry is left in it, so the large code that
/// fills them is compiled once.
pub(super) struct Rows<'a> {
    obs: Observations<'a>,
    mask: &'a mut [bool],
    player: &'a mut [i8],
}

impl<'a> Rows<'a> {
    /// Divides the arrays of a batch of `count` games among its jobs.
    pub fn by_job<T: Entry>(
        obs: &'a mut [T],
        mask: &'a mut [bool],
        player: &'a mut [i8],
        layout: Layout,
        count: usize,
    ) -> Result<Vec<Rows<'a>>> {
        check_len("obs", obs.len(), count * layout.observation_len())?;
        check_len("mask", mask.len(), count * layout.actions())?;
        check_len("player", player.len(), count)?;
        let is_large = size_of_val(obs) >= LEAST_BYTES_STREAMED;
        let target = |obs| match T::entries(obs) {
            Entries::Bytes(rows) => Observations::Bytes(rows),
            Entries::Floats(rows) if is_large => Observations::Streamed(Stream(rows)),
            Entries::Floats(rows) => Observations::Floats(rows),
        };
        let obs = obs.chunks_mut(GAMES_PER_JOB * layout.observation_len()).map(target);
        let masks = mask.chunks_mut(GAMES_PER_JOB * layout.actions());
        let parts = obs.zip(masks).zip(player.chunks_mut(GAMES_PER_JOB));
        Ok(parts.map(|((obs, mask), player)| Rows { obs, mask, player }).collect())
    }

    #[inline(never)]
    pub fn show(self, episodes: &[Episode], layout: Layout) {
        let (mut obs, len, scratch) = (self.obs, layout.observation_len(), &mut Scratch::new());
        let others = self.mask.chunks_mut(layout.actions()).zip(self.player);
        with_cpu!(Backend::best(), cpu => for (episode, (mask, player)) in episodes.iter().zip(others) {
            with_state!(&episode.position.state, state => {
                obs.push(scratch, state, len);
                state.write_mask(cpu, scratch, mask);
                *player = state.side() as i8;
            })
        });
    }
}
