//! How many moves Cardmaze tokens need to get somewhere, rotations counted.
//!
//! These are estimates for the network: tokens in the way are ignored, and an unseen back counts
//! as two moves in any direction.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::board::{CARDS, SIDE, corner};
use super::quad::Quad;
use super::state::Cardmaze;
use crate::core::{Cpu, DIE_SIDES, Face, Player, rectangle};

/// The most moves in a turn.
pub const REACH: usize = DIE_SIDES as usize;
/// Distances to the target from this one up are all alike.
pub const FAR: usize = 28;

/// The rotations of a set that move it one square north, east, south and west, and two squares.
const SHIFTS: [[u64; 4]; 2] = [[8, 1, 56, 63], [16, 2, 48, 62]];
/// The cards from which those moves stay on the board.
const INSIDE: [[u64; 4]; 2] = [inside(1), inside(2)];

const fn inside(length: u8) -> [u64; 4] {
    let south = rectangle(8, (0, SIDE), SIDE - length) as u64;
    let west = rectangle(8, (0, SIDE - length), SIDE) as u64;
    [south, west, south << (8 * length), west << length]
}

/// The cards, sorted by what it costs to leave them.
pub struct Maze<C: Cpu> {
    cpu: C,
    /// The cards that a token leaves at some cost or less: by length of the move less one, then
    /// cost less one, with a lane for each direction.
    exits: [[Quad<C>; 4]; 2],
    /// The train crossings.
    pub trains: u64,
}

/// For each number of moves, the squares from which a token arrives by then.
pub struct Approach([u64; 32]);

impl Approach {
    /// The moves from a square to the target, up to [`FAR`].
    #[inline(always)]
    pub fn distance_from(&self, square: u64) -> u32 {
        let mut distance = 0u64;
        for arriving in &self.0[..FAR] {
            distance += u64::from(arriving & square == 0);
        }
        distance as u32
    }
}

impl<C: Cpu> Maze<C> {
    /// Takes the face that would govern each square: the top under a token, else what landing
    /// would bring up.
    #[inline(always)]
    pub fn new(cpu: C, state: &Cardmaze) -> Self {
        let mut planes = bit_planes(cpu, &state.tops);
        if state.rules.two_sided {
            let occupied = state.tokens[0] | state.tokens[1];
            for (plane, back) in planes.iter_mut().zip(bit_planes(cpu, &state.backs)) {
                *plane = *plane & occupied | back & !occupied;
            }
        }
        let with =
            |plane: usize, code: usize| if code & 1 == 1 { planes[plane] } else { !planes[plane] };
        let kind = |code: usize| CARDS & with(2, code) & with(3, code >> 1) & with(4, code >> 2);
        let facing = |way: usize| with(0, way) & with(1, way >> 1);
        let (butterflies, kangaroos, clowns, clocks) = (kind(0), kind(1), kind(2), kind(3));
        let (napoleons, trains, unseen) = (kind(4), kind(5), kind(6));
        // Cycling the lanes turns every exit a quarter clockwise, as a rotation does.
        let ahead = Quad::new(cpu, [facing(0), facing(1), facing(2), facing(3)]);
        let (right, behind) = (ahead.cycled(), ahead.cycled().cycled());
        let steps = ahead & Quad::splat(cpu, butterflies | clowns | clocks | napoleons)
            | right & Quad::splat(cpu, clocks | napoleons)
            | behind & Quad::splat(cpu, clowns)
            | behind.cycled() & Quad::splat(cpu, napoleons)
            | Quad::splat(cpu, trains);
        let [mut steps, mut leaps] = [[steps; 4], [ahead & Quad::splat(cpu, kangaroos); 4]];
        for cost in 1..4 {
            steps[cost] = steps[cost - 1] | steps[cost - 1].cycled() | Quad::splat(cpu, unseen);
            leaps[cost] = leaps[cost - 1] | leaps[cost - 1].cycled();
        }
        Maze { cpu, exits: [steps, leaps], trains }
    }

