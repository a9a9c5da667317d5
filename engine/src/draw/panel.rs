//! A player's name and standing.

use super::canvas::{BRIGHT, Canvas, GOLD, MUTED, PANEL, Point, Rect, put};
use super::scene::Scene;
use crate::core::player::{GameResult, Player, Turn};

const NAME_SIZE: i32 = 14;

/// Fills `rect`, but for `spare` units at its right end.
pub fn draw(canvas: &mut Canvas, rect: Rect, spare: i32, player: Player, scene: &Scene) {
    let active = scene.side == player;
    let standing = match (scene.result, scene.turn) {
        (Some(GameResult::Win(winner)), _) if winner == player => "wins",
        (Some(GameResult::Draw), _) => "draw",
        (None, Turn::Chance) if active => "awaits chance",
        (None, _) if active => "to move",
        _ => "",
    };
    let edge = if standing.is_empty() { PANEL } else { GOLD };
    put!(canvas, "<rect {rect} fill='{PANEL}' stroke='{edge}' stroke-width='1.5'/>");
    let left = rect.centre.moved(-rect.width / 2, 0);
    canvas.stamp(player, left.moved(20, 0), 0.55);

    let name = scene.names[player.index()].filter(|name| !name.trim().is_empty());
    let name = shortened(name.unwrap_or(["Red", "Blue"][player.index()]), rect.width - spare - 44);
    let at = |down| -> Point { left.moved(40, down) };
    if standing.is_empty() {
        canvas.text(&name, at(0), NAME_SIZE, format_args!("fill='{MUTED}'"));
    } else {
        canvas.text(&name, at(-7), NAME_SIZE, format_args!("fill='{BRIGHT}'"));
        canvas.text(standing, at(9), 11, format_args!("fill='{GOLD}'"));
    }
}

/// As much of a name as fits. The font is the viewer's, so widths are generous guesses.
fn shortened(name: &str, room: i32) -> String {
    let width = |c: char| match c {
        'M' | 'W' | 'm' | 'w' | '@' | '%' | '\u{1100}'.. => NAME_SIZE,
        ' ' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | '.' | ',' => NAME_SIZE * 3 / 7,
        _ if c.is_uppercase() => NAME_SIZE * 4 / 5,
        _ => NAME_SIZE * 2 / 3,
    };
    let overflow = |mut left: i32| {
        name.char_indices().find(|&(_, c)| {
            left -= width(c);
            left < 0
        })
    };
    // Only a name that is cut needs room for the ellipsis.
    let cut = overflow(room).and_then(|_| overflow(room - NAME_SIZE));
    cut.map_or(name.into(), |(end, _)| format!("{}…", &name[..end]))
}
