//! The Trails board.

use super::view::{Cell, TrailsView};
use crate::core::player::Player;
use crate::core::spot::Spot;
use crate::draw::canvas::{BRIGHT, Canvas, MUTED, put};
use crate::draw::layout::Layout;
use crate::draw::panel;
use crate::draw::scene::Scene;

const BADGE_WIDTH: i32 = 100;

pub fn layout(board: &TrailsView) -> Layout {
    Layout {
        files: board.width().into(),
        ranks: board.height().into(),
        cell: 56,
        bar: 44,
        cards: false,
    }
}

pub fn draw_board(canvas: &mut Canvas, layout: &Layout, board: &TrailsView, scene: &Scene) {
    put!(canvas, "<rect {} fill='#f7f0df'/>", layout.board().grown(2));
    put!(canvas, "<g fill='#eadfc4'>");
    for square in board.squares().filter(|square| (square.file() + square.rank()) % 2 == 0) {
        put!(canvas, "<rect {}/>", layout.rect(Spot::Square(square)));
    }
    put!(canvas, "</g>");
    for player in Player::BOTH {
        let bar = layout.bar(player);
        let special = board.special_jump();
        panel::draw(canvas, bar, special.map_or(0, |_| BADGE_WIDTH), player, scene);
        let Some(special) = special else { continue };
        let star = bar.centre.moved(bar.width / 2 - 20, 0);
        let (drawing, style) = if board.has_special_jump(player) {
            ("star", format!("fill='{BRIGHT}'"))
        } else {
            ("spent-star", format!("fill='{MUTED}' text-decoration='line-through'"))
        };
        canvas.stamp(drawing, star, 0.85);
        let label = format!("{} jump", special.name());
        canvas.text(&label, star.moved(-17, 0), 12, format_args!("text-anchor='end' {style}"));
    }
}

pub fn draw_pieces(canvas: &mut Canvas, layout: &Layout, board: &TrailsView, scene: &Scene) {
    for square in board.squares() {
        let centre = layout.centre(square);
        match board.cell(square) {
            Some(Cell::Wall) => canvas.stamp("wall", centre, 1.0),
            Some(Cell::Token(_)) if scene.lifted == Some(Spot::Square(square)) => {}
            Some(Cell::Token(player)) => canvas.stamp(player, centre, 1.08),
            Some(Cell::Ball(player)) => canvas.stamp(format_args!("{player}-ball"), centre, 1.0),
            Some(Cell::Free) | None => {}
        }
    }
}
