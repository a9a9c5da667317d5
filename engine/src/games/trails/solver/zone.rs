//! Relevance zones: the squares that a proof rests on.
//!
//! A proof holds for every position that has the same tokens and special jumps, and agrees with it
//! on its zone. There the winner can make the same moves, and the loser has no others.

use std::ops::BitOr;

use super::node::{LONG, Node, Step};
use crate::core::Cpu;
use crate::games::trails::grid::{Grid, Runs};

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
    pub fn whole(node: &Node<B>, mover_wins: bool) -> Zone<B> {
        let (winner, loser) = node.winner_and_loser(mover_wins);
        Zone { free: node.free, taken: !node.free, needed: winner.spots, barred: !loser.spots }
    }

    /// Where the mover may go, and what keeps it from having more moves than that.
    #[inline(always)]
    pub fn with_targets(cpu: impl Cpu, node: &Node<B>) -> (B, Zone<B>) {
        let (free, mover, token) = (node.free, node.mover, node.mover.token());
        let Runs { sliding, jumping } = B::runs(cpu, token, free);
        let behind = B::two_away(token) & jumping;
        let far = behind.when(mover.special() > 0) | jumping.when(mover.special() == LONG);
        let zone = Zone {
            // A taken neighbour would allow a jump, and a taken landing a longer one.
            free: (B::neighbours(token) | jumping.when(mover.special() == LONG)) & free,
            taken: (sliding | B::neighbours(token) | far) & !free,
            needed: B::EMPTY,
            barred: behind & !mover.spots,
        };
        ((sliding | far | behind & mover.spots) & free, zone)
    }
}

impl<B: Grid> Verdict<B> {
    /// This verdict on the position after a move, as one on that move. The winner's move must stay
    /// legal. The loser's need not, since it is no help to lose a move.
    #[inline(always)]
    pub fn before(self, step: &Step<B>) -> Verdict<B> {
        let (Step { path, crossed, new_spots, spot_used, .. }, zone) = (*step, self.zone);
        let (taken, barred) = (zone.taken & !path, zone.barred & !path);
        let zone = if self.wins {
            Zone { taken: taken | barred & new_spots, barred: barred & !new_spots, ..zone }
        } else {
            let needed = zone.needed & !new_spots | spot_used;
            Zone { free: zone.free | path, taken: taken | crossed, needed, barred }
        };
        Verdict { wins: !self.wins, zone }
    }

    /// The verdict on a move that leaves no reply.
    #[inline(always)]
    pub fn of_stalemating(cpu: impl Cpu, step: &Step<B>) -> Verdict<B> {
        Verdict { wins: false, zone: Zone::with_targets(cpu, &step.child).1 }.before(step)
    }
}
