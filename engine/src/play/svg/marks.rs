//! What is drawn over a board: heat, the last move, targets, verdicts and arrows.

use crate::core::{Move, MoveKind, Result, Spot, Square, sorted};
use crate::draw::canvas::{Canvas, Point, put};
use crate::draw::layout::Layout;
use crate::games::position::{Position, View};

pub const TARGET: &str = "#12a150";
const OUTLINE: &str = "stroke='#3ddc84' stroke-width='5'";
const LAST_MOVE: &str = "#ff9f1c";
const ARROW: &str = "#0b7a4b";

pub fn draw_heat(canvas: &mut Canvas, layout: &Layout, heat: &[(Square, f64)]) -> Result<()> {
    let largest = |most: f64, value: &f64| most.max(value.abs());
    // Scaled before adding, so that no sum overflows.
    let unit = heat.iter().map(|(_, value)| value).fold(f64::MIN_POSITIVE, largest);
    heat.iter().try_for_each(|&(square, _)| layout.spot(square).map(drop))?;
    let sum = |values: &[(Square, f64)]| (values[0].0, values.iter().map(|it| it.1 / unit).sum());
    let heat = sorted(heat, |a, b| a.0.cmp(&b.0));
    let sums: Vec<(Square, f64)> = heat.chunk_by(|a, b| a.0 == b.0).map(sum).collect();
    let most = sums.iter().map(|(_, sum)| sum).fold(0.0, largest);
    for (square, sum) in sums.into_iter().filter(|&(_, sum)| sum != 0.0) {
        let (rect, opacity) = (layout.rect(Spot::Square(square)), 0.62 * sum.abs() / most);
        let colour = if sum > 0.0 { "#c51b7d" } else { "#2f8f2f" };
        put!(canvas, "<rect class='smz-heat' {rect} fill='{colour}' opacity='{opacity:.2}'/>");
    }
    Ok(())
}

pub fn draw_last_move(canvas: &mut Canvas, layout: &Layout, mv: Option<Move>) -> Result<()> {
    let Some((from, to)) = mv.map(|mv| layout.ends(mv)).transpose()?.flatten() else {
        return Ok(());
    };
    put!(canvas, "<g class='smz-last-move' fill='{LAST_MOVE}' stroke='{LAST_MOVE}'>");
    for spot in [from].into_iter().filter(|&from| from != to).chain([to]) {
        let rect = layout.rect(spot);
        if layout.cards {
            let dashes = if spot == to { "none" } else { "7 8" };
            put!(canvas, "<rect {rect} fill='none' stroke-width='4' stroke-dasharray='{dashes}'/>");
        } else {
            put!(canvas, "<rect {rect} stroke='none' opacity='.42'/>");
        }
    }
    if !layout.cards {
        let (Point { x, y }, end) = (layout.anchor(from), layout.anchor(to));
        put!(canvas, "<path d='M{x} {y}L{} {}' stroke-width='9' opacity='.6'/>", end.x, end.y);
    }
    put!(canvas, "</g>");
    Ok(())
}

pub fn draw_selection(canvas: &mut Canvas, layout: &Layout, spot: Spot) {
    put!(canvas, "<rect class='smz-selected' {} fill='none' {OUTLINE}/>", layout.rect(spot));
}

pub fn draw_targets(
    canvas: &mut Canvas,
    layout: &Layout,
    position: &Position,
    targets: &[Move],
) -> Result<()> {
    let holds_token = |spot| match (position.view(), spot) {
        (View::Cardmaze(board), Spot::Square(square)) => board.token(square).is_some(),
        _ => false,
    };
    for &mv in targets {
        let kind = position.move_kind(mv)?;
        let Some((from, to)) = layout.ends(mv)? else { continue };
        put!(
            canvas,
            "<g class='smz-target' data-move='{mv}' data-kind='{}' data-from='{from}' \
             data-to='{to}'>",
            kind.name()
        );
        let centre = layout.rect(to).centre;
        let (drawing, at, scale) = match kind {
            MoveKind::SpecialJump => ("star", centre, 1.1),
            MoveKind::Rotate => ("turn", centre, 1.0),
            MoveKind::Arrive => {
                let rect = layout.rect(to).grown(1);
                put!(canvas, "<rect {rect} fill='none' {OUTLINE} stroke-dasharray='2 9'/>");
                ("card-dot", layout.anchor(to), 1.0)
            }
            _ if holds_token(to) => ("ring", centre, 1.0),
            _ if layout.cards => ("card-dot", centre, 1.0),
            _ => ("dot", centre, 1.0),
        };
        canvas.stamp_in(Some(TARGET), drawing, at, scale);
        put!(canvas, "</g>");
    }
    Ok(())
}

pub fn draw_verdicts(
    canvas: &mut Canvas,
    layout: &Layout,
    verdicts: &[(Move, bool)],
) -> Result<()> {
    for &(mv, wins) in verdicts {
        let Some((_, to)) = layout.ends(mv)? else { continue };
        let verdict = if wins { "won" } else { "lost" };
        put!(canvas, "<g class='smz-verdict' data-move='{mv}' data-verdict='{verdict}'>");
        canvas.stamp(verdict, layout.anchor(to), 1.0);
        put!(canvas, "</g>");
    }
    Ok(())
}

pub fn draw_arrows(canvas: &mut Canvas, layout: &Layout, arrows: &[(Move, f64)]) -> Result<()> {
    for &(mv, weight) in arrows {
        let Some((from, to)) = layout.ends(mv)?.filter(|_| weight > 0.0) else { continue };
        let (start, end) = (layout.anchor(from), layout.anchor(to));
        put!(canvas, "<g class='smz-arrow' opacity='{:.2}'>", 0.45 + 0.5 * weight);
        match mv {
            Move::Place(_) => canvas.stamp_in(Some(ARROW), "ring", end, 0.8),
            _ if from == to => canvas.stamp_in(Some(ARROW), "turn", end, 1.0),
            _ => draw_arrow(canvas, start, end, 2.0 + 3.5 * weight),
        }
        put!(canvas, "</g>");
    }
    Ok(())
}

/// `shaft` is half the shaft's width.
fn draw_arrow(canvas: &mut Canvas, start: Point, end: Point, shaft: f64) {
    let (right, down) = (f64::from(end.x - start.x), f64::from(end.y - start.y));
    let (tip, degrees) = (right.hypot(down), down.atan2(right).to_degrees());
    let (head, neck) = (4.0 + 2.0 * shaft, tip - 8.0 - 2.6 * shaft);
    put!(
        canvas,
        "<path transform='translate({} {}) rotate({degrees:.1})' fill='{ARROW}' stroke='#fff' \
         stroke-width='1.5' d='M14-{shaft:.1}H{neck:.1}V-{head:.1}L{tip:.1} 0 {neck:.1} {head:.1}\
         V{shaft:.1}H14z'/>",
        start.x,
        start.y
    );
}
