//! One game of a batch.

use super::starts::Starts;
use crate::core::{Action, Player, Result, Rng, State, Stream};
use crate::games::position::{AnyState, Position, with_state};

/// The seed of the game at `index` in a batch.
pub fn game_seed(seed: u64, index: u64) -> u64 {
    Rng::new(seed, Stream::Batch, index).next_u64()
}

/// A game under way, with all that decides its future.
#[derive(Clone, Copy)]
pub(crate) struct Episode {
    /// Where it stands. Chance never acts next.
    pub position: Position,
    /// Its deal, dice and backs, as in a [`Game`](crate::Game), and the seed of the next game.
    pub seed: u64,
}

impl Episode {
    pub(crate) fn dealt(starts: &Starts, seed: u64) -> Result<Episode> {
        Ok(Episode::starting_at(starts.deal(seed)?, seed))
    }

    pub(super) fn starting_at(position: Position, seed: u64) -> Episode {
        let mut episode = Episode { position, seed };
        episode.settle_chance();
        episode
    }

    /// The caller's colour against an opponent: `wanted`, or else drawn for this game.
    pub(super) fn caller(&self, wanted: Option<Player>) -> Player {
        wanted.unwrap_or(Player::BOTH[(self.seed >> 63) as usize])
    }

    pub(super) fn awaits_opponent(&self, caller: Player) -> bool {
        self.position.side() != caller && self.position.result().is_none()
    }

    pub(super) fn opponent_rng(&self) -> Rng {
        Rng::new(self.seed, Stream::Search, clock(&self.position))
    }

    /// Plays a legal action and the chance that follows it.
    #[inline(always)]
    pub(crate) fn play(&mut self, action: Action) {
        with_state!(&mut self.position.state, state => state.apply(action));
        self.settle_chance();
    }

    #[inline(always)]
    fn settle_chance(&mut self) {
        if let AnyState::Cardmaze(state) = &mut self.position.state {
            while let Some(action) = state.seeded_chance(self.seed) {
                state.apply(action);
            }
        }
    }
}

/// A number that differs at every decision of a game.
fn clock(position: &Position) -> u64 {
    match &position.state {
        AnyState::Cardmaze(state) => u64::from(state.turn) * 8 + u64::from(state.left),
        _ => position.free_squares().map_or(0, u64::from),
    }
}
