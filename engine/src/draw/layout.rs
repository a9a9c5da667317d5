//! Where things lie: the frame, the squares, the areas and the two players' bars.

use super::canvas::{BRIGHT, Canvas, FRAME, MUTED, Point, Rect, put};
use super::text::{Anchor, shortened};
use crate::core::{Error, Move, Player, Result, Spot, Square};

/// Around the squares, for the coordinates.
const MARGIN: i32 = 28;
/// What a caption adds to a picture's height.
pub const CAPTION_HEIGHT: i32 = 26;
/// The side of a Cardmaze square, and so of a sprite.
pub const CARD: i32 = 76;
/// The distance between the places of an area.
pub const PLACE: i32 = 44;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    files: i32,
    ranks: i32,
    /// A square's side.
    cell: i32,
    /// A bar's height.
    bar: i32,
    /// Whether this is Cardmaze, with cards and areas.
    pub cards: bool,
}

impl Layout {
    pub fn new(files: u8, ranks: u8, cards: bool) -> Layout {
        let (cell, bar) = if cards { (CARD, 56) } else { (56, 44) };
        Layout { files: files.into(), ranks: ranks.into(), cell, bar, cards }
    }

    /// The whole picture's width and height.
    pub fn size(&self) -> (i32, i32) {
        let board = self.board();
        (board.width + 2 * MARGIN, board.height + 2 * (MARGIN + self.bar))
    }

    /// All the squares.
    pub fn board(&self) -> Rect {
        let (width, height) = (self.files * self.cell, self.ranks * self.cell);
        let centre = Point { x: MARGIN + width / 2, y: self.bar + MARGIN + height / 2 };
        Rect { centre, width, height, radius: 4 }
    }

    /// A player's strip: Blue's above the board and Red's below.
    pub fn bar(&self, player: Player) -> Rect {
        let board = self.board();
        let away = (board.height + self.bar) / 2 + MARGIN - 6;
        let centre = board.centre.moved(0, [away, -away][player.index()]);
        Rect { centre, width: board.width, height: self.bar - 8, radius: 10 }
    }

    pub fn centre(&self, square: Square) -> Point {
        let (file, row) = (i32::from(square.file()), self.ranks - 1 - i32::from(square.rank()));
        let corner = Point { x: MARGIN, y: self.bar + MARGIN };
        corner.moved(file * self.cell + self.cell / 2, row * self.cell + self.cell / 2)
    }

    pub fn rect(&self, spot: Spot) -> Rect {
        match spot {
            Spot::Square(square) => {
                let (side, radius) = if self.cards { (self.cell - 4, 9) } else { (self.cell, 0) };
                Rect { centre: self.centre(square), width: side, height: side, radius }
            }
            Spot::Area(player) => {
                let (bar, width) = (self.bar(player), 4 * PLACE + 8);
                let outward = (bar.width - width) / 2 - 2;
                Rect {
                    centre: bar.centre.moved([-outward, outward][player.index()], 0),
                    width,
                    ..bar
                }
            }
        }
    }

    /// What a click on a spot may hit: a card takes the gap around it too.
    pub fn reach(&self, spot: Spot) -> Rect {
        self.rect(spot).grown(if self.cards { 2 } else { 0 })
    }

    /// Where an arrow to or from a spot ends. An area's end lies straight behind its corner.
    pub fn anchor(&self, spot: Spot) -> Point {
        let Spot::Area(player) = spot else { return self.rect(spot).centre };
        let outward = (self.board().width - self.cell) / 2;
        self.bar(player).centre.moved([-outward, outward][player.index()], 0)
    }

    pub fn spot(&self, square: Square) -> Result<Spot> {
        let Layout { files, ranks, .. } = *self;
        if i32::from(square.file()) >= files || i32::from(square.rank()) >= ranks {
            return Err(Error::InvalidArgument(format!(
                "{square} is off the {files}x{ranks} board"
            )));
        }
        Ok(Spot::Square(square))
    }

    /// Where a move starts and ends; the same for a placement or a rotation, and none for a pass
    /// or chance.
    pub fn ends(&self, mv: Move) -> Result<Option<(Spot, Spot)>> {
        let Some(square) = mv.from().or(mv.to()) else { return Ok(None) };
        let spot = self.spot(square)?;
        let near_red = i32::from(square.file() + square.rank()) < self.files;
        let area = Spot::Area(if near_red { Player::Red } else { Player::Blue });
        Ok(Some(match mv {
            Move::Place(_) => (spot, spot),
            Move::Go(_, to) => (spot, self.spot(to)?),
            _ if !self.cards => {
                return Err(Error::InvalidArgument(format!("{mv} is no move of Trails")));
            }
            Move::Arrive(_) => (spot, area),
            _ => (area, spot),
        }))
    }

    pub fn draw_frame(&self, canvas: &mut Canvas, caption: Option<&str>) {
        const SIZE: i32 = 13;
        let (width, top) = self.size();
        let height = top + caption.map_or(0, |_| CAPTION_HEIGHT);
        put!(canvas, "<rect width='{width}' height='{height}' rx='16' fill='{FRAME}'/>");
        if let Some(caption) = caption {
            let (text, at) = (shortened(caption, SIZE, width), Point { x: width / 2, y: top + 8 });
            canvas.text(&text, at, Anchor::Middle.style(SIZE, BRIGHT));
        }
    }

    pub fn draw_coordinates(&self, canvas: &mut Canvas) {
        let (away, style) = (self.cell / 2 + 12, Anchor::Middle.style(13, MUTED));
        put!(canvas, "<g class='smz-coordinates'>");
        for square in self.squares() {
            let (name, centre) = (square.to_string(), self.centre(square));
            if square.rank() == 0 {
                canvas.text(&name[..1], centre.moved(0, away), style);
            }
            if square.file() == 0 {
                canvas.text(&name[1..], centre.moved(-away - 2, 0), style);
            }
        }
        put!(canvas, "</g>");
    }

    /// Ends the picture with unseen shapes that take a page's clicks.
    pub fn close(&self, canvas: &mut Canvas) {
        put!(canvas, "<g fill='none' pointer-events='all'>");
        for spot in self.spots() {
            put!(canvas, "<rect data-spot='{spot}' {}/>", self.reach(spot));
        }
        put!(canvas, "</g>");
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let areas = Player::BOTH.into_iter().filter(|_| self.cards).map(Spot::Area);
        self.squares().map(Spot::Square).chain(areas)
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.ranks as u8)
            .flat_map(|rank| (0..self.files as u8).map(move |file| Square::at(file, rank)))
    }
}
