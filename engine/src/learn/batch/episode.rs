//! One game of a batch.

use super::options::Opponent;
use super::starts::Starts;
use crate::engine::Engine;
use crate::engine::options::EngineOptions;
use crate::platform::cpu::Portable;
use crate::rules::position::{AnyState, Position, with_state};
use crate::rules::state::{Action, State};
use crate::types::bitboard::Bitboard;
use crate::types::error::{Error, Result};
use crate::types::limits::Limits;
use crate::types::monitor::Monitor;
use crate::types::player::Player;
use crate::types::random::{Rng, Stream};

/// Deals tried before giving up on one in which the opponent leaves the caller a move.
const DEALS_TRIED: u32 = 1000;

/// The seed of the game at `index` in a batch.
pub fn game_seed(seed: u64, index: u64) -> u64 {
    Rng::new(seed, Stream::Batch, index).next_u64()
}

/// A game under way, with all that decides its future.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Episode {
    /// Where it stands. Chance never acts next.
    pub position: Position,
    /// Its deal, dice and backs, as in a [`Game`](crate::Game), and the seed of the next game.
    pub seed: u64,
}

impl Episode {
    /// The game that follows this one.
    pub(super) fn next(&self, starts: &Starts) -> Result<Episode> {
        Episode::dealt(starts, game_seed(self.seed, 0))
    }

    pub(crate) fn dealt(starts: &Starts, seed: u64) -> Result<Episode> {
        let mut episode = Episode { position: starts.deal(seed)?, seed };
        episode.settle_chance();
        Ok(episode)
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
        AnyState::SmallTrails(state) => state.free.count().into(),
        AnyState::LargeTrails(state) => state.free.count().into(),
        AnyState::Cardmaze(state) => u64::from(state.turn) * 8 + u64::from(state.left),
    }
}

/// Plays the built-in opponent. Its moves depend on the episode alone, never on earlier turns,
/// so neither threads nor copying change them.
pub(super) struct Rival {
    engine: Option<Engine>,
}

impl Rival {
    pub fn new(opponent: Opponent) -> Result<Rival> {
        let engine = match opponent {
            Opponent::Random => None,
            Opponent::Level(level) => {
                Some(Engine::new(EngineOptions { level, hash_mb: 1, ..EngineOptions::default() })?)
            }
        };
        Ok(Rival { engine })
    }

    /// Moves until it is `caller`'s turn or the game is over.
    pub fn answer(
        &mut self,
        episode: &mut Episode,
        caller: Player,
        monitor: &mut dyn Monitor,
    ) -> Result<()> {
        let is_due = |position: &Position| position.side() != caller && position.result().is_none();
        if !is_due(&episode.position) {
            return Ok(());
        }
        let mut rng = Rng::new(episode.seed, Stream::Search, clock(&episode.position));
        if let Some(engine) = &mut self.engine {
            engine.reset(rng.next_u64());
        }
        while is_due(&episode.position) {
            let position = &episode.position;
            let action = match &mut self.engine {
                Some(engine) => {
                    let best = engine.search_monitored(position, Limits::default(), monitor)?;
                    if monitor.should_stop() {
                        return Err(Error::Interrupted);
                    }
                    Some(position.check(best.mv)?)
                }
                None => with_state!(&position.state, state => {
                    state.random_action(Portable, &mut rng)
                }),
            };
            action.into_iter().for_each(|action| episode.play(action));
        }
        Ok(())
    }

    /// Makes the opening moves of a new game, dealing again if they finish it.
    pub fn open(
        &mut self,
        episode: &mut Episode,
        player: Option<Player>,
        starts: &Starts,
        monitor: &mut dyn Monitor,
    ) -> Result<()> {
        for _ in 0..DEALS_TRIED {
            let caller = player.unwrap_or(Player::BOTH[(episode.seed >> 63) as usize]);
            self.answer(episode, caller, monitor)?;
            if episode.position.result().is_none() {
                return Ok(());
            }
            *episode = episode.next(starts)?;
        }
        Err(Error::InvalidState(format!(
            "the opponent ended {DEALS_TRIED} games in a row before the agent had a move"
        )))
    }
}
