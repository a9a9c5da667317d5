//! Variants of Trails, and seeded deals.

use super::MIN_SIDE;
use super::rules::{Rules, SpecialJump};
use super::view::{Cell, TrailsView};
use crate::core::bounds::check_range;
use crate::core::error::{Error, Result, quoted};
use crate::core::random::{Rng, Stream};
use crate::core::square::Square;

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

    pub(crate) fn lay_out(&self, seed: u64) -> Result<TrailsView> {
        let sides = MIN_SIDE.into()..=Square::MAX_SIDE.into();
        let width = check_range("width", self.width, sides.clone())?;
        let height = check_range("height", self.height, sides)?;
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
