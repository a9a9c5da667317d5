//! A position in a fixed number of bytes, for training data.

use crate::core::{Bitboard, Face, GameKind, Player};
use crate::games::cardmaze::board::SIDE;
use crate::games::cardmaze::rules::Rules as CardmazeRules;
use crate::games::cardmaze::state::Cardmaze;
use crate::games::position::AnyState;
use crate::games::trails::grid::Grid;
use crate::games::trails::rules::{Rules as TrailsRules, SpecialJump};
use crate::games::trails::state::{Camp, Trails, TrailsPhase};

const SPECIALS: [Option<SpecialJump>; 3] = [None, Some(SpecialJump::Wild), Some(SpecialJump::Long)];
const PHASES: [TrailsPhase; 3] = [TrailsPhase::Place, TrailsPhase::FirstStep, TrailsPhase::Play];
const RANKS: usize = SIDE as usize;
/// An index on which no card lies.
const NO_CARD: u8 = 63;

/// The bytes of a packed position.
pub const fn packed_bytes(game: GameKind) -> usize {
    match game {
        GameKind::Trails => 59,
        GameKind::Cardmaze => 123,
    }
}

/// Appends an unfinished position.
pub fn pack(state: &AnyState, bytes: &mut Vec<u8>) {
    match state {
        AnyState::SmallTrails(state) => pack_trails(state, bytes),
        AnyState::LargeTrails(state) => pack_trails(state, bytes),
        AnyState::Cardmaze(state) => pack_cardmaze(state, bytes),
    }
}

/// The position at the start of `bytes`.
pub fn unpack(game: GameKind, bytes: &[u8]) -> AnyState {
    match game {
        GameKind::Trails if bytes[0] == u64::STRIDE => {
            AnyState::SmallTrails(unpack_trails(bytes, |set| set as u64))
        }
        GameKind::Trails => AnyState::LargeTrails(unpack_trails(bytes, |set| set)),
        GameKind::Cardmaze => AnyState::Cardmaze(unpack_cardmaze(bytes)),
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (taken, rest) = bytes.split_first_chunk().expect("a whole record");
    *bytes = rest;
    *taken
}

fn pack_trails<B: Grid>(state: &Trails<B>, bytes: &mut Vec<u8>) {
    let Trails { free, mover, waiter, side, phase, rules, width, height } = *state;
    let specials = [rules.special_jump, mover.special, waiter.special];
    let sets = [free, mover.balls, waiter.balls];
    bytes.extend([B::STRIDE, width, height, side as u8, phase as u8, rules.code()]);
    bytes.extend([mover.token, waiter.token]);
    bytes.extend(specials.map(|jump| jump.map_or(0, |it| it as u8 + 1)));
    bytes.extend(sets.into_iter().flat_map(B::halves).flat_map(u64::to_le_bytes));
}

fn unpack_trails<B: Grid>(mut bytes: &[u8], narrow: impl Fn(u128) -> B) -> Trails<B> {
    let [_, width, height, side, phase, options, mover, waiter] = take(&mut bytes);
    let specials = take::<3>(&mut bytes).map(|code| SPECIALS[usize::from(code) % 3]);
    let mut set = || narrow(u128::from_le_bytes(take(&mut bytes)));
    Trails {
        free: set(),
        mover: Camp { balls: set(), token: mover, special: specials[1] },
        waiter: Camp { balls: set(), token: waiter, special: specials[2] },
        side: Player::BOTH[usize::from(side) % 2],
        phase: PHASES[usize::from(phase) % 3],
        rules: TrailsRules {
            special_jump: specials[0],
            plain_jumps: options & 1 > 0,
            shared_jump: options & 2 > 0,
        },
        width,
        height,
    }
}

fn pack_cardmaze(state: &Cardmaze, bytes: &mut Vec<u8>) {
    for faces in [&state.tops, &state.backs] {
        let cards = faces.chunks(8).take(RANKS).flat_map(|rank| &rank[..RANKS]);
        bytes.extend(cards.map(|face| face.code()));
    }
    let (short, long) = (state.waiting, state.waiting_long);
    let with_wait = |at| at | u8::from(short.has(at)) << 6 | u8::from(long.has(at)) << 7;
    for tokens in state.tokens {
        bytes.extend(tokens.indices().map(with_wait).chain([NO_CARD; 4]).take(4));
    }
    bytes.extend(state.at_start.into_iter().chain(state.arrived));
    let options = state.rules.code() << 1 | u8::from(state.rules.two_sided);
    let showing = state.showing.unwrap_or(NO_CARD);
    bytes.extend([state.side as u8, state.left, showing, options, state.won.into()]);
    bytes.extend([state.turn, state.rules.limit].into_iter().flat_map(u32::to_le_bytes));
}

fn unpack_cardmaze(mut bytes: &[u8]) -> Cardmaze {
    let [mut tops, mut backs] = [[Face::UNSEEN; 64]; 2];
    for faces in [&mut tops, &mut backs] {
        for rank in 0..RANKS {
            faces[8 * rank..][..RANKS]
                .copy_from_slice(&take::<RANKS>(&mut bytes).map(Face::from_code));
        }
    }
    let (mut tokens, mut waiting, mut waiting_long) = ([0; 2], 0, 0);
    for (slot, token) in take::<8>(&mut bytes).into_iter().enumerate() {
        let square = u64::from(token != NO_CARD) << (token % 64);
        tokens[slot / 4] |= square;
        waiting |= square.when(token >> 6 & 1 == 1);
        waiting_long |= square.when(token >> 7 == 1);
    }
    let (at_start, arrived) = (take(&mut bytes), take(&mut bytes));
    let [side, left, showing, options, won] = take(&mut bytes);
    let (turn, limit) =
        (u32::from_le_bytes(take(&mut bytes)), u32::from_le_bytes(take(&mut bytes)));
    let (side, showing) =
        (Player::BOTH[usize::from(side) % 2], (showing != NO_CARD).then_some(showing));
    let rules = CardmazeRules {
        limit,
        two_sided: options & 1 > 0,
        may_stop: options & 2 > 0,
        wait: 2 - (options >> 2 & 1),
        die: CardmazeRules::DEFAULT.die - (options >> 3).min(4),
    };
    Cardmaze {
        tops,
        backs,
        tokens,
        waiting,
        waiting_long,
        at_start,
        arrived,
        side,
        left,
        showing,
        won: won > 0,
        turn,
        rules,
    }
}
