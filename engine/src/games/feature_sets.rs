//! The feature sets of every game, and the shape of a network over one of them.

use super::cardmaze::features as cardmaze;
use super::trails::features as trails;
use crate::core::{Error, GameKind, Result};
use crate::search::{MAX_WIDTH, Shape, numbered_game};

/// The newest feature set of either game. Each holds the features of the one before.
pub const NEWEST_FEATURE_SET: u32 = 2;

impl Shape {
    pub fn new(game: GameKind, feature_set: u32, width: usize) -> Result<Shape> {
        let sets = match game {
            GameKind::Trails => trails::FEATURE_SETS,
            GameKind::Cardmaze => cardmaze::FEATURE_SETS,
        };
        let refusal = match sets.get((feature_set as usize).wrapping_sub(1)) {
            Some(&sizes) if (1..=MAX_WIDTH).contains(&width) => {
                return Ok(Shape { game, feature_set, width, sizes });
            }
            Some(_) => format!("the width must be from 1 to {MAX_WIDTH}, not {width}"),
            None => {
                format!("the feature set must be from 1 to {NEWEST_FEATURE_SET}, not {feature_set}")
            }
        };
        Err(Error::InvalidArgument(refusal))
    }

    pub fn from_fields([game, feature_set, width]: [u32; 3]) -> Result<Shape, String> {
        Shape::new(numbered_game(game)?, feature_set, width as usize).map_err(|why| why.to_string())
    }
}
