//! A position under construction, for an editor.

use super::cardmaze::board::index_of;
use super::cardmaze::state::Cardmaze;
use super::position::{AnyState, Position, View};
use super::trails::view::{Cell, TrailsView};
use crate::core::{Error, Face, Player, Result, Square};

/// A board that may be half made. It takes any piece on any square, and tells what keeps it from
/// being a position. The game, its variant and its size are those of the position it began as.
///
/// ```
/// use stalemaze_engine::{Cell, Player, PositionBuilder, TrailsOptions};
///
/// let mut builder = PositionBuilder::new(&TrailsOptions::default().deal(7)?);
/// builder.set_cell("d4".parse()?, Cell::Token(Player::Red))?;
/// assert!(builder.lacks()[0].contains("blue is to place"));
/// builder.set_side(Player::Blue);
/// assert_eq!(builder.build()?.side(), Player::Blue);
/// # Ok::<(), stalemaze_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PositionBuilder {
    draft: Draft,
    double_size: bool,
}

#[derive(Clone, Copy, Debug)]
enum Draft {
    Trails(TrailsView),
    Cardmaze(Cardmaze),
}

impl PositionBuilder {
    /// A builder that holds `position`.
    pub fn new(position: &Position) -> PositionBuilder {
        let draft = match position.state {
            AnyState::SmallTrails(state) => Draft::Trails(state.view()),
            AnyState::LargeTrails(state) => Draft::Trails(state.view()),
            AnyState::Cardmaze(state) => Draft::Cardmaze(state),
        };
        PositionBuilder { draft, double_size: position.double_size() }
    }

    /// The board as it is now, square by square.
    pub fn view(&self) -> View {
        match self.draft {
            Draft::Trails(board) => View::Trails(board),
            Draft::Cardmaze(state) => View::Cardmaze(state.view()),
        }
    }

    /// Whose turn it is.
    pub fn side(&self) -> Player {
        match self.draft {
            Draft::Trails(board) => board.side,
            Draft::Cardmaze(state) => state.side,
        }
    }

    /// Sets whose turn it is.
    pub fn set_side(&mut self, side: Player) {
        match &mut self.draft {
            Draft::Trails(board) => board.side = side,
            Draft::Cardmaze(state) => state.side = side,
        }
    }

    /// Takes every piece, wall and card off the board, and empties the areas.
    pub fn clear(&mut self) {
        match &mut self.draft {
            Draft::Trails(board) => board.clear(),
            Draft::Cardmaze(state) => state.clear(),
        }
    }

    /// Sets what stands on a square. A Trails token leaves any square that it was on before.
    /// Cardmaze has only tokens, which begin without a wait.
    pub fn set_cell(&mut self, square: Square, cell: Cell) -> Result<()> {
        if let Draft::Trails(board) = &mut self.draft {
            board.cell(square).ok_or_else(|| off_board(square))?;
            board.set_cell(square, cell);
            return Ok(());
        }
        let owner = match cell {
            Cell::Free => None,
            Cell::Token(player) => Some(player),
            Cell::Wall | Cell::Ball(_) => return Err(only_in("Trails", "walls and balls")),
        };
        let (state, index) = self.card(square, "tokens")?;
        state.set_token(index, owner)
    }

    /// Trails: whether a player still has the variant's special jump. A shared one is set for both.
    pub fn set_special_jump(&mut self, player: Player, unspent: bool) -> Result<()> {
        match &mut self.draft {
            Draft::Trails(board) if board.special_jump().is_some() || !unspent => {
                board.set_special_jump(player, unspent);
                Ok(())
            }
            _ => Err(only_in("the variants 2 and 3 of Trails", "special jumps")),
        }
    }

    /// Cardmaze: the wait of the token on a square, from 0 to what a train sets.
    pub fn set_wait(&mut self, square: Square, wait: u32) -> Result<()> {
        let (state, index) = self.card(square, "waits")?;
        state.set_wait(index, wait)
    }

    /// Cardmaze: the face that is up on a square, or `None` for no card.
    pub fn set_top(&mut self, square: Square, face: Option<Face>) -> Result<()> {
        let (state, index) = self.card(square, "cards")?;
        state.tops[usize::from(index)] = face.unwrap_or(Face::UNSEEN);
        Ok(())
    }

    /// Cardmaze with two-sided cards: the face underneath, or `None` for one not yet seen.
    pub fn set_back(&mut self, square: Square, face: Option<Face>) -> Result<()> {
        let (state, index) = self.card(square, "cards")?;
        if face.is_some() && !state.rules.two_sided {
            return Err(only_in("the variants 2 and 4 of Cardmaze", "backs"));
        }
        state.backs[usize::from(index)] = face.unwrap_or(Face::UNSEEN);
        Ok(())
    }

    /// Cardmaze: how many of a player's tokens are at the start, and how many in the target.
    pub fn set_areas(&mut self, player: Player, at_start: u32, in_target: u32) -> Result<()> {
        self.cardmaze("areas")?.set_areas(player, at_start, in_target)
    }

    /// Cardmaze: the turn, from 1, and the moves left in it; 0 means that its roll is due.
    pub fn set_turn(&mut self, turn_number: u32, moves_left: u32) -> Result<()> {
        self.cardmaze("numbered turns")?.set_turn(turn_number, moves_left)
    }

    /// What keeps this from being a position, in English; empty if nothing does. Missing cards and
    /// tokens are listed together, and after them any contradiction, one at a time.
    pub fn lacks(&self) -> Vec<String> {
        self.check().err().unwrap_or_default()
    }

    /// The position, or [`Error::InvalidPosition`] with what it [lacks](Self::lacks).
    pub fn build(&self) -> Result<Position> {
        self.check().map_err(|lacks| Error::InvalidPosition(lacks.join("; ")))
    }

    /// The notation's reader is the one judge of what a position is.
    fn check(&self) -> Result<Position, Vec<String>> {
        let (state, missing) = match self.draft {
            Draft::Trails(board) => (board.into(), Vec::new()),
            Draft::Cardmaze(state) => (AnyState::Cardmaze(state), state.missing_pieces()),
        };
        match Position::new(state).to_string().parse::<Position>() {
            Ok(position) if missing.is_empty() => Ok(position.with_double_size(self.double_size)),
            Err(Error::InvalidPosition(fault)) if missing.is_empty() => Err(vec![fault]),
            _ => Err(missing),
        }
    }

    fn cardmaze(&mut self, things: &str) -> Result<&mut Cardmaze> {
        match &mut self.draft {
            Draft::Cardmaze(state) => Ok(state),
            Draft::Trails(_) => Err(only_in("Cardmaze", things)),
        }
    }

    fn card(&mut self, square: Square, things: &str) -> Result<(&mut Cardmaze, u8)> {
        Ok((self.cardmaze(things)?, index_of(square).ok_or_else(|| off_board(square))?))
    }
}

fn off_board(square: Square) -> Error {
    Error::InvalidArgument(format!("{square} is off the board"))
}

fn only_in(game: &str, things: &str) -> Error {
    Error::InvalidState(format!("{things} exist only in {game}"))
}
