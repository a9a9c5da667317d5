//! Variants of Trails, and seeded deals.

use std::ops::RangeInclusive;

use super::MIN_SIDE;
use super::rules::{Rules, SpecialJump};
use super::view::{Cell, TrailsView};
use crate::core::game_kind::GameKind::Trails;
use crate::core::{DealSetting, Error, Field, Result, Rng, Square, Stream, check_range, quoted};

const SIDES: RangeInclusive<u32> = MIN_SIDE as u32..=Square::MAX_SIDE as u32;
const WALLS: RangeInclusive<u32> = 0..=SIDES.end().pow(2) - 4;

/// The options that are set by name.
pub const SETTINGS: [DealSetting; 5] = [
    DealSetting::number(Trails, SIDES, ["width", "Width", "files, 4 to 11 (8)"]),
    DealSetting::number(Trails, SIDES, ["height", "Height", "ranks, 4 to 11 (8)"]),
    DealSetting::number(Trails, WALLS, ["walls", "Walls", "walls (the variant's)"]),
    DealSetting::flag(Trails, ["plain_jumps", "Ordinary jumps", "allow ordinary jumps (yes)"]),
    DealSetting::flag(Trails, ["shared_jump", "Shared jump", "one special jump in all (no)"]),
];

/// How to deal Trails. Start from a variant, or from the default `3-2`, and change any field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrailsOptions {
    /// Files, 4 to 11.
    pub width: u32,
    /// Ranks, 4 to 11.
    pub height: u32,
    /// Walls: any count that leaves four squares free.
    pub walls: u32,
    /// The special jump.
    pub special_jump: Option<SpecialJump>,
    /// Whether ordinary jumps are allowed.
    pub plain_jumps: bool,
    /// Whether the game has one special jump in all, rather than one for each player.
    pub shared_jump: bool,
}

impl Default for TrailsOptions {
    fn default() -> Self {
        let Rules { special_jump, plain_jumps, shared_jump } = Rules::DEFAULT;
        TrailsOptions { width: 8, height: 8, walls: 5, special_jump, plain_jumps, shared_jump }
    }
}

impl TrailsOptions {
    /// The names of the variants.
    pub const VARIANTS: &[&str] =
        &["1-1", "1-2", "1-3", "1-4", "2-1", "2-2", "2-3", "2-4", "3-1", "3-2", "3-3", "3-4"];

    /// One of the [`VARIANTS`](Self::VARIANTS), on 8x8.
    pub fn variant(name: &str) -> Result<Self> {
        let Some(number) = Self::VARIANTS.iter().position(|&known| known == name) else {
            return Err(Error::InvalidArgument(format!(
                "unknown Trails variant {}: use 1-1 to 1-4, 2-1 to 2-4 or 3-1 to 3-4",
                quoted(name)
            )));
        };
        let special_jump = [None, Some(SpecialJump::Wild), Some(SpecialJump::Long)][number / 4];
        Ok(TrailsOptions { walls: 5 * (number as u32 % 4), special_jump, ..Self::default() })
    }

    /// The options that deal boards like this one.
    pub(crate) fn of(board: &TrailsView) -> Self {
        let Rules { special_jump, plain_jumps, shared_jump } = board.rules;
        let (width, height) = (board.width.into(), board.height.into());
        let walls = board.find(Cell::Wall).count() as u32;
        TrailsOptions { width, height, walls, special_jump, plain_jumps, shared_jump }
    }

    /// One of the [`SETTINGS`].
    pub(crate) fn field(&mut self, name: &str) -> Option<Field<'_>> {
        Some(match name {
            "width" => Field::Number(&mut self.width),
            "height" => Field::Number(&mut self.height),
            "walls" => Field::Number(&mut self.walls),
            "plain_jumps" => Field::Flag(&mut self.plain_jumps),
            "shared_jump" => Field::Flag(&mut self.shared_jump),
            _ => return None,
        })
    }

    pub(crate) fn nearest_variant(&self) -> &'static str {
        let family = self.special_jump.map_or(0, |jump| jump as usize + 1);
        Self::VARIANTS[4 * family + (self.walls.saturating_add(2) / 5).min(3) as usize]
    }

    pub(crate) fn description(&self) -> String {
        let jump = self.special_jump.map_or("plain", SpecialJump::name);
        let shared = if self.shared_jump { "shared " } else { "" };
        let plain = if self.plain_jumps { "" } else { ", no ordinary jumps" };
        format!("{shared}{jump}, {} walls{plain}", self.walls)
    }

    /// A variant without a special jump has none to share.
    pub(crate) fn with_variant(self, name: &str) -> Result<Self> {
        let TrailsOptions { walls, special_jump, .. } = Self::variant(name)?;
        let shared_jump = self.shared_jump && special_jump.is_some();
        Ok(TrailsOptions { walls, special_jump, shared_jump, ..self })
    }

    pub(crate) fn lay_out(&self, seed: u64) -> Result<TrailsView> {
        let width = check_range("width", self.width, SIDES)?;
        let height = check_range("height", self.height, SIDES)?;
        let area = width * height;
        if self.walls > area - 4 {
            return Err(Error::InvalidArgument(format!(
                "walls must leave four squares free: at most {} on {width}x{height}, not {}",
                area - 4,
                self.walls
            )));
        }
        let TrailsOptions { special_jump, plain_jumps, shared_jump, .. } = *self;
        if shared_jump && special_jump.is_none() {
            return Err(Error::InvalidArgument(
                "shared_jump needs a special jump, and the variants 1-1 to 1-4 have none".into(),
            ));
        }
        let rules = Rules { special_jump, plain_jumps, shared_jump };
        let mut view = TrailsView::empty(width as u8, height as u8, rules);
        let mut rng = Rng::new(seed, Stream::Deal, 0);
        let mut placed = 0;
        while placed < self.walls {
            let drawn = rng.below(area);
            let square = Square::at((drawn % width) as u8, (drawn / width) as u8);
            placed += u32::from(view.cell(square) == Some(Cell::Free));
            view.set(square, Cell::Wall);
        }
        Ok(view)
    }
}
