//! What a picture shows beside the board.

use super::canvas::{BRIGHT, Canvas, GOLD, MUTED, PANEL, Rect, put};
use super::text::{Anchor, shortened};
use crate::core::{GameResult, Player, Spot, Turn, capitalised};

const NAME_SIZE: i32 = 14;

/// How the game stands, and who plays it.
pub struct Scene<'a> {
    /// Whose turn it is, even while chance acts.
    pub side: Player,
    pub turn: Turn,
    pub result: Option<GameResult>,
    pub names: [Option<&'a str>; 2],
    /// This turn's die, which a position does not hold.
    pub roll: Option<u8>,
    /// Where the mover's token is left out.
    pub lifted: Option<Spot>,
}

impl Scene<'_> {
    /// Fills `rect` with a player's name and standing, but for `spare` units at its right end.
    pub fn draw_panel(&self, canvas: &mut Canvas, rect: Rect, spare: i32, player: Player) {
        let active = self.side == player;
        let standing = match (self.result, self.turn) {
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

        let name = self.names[player.index()].filter(|name| !name.trim().is_empty());
        let name =
            shortened(name.unwrap_or(capitalised(player)), NAME_SIZE, rect.width - spare - 44);
        let at = |down| left.moved(40, down);
        if standing.is_empty() {
            canvas.text(&name, at(0), Anchor::Start.style(NAME_SIZE, MUTED));
        } else {
            canvas.text(&name, at(-7), Anchor::Start.style(NAME_SIZE, BRIGHT));
            canvas.text(standing, at(9), Anchor::Start.style(11, GOLD));
        }
    }
}
