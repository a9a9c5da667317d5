//! The potential behind the shaped reward.

use crate::core::{Bitboard, Cpu, Player};
use crate::games::cardmaze::board::{SIDE, TOKENS, corner};
use crate::games::cardmaze::state::Cardmaze;
use crate::games::position::{AnyState, Position};
use crate::games::trails::grid::Grid;
use crate::games::trails::state::{Trails, TrailsPhase};

/// Single steps from the start to the target by the shortest way.
pub(super) const COURSE: u8 = 2 * SIDE;
/// The most moves that a Trails token has, on 11x11.
const MOST_MOVES: f32 = 40.0;

/// Single steps from a card to a player's target, whatever the cards say.
#[inline(always)]
pub(super) fn steps_to_target(player: Player, index: u8) -> u8 {
    let apart = index.abs_diff(corner(player.opponent()));
    1 + apart / 8 + apart % 8
}

/// How far `player` is ahead, from -1 to 1.
#[inline(always)]
pub(super) fn potential(cpu: impl Cpu, position: &Position, player: Player) -> f32 {
    merit(cpu, position, player) - merit(cpu, position, player.opponent())
}

#[inline(always)]
fn merit(cpu: impl Cpu, position: &Position, player: Player) -> f32 {
    match &position.state {
        AnyState::SmallTrails(state) => mobility(cpu, state, player),
        AnyState::LargeTrails(state) => mobility(cpu, state, player),
        AnyState::Cardmaze(state) => progress(state, player),
    }
}

#[inline(always)]
fn mobility<B: Grid>(cpu: impl Cpu, state: &Trails<B>, player: Player) -> f32 {
    match state.phase {
        TrailsPhase::Play => state.targets_of(cpu, state.camp(player)).count() as f32 / MOST_MOVES,
        _ => 0.0,
    }
}

#[inline(always)]
fn progress(state: &Cardmaze, player: Player) -> f32 {
    let on_board = state.tokens[player.index()].indices();
    let covered: u8 = on_board.map(|index| COURSE - steps_to_target(player, index)).sum();
    f32::from(covered + COURSE * state.arrived[player.index()]) / f32::from(COURSE * TOKENS)
}
