//! Players whose strength never changes, so that results from any release compare.
//!
//! They use the rules and nothing of the engine's search. Tests pin their moves.

use std::fmt;
use std::str::FromStr;

use super::strategy::{Choice, Situation, Strategy};
use crate::core::cpu::{Backend, Portable, with_cpu};
use crate::core::error::{Error, Result, quoted};
use crate::core::limits::Limits;
use crate::core::monitor::Monitor;
use crate::core::moves::Move;
use crate::core::random::{Rng, Stream};
use crate::core::state::State;
use crate::games::position::{AnyState, Position, with_state};
use crate::games::{cardmaze::baseline as cardmaze, trails::baseline as trails};

/// The moves that `textbook` spreads a clock over.
const MOVES_TO_GO: u32 = 20;

/// A frozen player of both games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Baseline {
    /// Uniformly random legal moves.
    Random,
    /// For Trails, iterative-deepening alpha-beta with a hash table and history ordering over a
    /// Voronoi count; with no limit it spends 100,000 nodes. For Cardmaze, the best whole turn
    /// by shortest paths, whatever the limits.
    Textbook,
}

impl Baseline {
    /// `"random"` or `"textbook"`.
    pub const fn name(self) -> &'static str {
        match self {
            Baseline::Random => "random",
            Baseline::Textbook => "textbook",
        }
    }

    pub(super) fn memory_mb(self) -> usize {
        match self {
            Baseline::Random => 0,
            Baseline::Textbook => 16,
        }
    }

    pub(super) fn strategy(self, limits: Limits) -> Result<Box<dyn Strategy>> {
        Ok(match self {
            Baseline::Random => Box::new(Random(Rng::new(0, Stream::Search, 0))),
            Baseline::Textbook => Box::new(Textbook { limits, memory: trails::Memory::new()? }),
        })
    }
}

impl FromStr for Baseline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Baseline> {
        let known = [Baseline::Random, Baseline::Textbook].into_iter().find(|it| it.name() == text);
        known.ok_or_else(|| {
            let message = format!("a baseline is random or textbook, not {}", quoted(text));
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

    /// Under a clock it splits its time evenly, as the textbooks do.
    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        let clock = situation.clock(situation.position().side());
        let share = clock.map(|left| (left / MOVES_TO_GO + situation.increment()).min(left / 2));
        let limits =
            Limits { time: share.into_iter().chain(self.limits.time).min(), ..self.limits };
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
