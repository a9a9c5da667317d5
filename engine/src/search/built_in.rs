//! The built-in networks, each decoded when it is first wanted.

use std::sync::OnceLock;

use super::weights::Weights;
use crate::core::{Error, GameKind, MAX_LEVEL, Result};

static DECODED: [OnceLock<Weights>; 4] = [const { OnceLock::new() }; 4];

macro_rules! files {
    ($($name:literal),*) => {
        const NAMES: [&str; 4] = [$($name),*];
        #[cfg(feature = "weights")]
        static CONTENTS: [&[u8]; 4] = [$(include_bytes!(concat!("../../weights/", $name))),*];
    };
}
files!("trails-levels.nnue", "trails.nnue", "cardmaze-levels.nnue", "cardmaze.nnue");

/// The lower levels have smaller networks that are never trained again, so that a level stays as
/// beatable as it is.
fn index(game: GameKind, level: u32) -> usize {
    2 * game as usize + usize::from(level == MAX_LEVEL)
}

/// The file in `engine/weights` that plays a game at a level.
pub fn file_name(game: GameKind, level: u32) -> &'static str {
    NAMES[index(game, level)]
}

/// Hands a level its network in a build without the feature `weights`. The first one stays.
pub fn supply(level: u32, weights: Weights) {
    DECODED[index(weights.game(), level)].get_or_init(|| weights);
}

/// What plays a game at a level: the user's `own` weights for it, or else the built-in ones.
/// Only a build without the feature `weights` can lack those.
pub fn weights_for(game: GameKind, level: u32, own: &[Weights]) -> Result<&Weights> {
    if let Some(weights) = own.iter().rfind(|it| it.game() == game) {
        return Ok(weights);
    }
    let decoded = &DECODED[index(game, level)];
    #[cfg(feature = "weights")]
    decoded.get_or_init(|| {
        Weights::decode(CONTENTS[index(game, level)].into())
            .expect("the built-in weights are sound")
    });
    decoded.get().ok_or_else(|| {
        let file = file_name(game, level);
        Error::InvalidState(format!("this build has no built-in weights: give the engine {file}"))
    })
}
