//! A position after the opening, with only what decides the rest of the game.

use crate::core::Cpu;
use crate::games::trails::grid::Grid;
use crate::games::trails::state::{Camp, Trails};

/// A side's special jump, as [`Side::special`] gives it. Zero is none.
pub const WILD: u32 = 1;
pub const LONG: u32 = 2;

const PLAIN_JUMPS: u32 = 1;
const SHARED_JUMP: u32 = 2;
const BLUE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side<B> {
    /// The free squares on which its ordinary jumps may land.
    pub spots: B,
    /// The token's square, and the special jump in the next byte.
    code: u32,
}

impl<B: Grid> Side<B> {
    #[inline(always)]
    pub fn token(self) -> u8 {
        self.code as u8
    }

    #[inline(always)]
    pub fn special(self) -> u32 {
        self.code >> 8
    }

    /// The landings that it may use, whatever is free.
    #[inline(always)]
    pub fn allowed_landings(self) -> B {
        let anywhere = !B::EMPTY;
        (self.spots | anywhere.when(self.special() > 0)) & B::two_away(self.token())
            | anywhere.when(self.special() == LONG)
    }

    #[inline(always)]
    pub fn targets(self, cpu: impl Cpu, free: B) -> B {
        let reach = B::reach(cpu, self.token(), free);
        reach.slides | reach.landings & self.allowed_landings()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node<B> {
    pub free: B,
    pub mover: Side<B>,
    pub waiter: Side<B>,
    flags: u32,
}

/// What a move does.
#[derive(Clone, Copy)]
pub struct Step<B> {
    /// The squares that it takes.
    pub path: B,
    /// Those that it jumps over.
    pub crossed: B,
    /// Those beside its new balls, if ordinary jumps are allowed.
    pub new_spots: B,
    /// Its landing, if it is an ordinary jump.
    pub spot_used: B,
    pub child: Node<B>,
}

impl<B: Grid> Node<B> {
    /// It means nothing in the opening.
    #[inline(always)]
    pub fn of(state: &Trails<B>) -> Node<B> {
        let side = |camp: &Camp<B>| Side {
            spots: state.jump_spots(camp) & state.free,
            code: u32::from(camp.token) | camp.special.map_or(0, |jump| jump as u32 + WILD) << 8,
        };
        let flags = u32::from(state.rules.code()) | (state.side as u32 * BLUE);
        Node { free: state.free, mover: side(&state.mover), waiter: side(&state.waiter), flags }
    }

    #[inline(always)]
    pub fn winner_and_loser(&self, mover_wins: bool) -> (Side<B>, Side<B>) {
        if mover_wins { (self.mover, self.waiter) } else { (self.waiter, self.mover) }
    }

    #[inline(always)]
    pub fn has_plain_jumps(&self) -> bool {
        self.flags & PLAIN_JUMPS != 0
    }

    /// Whether there is a special jump that either side may be the first to spend.
    #[inline(always)]
    pub fn shares_a_jump(&self) -> bool {
        self.flags & SHARED_JUMP != 0 && self.mover.special() > 0
    }

    #[inline(always)]
    pub fn is_blues_turn(&self) -> bool {
        self.flags & BLUE != 0
    }

    /// The tokens, the special jumps and the rules, in 34 bits.
    #[inline(always)]
    pub fn code(&self) -> u64 {
        u64::from(self.mover.code | self.waiter.code << 16) | u64::from(self.flags & !BLUE) << 32
    }

    /// Whether the mover may go to `to`, which need not be on the board.
    #[inline(always)]
    pub fn allows(&self, to: u8) -> bool {
        let (from, square) = (self.mover.token(), B::on_a_line(self.mover.token(), to));
        let between = B::between(from, to);
        let landings = self.mover.allowed_landings().when((between & self.free).is_empty());
        let ways = landings | (!B::EMPTY).when((between & !self.free).is_empty());
        !(square & self.free & ways).is_empty() & (to < B::STRIDE * B::STRIDE)
    }

    /// Makes a legal move.
    #[inline(always)]
    pub fn step(&self, to: u8) -> Step<B> {
        let (from, landing) = (self.mover.token(), B::bit(to));
        let between = B::between(from, to);
        let (filled, crossed) = (between & self.free, between & !self.free);
        let spot_used = (landing & self.mover.spots & B::two_away(from)).when(!crossed.is_empty());
        let spends = !crossed.is_empty() & spot_used.is_empty();
        let kept = std::hint::select_unpredictable(spends, 0xFF, 0xFFFF);
        let new_spots = (filled | B::bit(from)).grown().when(self.has_plain_jumps());
        let free = self.free & !(filled | landing);
        let waiter = Side {
            spots: (self.mover.spots | new_spots) & free,
            code: self.mover.code & kept & 0xFF00 | u32::from(to),
        };
        let code = self.waiter.code & if self.flags & SHARED_JUMP != 0 { kept } else { 0xFFFF };
        let mover = Side { spots: self.waiter.spots & free, code };
        let child = Node { free, mover, waiter, flags: self.flags ^ BLUE };
        Step { path: filled | landing, crossed, new_spots, spot_used, child }
    }
}

/// A quick hash of some squares and what they belong to. Its high bits are the good ones.
#[inline(always)]
pub fn hash<B: Grid>(context: u64, squares: B) -> u64 {
    let [low, high] = squares.halves();
    let word = low ^ high.rotate_left(17) ^ context.wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
