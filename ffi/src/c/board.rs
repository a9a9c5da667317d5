//! A position as plain structs, square by square.

use stalemaze_engine::{Cell, Face, Facing, Player, Position, Square, View};

use super::enums::{
    CARD_KINDS, FACINGS, GAME_KINDS, PHASES, SPECIAL_JUMPS, smz_card_kind, smz_facing,
    smz_game_kind, smz_phase, smz_player, smz_special_jump, to_c,
};
use super::growable::{Growable, growable, write_struct};
use super::moves::{decode_square, encode_square, smz_square};
use super::position::{read_position, smz_position};
use super::status::smz_status::{SMZ_INVALID_ARGUMENT, SMZ_INVALID_STATE};
use super::status::{Result, call, smz_status};

/// What positions of both games have.
#[repr(C)]
pub struct smz_position_info {
    pub struct_size: u32,
    pub game: smz_game_kind,
    /// Who acts next: `SMZ_RED`, `SMZ_BLUE`, `SMZ_CHANCE`, or `SMZ_NONE` when the game is over.
    pub turn: smz_player,
    /// Whose turn it is, even while chance acts: SIDE of the notation.
    pub side: smz_player,
    /// `SMZ_RED`, `SMZ_BLUE`, `SMZ_DRAW`, or `SMZ_NONE` until the game is over.
    pub result: smz_player,
    /// The number of files.
    pub width: i32,
    /// The number of ranks.
    pub height: i32,
    /// Whether pictures are drawn at double size, as in Cardmaze 3 and 4.
    pub double_size: bool,
}
growable!(smz_position_info, double_size);

/// What only a Trails position has.
#[repr(C)]
pub struct smz_trails_info {
    pub struct_size: u32,
    pub phase: smz_phase,
    /// The variant's special jump.
    pub special_jump: smz_special_jump,
    /// Where each token stands; `SMZ_NO_SQUARE` until it is placed.
    pub tokens: [smz_square; 2],
    /// Who can still make the special jump.
    pub has_special_jump: [bool; 2],
    /// Whether ordinary jumps are allowed.
    pub plain_jumps: bool,
    /// Unused.
    pub reserved: u8,
    /// Whether the game has one special jump in all, rather than one for each player.
    pub shared_jump: bool,
}
growable!(smz_trails_info, plain_jumps);

/// What only a Cardmaze position has.
#[repr(C)]
pub struct smz_cardmaze_info {
    pub struct_size: u32,
    /// The corner through which each player enters.
    pub corners: [smz_square; 2],
    /// Each player's tokens in the area behind their own corner.
    pub at_start: [u32; 2],
    /// Each player's tokens in the area behind the opponent's corner.
    pub in_target: [u32; 2],
    /// What is left of the roll.
    pub moves_left: u32,
    /// From 1. Each player's roll is one turn.
    pub turn_number: u32,
    /// The last turn before a draw.
    pub limit: u32,
    /// Whether cards turn over.
    pub two_sided: bool,
    /// The sides of the die.
    pub die: u32,
    /// The wait of a token that lands on a train.
    pub wait: u32,
    /// Whether a player who can move may pass.
    pub may_stop: bool,
}
growable!(smz_cardmaze_info, two_sided);

/// What stands on a square.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_cell {
    SMZ_CELL_FREE = 0,
    SMZ_CELL_TOKEN = 1,
    /// Trails only.
    SMZ_CELL_WALL = 2,
    /// Trails only: an inactive ball.
    SMZ_CELL_BALL = 3,
}

/// One side of a card.
#[repr(C)]
pub struct smz_face {
    pub kind: smz_card_kind,
    pub facing: smz_facing,
    /// Whether a token may leave in each direction, indexed by `smz_facing`.
    pub exits: [bool; 4],
}

impl From<Option<Face>> for smz_face {
    fn from(face: Option<Face>) -> Self {
        smz_face {
            kind: to_c(CARD_KINDS, face.map(Face::kind)),
            facing: to_c(FACINGS, face.and_then(Face::facing)),
            exits: Facing::ALL.map(|way| face.is_some_and(|face| face.has_exit(way))),
        }
    }
}

/// One square of either game.
#[repr(C)]
pub struct smz_square_info {
    pub struct_size: u32,
    pub cell: smz_cell,
    /// Whose token or ball it is, or `SMZ_NONE`.
    pub player: smz_player,
    /// Cardmaze: its owner's turn ends, 0 to 2, before the token may move again.
    pub wait: u32,
    /// Cardmaze: the face that is up; none while its show is due.
    pub top: smz_face,
    /// Cardmaze: the face underneath, if it has been seen.
    pub back: smz_face,
}
growable!(smz_square_info, back);

