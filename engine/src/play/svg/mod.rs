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

mod flat;
mod geometry;
mod marks;
mod sprites;

pub use flat::Label;
pub use geometry::Geometry;
pub use sprites::{sprite, sprite_names};

use super::game::Game;
use crate::core::bounds::check_range;
use crate::core::error::{Error, Result};
use crate::core::moves::Move;
use crate::core::player::GameResult;
use crate::core::spot::Spot;
use crate::core::square::Square;
use crate::draw::canvas::Canvas;
use crate::draw::scene::Scene;
use crate::games::position::{Position, View};
use crate::games::{cardmaze, trails};

/// A picture's width, in pixels.
pub const MAX_SIZE: u32 = 16_384;
/// Targets, arrows or heat values in one picture.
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
    /// Moves drawn as arrows, legal or not, each with a weight from 0 (not drawn) to 1 (bold).
    pub arrows: Vec<(Move, f64)>,
    /// Values that tint squares, scaled to the largest: magenta above 0 and green below.
    /// A square's values add up.
    pub heat: Vec<(Square, f64)>,
    /// Red's name.
    pub red: Option<String>,
    /// Blue's name.
    pub blue: Option<String>,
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
            arrows: Vec::new(),
            heat: Vec::new(),
            red: None,
            blue: None,
            selected: None,
            lifted: None,
            flat: false,
        }
    }
}

impl Options {
    fn check(&self) -> Result<()> {
        check_range("the number of targets", self.targets.len(), 0..=MAX_MARKS)?;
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

/// What one picture shows.
struct Picture<'a> {
    position: &'a Position,
    options: &'a Options,
    last_move: Option<Move>,
    names: [Option<&'a str>; 2],
    /// This turn's die, which a position does not hold.
    roll: Option<u8>,
    result: Option<GameResult>,
}

/// A position's picture. Fails on an illegal target, a mark off the board or a number out of range.
pub fn position(position: &Position, options: &Options) -> Result<String> {
    Picture::of_position(position, options).picture()
}

/// The picture of a game's position with its die and its result, and, unless `options` has its
/// own, with its last move and the names in its tags.
pub fn game(game: &Game, options: &Options) -> Result<String> {
    Picture::of_game(game, options).picture()
}

/// The text that a [flat](Options::flat) picture of a game leaves out. For a bare position, pass
/// [`Game::with_outside_dice`] of it, which has the same picture.
pub fn labels(game: &Game, options: &Options) -> Result<Vec<Label>> {
    let geometry = Geometry::new(game.position(), options.size)?;
    Ok(flat::labels(&Picture::of_game(game, options).draw()?, geometry.scale()))
}

impl<'a> Picture<'a> {
    fn of_position(position: &'a Position, options: &'a Options) -> Picture<'a> {
        let names = [options.red.as_deref(), options.blue.as_deref()];
        let (last_move, result) = (options.last_move, position.result());
        Picture { position, options, last_move, names, roll: None, result }
    }

    fn of_game(game: &'a Game, options: &'a Options) -> Picture<'a> {
        // Until an outside roll is played, the last one is the opponent's.
        let awaits_roll = matches!(game.position().legal_moves().next(), Some(Move::Roll(_)));
        Picture {
            position: game.position(),
            options,
            last_move: options.last_move.or(game.moves().next_back()),
            names: [
                options.red.as_deref().or(game.tag("Red")),
                options.blue.as_deref().or(game.tag("Blue")),
            ],
            roll: game.roll().filter(|_| !awaits_roll),
            result: game.result(),
        }
    }

    fn picture(&self) -> Result<String> {
        let picture = self.draw()?;
        Ok(if self.options.flat { flat::flatten(&picture) } else { picture })
    }

    fn draw(&self) -> Result<String> {
        let Picture { position, options, names, roll, result, .. } = *self;
        let (side, turn) = (position.side(), position.turn());
        let scene = &Scene { side, turn, result, names, roll, lifted: options.lifted };
        let geometry = Geometry::new(position, options.size)?;
        options.check()?;
        for spot in [options.selected, options.lifted].into_iter().flatten() {
            geometry.centre(spot)?;
        }
        let (view, layout, mut canvas) = (position.view(), geometry.layout, Canvas::default());
        canvas.open(layout.size(), (geometry.width(), geometry.height()), position);
        layout.draw_frame(&mut canvas);
        match &view {
            View::Trails(board) => trails::picture::draw_board(&mut canvas, &layout, board, scene),
            View::Cardmaze(board) => {
                cardmaze::picture::draw_board(&mut canvas, &layout, board, scene)
            }
        }
        if options.coordinates {
            layout.draw_coordinates(&mut canvas);
        }
        marks::draw_heat(&mut canvas, &layout, &options.heat)?;
        marks::draw_last_move(&mut canvas, &layout, self.last_move)?;
        if let Some(spot) = options.selected {
            marks::draw_selection(&mut canvas, &layout, spot);
        }
        match &view {
            View::Trails(board) => trails::picture::draw_pieces(&mut canvas, &layout, board, scene),
            View::Cardmaze(board) => {
                cardmaze::picture::draw_tokens(&mut canvas, &layout, board, scene)
            }
        }
        marks::draw_targets(&mut canvas, &layout, position, &options.targets)?;
        marks::draw_arrows(&mut canvas, &layout, &options.arrows)?;
        layout.close(&mut canvas);
        Ok(canvas.finish())
    }
}