    /// For each number of moves, where each of four tokens can be by then in one turn. Those
    /// in `standing` are on their squares now; those in `entering` get there with the first move.
    #[inline(always)]
    pub fn reach(&self, standing: [u64; 4], entering: [u64; 4]) -> [Quad<C>; REACH + 1] {
        let cpu = self.cpu;
        let (standing, entering) = (Quad::new(cpu, standing), Quad::new(cpu, entering));
        let mut reached = [standing; REACH + 1];
        // Where the tokens can go on from, for the last four numbers of moves, newest first.
        let nowhere = Quad::splat(cpu, 0);
        let mut sources = [standing, nowhere, nowhere, nowhere];
        for moves in 1..=REACH {
            let mut next = reached[moves - 1] | entering;
            for length in 0..2 {
                for way in 0..4 {
                    let mut leaving = nowhere;
                    for (sources, exits) in sources.iter().zip(&self.exits[length]) {
                        leaving = leaving | *sources & Quad::splat(cpu, exits.sets()[way]);
                    }
                    let staying_inside = leaving & Quad::splat(cpu, INSIDE[length][way]);
                    next = next | staying_inside.all_rotated(SHIFTS[length][way]);
                }
            }
            reached[moves] = next;
            sources = [
                next & Quad::splat(cpu, !self.trains) | standing,
                sources[0],
                sources[1],
                sources[2],
            ];
        }
        reached
    }

    /// Each player's distances. A train that no token stands on costs three moves more, for the wait.
    #[inline(always)]
    pub fn approach(&self, occupied: u64) -> [Approach; 2] {
        let cpu = self.cpu;
        let [north_east, south_west] = [1u64 << corner(Player::Blue), 1 << corner(Player::Red)];
        let gates = Quad::new(cpu, [north_east, north_east, south_west, south_west]);
        let gates_and_before = gates | gates.rotated(backwards(0));
        let [mut steps, mut leaps] = self.exits;
        let mut near = [[0; 32]; 2];
        for cost in 0..4 {
            steps[cost] = steps[cost]
                & Quad::splat(cpu, if cost == 3 { CARDS } else { !self.trains | occupied });
            let [north, east, south, west] =
                (steps[cost] & gates | leaps[cost] & gates_and_before).sets();
            (near[0][cost + 1], near[1][cost + 1]) = (north | east, south | west);
            steps[cost] = steps[cost] & Quad::new(cpu, INSIDE[0]);
            leaps[cost] = leaps[cost] & Quad::new(cpu, INSIDE[1]);
        }
        // Squares already known to arrive in one, two and three moves more than the goal.
        let mut pending = [[Quad::splat(cpu, 0); 3]; 2];
        let mut goals = [Quad::splat(cpu, near[0][1]), Quad::splat(cpu, near[1][1])];
        #[allow(clippy::needless_range_loop, reason = "both players advance together")]
        for moves in 2..FAR {
            for player in 0..2 {
                let (goal, [soon, later, last]) = (goals[player], pending[player]);
                let (step, leap) = (goal.rotated(backwards(0)), goal.rotated(backwards(1)));
                let found = soon | steps[0] & step | leaps[0] & leap;
                pending[player] = [
                    later | steps[1] & step | leaps[1] & leap,
                    last | steps[2] & step | leaps[2] & leap,
                    steps[3] & step | leaps[3] & leap,
                ];
                goals[player] = found.merged() | goal | Quad::splat(cpu, near[player][moves]);
                near[player][moves] = goals[player].sets()[0];
            }
        }
        near.map(|mut near| {
            near[FAR..].fill(u64::MAX);
            Approach(near)
        })
    }
}

/// The rotations that undo [`SHIFTS`].
#[inline(always)]
const fn backwards(length: usize) -> [u64; 4] {
    let [north, east, south, west] = SHIFTS[length];
    [south, west, north, east]
}

/// For each bit of a face's code, the squares where it is set.
#[inline(always)]
fn bit_planes(cpu: impl Cpu, faces: &[Face; 64]) -> [u64; 5] {
    let mut codes = [0; 64];
    for (code, face) in codes.iter_mut().zip(faces) {
        *code = face.code();
    }
    let (codes, mut planes) = (u8x64::from_slice(cpu.simd(), &codes), [0; 5]);
    for (bit, plane) in planes.iter_mut().enumerate() {
        *plane = (codes & (1u8 << bit)).simd_eq(1u8 << bit).to_bitmask();
    }
    planes
}
