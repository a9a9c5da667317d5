//! Each piece, card and mark as a picture of its own, for shells that draw their own board.

use super::{MAX_SIZE, marks};
use crate::core::bounds::check_range;
use crate::core::error::{Error, Result, quoted};
use crate::core::face::Face;
use crate::core::moves::DIE_SIDES;
use crate::draw::canvas::{Canvas, Point};
use crate::games::cardmaze::picture as cardmaze;

/// A sprite's side in a picture's units, which is a Cardmaze square.
pub(super) const SIDE: i32 = 76;

/// A sprite's name, and that of its drawing in `pieces.svg` or `cards.svg`.
const DRAWINGS: [(&str, &str); 13] = [
    ("red-token", "red"),
    ("blue-token", "blue"),
    ("red-ball", "red-ball"),
    ("blue-ball", "blue-ball"),
    ("wall", "wall"),
    ("dot", "dot"),
    ("star", "star"),
    ("card-dot", "card-dot"),
    ("capture", "ring"),
    ("rotate", "turn"),
    ("waiting", "waiting"),
    ("folded-corner", "dog-ear"),
    ("card-unseen", "unseen"),
];

#[derive(Clone, Copy)]
enum Sprite {
    Drawing(&'static str),
    Card(Face),
    Die(u8),
}

fn all() -> impl Iterator<Item = (String, Sprite)> {
    let drawings = DRAWINGS.map(|(name, drawing)| (name.into(), Sprite::Drawing(drawing)));
    let cards = Face::all().map(|face| (format!("card-{face}"), Sprite::Card(face)));
    let dice = (1..=DIE_SIDES).map(|pips| (format!("die-{pips}"), Sprite::Die(pips)));
    drawings.into_iter().chain(cards).chain(dice)
}

/// The names that [`sprite`] takes, such as `red-token`, `card-Kn` and `die-6`.
pub fn sprite_names() -> Vec<String> {
    all().map(|(name, _)| name).collect()
}

/// One piece, card, die or mark as a [flat](super::Options::flat) picture, `size` pixels square.
/// All sprites share one scale, at which a card fills the square; the rest is transparent.
pub fn sprite(name: &str, size: u32) -> Result<String> {
    check_range("size", size, 1..=MAX_SIZE)?;
    let (_, sprite) = all().find(|(known, _)| known == name).ok_or_else(|| {
        let names = sprite_names().join(", ");
        Error::InvalidArgument(format!("unknown sprite {}: use one of {names}", quoted(name)))
    })?;
    let mut canvas = Canvas::new((SIDE, SIDE), (size, size), name, true);
    let centre = Point { x: SIDE / 2, y: SIDE / 2 };
    cardmaze::define_cards(&mut canvas, Face::all());
    match sprite {
        Sprite::Drawing(drawing) => canvas.stamp_in(Some(marks::TARGET), drawing, centre, 1.0),
        Sprite::Die(pips) => cardmaze::draw_pips(&mut canvas, centre, pips),
        Sprite::Card(face) => canvas.stamp(face, centre, 1.0),
    }
    Ok(canvas.finish())
}
