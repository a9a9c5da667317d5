//! Reading and writing `trails ROWS SIDE SPECIAL LEFT [nojump] [shared]`.

use std::fmt::{self, Write};

use super::MIN_SIDE;
use super::grid::Grid;
use super::rules::{Rules, SpecialJump};
use super::state::{Trails, TrailsPhase};
use super::view::{Cell, TrailsView};
use crate::core::player::Player::{Blue, Red};
use crate::core::{Player, Square, quoted};

const CELLS: [(char, Cell); 6] = [
    ('.', Cell::Free),
    ('x', Cell::Wall),
    ('R', Cell::Token(Red)),
    ('B', Cell::Token(Blue)),
    ('r', Cell::Ball(Red)),
    ('b', Cell::Ball(Blue)),
];

/// LEFT, indexed by Red's special jump plus twice Blue's.
const HOLDERS: [&str; 4] = ["-", "r", "b", "rb"];

/// Reads the fields after the game's name.
pub(crate) fn parse(fields: &[&str]) -> Result<TrailsView, String> {
    let &[rows, side, special, left, ref options @ ..] = fields else {
        return Err(format!(
            "trails needs the 4 fields ROWS SIDE SPECIAL LEFT, but has {}",
            fields.len()
        ));
    };
    let mut view = parse_rows(rows)?;
    view.side = Player::parse_side(side)?;
    view.rules.special_jump = match special {
        "none" => None,
        "wild" => Some(SpecialJump::Wild),
        "long" => Some(SpecialJump::Long),
        _ => return Err(format!("SPECIAL must be none, wild or long, not {}", quoted(special))),
    };
    let Some(holders) = HOLDERS.iter().position(|&text| text == left) else {
        return Err(format!("LEFT must be rb, r, b or -, not {}", quoted(left)));
    };
    if view.special_jump().is_none() && holders != 0 {
        return Err(format!("LEFT must be - when SPECIAL is none, not {left}"));
    }
    view.has_special = [holders & 1 != 0, holders & 2 != 0];
    for &option in options {
        match option {
            "nojump" if view.rules.plain_jumps => view.rules.plain_jumps = false,
            "shared" if !view.rules.shared_jump => view.rules.shared_jump = true,
            "nojump" | "shared" => return Err(format!("the option {option} is given twice")),
            _ => return Err(format!("unknown option {}: use nojump or shared", quoted(option))),
        }
    }
    if view.shared_jump() && view.special_jump().is_none() {
        return Err("the option shared needs a special jump, but SPECIAL is none".into());
    }
    if view.shared_jump() && view.has_special[0] != view.has_special[1] {
        return Err(format!("LEFT must be rb or - with the option shared, not {left}"));
    }
    check_pieces(&view)?;
    Ok(view)
}

fn parse_rows(text: &str) -> Result<TrailsView, String> {
    let parse_cell = |letter: char| {
        let known = CELLS.iter().find(|entry| entry.0 == letter);
        known.map(|entry| entry.1).ok_or_else(|| format!("unknown character {letter:?} in ROWS"))
    };
    let rows: Vec<Vec<Cell>> = text
        .rsplit('/')
        .map(|row| row.chars().map(parse_cell).collect())
        .collect::<Result<_, _>>()?;
    let (width, height) = (rows[0].len(), rows.len());
    if let Some(rank) = rows.iter().position(|row| row.len() != width) {
        return Err(format!(
            "rows of unequal length: rank 1 has {width} squares and rank {} has {}",
            rank + 1,
            rows[rank].len()
        ));
    }
    let sides = usize::from(MIN_SIDE)..=usize::from(Square::MAX_SIDE);
    if !sides.contains(&width) || !sides.contains(&height) {
        return Err(format!(
            "the size {width}x{height} is out of range: each side must be 4 to 11"
        ));
    }
    let mut view = TrailsView::empty(width as u8, height as u8, Rules::DEFAULT);
    for (square, &cell) in view.squares().zip(rows.iter().flatten()) {
        view.set(square, cell);
    }
    Ok(view)
}

fn check_pieces(view: &TrailsView) -> Result<(), String> {
    let tokens = Player::BOTH.map(|player| view.find(Cell::Token(player)).count());
    if let Some(player) = Player::BOTH.iter().find(|player| tokens[player.index()] > 1) {
        return Err(format!("{player} has more than one token"));
    }
    if tokens == [0, 1] {
        return Err("B without R: red places its token first".into());
    }
    let unplaced = 2 - tokens[0] - tokens[1];
    if unplaced > 0 && view.has_balls() {
        return Err("inactive balls need both tokens on the board".into());
    }
    let (due, task) = match view.phase() {
        TrailsPhase::Place => (if unplaced == 2 { Red } else { Blue }, "place its token"),
        TrailsPhase::FirstStep => (Blue, "make its first step"),
        TrailsPhase::Play => (view.side, "move"),
    };
    if view.side != due {
        return Err(format!("SIDE contradicts the phase: {due} is to {task}"));
    }
    if view.find(Cell::Free).count() < unplaced {
        return Err("there are fewer free squares than tokens still to place".into());
    }
    Ok(())
}

impl<B: Grid> fmt::Display for Trails<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let view = self.view();
        f.write_str("trails ")?;
        for (rank, row) in view.cells[..self.height.into()].iter().enumerate().rev() {
            for cell in &row[..self.width.into()] {
                CELLS
                    .iter()
                    .filter(|entry| entry.1 == *cell)
                    .try_for_each(|entry| f.write_char(entry.0))?;
            }
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        let [red, blue] = view.has_special.map(usize::from);
        let special = self.rules.special_jump.map_or("none", SpecialJump::name);
        write!(f, "{} {special} {}", self.side.letter(), HOLDERS[red + 2 * blue])?;
        f.write_str(if self.rules.plain_jumps { "" } else { " nojump" })?;
        f.write_str(if self.rules.shared_jump { " shared" } else { "" })
    }
}
