//! The Cardmaze board as bits, and the coding of its actions.
//!
//! The 7x7 cards lie in an 8x8 grid. The spare top rank numbers the places off the board, so that
//! an action is a pair of indices, and all that one token may do is one set.

use crate::core::{Action, Bitboard, CardKind, Face, Facing, Player, Square, rectangle};

/// Files and ranks.
pub const SIDE: u8 = 7;
/// Tokens of a player, and places in an area.
pub const TOKENS: u8 = 4;
/// The 49 cards.
pub const CARDS: u64 = rectangle(8, (0, SIDE), SIDE) as u64;

/// The target of Red; Blue's is the next index.
const TARGET: u8 = 56;
/// The first half of an entry.
pub const START: u8 = 58;
/// Both halves of a pass.
pub const PASS: u8 = 59;
/// The first half of a roll; the second is the pips.
pub const ROLL: u8 = 60;
/// The first half of a show; the second is the face's code.
pub const SHOW: u8 = 61;

/// The corner through which a player enters.
#[inline(always)]
pub const fn corner(player: Player) -> u8 {
    player.index() as u8 * 54
}

/// The index that stands for a player's target.
#[inline(always)]
pub const fn target(player: Player) -> u8 {
    TARGET + player.index() as u8
}

/// Joins the two halves of an action.
#[inline(always)]
pub const fn action(from: u8, to: u8) -> Action {
    u16::from_be_bytes([from, to])
}

/// The two halves of an action.
#[inline(always)]
pub const fn halves(action: Action) -> [u8; 2] {
    action.to_be_bytes()
}

/// The index of a square, if the board has it.
#[inline(always)]
pub fn index_of(square: Square) -> Option<u8> {
    (square.file() < SIDE && square.rank() < SIDE).then(|| u64::index(square))
}

/// Where a face on `index` sends a token: squares, either target, and its own square to rotate.
#[inline(always)]
pub fn exits(index: u8, face: Face) -> u64 {
    EXITS[usize::from(index) % 64][usize::from(face.code()) % Face::CODES]
}

/// Where `length` squares one way lead: a card, a target, or nowhere.
pub const fn destination(index: u8, way: Facing, length: u8) -> Option<u8> {
    let (mut at, mut steps) = (index, 0);
    while steps < length {
        let (file, rank) = ((at % 8) as i8 + way.step().0, (at / 8) as i8 + way.step().1);
        if file < 0 || rank < 0 || file >= SIDE as i8 || rank >= SIDE as i8 {
            return match at {
                _ if at == corner(Player::Blue) => Some(target(Player::Red)),
                _ if at == corner(Player::Red) => Some(target(Player::Blue)),
                _ => None,
            };
        }
        (at, steps) = ((rank * 8 + file) as u8, steps + 1);
    }
    Some(at)
}

static EXITS: [[u64; Face::CODES]; 64] = {
    let mut table = [[0; Face::CODES]; 64];
    let mut entry = 0;
    while entry < 64 * 24 * 4 {
        let (index, code, way) = (entry / 96, entry / 4 % 24, Facing::ALL[entry % 4]);
        let face = Face::from_code(code as u8);
        let length = 1 + matches!(face.kind(), CardKind::Kangaroo) as u8;
        if CARDS >> index & 1 == 1 && face.has_exit(way) {
            if let Some(to) = destination(index as u8, way, length) {
                table[index][code] |= 1 << to;
            }
            if face.facing().is_some() {
                table[index][code] |= 1 << index;
            }
        }
        entry += 1;
    }
    table
};
