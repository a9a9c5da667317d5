//! How far a Cardmaze token is from its target, with rotations and waits counted.

use super::board::{CARDS, corner, exits, target};
use super::state::Cardmaze;
use crate::core::{Bitboard, Face, Player};

/// The cost of one move. Costs are whole numbers, so that every platform agrees.
pub const MOVE: i32 = 1000;
/// Stands for no way at all.
const FAR: i32 = 100 * MOVE;

/// One player's shortest paths over the cards as they lie, other tokens ignored.
pub struct Distances {
    player: Player,
    /// The cost of a train: the mean of the die for a turn that the token sits out.
    pub wait: i32,
    /// The cost from landing on a card to arriving.
    landed: [i32; 64],
}

impl Distances {
    pub fn new(state: &Cardmaze, player: Player) -> Distances {
        let wait = i32::from((state.rules.wait - 1) * (state.rules.die + 1)) * MOVE / 2;
        let mut distances = Distances { player, wait, landed: [FAR; 64] };
        distances.landed[usize::from(target(player))] = 0;
        // Nearest to the target first, which settles most cards in one sweep.
        let mut cards: Vec<u8> = CARDS.indices().collect();
        if player == Player::Red {
            cards.reverse();
        }
        let mut settled = false;
        while !std::mem::replace(&mut settled, true) {
            for &card in &cards {
                let slot = usize::from(card);
                let (top, back) = (state.tops[slot], state.backs[slot]);
                let (up, down) = if state.rules.two_sided { (back, top) } else { (top, back) };
                let cost = distances.landing(card, up, down);
                // Means over unseen faces creep down for long after it has ceased to matter.
                settled &= distances.landed[slot] - cost < MOVE / 100;
                distances.landed[slot] = distances.landed[slot].min(cost);
            }
        }
        distances
    }

    /// From the start area.
    pub fn entering(&self) -> i32 {
        MOVE + self.landed[usize::from(corner(self.player))]
    }

    /// From a card that has just come up as `up`. If that is unseen, the mean of what may show.
    pub fn landing(&self, card: u8, up: Face, down: Face) -> i32 {
        let cost =
            |face| self.leaving(card, face) + if face == Face::TRAIN { self.wait } else { 0 };
        if up != Face::UNSEEN {
            return cost(up);
        }
        let possible = Face::all().filter(|face| face.kind() != down.kind());
        possible.map(|face| cost(face) * i32::from(4 / face.kind().facings())).sum::<i32>() / 20
    }

    /// From a card that shows `face`, for a token that is free to move.
    pub fn leaving(&self, card: u8, mut face: Face) -> i32 {
        let mut least = FAR;
        for rotations in 0..i32::from(face.kind().facings()) {
            for to in (exits(card, face) & !(1 << card)).indices() {
                least = least.min((rotations + 1) * MOVE + self.landed[usize::from(to)]);
            }
            face = face.rotated();
        }
        least
    }
}
