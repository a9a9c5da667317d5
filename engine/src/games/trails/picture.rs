//! The Trails board.

use super::view::{Cell, TrailsView};
use crate::core::{Player, Spot};
use crate::draw::canvas::{BRIGHT, Canvas, MUTED, put};
use crate::draw::layout::Layout;
use crate::draw::scene::Scene;
use crate::draw::text::{Anchor, Style};

const BADGE_WIDTH: i32 = 100;

pub fn draw_board(canvas: &mut Canvas, layout: &Layout, board: &TrailsView, scene: &Scene) {
    put!(canvas, "<rect {} fill='#f7f0df'/>", layout.board().grown(2));
    put!(canvas, "<g fill='#eadfc4'>");
    for square in board.squares().filter(|square| (square.file() + square.rank()) % 2 == 0) {
        put!(canvas, "<rect {}/>", layout.rect(Spot::Square(square)));
    }
    put!(canvas, "</g>");
    for player in Player::BOTH {
        let bar = layout.bar(player);
        // A shared jump has one star, which lies with whoever could spend it next.
        let special = board.special_jump().filter(|_| !board.shared_jump() || player == scene.side);
        scene.draw_panel(canvas, bar, special.map_or(0, |_| BADGE_WIDTH), player);
        let Some(special) = special else { continue };
        let star = bar.centre.moved(bar.width / 2 - 20, 0);
        let (drawing, style) = if board.has_special_jump(player) {
            ("star", Anchor::End.style(12, BRIGHT))
        } else {
            let more = " text-decoration='line-through'";
            ("spent-star", Style { more, ..Anchor::End.style(12, MUTED) })
        };
        canvas.stamp(drawing, star, 0.85);
        if board.shared_jump() {
            canvas.text("shared", star.moved(-17, -7), style);
        }
        let down = if board.shared_jump() { 7 } else { 0 };
        canvas.text(&format!("{} jump", special.name()), star.moved(-17, down), style);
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
