//! What a move does.

use stalemaze_engine::{Effects, Move};

use super::board::smz_face;
use super::enums::{MOVE_KINDS, smz_move_kind, smz_player, to_c};
use super::growable::{Growable, growable, write_struct};
use super::moves::{
    SMZ_NO_SQUARE, SMZ_TARGET, decode, encode, encode_square, ends, smz_move, smz_square,
};
use super::position::{read_position, smz_position};
use super::status::{call, smz_status};

/// The most squares that one move fills.
pub const SMZ_MAX_FILLED: usize = 10;

/// Everything that one ply changes: enough to animate it.
#[repr(C)]
pub struct smz_effects {
    pub struct_size: u32,
    pub r#move: smz_move,
    pub kind: smz_move_kind,
    /// Whose turn it is.
    pub player: smz_player,
    /// Where the token starts: a square, `SMZ_START`, `SMZ_TARGET` or `SMZ_NO_SQUARE`.
    pub from: smz_square,
    /// Where it ends: a square, `SMZ_TARGET`, or `SMZ_NO_SQUARE` if no token moves.
    pub to: smz_square,
    /// Trails: how many squares get a ball.
    pub filled_count: u32,
    /// Trails: those squares, in the order that the token leaves them.
    pub filled: [smz_square; SMZ_MAX_FILLED],
    /// Cardmaze: where an opposing token is taken: a square, `SMZ_TARGET` or `SMZ_NO_SQUARE`.
    pub capture: smz_square,
    /// Cardmaze: the card that is rotated, turned over or shown, or `SMZ_NO_SQUARE`.
    pub card: smz_square,
    /// Its top face before; none for a show.
    pub card_before: smz_face,
    /// Its top face after; none if a show follows.
    pub card_after: smz_face,
    /// Cardmaze: the pips of a roll, otherwise 0.
    pub roll: u32,
    /// How the game ends, if this ply ends it, otherwise `SMZ_NONE`.
    pub result: smz_player,
    /// Whether the token that is taken leaves the game rather than going back to its start.
    pub eliminated: bool,
    /// Cardmaze: whether a train stops the token.
    pub starts_wait: bool,
    /// Whether the opponent's turn comes next.
    pub ends_turn: bool,
}
growable!(smz_effects, ends_turn);

impl From<Effects> for smz_effects {
    fn from(effects: Effects) -> Self {
        let Effects { mv, capture, card, ref filled, .. } = effects;
        let (from, to) = ends(mv);
        let taken = capture.map(|capture| capture.square.map_or(SMZ_TARGET, encode_square));
        Self {
            struct_size: Self::SIZE,
            r#move: encode(mv),
            kind: to_c(MOVE_KINDS, effects.kind),
            player: effects.player.into(),
            from,
            to,
            filled_count: filled.len() as u32,
            filled: std::array::from_fn(|index| encode_square(filled.get(index).copied())),
            capture: taken.unwrap_or(SMZ_NO_SQUARE),
            card: encode_square(card.map(|card| card.square)),
            card_before: card.and_then(|card| card.before).into(),
            card_after: card.and_then(|card| card.after).into(),
            roll: if let Move::Roll(pips) = mv { pips.into() } else { 0 },
            result: effects.result.into(),
            eliminated: capture.is_some_and(|capture| capture.eliminated),
            starts_wait: effects.starts_wait,
            ends_turn: effects.ends_turn,
        }
    }
}

/// What a legal move or chance outcome would do here, its kind, start and end included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_effects(
    position: Option<&smz_position>,
    r#move: smz_move,
    effects: *mut smz_effects,
) -> smz_status {
    let describe = || Ok(read_position(position)?.effects(decode(r#move)?)?.into());
    call(|| write_struct(effects, "effects", describe))
}
