//! TEMPORARY: until the lab calls [`Level::choose`].

use super::levels::Level;
use super::position::Position;
use crate::core::random::Rng;
use crate::core::state::Action;
use crate::search::nnue::Network;

pub const LAST_LEVEL: u32 = 4;

pub fn choose(network: &Network, position: &Position, level: u32, rng: &mut Rng) -> Action {
    Level::new(position.game(), level).choose(network, position, rng)
}
