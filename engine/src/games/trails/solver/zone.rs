//! Relevance zones: the squares that a proof rests on.
//!
//! A proof holds for every position that has the same tokens and special jumps, and agrees with it
//! on its zone. There the winner can make the same moves, and the loser has no others.

use std::ops::BitOr;

use crate::core::cpu::Cpu;
use crate::games::trails::grid::Grid;
use crate::games::trails::rules::SpecialJump;
use crate::games::trails::state::Trails;

/// What a proof asks of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone<B> {
    /// Squares that must be free.
    pub free: B,
    /// Squares that must be taken.
    pub taken: B,
    /// Free squares on which the winner must be allowed to land an ordinary jump.
    pub needed: B,
    /// Squares that must be taken, or else out of bounds for the loser's ordinary jumps.
    pub barred: B,
}

/// A result with its zone.
#[derive(Clone, Copy, Debug)]
pub struct Verdict<B> {
    /// Whether the mover wins.
    pub wins: bool,
    pub zone: Zone<B>,
}

impl<B: Grid> BitOr for Zone<B> {
    type Output = Zone<B>;

    #[inline(always)]
    fn bitor(self, other: Zone<B>) -> Zone<B> {
        Zone {
            free: self.free | other.free,
            taken: self.taken | other.taken,
            needed: self.needed | other.needed,
            barred: self.barred | other.barred,
        }
    }
}

impl<B: Grid> Zone<B> {
    pub const EMPTY: Zone<B> =
        Zone { free: B::EMPTY, taken: B::EMPTY, needed: B::EMPTY, barred: B::EMPTY };

    /// All that is true of a position. It stands in where a proof's own zone is not known.
    #[inline(always)]
    pub fn whole(state: &Trails<B>, mover_wins: bool) -> Zone<B> {
        let (winner, loser) = match mover_wins {
            true => (&state.mover, &state.waiter),
            false => (&state.waiter, &state.mover),
        };
        Zone {
            free: state.free,
            taken: !state.free,
            needed: state.free & state.jump_spots(winner),
            barred: !(state.free & state.jump_spots(loser)),
        }
    }

    #[inline(always)]
    pub fn is_within(&self, other: &Zone<B>) -> bool {
        let squares = self.free & !other.free | self.taken & !other.taken;
        (squares | self.needed & !other.needed | self.barred & !other.barred).is_empty()
    }

    /// What keeps the mover from having more moves than it has. The opening must be over.
    #[inline(always)]
    pub fn of_moves(cpu: impl Cpu, state: &Trails<B>) -> Zone<B> {
        let (free, token) = (state.free, state.mover.token);
        let landings = B::reach(cpu, token, free).landings;
        // With free and taken swapped, slides are what a jump crosses and landings end the slides.
        let swapped = B::reach(cpu, token, !free);
        let behind = B::two_away(token) & (swapped.slides | landings);
        let (is_special, is_long) =
            (state.mover.special.is_some(), state.mover.special == Some(SpecialJump::Long));
        let crossed = B::neighbours(token) | behind.when(is_special) | (!B::EMPTY).when(is_long);
        Zone {
            // A taken neighbour would allow a jump, and a taken landing a longer one.
            free: B::neighbours(token) & free | landings.when(is_long),
            taken: swapped.landings | swapped.slides & crossed,
            needed: B::EMPTY,
            barred: behind & !(free & state.jump_spots(&state.mover)),
        }
    }

    /// This zone of the position after a move, as seen from `parent`. The winner's move must stay
    /// legal. The loser's need not, since it is no help to lose a move.
    #[inline(always)]
    pub fn before(self, parent: &Trails<B>, to: u8, mover_wins: bool) -> Zone<B> {
        let between = B::between(parent.mover.token, to);
        let (filled, crossed) = (between & parent.free, between & !parent.free);
        let path = filled | B::bit(to);
        let new_spots =
            (filled | B::bit(parent.mover.token)).grown().when(parent.rules.plain_jumps);
        let (taken, barred) = (self.taken & !path, self.barred & !path);
        if mover_wins {
            let is_ordinary_jump = !crossed.is_empty() & !parent.spends_special(to);
            let needed = self.needed & !new_spots | B::bit(to).when(is_ordinary_jump);
            Zone { free: self.free | path, taken: taken | crossed, needed, barred }
        } else {
            Zone { taken: taken | barred & new_spots, barred: barred & !new_spots, ..self }
        }
    }
}
