//! How a game numbers the features that its network sees.

/// Numbers the features: each group of them is a block of rows, indexed like an array.
macro_rules! feature_groups {
    ($first:expr; $(#[$doc:meta])* $name:ident $([$size:expr])*; $($rest:tt)*) => {
        $(#[$doc])*
        const $name: $crate::search::features::Group<{ [$($size),*].len() }> =
            $crate::search::features::Group { first: $first, sizes: [$($size),*] };
        $crate::search::features::feature_groups!($name.end(); $($rest)*);
    };
    ($first:expr;) => {};
}
pub(crate) use feature_groups;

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
pub struct Group<const N: usize> {
    pub first: usize,
    pub sizes: [usize; N],
}

impl<const N: usize> Group<N> {
    pub const fn end(&self) -> usize {
        let (mut rows, mut axis) = (1, 0);
        while axis < N {
            rows *= self.sizes[axis];
            axis += 1;
        }
        self.first + rows
    }

    /// The feature at these coordinates. One too large for its axis counts as the largest.
    #[inline(always)]
    pub fn at(&self, coordinates: [u32; N]) -> u16 {
        let mut row = 0;
        for (&coordinate, &size) in coordinates.iter().zip(&self.sizes) {
            row = row * size as u32 + coordinate.min(size as u32 - 1);
        }
        (self.first as u32 + row) as u16
    }
}
