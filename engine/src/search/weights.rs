//! Weights files.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::features::Sizes;
use super::nnue::{MAX_WEIGHT, Network, ONE};
use super::shape::{DENSE, Shape};
use crate::core::{DAMAGED, Error, GameKind, Result, Sealed};

/// The fields are those of [`fields`], and the body is the weights in 16 bits each.
const FILE: Sealed<7> = Sealed {
    magic: b"SMZNNUE\0",
    version: 1,
    name: "a .nnue file of stalemaze",
    max_bytes: 32 << 20,
};

fn fields(shape: Shape) -> [u32; 7] {
    let ([game, feature_set, width], Sizes { features, buckets, policies }) =
        (shape.to_fields(), shape.sizes);
    [game, feature_set, width, features as u32, buckets as u32, DENSE as u32, policies as u32]
}

/// A network for one game, from a `.nnue` file. Copies share their memory.
#[derive(Clone)]
pub struct Weights(Arc<(Network, Cow<'static, [u8]>)>);

impl Weights {
    /// Reads a file. One that is damaged, foreign or over 32 MiB is refused.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Weights> {
        FILE.load(path.as_ref(), |bytes| Weights::decode(bytes.into()))
    }

    /// Reads the contents of a file.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Weights> {
        Weights::decode(bytes.into().into())
            .map_err(|why| Error::InvalidArgument(format!("cannot use these weights: {why}")))
    }

    /// The contents of the file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.1
    }

    /// The game that it evaluates.
    pub fn game(&self) -> GameKind {
        self.network().shape.game
    }

    /// A hash of the contents, as 16 hexadecimal digits.
    pub fn id(&self) -> String {
        format!(
            "{:016x}",
            self.as_bytes().last_chunk().map_or(0, |&checksum| u64::from_le_bytes(checksum))
        )
    }

    #[doc(hidden)]
    pub fn network(&self) -> &Network {
        &self.0.0
    }

    /// Rounds weights that are in the order of [`Shape::arrays`].
    #[doc(hidden)]
    pub fn quantise(shape: Shape, weights: impl IntoIterator<Item = f32>) -> Result<Weights> {
        // Whatever is not a number is refused with the weights that are too large.
        let round = |weight: f32| {
            if weight.is_nan() { i16::MAX } else { (weight * ONE as f32).round() as i16 }
        };
        let write = |bytes: &mut Vec<u8>| {
            bytes.extend(weights.into_iter().flat_map(|it| round(it).to_le_bytes()))
        };
        Weights::from_bytes(FILE.seal(fields(shape), write))
    }

    /// The shape, and the weights as [`Weights::quantise`] takes them.
    #[doc(hidden)]
    pub fn to_floats(&self) -> (Shape, Vec<f32>) {
        let shape = self.network().shape;
        let body = &self.as_bytes()[Sealed::<7>::HEADER..][..2 * shape.weights()];
        (shape, integers(body).map(|weight| f32::from(weight) / ONE as f32).collect())
    }

    pub(crate) fn decode(bytes: Cow<'static, [u8]>) -> Result<Weights, String> {
        let (found @ [game, feature_set, width, ..], body) = FILE.open(&bytes)?;
        let shape = Shape::from_fields([game, feature_set, width])?;
        if found != fields(shape) {
            return Err(format!("its layers are not those of feature set {feature_set}"));
        } else if body.len() != 2 * shape.weights() {
            return Err(DAMAGED.into());
        }
        let weights: Vec<i16> = integers(body).collect();
        if weights.iter().map(|weight| weight.unsigned_abs()).max() > Some(MAX_WEIGHT as u16) {
            return Err(format!(
                "every weight must be a number from -{0} to {0}",
                MAX_WEIGHT / ONE
            ));
        }
        Ok(Weights(Arc::new((Network::new(shape, &weights), bytes))))
    }
}

fn integers(body: &[u8]) -> impl Iterator<Item = i16> {
    body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair))
}

impl PartialEq for Weights {
    fn eq(&self, other: &Weights) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl Eq for Weights {}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({}, {})", self.game(), self.id())
    }
}
