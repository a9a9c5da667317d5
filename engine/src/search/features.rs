//! Static evaluation: each game's features, and the NNUE over them.

pub mod cardmaze;
pub mod evaluator;
pub mod feature_sets;
mod maze_distances;
pub mod nnue;
mod quad;
pub mod shape;
pub mod trails;
pub mod weights;

/// Numbers the features: each group of them is a block of rows, indexed like an array.
macro_rules! feature_groups {
    ($first:expr; $(#[$doc:meta])* $name:ident $([$size:expr])*; $($rest:tt)*) => {
        $(#[$doc])*
        const $name: $crate::eval::Group<{ [$($size),*].len() }> =
            $crate::eval::Group { first: $first, sizes: [$($size),*] };
        $crate::eval::feature_groups!($name.end(); $($rest)*);
    };
    ($first:expr;) => {};
}
use feature_groups;

/// What a feature set asks of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// Rows of the feature transformer.
    pub features: usize,
    /// Copies of the layers after it, of which a position uses one.
    pub buckets: usize,
    /// Policy outputs.
    pub policies: usize,
}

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
