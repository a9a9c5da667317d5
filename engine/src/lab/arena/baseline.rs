//! Players whose strength never changes, so that results from any release compare.
//!
//! They use the rules and nothing of the engine's search. Tests pin their moves.

use super::strategy::{Choice, Situation, Strategy};
use crate::core::{
    Backend, Error, GameKind, Limits, Monitor, Move, Portable, Result, Rng, State, Stream, by_name,
    with_cpu,
};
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
        let memory = (self == Baseline::Textbook).then(trails::Memory::new).transpose()?;
        Ok(Box::new(Frozen { baseline: self, limits, rng: Rng::new(0, Stream::Search, 0), memory }))
    }
}

by_name!(Baseline::name, Baseline::ALL, "a baseline is random, textbook or uct");

/// A baseline at play.
struct Frozen {
    baseline: Baseline,
    limits: Limits,
    rng: Rng,
    /// The textbook's alone.
    memory: Option<trails::Memory>,
}

impl Strategy for Frozen {
    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed, Stream::Search, 0);
        self.memory.iter_mut().for_each(trails::Memory::clear);
    }

    fn choose(&mut self, position: &Position, monitor: &mut dyn Monitor) -> Result<Move> {
        Ok(self.search(position, self.limits, monitor)?.mv)
    }

    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        self.search(situation.position(), situation.with_even_share(self.limits), monitor)
    }
}

impl Frozen {
    fn search(
        &mut self,
        position: &Position,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Choice> {
        position.player_to_move()?;
        let rng = &mut self.rng;
        if self.baseline == Baseline::Uct {
            let (action, value, nodes) = with_cpu!(Backend::best(), cpu => match &position.state {
                AnyState::SmallTrails(state) => Ok(uct::choose(cpu, state, limits, rng, monitor)),
                AnyState::LargeTrails(state) => Ok(uct::choose(cpu, state, limits, rng, monitor)),
                AnyState::Cardmaze(_) => Err(Error::InvalidArgument("uct plays only trails".into())),
            })?;
            return Ok(Choice {
                mv: position.to_move(action),
                value: Some(value),
                nodes: Some(nodes),
            });
        }
        let action = match &mut self.memory {
            Some(memory) => with_cpu!(Backend::best(), cpu => match &position.state {
                AnyState::SmallTrails(state) => trails::choose(cpu, state, limits, memory, monitor),
                AnyState::LargeTrails(state) => trails::choose(cpu, state, limits, memory, monitor),
                AnyState::Cardmaze(state) => cardmaze::choose(state),
            }),
            None => {
                let actions = with_state!(&position.state, state => state.actions(Portable));
                actions[rng.below(actions.len() as u32) as usize]
            }
        };
        Ok(position.to_move(action).into())
    }
}
