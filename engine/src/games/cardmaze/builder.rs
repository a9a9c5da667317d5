//! Editing a Cardmaze board, which may be half made. Cards are named by their indices.

use super::board::TOKENS;
use super::state::Cardmaze;
use crate::core::{Bitboard, Error, MAX_TURN_LIMIT, Player, Result, check_range};

impl Cardmaze {
    /// Takes every token and card away, and goes back to the first turn.
    pub(crate) fn clear(&mut self) {
        *self = Cardmaze { at_start: [0; 2], side: self.side, ..Cardmaze::blank(self.rules) };
    }

    /// Puts a token without a wait on a card, or none.
    pub(crate) fn set_token(&mut self, card: u8, owner: Option<Player>) -> Result<()> {
        for player in Player::BOTH {
            put(&mut self.tokens[player.index()], card, owner == Some(player));
        }
        self.set_wait(card, 0)
    }

    pub(crate) fn set_wait(&mut self, card: u8, wait: u32) -> Result<()> {
        let (wait, square) =
            (check_range("a wait", wait, 0..=self.rules.wait.into())?, u64::square(card));
        if wait > 0 && self.view().token(square).is_none() {
            return Err(Error::InvalidArgument(format!("there is no token on {square} to wait")));
        }
        put(&mut self.waiting, card, wait > 0);
        put(&mut self.waiting_long, card, wait > 1);
        Ok(())
    }

    pub(crate) fn set_areas(
        &mut self,
        player: Player,
        at_start: u32,
        in_target: u32,
    ) -> Result<()> {
        let count = |name, count| check_range(name, count, 0..=TOKENS.into()).map(|it| it as u8);
        (self.at_start[player.index()], self.arrived[player.index()]) =
            (count("at_start", at_start)?, count("in_target", in_target)?);
        Ok(())
    }

    pub(crate) fn set_turn(&mut self, turn_number: u32, moves_left: u32) -> Result<()> {
        (self.turn, self.left) = (
            check_range("turn_number", turn_number, 1..=MAX_TURN_LIMIT + 1)?,
            check_range("moves_left", moves_left, 0..=self.rules.die.into())? as u8,
        );
        Ok(())
    }

    /// The notation lets the loser of a finished game have three tokens, which in an editor is far
    /// more likely a token not yet placed.
    pub(crate) fn missing_pieces(&self) -> Vec<String> {
        let board = self.view();
        let mut missing = Vec::new();
        let bare: Vec<_> =
            board.squares().filter(|&at| board.top(at).or(board.back(at)).is_none()).collect();
        match bare[..] {
            [] => {}
            [only] => missing.push(format!("{only} has no card")),
            [first, ..] => {
                missing.push(format!("{} squares have no card, such as {first}", bare.len()))
            }
        }
        for player in Player::BOTH {
            let off_board = board.at_start(player) + board.in_target(player);
            let count = self.tokens[player.index()].count_ones() + u32::from(off_board);
            if count != TOKENS.into() {
                missing.push(format!("{player} needs {TOKENS} tokens, and has {count}"));
            }
        }
        missing
    }
}

fn put(set: &mut u64, index: u8, member: bool) {
    *set = *set & !(1 << index) | u64::from(member) << index;
}
