//! Start positions of either game.

use super::cardmaze::deal::CardmazeOptions;
use super::position::{AnyState, Position};
use super::trails::deal::TrailsOptions;
use crate::types::error::Result;

impl TrailsOptions {
    /// A start position. A seed gives the same walls on every platform and in every release.
    pub fn deal(&self, seed: u64) -> Result<Position> {
        Ok(Position::new(self.lay_out(seed)?.into()))
    }
}

impl CardmazeOptions {
    /// A start position, with Red's roll due. A seed gives the same cards on every platform and
    /// in every release.
    pub fn deal(&self, seed: u64) -> Result<Position> {
        let state = AnyState::Cardmaze(self.lay_out(seed)?);
        Ok(Position::new(state).with_double_size(self.double_size))
    }
}

/// Either game, and how it is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DealOptions {
    /// Trails.
    Trails(TrailsOptions),
    /// Cardmaze.
    Cardmaze(CardmazeOptions),
}

impl DealOptions {
    /// A start position of that game.
    pub fn deal(&self, seed: u64) -> Result<Position> {
        match self {
            DealOptions::Trails(options) => options.deal(seed),
            DealOptions::Cardmaze(options) => options.deal(seed),
        }
    }
}

impl From<TrailsOptions> for DealOptions {
    fn from(options: TrailsOptions) -> DealOptions {
        DealOptions::Trails(options)
    }
}

impl From<CardmazeOptions> for DealOptions {
    fn from(options: CardmazeOptions) -> DealOptions {
        DealOptions::Cardmaze(options)
    }
}
