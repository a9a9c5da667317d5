//! Static evaluation: each game's features, and the NNUE over them.

pub mod cardmaze;
pub(crate) mod evaluator;
mod maze_distances;
pub mod nnue;
mod quad;
pub mod trails;

use std::sync::{Arc, LazyLock};

use nnue::Network;
use twox_hash::XxHash64;

use crate::types::game_kind::GameKind;

/// The networks that an engine plays with.
#[derive(Clone)]
pub struct Networks {
    /// For every variant and size of Trails.
    pub trails: Arc<Network<{ trails::WIDTH }>>,
    /// For one-sided and two-sided cards.
    pub cardmaze: Arc<Network<{ cardmaze::WIDTH }>>,
}

static TRAILS_WEIGHTS: &[u8] = include_bytes!("../../weights/trails.bin");
static CARDMAZE_WEIGHTS: &[u8] = include_bytes!("../../weights/cardmaze.bin");

impl Networks {
    /// The weights built into the library.
    pub fn built_in() -> Networks {
        static BUILT_IN: LazyLock<Networks> = LazyLock::new(|| Networks {
            trails: Network::from_bytes(trails::SHAPE, TRAILS_WEIGHTS).into(),
            cardmaze: Network::from_bytes(cardmaze::SHAPE, CARDMAZE_WEIGHTS).into(),
        });
        BUILT_IN.clone()
    }

    /// A hash of a game's built-in weights.
    pub(crate) fn built_in_id(game: GameKind) -> u64 {
        static IDS: LazyLock<[u64; 2]> =
            LazyLock::new(|| [TRAILS_WEIGHTS, CARDMAZE_WEIGHTS].map(|it| XxHash64::oneshot(0, it)));
        match game {
            GameKind::Trails => IDS[0],
            GameKind::Cardmaze => IDS[1],
        }
    }
}

/// Numbers the features: each group of them is a block of rows, indexed like an array.
macro_rules! feature_groups {
    ($first:expr; $(#[$doc:meta])* $name:ident $([$size:expr])*; $($rest:tt)*) => {
        $(#[$doc])*
        const $name: $crate::eval::Group<{ [$($size),*].len() }> =
            $crate::eval::Group { first: $first, sizes: [$($size),*] };
        $crate::eval::feature_groups!($name.end(); $($rest)*);
    };
    ($first:expr;) => {
        const FEATURES: usize = $first;
    };
}
use feature_groups;

/// A block of features.
struct Group<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl<const N: usize> Group<N> {
    const fn end(&self) -> usize {
        let (mut rows, mut axis) = (1, 0);
        while axis < N {
            rows *= self.sizes[axis];
            axis += 1;
        }
        self.first + rows
    }

    /// The feature at these coordinates. One too large for its axis counts as the largest.
    #[inline(always)]
    fn at(&self, coordinates: [u32; N]) -> u16 {
        let mut row = 0;
        for (&coordinate, &size) in coordinates.iter().zip(&self.sizes) {
            row = row * size as u32 + coordinate.min(size as u32 - 1);
        }
        (self.first as u32 + row) as u16
    }
}
