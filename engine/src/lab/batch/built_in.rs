//! The moves of the built-in opponents.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::episode::Episode;
use super::options::Opponent;
use crate::core::cpu::Portable;
use crate::core::error::Result;
use crate::core::limits::Limits;
use crate::core::monitor::Monitor;
use crate::core::pace::poll;
use crate::core::player::Player;
use crate::core::random::Rng;
use crate::core::state::{Action, State};
use crate::games::one_ply;
use crate::games::position::{Position, with_state};
use crate::lab::arena::{Baseline, Entrant, Strategy};
use crate::play::engine::Engine;
use crate::play::engine::options::EngineOptions;
use crate::search::built_in::weights_for;

thread_local! {
    /// Kept here because its table is costly to make, and a `Strategy` cannot change threads.
    static TEXTBOOK: RefCell<Option<(Limits, Box<dyn Strategy>)>> = const { RefCell::new(None) };
}

/// One thread's players. Their moves depend on the episode alone, never on earlier turns, so
/// neither threads nor copying change them.
pub(super) struct BuiltIn {
    /// By level.
    engines: HashMap<u32, Engine>,
}

impl BuiltIn {
    pub fn new() -> BuiltIn {
        BuiltIn { engines: HashMap::new() }
    }

    /// Moves until it is `caller`'s turn or the game is over.
    pub fn answer(
        &mut self,
        opponent: Opponent,
        episode: &mut Episode,
        caller: Player,
        monitor: &mut dyn Monitor,
    ) -> Result<()> {
        let mut rng = episode.opponent_rng();
        match opponent {
            Opponent::Random => play_turn(episode, caller, |it| Ok(random_action(it, &mut rng))),
            Opponent::Level(level @ ..=one_ply::LAST_LEVEL) => play_turn(episode, caller, |it| {
                Ok(one_ply::choose(
                    weights_for(it.game(), level, &[])?.network(),
                    it,
                    level,
                    &mut rng,
                ))
            }),
            Opponent::Level(level) => {
                let engine = self.engine(level)?;
                engine.reset(rng.next_u64());
                play_turn(episode, caller, |position| {
                    let best = engine.search_monitored(position, Limits::default(), monitor)?;
                    poll(monitor).and_then(|()| position.check(best.mv))
                })
            }
            Opponent::Textbook(limits) => {
                let mut textbook = match TEXTBOOK.take() {
                    Some((kept, textbook)) if kept == limits => textbook,
                    _ => Entrant::baseline(Baseline::Textbook, limits)?.strategy()?,
                };
                textbook.new_game(0);
                play_turn(episode, caller, |position| {
                    let best = textbook.choose(position, monitor)?;
                    poll(monitor).and_then(|()| position.check(best))
                })?;
                TEXTBOOK.set(Some((limits, textbook)));
                Ok(())
            }
        }
    }

    fn engine(&mut self, level: u32) -> Result<&mut Engine> {
        // The table is cleared for each answer, so it is small.
        let options = EngineOptions { level, hash_mb: 1, ..EngineOptions::default() };
        Ok(match self.engines.entry(level) {
            Entry::Occupied(made) => made.into_mut(),
            Entry::Vacant(place) => place.insert(Engine::new(options)?),
        })
    }
}

fn play_turn(
    episode: &mut Episode,
    caller: Player,
    mut choose: impl FnMut(&Position) -> Result<Action>,
) -> Result<()> {
    while episode.awaits_opponent(caller) {
        episode.play(choose(&episode.position)?);
    }
    Ok(())
}

fn random_action(position: &Position, rng: &mut Rng) -> Action {
    let action = with_state!(&position.state, state => state.random_action(Portable, rng));
    action.expect("an unfinished game has a move")
}
