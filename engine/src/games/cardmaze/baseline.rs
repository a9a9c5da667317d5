//! The textbook Cardmaze player: the whole turn that gains most in the race.
//!
//! It tries every way to spend the moves left, and scores each by the opponent's distances less
//! its own. So it captures whenever that sets the opponent back, but never looks at the reply.

use std::collections::HashMap;

use super::baseline_distances::{Distances, MOVE};
use super::state::Cardmaze;
use crate::core::{Action, Bitboard, Face, Player, Portable, State};

/// Above any difference of distances.
const WIN: i32 = 10_000 * MOVE;

struct Planner {
    player: Player,
    distances: [Distances; 2],
    /// Many orders of moves lead to one position.
    seen: HashMap<u64, i32>,
}

/// The first move of the best turn. A player must be to move.
pub fn choose(state: &Cardmaze) -> Action {
    let actions = state.actions(Portable);
    if let [only] = actions[..] {
        return only;
    }
    let distances = Player::BOTH.map(|player| Distances::new(state, player));
    let mut planner = Planner { player: state.side, distances, seen: HashMap::new() };
    // Many turns are equally good. Of those, the one with the best first move is taken.
    let rated = actions.into_iter().map(|action| {
        let next = state.after(action);
        (planner.best(&next), planner.lead(&next), action)
    });
    rated.max().map_or(0, |(.., action)| action)
}

impl Planner {
    fn best(&mut self, state: &Cardmaze) -> i32 {
        if state.won {
            return WIN;
        }
        // A plan ends at an unseen back, and each move left is taken to gain one step.
        if state.left == 0 || state.showing.is_some() {
            return self.lead(state) + i32::from(state.left) * MOVE;
        }
        let key = state.key();
        if let Some(&value) = self.seen.get(&key) {
            return value;
        }
        let mut most = -WIN;
        for action in state.actions(Portable) {
            most = most.max(self.best(&state.after(action)));
        }
        self.seen.insert(key, most);
        most
    }

    fn lead(&self, state: &Cardmaze) -> i32 {
        self.distance(state, self.player.opponent()) - self.distance(state, self.player)
    }

    /// The sum over a player's tokens. The card under each counts as it now lies.
    fn distance(&self, state: &Cardmaze, player: Player) -> i32 {
        let distances = &self.distances[player.index()];
        let in_mid_turn = player == state.side && (state.left > 0 || state.showing.is_some());
        let sitting_out = if in_mid_turn { state.waiting_long } else { state.waiting };
        let on_board = state.tokens[player.index()].indices().map(|card| {
            match state.tops[usize::from(card)] {
                Face::UNSEEN => {
                    distances.landing(card, Face::UNSEEN, state.backs[usize::from(card)])
                }
                top => {
                    distances.leaving(card, top) + distances.wait * i32::from(sitting_out.has(card))
                }
            }
        });
        on_board.sum::<i32>() + i32::from(state.at_start[player.index()]) * distances.entering()
    }
}
