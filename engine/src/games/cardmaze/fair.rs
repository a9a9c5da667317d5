//! Picking a deal that favours neither colour.
//!
//! Nothing here may depend on the clock, the platform or a network that is trained again, since a
//! seed is to give the same fair deal everywhere.

use super::features::evaluate;
use super::state::Cardmaze;
use crate::core::cpu::{Backend, Cpu, with_cpu};
use crate::core::error::Result;
use crate::core::game_kind::GameKind;
use crate::search::built_in::weights_for;
use crate::search::nnue::Network;

/// Deals whose static evaluation is nearest to 0 are taken from among so many.
const DRAWS: usize = 16;

/// The deal from `draw` whose value is nearest to 0.
pub fn pick(draw: impl FnMut() -> Cardmaze) -> Result<Cardmaze> {
    let network = weights_for(GameKind::Cardmaze, 1, &[])?.network();
    Ok(with_cpu!(Backend::best(), cpu => most_even(cpu, network, draw)))
}

fn most_even(cpu: impl Cpu, network: &Network, draw: impl FnMut() -> Cardmaze) -> Cardmaze {
    let deals = std::iter::repeat_with(draw).take(DRAWS);
    let judged = deals.map(|deal| (evaluate(cpu, network, &deal).abs(), deal));
    judged.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a deal was drawn").1
}
