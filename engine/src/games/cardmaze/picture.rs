//! The Cardmaze board.

use std::iter::repeat_n;

use super::view::CardmazeView;
use crate::core::{CardKind, DIE_SIDES, Face, Facing, Player, Spot};
use crate::draw::canvas::{BRIGHT, Canvas, FRAME, GOLD, MUTED, PANEL, Point, Rect, SIDES, put};
use crate::draw::layout::{Layout, PLACE};
use crate::draw::scene::Scene;
use crate::draw::text::{Anchor, Style};

/// By kind: the paper, and the ink of the arrows.
const COLOURS: [(&str, &str); 6] = [
    ("#fde3ec", "#b4235f"),
    ("#fdeec3", "#8f5410"),
    ("#e9e0fb", "#6236b8"),
    ("#d8eefb", "#14628f"),
    ("#dcf3d9", "#22703a"),
    ("#d9dae0", "#3b3f52"),
];
const DIE_WIDTH: i32 = 130;

pub fn draw_board(canvas: &mut Canvas, layout: &Layout, board: &CardmazeView, scene: &Scene) {
    let in_use = |&face: &Face| {
        board.squares().any(|square| [board.top(square), board.back(square)].contains(&Some(face)))
    };
    define_cards(canvas, Face::all().filter(in_use));
    for player in Player::BOTH {
        draw_bar(canvas, layout, board, player, scene);
    }
    for square in board.squares() {
        let centre = layout.centre(square);
        match board.top(square) {
            Some(face) => canvas.stamp(face, centre, 1.0),
            None => canvas.stamp("unseen", centre, 1.0),
        }
        if let Some(back) = board.back(square) {
            canvas.stamp("back-slot", centre, 1.0);
            canvas.stamp(back, centre.moved(24, 24), 0.33);
        } else if board.two_sided() {
            canvas.stamp("dog-ear", centre, 1.0);
        }
    }
}

pub fn define_cards(canvas: &mut Canvas, faces: impl Iterator<Item = Face>) {
    canvas.define_all(include_str!("cards.svg"));
    faces.for_each(|face| define_card(canvas, face));
}

/// A card with its picture turned to its facing, and an arrow for each way out.
fn define_card(canvas: &mut Canvas, face: Face) {
    let (kind, (paper, ink)) = (face.kind(), COLOURS[face.kind() as usize]);
    let degrees = |way: Facing| 90 * way as u32;
    let mut card = format!("<rect x='-36' y='-36' width='72' height='72' rx='9' fill='{paper}'/>");
    let pose = match (kind, face.facing().unwrap_or(Facing::North)) {
        // It is drawn leaping east, and is not to leap west on its back.
        (CardKind::Kangaroo, Facing::West) => "scale(-1 1)".into(),
        (CardKind::Kangaroo, way) => format!("rotate({})", degrees(way) + 270),
        (_, way) => format!("rotate({})", degrees(way)),
    };
    let half = match kind {
        CardKind::Butterfly => Some("wings"),
        CardKind::Clown => Some("clown-side"),
        _ => None,
    };
    for (half, across) in half.into_iter().flat_map(|half| [(half, 1), (half, -1)]) {
        card += &canvas.copy(half, format_args!("scale(.5) {pose} scale({across} 1)"), None);
    }
    card += &canvas.copy(kind.name(), format_args!("scale(.5) {pose}"), None);
    let exit = if kind == CardKind::Kangaroo { "double-exit" } else { "exit" };
    for way in face.exits() {
        card += &canvas.copy(exit, format_args!("rotate({})", degrees(way)), Some(ink));
    }
    canvas.define(face, &card);
}

