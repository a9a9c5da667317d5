//! Each piece, card and mark as a picture of its own, for shells that draw their own board.

use super::{MAX_SIZE, marks};
use crate::core::{DIE_SIDES, Error, Face, Result, check_range, quoted};
use crate::draw::canvas::{Canvas, Point};
use crate::draw::layout::CARD;
use crate::games::cardmaze::picture as cardmaze;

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

/// The names that [`sprite`] takes, such as `red-token`, `card-Kn` and `die-6`.
pub fn sprite_names() -> Vec<String> {
    let cards = Face::all().map(|face| format!("card-{face}"));
    let dice = (1..=DIE_SIDES).map(|pips| format!("die-{pips}"));
    DRAWINGS.iter().map(|it| it.0.into()).chain(cards).chain(dice).collect()
}

/// One piece, card, die or mark as a [flat](super::Options::flat) picture, `size` pixels square.
/// All sprites share one scale, at which a card fills the square; the rest is transparent.
pub fn sprite(name: &str, size: u32) -> Result<String> {
    check_range("size", size, 1..=MAX_SIZE)?;
    if !sprite_names().iter().any(|known| known == name) {
        let (name, names) = (quoted(name), sprite_names().join(", "));
        return Err(Error::InvalidArgument(format!("unknown sprite {name}: use one of {names}")));
    }
    let mut canvas = Canvas::new((CARD, CARD), (size, size), name, true);
    let centre = Point { x: CARD / 2, y: CARD / 2 };
    cardmaze::define_cards(&mut canvas, Face::all());
    if let Some(pips) = name.strip_prefix("die-").and_then(|it| it.parse().ok()) {
        cardmaze::draw_pips(&mut canvas, centre, pips);
    } else {
        // The drawing of a card is named by its face.
        let listed = DRAWINGS.iter().find(|it| it.0 == name);
        let drawing = listed.map_or(name.trim_start_matches("card-"), |it| it.1);
        canvas.stamp_in(Some(marks::TARGET), drawing, centre, 1.0);
    }
    Ok(canvas.finish())
}
