//! How the library's values cross to another program: as the text that they print as.

use serde::de::Error as _;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::settings::Seat;
use super::view::Ply;
use crate::core::deal_setting::DealSetting;
use crate::core::error::quoted;
use crate::core::game_kind::GameKind;
use crate::core::moves::Move;
use crate::core::player::{GameResult, Player};
use crate::core::spot::Spot;
use crate::core::square::Square;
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

as_text!(Ending, Game, GameKind, GameResult, Mark, Move, Position, Seat, Spot, Square, TimeControl);

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let player = Player::BOTH.into_iter().find(|it| it.name() == text);
        player.ok_or_else(|| D::Error::custom(format!("{} is not red or blue", quoted(&text))))
    }
}

impl Serialize for DealSetting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("DealSetting", 6)?;
        fields.serialize_field("name", self.name)?;
        fields.serialize_field("game", &self.game)?;
        fields.serialize_field("is_flag", &self.is_flag)?;
        fields.serialize_field("label", self.label)?;
        fields.serialize_field("help", self.help)?;
        fields.serialize_field("range", &self.range)?;
        fields.end()
    }
}

/// One flat object, with the squares that an animation needs.
impl Serialize for Ply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (effects, mut fields) = (&self.effects, serializer.serialize_struct("Ply", 9)?);
        fields.serialize_field("index", &self.index)?;
        fields.serialize_field("move", &effects.mv)?;
        fields.serialize_field("kind", effects.kind.name())?;
        fields.serialize_field("player", &effects.player)?;
        fields.serialize_field("from", &self.from)?;
        fields.serialize_field("to", &self.to)?;
        fields.serialize_field("filled", &effects.filled)?;
        fields.serialize_field("card", &effects.card.map(|it| it.square))?;
        fields.serialize_field("captures", &effects.capture.is_some())?;
        fields.end()
    }
}
