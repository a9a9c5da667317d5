//! How the library's values cross to another program: as the text that they print as.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::core::{GameKind, GameResult, Move, Player, Spot, Square};
use crate::games::position::Position;
use crate::play::game::Game;
use crate::play::game::clock::TimeControl;
use crate::play::game::ending::Ending;
use crate::play::game::mark::Mark;

macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(GameKind, GameResult, Move, Player, Position, Spot, Square);
as_text!(Ending, Game, Mark, TimeControl);
