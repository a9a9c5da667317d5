//! What is on each square and area, in words, for those who do not see the picture.

use crate::core::{CardKind, Face, Player, Spot, Square, capitalised};
use crate::games::cardmaze::view::CardmazeView;
use crate::games::position::{Position, View};
use crate::games::trails::view::Cell;

/// A square or an area, described.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SpotWords {
    /// What to click.
    pub spot: Spot,
    /// Such as `c3: red token on a kangaroo that leaps two squares north`.
    pub words: String,
}

pub(super) fn describe(position: &Position) -> Vec<SpotWords> {
    let square = |at, what| SpotWords { spot: Spot::Square(at), words: format!("{at}: {what}") };
    match position.view() {
        View::Trails(board) => board.squares().map(|at| square(at, cell(board.cell(at)))).collect(),
        View::Cardmaze(board) => {
            let squares = board.squares().map(|at| square(at, card(&board, at)));
            squares.chain(Player::BOTH.map(|owner| area(&board, owner))).collect()
        }
    }
}

fn cell(cell: Option<Cell>) -> String {
    match cell {
        Some(Cell::Token(player)) => format!("{player} token"),
        Some(Cell::Ball(player)) => format!("{player} ball"),
        Some(Cell::Wall) => "wall".into(),
        _ => "free".into(),
    }
}

fn card(board: &CardmazeView, square: Square) -> String {
    let token = board.token(square).map_or(String::new(), |token| {
        format!("{} token{} on ", token.player, if token.wait > 0 { ", waiting," } else { "" })
    });
    let top = board.top(square).map_or("a card that is being turned over".into(), face);
    let back = board.back(square).map_or(String::new(), |it| format!("; its back is {}", face(it)));
    token + &top + &back
}

fn face(face: Face) -> String {
    let ways: Vec<_> = face.exits().map(|way| way.name()).collect();
    let ways = match ways.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => ways.concat(),
    };
    match face.kind() {
        CardKind::Train => "a train crossing, where a token waits and then leaves any way".into(),
        CardKind::Kangaroo => format!("a kangaroo that leaps two squares {ways}"),
        CardKind::Napoleon => format!("a Napoleon that leads {ways}"),
        kind => format!("a {} that leads {ways}", kind.name()),
    }
}

fn area(board: &CardmazeView, owner: Player) -> SpotWords {
    let (name, rival) = (capitalised(owner), capitalised(owner.opponent()));
    let (waiting, home) = (board.at_start(owner), board.in_target(owner.opponent()));
    let words =
        format!("{name}'s start and {rival}'s target: {waiting} to enter, {home} of {rival} home");
    SpotWords { spot: Spot::Area(owner), words }
}
