//! The last few free squares, where a table or a network would cost more than they save.

use std::hint::select_unpredictable;

use crate::platform::cpu::Cpu;
use crate::rules::trails::grid::Grid;
use crate::rules::trails::state::{Camp, SpecialJump, Trails};

/// More moves than a position with so few free squares has.
const MAX_MOVES: usize = 16;

/// All that matters of one side.
#[derive(Clone, Copy)]
struct Side<B> {
    /// Where its ordinary jumps may land.
    spots: B,
    token: u8,
    special: Option<SpecialJump>,
}

impl<B: Grid> Side<B> {
    #[inline(always)]
    fn landings(&self) -> B {
        let short = self.spots | (!B::EMPTY).when(self.special.is_some());
        short & B::two_away(self.token) | (!B::EMPTY).when(self.special == Some(SpecialJump::Long))
    }
}

struct Endgame<B, C> {
    cpu: C,
    /// Everywhere, or nowhere if ordinary jumps are off.
    jumps: B,
    nodes: u64,
}

/// Whether the mover wins, and the nodes that it took. The opening must be over.
#[inline(always)]
pub fn wins<B: Grid>(cpu: impl Cpu, state: &Trails<B>, targets: B) -> (bool, u64) {
    let side = |camp: &Camp<B>| Side {
        spots: state.jump_spots(camp),
        token: camp.token,
        special: camp.special,
    };
    let mut endgame = Endgame { cpu, jumps: (!B::EMPTY).when(state.plain_jumps), nodes: 0 };
    (endgame.wins(state.free, side(&state.mover), side(&state.waiter), targets), endgame.nodes)
}

impl<B: Grid, C: Cpu> Endgame<B, C> {
    fn wins(&mut self, free: B, mover: Side<B>, waiter: Side<B>, targets: B) -> bool {
        self.cpu.run(
            #[inline(always)]
            || self.search(free, mover, waiter, targets),
        )
    }

    /// Tries the moves that leave the fewest replies first.
    #[inline(always)]
    fn search(&mut self, free: B, mover: Side<B>, waiter: Side<B>, targets: B) -> bool {
        self.nodes += 1;
        let (landings, mut count) = (waiter.landings(), 0);
        let (mut order, mut replies) = ([u32::MAX; MAX_MOVES], [B::EMPTY; MAX_MOVES]);
        for to in targets.indices() {
            let left = free & !(B::between(mover.token, to) | B::bit(to));
            let reach = B::reach(self.cpu, waiter.token, left);
            let answers = reach.slides | reach.landings & landings;
            if answers.is_empty() {
                return true;
            }
            let is_dead_end = (B::neighbours(to) & left).is_empty();
            let cost = 2 * answers.count() + 5 * u32::from(is_dead_end);
            order[count % MAX_MOVES] = cost << 16 | u32::from(to) << 8 | count as u32;
            replies[count % MAX_MOVES] = answers;
            count += 1;
        }
        for _ in 0..count {
            let next = order.iter().fold(u32::MAX, |least, &item| least.min(item));
            let (to, slot) = ((next >> 8) as u8, next as usize % MAX_MOVES);
            order[slot] = u32::MAX;
            let between = B::between(mover.token, to);
            let is_ordinary =
                (between & !free).is_empty() | (mover.spots & B::two_away(mover.token)).has(to);
            let moved = Side {
                spots: mover.spots | (between & free | B::bit(mover.token)).grown() & self.jumps,
                token: to,
                special: select_unpredictable(is_ordinary, mover.special, None),
            };
            if !self.wins(free & !(between | B::bit(to)), waiter, moved, replies[slot]) {
                return true;
            }
        }
        false
    }
}