/// The area behind a player's corner, the gate between the two, and the player's panel.
fn draw_bar(
    canvas: &mut Canvas,
    layout: &Layout,
    board: &CardmazeView,
    player: Player,
    scene: &Scene,
) {
    let (area, colour) = (layout.rect(Spot::Area(player)), SIDES[player.index()]);
    let corner = layout.rect(Spot::Square(board.corner(player)));
    let gate = Point { x: corner.centre.x, y: (corner.centre.y + area.centre.y) / 2 };
    let height = (corner.centre.y - area.centre.y).abs();
    let tint = ["#63293f", "#243f7c"][player.index()];
    put!(canvas, "<g fill='{tint}' stroke='{colour}' stroke-width='2'>");
    put!(canvas, "<rect {}/>", Rect { centre: gate, width: 44, height, radius: 0 });
    put!(canvas, "<rect {area}/><rect {}/></g>", corner.grown(2));
    put!(canvas, "<rect {} fill='{tint}'/>", Rect { centre: gate, width: 42, height, radius: 0 });
    for place in 0..4 {
        let at = place_centre(layout, player, place);
        put!(canvas, "<circle {at} r='17' fill='{FRAME}' opacity='.7'/>");
    }

    let bar = layout.bar(player);
    let width = bar.width - area.width - 14;
    let inward = (bar.width - width) / 2 - 2;
    let rect =
        Rect { centre: bar.centre.moved([inward, -inward][player.index()], 0), width, ..bar };
    // A die of fewer sides has its range beside it.
    let range_width = if board.die() < DIE_SIDES { 26 } else { 0 };
    scene.draw_panel(canvas, rect, DIE_WIDTH + range_width, player);
    if scene.side == player && scene.result.is_none() {
        let die = rect.centre.moved(width / 2 - 26 - range_width, 0);
        draw_die(canvas, die, board, scene.roll);
        if range_width > 0 {
            let range = format!("1-{}", board.die());
            canvas.text(&range, die.moved(22, 0), Anchor::Start.style(12, GOLD));
        }
    }
}

/// The die, and beside it a lamp for each of its moves, lit while the move is left.
fn draw_die(canvas: &mut Canvas, at: Point, board: &CardmazeView, roll: Option<u8>) {
    let left = board.moves_left();
    match roll {
        Some(pips) => draw_pips(canvas, at, pips),
        None => {
            put!(canvas, "<rect {} fill='{MUTED}'/>", die_face(at));
            canvas.text("?", at, Anchor::Middle.style(20, PANEL));
        }
    }
    draw_lamps(canvas, at, left, roll.unwrap_or(left));
}

fn die_face(centre: Point) -> Rect {
    Rect { centre, width: 34, height: 34, radius: 7 }
}

pub fn draw_pips(canvas: &mut Canvas, at: Point, pips: u8) {
    put!(canvas, "<rect {} fill='{BRIGHT}'/>", die_face(at));
    let pairs = [(2, 9, -9), (4, 9, 9), (6, 9, 0)].into_iter().filter(|pair| pips >= pair.0);
    let spots = pairs.flat_map(|(_, x, y)| [at.moved(x, y), at.moved(-x, -y)]);
    for spot in spots.chain((pips % 2 == 1).then_some(at)) {
        put!(canvas, "<circle class='smz-pip' {spot} r='3.3' fill='{FRAME}'/>");
    }
}

fn draw_lamps(canvas: &mut Canvas, die: Point, left: u8, all: u8) {
    if all == 0 {
        return;
    }
    let label = format!("{left} move{} left", if left == 1 { "" } else { "s" });
    canvas.text(&label, die.moved(-25, -8), Anchor::End.style(11, BRIGHT));
    for lamp in 0..all {
        let at = die.moved(-30 - 13 * i32::from(lamp), 9);
        put!(canvas, "<circle {at} r='4.5' fill='{}'/>", if lamp < left { GOLD } else { FRAME });
    }
}

/// Counted from the end at the corner.
fn place_centre(layout: &Layout, owner: Player, place: i32) -> Point {
    let along = PLACE * place - PLACE * 3 / 2;
    layout.rect(Spot::Area(owner)).centre.moved([along, -along][owner.index()], 0)
}

pub fn draw_tokens(canvas: &mut Canvas, layout: &Layout, board: &CardmazeView, scene: &Scene) {
    let lifted = scene.lifted;
    for owner in Player::BOTH {
        let guest = owner.opponent();
        let tokens = |player, count: u8| {
            let moves = lifted == Some(Spot::Area(owner)) && player == scene.side;
            repeat_n(player, count.saturating_sub(moves.into()).into())
        };
        let starting = (0..4).zip(tokens(owner, board.at_start(owner)));
        let arrived = (0..4).rev().zip(tokens(guest, board.in_target(guest)));
        for (place, player) in starting.chain(arrived) {
            canvas.stamp(player, place_centre(layout, owner, place), 0.8);
        }
    }
    for square in board.squares().filter(|&square| lifted != Some(Spot::Square(square))) {
        let (Some(token), centre) = (board.token(square), layout.centre(square)) else { continue };
        canvas.stamp("halo", centre, 1.0);
        canvas.stamp(token.player, centre, 0.92);
        if token.wait > 0 {
            canvas.stamp("waiting", centre, 1.0);
            let style = Style { more: " font-weight='bold'", ..Anchor::Middle.style(13, FRAME) };
            canvas.text(&token.wait.to_string(), centre.moved(-23, -23), style);
        }
    }
}
