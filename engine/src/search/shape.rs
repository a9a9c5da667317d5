//! A network's sizes, and the order of its weights.

use std::ops::Range;

use super::features::Sizes;
use crate::core::GameKind;

/// Units in the dense layer.
pub const DENSE: usize = 32;
/// The most units of the accumulator, for each perspective.
pub const MAX_WIDTH: usize = 512;

/// All that fixes the number and the meaning of a network's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub game: GameKind,
    pub feature_set: u32,
    /// Units of the accumulator, for each perspective.
    pub width: usize,
    pub sizes: Sizes,
}

/// Where each array lies among the weights. Their axes are those of [`Shape::arrays`].
#[derive(Clone, Debug)]
pub struct Layout {
    pub transformer: Range<usize>,
    pub dense: Range<usize>,
    pub dense_bias: Range<usize>,
    pub output: Range<usize>,
    pub output_bias: Range<usize>,
    pub policy: Range<usize>,
    pub policy_bias: Range<usize>,
}

impl Shape {
    /// The name and the axes of each array, in the order of a file.
    pub fn arrays(&self) -> [(&'static str, Vec<usize>); 7] {
        let (Sizes { features, buckets, policies }, width) = (self.sizes, self.width);
        [
            ("transformer", vec![features, width]),
            ("dense", vec![buckets, DENSE, 2 * width]),
            ("dense_bias", vec![buckets, DENSE]),
            ("output", vec![buckets, DENSE]),
            ("output_bias", vec![buckets]),
            ("policy", vec![policies, 2 * width]),
            ("policy_bias", vec![policies]),
        ]
    }

    pub fn layout(&self) -> Layout {
        let mut end = 0;
        let [transformer, dense, dense_bias, output, output_bias, policy, policy_bias] =
            self.arrays().map(|(_, axes)| {
                let start = end;
                end += axes.iter().product::<usize>();
                start..end
            });
        Layout { transformer, dense, dense_bias, output, output_bias, policy, policy_bias }
    }

    /// The number of weights.
    pub fn weights(&self) -> usize {
        self.layout().policy_bias.end
    }

    /// The game, the feature set and the width, as files hold them.
    pub fn to_fields(self) -> [u32; 3] {
        [game_number(self.game), self.feature_set, self.width as u32]
    }
}

/// A game's number in a file.
pub fn game_number(game: GameKind) -> u32 {
    match game {
        GameKind::Trails => 1,
        GameKind::Cardmaze => 2,
    }
}

pub fn numbered_game(number: u32) -> Result<GameKind, String> {
    let known = GameKind::ALL.iter().copied().find(|&game| game_number(game) == number);
    known.ok_or_else(|| "it is for a game that this stalemaze does not have".into())
}
