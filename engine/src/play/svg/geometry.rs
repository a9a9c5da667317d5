//! A picture's measures in pixels, to turn a point into a spot and back.

use super::MAX_SIZE;
use crate::core::{Error, Result, Spot, check_range};
use crate::draw::layout::{CARD, Layout};
use crate::games::position::{Position, View};

/// Pixels to a unit at normal size.
const NORMAL_SCALE: f64 = 6.0 / 7.0;

/// Where things lie in a picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub(super) layout: Layout,
    width: u32,
}

impl Geometry {
    /// That of a position's picture with this [size](super::Options::size).
    pub fn new(position: &Position, size: Option<u32>) -> Result<Geometry> {
        let layout = match position.view() {
            View::Trails(board) => Layout::new(board.width(), board.height(), false),
            View::Cardmaze(board) => Layout::new(board.width(), board.height(), true),
        };
        let normal = (f64::from(layout.size().0) * NORMAL_SCALE).round() as u32;
        let width = size.unwrap_or(if position.double_size() { 2 * normal } else { normal });
        Ok(Geometry { layout, width: check_range("size", width, 1..=MAX_SIZE)? })
    }

    /// The picture's width.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The picture's height, without any [caption](super::Options::caption).
    pub fn height(&self) -> u32 {
        self.pixels(self.layout.size().1)
    }

    pub(super) fn pixels(&self, units: i32) -> u32 {
        (self.width * units as u32).div_ceil(self.layout.size().0 as u32)
    }

    /// The size at which a [sprite](super::sprite) matches this picture.
    pub fn sprite_size(&self) -> u32 {
        (f64::from(CARD) * self.scale()).ceil() as u32
    }

    /// The square or area at a point, if there is one.
    pub fn spot_at(&self, x: f64, y: f64) -> Option<Spot> {
        let (x, y) = (x / self.scale(), y / self.scale());
        self.layout.spots().find(|&spot| self.layout.reach(spot).contains(x, y))
    }

    /// The middle of a square or area.
    pub fn centre(&self, spot: Spot) -> Result<(f64, f64)> {
        if !self.layout.spots().any(|known| known == spot) {
            return Err(Error::InvalidArgument(format!("this board has no {spot}")));
        }
        let centre = self.layout.rect(spot).centre;
        Ok((f64::from(centre.x) * self.scale(), f64::from(centre.y) * self.scale()))
    }

    /// Pixels to a unit.
    pub(super) fn scale(&self) -> f64 {
        f64::from(self.width) / f64::from(self.layout.size().0)
    }
}
