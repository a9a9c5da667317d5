//! A labelled position as a network sees it.

use arrayvec::ArrayVec;

use super::data::Sample;
use crate::core::{Backend, Cpu, with_cpu};
use crate::games::cardmaze::features as cardmaze;
use crate::games::position::AnyState;
use crate::games::trails::features::{Encoding, describes};
use crate::games::trails::grid::Grid;
use crate::games::trails::state::{Trails, TrailsPhase};
use crate::search::Features;

/// No token has more moves: ten along each of four lines.
pub const MAX_MOVES: usize = 40;

#[derive(Default)]
pub struct Example {
    /// The mover's, then the other side's.
    pub features: [Features; 2],
    pub bucket: usize,
    /// The mover's expected score, from -1 to 1.
    pub value: f32,
    /// The policy outputs of the legal moves, the best one first. Empty if there is no best.
    pub moves: ArrayVec<u16, MAX_MOVES>,
}

impl Example {
    /// Becomes the example of a sample, and says whether the feature set describes it.
    pub fn encode(&mut self, feature_set: u32, sample: &Sample) -> bool {
        self.features.iter_mut().for_each(Features::clear);
        self.moves.clear();
        self.value = sample.value;
        with_cpu!(Backend::best(), cpu => match &sample.state {
            AnyState::SmallTrails(state) => self.encode_trails(cpu, feature_set, state, sample.best),
            AnyState::LargeTrails(state) => self.encode_trails(cpu, feature_set, state, sample.best),
            AnyState::Cardmaze(state) => {
                let next = cardmaze::handed_over(feature_set, state);
                self.value *= if next.is_some() { -1.0 } else { 1.0 };
                let seen = next.as_ref().unwrap_or(state);
                self.bucket = cardmaze::write_features(cpu, feature_set, seen, &mut self.features);
                true
            }
        })
    }

    #[inline(always)]
    fn encode_trails<B: Grid>(
        &mut self,
        cpu: impl Cpu,
        feature_set: u32,
        state: &Trails<B>,
        best: Option<u8>,
    ) -> bool {
        if !describes(feature_set, state) {
            return false;
        }
        let encoding = Encoding::new(cpu, feature_set, state);
        self.bucket = encoding.write_features(state, &mut self.features);
        if let Some(best) = best.filter(|_| state.phase != TrailsPhase::Place) {
            self.moves.push(encoding.policy_output(best));
            for to in (state.targets(cpu) & !B::bit(best)).indices() {
                self.moves.push(encoding.policy_output(to));
            }
        }
        true
    }
}
