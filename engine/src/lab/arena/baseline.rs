//! Players whose strength never changes, so that results from any release compare.
//!
//! They use the rules and nothing of the engine's search. Tests pin their moves.

use std::fmt;
use std::str::FromStr;

use super::strategy::{Choice, Situation, Strategy};
use crate::core::cpu::{Backend, Portable, with_cpu};
use crate::core::error::{Error, Result, quoted};
use crate::core::game_kind::GameKind;
use crate::core::limits::Limits;
use crate::core::monitor::Monitor;
use crate::core::moves::Move;
use crate::core::random::{Rng, Stream};
use crate::core::state::State;
use crate::games::position::{AnyState, Position, with_state};
use crate::games::{
    cardmaze::baseline as cardmaze, trails::baseline as trails, trails::baseline::uct,
};

/// A frozen player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Baseline {
    /// Uniformly random legal moves.
    Random,
    /// For Trails, iterative-deepening alpha-beta with a hash table and history ordering over a
    /// Voronoi count; with no limit it spends 100,000 nodes. For Cardmaze, the best whole turn
    /// by shortest paths, whatever the limits.
    Textbook,
    /// For Trails alone, plain UCT with random playouts. A node is a playout, and with no limit
    /// on nodes or time it makes 10,000.
    Uct,
}

impl Baseline {
    /// All of them.
    pub const ALL: &[Baseline] = &[Baseline::Random, Baseline::Textbook, Baseline::Uct];

    /// `"random"`, `"textbook"` or `"uct"`.
    pub const fn name(self) -> &'static str {
        ["random", "textbook", "uct"][self as usize]
    }

    /// Those of `limits` that it obeys in a game, or else what it spends without any.
    pub(super) fn binding(self, limits: Limits, game: GameKind, has_clock: bool) -> Limits {
        let (limits, nodes) = match (self, game) {
            (Baseline::Textbook, GameKind::Trails) => (limits, trails::DEFAULT_NODES),
            (Baseline::Uct, _) => (Limits { depth: None, ..limits }, uct::DEFAULT_PLAYOUTS),
            _ => return Limits::default(),
        };
        if limits == Limits::default() && !has_clock { Limits::nodes(nodes) } else { limits }
    }

    pub(super) fn strategy(self, limits: Limits) -> Result<Box<dyn Strategy>> {
        let rng = Rng::new(0, Stream::Search, 0);
        Ok(match self {
            Baseline::Random => Box::new(Random(rng)),
            Baseline::Textbook => Box::new(Textbook { limits, memory: trails::Memory::new()? }),
            Baseline::Uct => Box::new(Uct { limits, rng }),
        })
    }
}

impl FromStr for Baseline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Baseline> {
        Baseline::ALL.iter().copied().find(|it| it.name() == text).ok_or_else(|| {
            let message = format!("a baseline is random, textbook or uct, not {}", quoted(text));
            Error::InvalidArgument(message)
        })
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

struct Random(Rng);

impl Strategy for Random {
    fn new_game(&mut self, seed: u64) {
        self.0 = Rng::new(seed, Stream::Search, 0);
    }

    fn choose(&mut self, position: &Position, _monitor: &mut dyn Monitor) -> Result<Move> {
        position.player_to_move()?;
        let actions = with_state!(&position.state, state => state.actions(Portable));
        Ok(position.to_move(actions[self.0.below(actions.len() as u32) as usize]))
    }
}

struct Textbook {
    limits: Limits,
    memory: trails::Memory,
}

impl Strategy for Textbook {
    fn new_game(&mut self, _seed: u64) {
        self.memory.clear();
    }

    fn choose(&mut self, position: &Position, monitor: &mut dyn Monitor) -> Result<Move> {
        self.search(position, self.limits, monitor)
    }

    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        let limits = situation.with_even_share(self.limits);
        self.search(situation.position(), limits, monitor).map(Choice::from)
    }
}

impl Textbook {
    fn search(
        &mut self,
        position: &Position,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Move> {
        position.player_to_move()?;
        let memory = &mut self.memory;
        let action = with_cpu!(Backend::best(), cpu => match &position.state {
            AnyState::SmallTrails(state) => trails::choose(cpu, state, limits, memory, monitor),
            AnyState::LargeTrails(state) => trails::choose(cpu, state, limits, memory, monitor),
            AnyState::Cardmaze(state) => cardmaze::choose(state),
        });
        Ok(position.to_move(action))
    }
}

struct Uct {
    limits: Limits,
    rng: Rng,
}

impl Strategy for Uct {
    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed, Stream::Search, 0);
    }

    fn choose(&mut self, position: &Position, monitor: &mut dyn Monitor) -> Result<Move> {
        Ok(self.search(position, self.limits, monitor)?.mv)
    }

    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        self.search(situation.position(), situation.with_even_share(self.limits), monitor)
    }
}

impl Uct {
    fn search(
        &mut self,
        position: &Position,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Choice> {
        position.player_to_move()?;
        let rng = &mut self.rng;
        let (action, value, nodes) = with_cpu!(Backend::best(), cpu => match &position.state {
            AnyState::SmallTrails(state) => Ok(uct::choose(cpu, state, limits, rng, monitor)),
            AnyState::LargeTrails(state) => Ok(uct::choose(cpu, state, limits, rng, monitor)),
            AnyState::Cardmaze(_) => Err(Error::InvalidArgument("uct plays only trails".into())),
        })?;
        Ok(Choice { mv: position.to_move(action), value: Some(value), nodes: Some(nodes) })
    }
}
