//! Pictures of both games as SVG.
//!
//! ```
//! use stalemaze_engine::{CardmazeOptions, Game, svg};
//!
//! let game = Game::new(CardmazeOptions::default().deal(7)?, 1);
//! let mut options = svg::Options::default();
//! options.targets = game.position().legal_moves().collect();
//! assert!(svg::game(&game, &options)?.starts_with("<svg"));
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```
//!
//! A picture needs no script, style sheet or other file. For pages that take clicks, each square
//! has a `data-spot` such as `d4`, as do `red-area` and `blue-area` behind Cardmaze's corners, and
//! each target has `data-move`, `data-kind`, `data-from` and `data-to`.
//!
//! A native shell asks for a [flat](Options::flat) picture and its [`labels`], finds what was
//! clicked with [`Geometry`], and moves a [`sprite`] over the picture to animate a move.

mod geometry;
mod marks;
mod sprites;

pub use geometry::Geometry;
pub use sprites::{sprite, sprite_names};

use super::game::Game;
use crate::core::{Error, Move, Result, Spot, Square, check_range};
use crate::draw::canvas::Canvas;
use crate::draw::layout::CAPTION_HEIGHT;
use crate::draw::scene::Scene;
pub use crate::draw::text::Label;
use crate::games::position::{Position, View};
use crate::games::{cardmaze, trails};

/// A picture's width, in pixels.
pub const MAX_SIZE: u32 = 16_384;
/// Targets, verdicts, arrows or heat values in one picture.
pub const MAX_MARKS: usize = 4096;

/// What a picture shows besides the position. Start from the default and change any field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The width in pixels. By default it follows from the board, and doubles for Cardmaze 3 and 4.
    pub size: Option<u32>,
    /// Whether files and ranks are labelled; true by default.
    pub coordinates: bool,
    /// A move whose squares are lit.
    pub last_move: Option<Move>,
    /// Legal moves, each marked where it ends: a star spends the special jump, a ring captures.
    pub targets: Vec<Move>,
    /// Moves with whether they win, each marked where it ends by a green tick or a red cross.
    pub verdicts: Vec<(Move, bool)>,
    /// Moves drawn as arrows, legal or not, each with a weight from 0 (not drawn) to 1 (bold).
    pub arrows: Vec<(Move, f64)>,
    /// Values that tint squares, scaled to the largest: magenta above 0 and green below.
    /// A square's values add up.
    pub heat: Vec<(Square, f64)>,
    /// Red's name.
    pub red: Option<String>,
    /// Blue's name.
    pub blue: Option<String>,
    /// A line of text below the picture, which makes it that much taller.
    pub caption: Option<String>,
    /// A square or area to outline, such as [`Click::selected`](crate::Click::selected).
    pub selected: Option<Spot>,
    /// Where to leave out the mover's token, while a shell drags or animates it.
    pub lifted: Option<Spot>,
    /// Whether to use only what nanosvg, and so SDL_image, can draw. Such a picture has no text:
    /// [`labels`] gives that.
    pub flat: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            size: None,
            coordinates: true,
            last_move: None,
            targets: Vec::new(),
            verdicts: Vec::new(),
            arrows: Vec::new(),
            heat: Vec::new(),
            red: None,
            blue: None,
            caption: None,
            selected: None,
            lifted: None,
            flat: false,
        }
    }
}

impl Options {
    fn check(&self) -> Result<()> {
        check_range("the number of targets", self.targets.len(), 0..=MAX_MARKS)?;
        check_range("the number of verdicts", self.verdicts.len(), 0..=MAX_MARKS)?;
        check_range("the number of arrows", self.arrows.len(), 0..=MAX_MARKS)?;
        check_range("the number of heat values", self.heat.len(), 0..=MAX_MARKS)?;
        for &(_, weight) in &self.arrows {
            check_range("an arrow's weight", weight, 0.0..=1.0)?;
        }
        match self.heat.iter().find(|(_, value)| !value.is_finite()) {
            Some((square, value)) => Err(Error::InvalidArgument(format!(
                "the heat of {square} must be finite, not {value}"
            ))),
            None => Ok(()),
        }
    }
}

/// A position's picture. Fails on an illegal target, a mark off the board or a number out of range.
pub fn position(position: &Position, options: &Options) -> Result<String> {
    game(&Game::with_outside_dice(*position), options)
}

/// The picture of a game's position with its die and its result, and, unless `options` has its
/// own, with its last move and its tags `Red`, `Blue` and `Caption`.
pub fn game(game: &Game, options: &Options) -> Result<String> {
    draw(game, options).map(Canvas::finish)
}

/// The text that a [flat](Options::flat) picture of a game leaves out. For a bare position, pass
/// [`Game::with_outside_dice`] of it, which has the same picture.
pub fn labels(game: &Game, options: &Options) -> Result<Vec<Label>> {
    let scale = Geometry::new(game.position(), options.size)?.scale();
    let in_pixels =
        |it: Label| Label { x: it.x * scale, y: it.y * scale, size: it.size * scale, ..it };
    Ok(draw(game, options)?.labels.into_iter().map(in_pixels).collect())
}

fn draw(game: &Game, options: &Options) -> Result<Canvas> {
    let position = game.position();
    let geometry = Geometry::new(position, options.size)?;
    options.check()?;
    for spot in [options.selected, options.lifted].into_iter().flatten() {
        geometry.centre(spot)?;
    }
    // Until an outside roll is played, the last one is the opponent's.
    let awaits_roll = matches!(position.legal_moves().next(), Some(Move::Roll(_)));
    let scene = &Scene {
        side: position.side(),
        turn: position.turn(),
        result: game.result(),
        names: [
            options.red.as_deref().or(game.tag("Red")),
            options.blue.as_deref().or(game.tag("Blue")),
        ],
        roll: game.roll().filter(|_| !awaits_roll),
        lifted: options.lifted,
    };
    let caption = options.caption.as_deref().or(game.tag("Caption")).filter(|it| !it.is_empty());
    let (view, layout) = (position.view(), &geometry.layout);
    let (width, height) = layout.size();
    let height = height + caption.map_or(0, |_| CAPTION_HEIGHT);
    let pixels = (geometry.width(), geometry.pixels(height));
    let mut picture = Canvas::new((width, height), pixels, position, options.flat);
    let canvas = &mut picture;
    layout.draw_frame(canvas, caption);
    match &view {
        View::Trails(board) => trails::picture::draw_board(canvas, layout, board, scene),
        View::Cardmaze(board) => cardmaze::picture::draw_board(canvas, layout, board, scene),
    }
    if options.coordinates {
        layout.draw_coordinates(canvas);
    }
    marks::draw_heat(canvas, layout, &options.heat)?;
    marks::draw_last_move(canvas, layout, options.last_move.or(game.moves().next_back()))?;
    if let Some(spot) = options.selected {
        marks::draw_selection(canvas, layout, spot);
    }
    match &view {
        View::Trails(board) => trails::picture::draw_pieces(canvas, layout, board, scene),
        View::Cardmaze(board) => cardmaze::picture::draw_tokens(canvas, layout, board, scene),
    }
    marks::draw_targets(canvas, layout, position, &options.targets)?;
    marks::draw_verdicts(canvas, layout, &options.verdicts)?;
    marks::draw_arrows(canvas, layout, &options.arrows)?;
    layout.close(canvas);
    Ok(picture)
}
