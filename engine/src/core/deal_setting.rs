//! An option of a deal, as the front ends list it.

use std::ops::RangeInclusive;

use super::game_kind::GameKind;

/// An option of one game's deal, as [`DealOptions::set`](crate::DealOptions::set) knows it.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct DealSetting {
    /// Its name on every surface.
    pub name: &'static str,
    /// The game that has it.
    pub game: GameKind,
    /// Whether it is true or false, rather than a number.
    pub is_flag: bool,
    /// A number's lowest and highest value.
    pub range: (u32, u32),
    /// Its name in a form.
    pub label: &'static str,
    /// A few words for a help text, with the default.
    pub help: &'static str,
}

impl DealSetting {
    /// `words` are the name, the label and the help.
    pub(crate) const fn number(
        game: GameKind,
        range: RangeInclusive<u32>,
        words: [&'static str; 3],
    ) -> Self {
        let ([name, label, help], range) = (words, (*range.start(), *range.end()));
        DealSetting { name, game, is_flag: false, range, label, help }
    }

    pub(crate) const fn flag(game: GameKind, words: [&'static str; 3]) -> Self {
        DealSetting { is_flag: true, ..Self::number(game, 0..=1, words) }
    }
}

/// Where the options of a deal keep a setting.
pub(crate) enum Field<'a> {
    Number(&'a mut u32),
    Flag(&'a mut bool),
}