impl smz_square_info {
    fn new(cell: Cell) -> Self {
        let (cell, player) = match cell {
            Cell::Free => (smz_cell::SMZ_CELL_FREE, smz_player::SMZ_NONE),
            Cell::Wall => (smz_cell::SMZ_CELL_WALL, smz_player::SMZ_NONE),
            Cell::Token(player) => (smz_cell::SMZ_CELL_TOKEN, player.into()),
            Cell::Ball(player) => (smz_cell::SMZ_CELL_BALL, player.into()),
        };
        Self { struct_size: Self::SIZE, cell, player, wait: 0, top: None.into(), back: None.into() }
    }

    fn at(board: View, square: Square) -> Option<Self> {
        match board {
            View::Trails(view) => view.cell(square).map(Self::new),
            View::Cardmaze(view)
                if square.file() < view.width() && square.rank() < view.height() =>
            {
                let token = view.token(square);
                Some(Self {
                    wait: token.map_or(0, |token| token.wait.into()),
                    top: view.top(square).into(),
                    back: view.back(square).into(),
                    ..Self::new(token.map_or(Cell::Free, |token| Cell::Token(token.player)))
                })
            }
            _ => None,
        }
    }
}

fn position_info(position: &Position) -> smz_position_info {
    let (width, height) = match position.view() {
        View::Trails(view) => (view.width(), view.height()),
        View::Cardmaze(view) => (view.width(), view.height()),
        _ => unreachable!("every game has a view in C"),
    };
    smz_position_info {
        struct_size: smz_position_info::SIZE,
        game: to_c(GAME_KINDS, position.game()),
        turn: position.turn().into(),
        side: position.side().into(),
        result: position.result().into(),
        width: width.into(),
        height: height.into(),
        double_size: position.double_size(),
    }
}

pub(super) fn square_info(board: View, square: smz_square) -> Result<smz_square_info> {
    let square = decode_square(square)?;
    let off_board = || SMZ_INVALID_ARGUMENT.because(format!("{square} is off the board"));
    smz_square_info::at(board, square).ok_or_else(off_board)
}

pub(super) fn trails_info(board: View) -> Result<smz_trails_info> {
    let View::Trails(view) = board else {
        return Err(SMZ_INVALID_STATE.because("the position is not of Trails"));
    };
    Ok(smz_trails_info {
        struct_size: smz_trails_info::SIZE,
        phase: to_c(PHASES, view.phase()),
        special_jump: to_c(SPECIAL_JUMPS, view.special_jump()),
        tokens: Player::BOTH.map(|player| encode_square(view.token(player))),
        has_special_jump: Player::BOTH.map(|player| view.has_special_jump(player)),
        plain_jumps: view.plain_jumps(),
        reserved: 0,
        shared_jump: view.shared_jump(),
    })
}

pub(super) fn cardmaze_info(board: View) -> Result<smz_cardmaze_info> {
    let View::Cardmaze(view) = board else {
        return Err(SMZ_INVALID_STATE.because("the position is not of Cardmaze"));
    };
    Ok(smz_cardmaze_info {
        struct_size: smz_cardmaze_info::SIZE,
        corners: Player::BOTH.map(|player| encode_square(view.corner(player))),
        at_start: Player::BOTH.map(|player| view.at_start(player).into()),
        in_target: Player::BOTH.map(|player| view.in_target(player).into()),
        moves_left: view.moves_left().into(),
        turn_number: view.turn_number(),
        limit: view.limit(),
        two_sided: view.two_sided(),
        die: view.die().into(),
        wait: view.wait().into(),
        may_stop: view.may_stop(),
    })
}

/// The game, the size of the board, who acts and who has won.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_get_info(
    position: Option<&smz_position>,
    info: *mut smz_position_info,
) -> smz_status {
    call(|| write_struct(info, "info", || Ok(position_info(read_position(position)?))))
}

/// The tokens and jumps of Trails. `SMZ_INVALID_STATE` for the other game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_get_trails(
    position: Option<&smz_position>,
    info: *mut smz_trails_info,
) -> smz_status {
    call(|| write_struct(info, "info", || trails_info(read_position(position)?.view())))
}

/// The areas and the turn of Cardmaze. `SMZ_INVALID_STATE` for the other game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_get_cardmaze(
    position: Option<&smz_position>,
    info: *mut smz_cardmaze_info,
) -> smz_status {
    call(|| write_struct(info, "info", || cardmaze_info(read_position(position)?.view())))
}

/// What is on a square.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_get_square(
    position: Option<&smz_position>,
    square: smz_square,
    info: *mut smz_square_info,
) -> smz_status {
    call(|| write_struct(info, "info", || square_info(read_position(position)?.view(), square)))
}
