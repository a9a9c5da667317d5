//! Levels of strength in either game. They count nodes, so they do not depend on the machine.

use super::position::{AnyState, Position};
use super::{cardmaze, trails};
use crate::core::{Action, Actions, Backend, GameKind, MAX_LEVEL, Rng};
use crate::search::{Line, Meter, Network};

/// A level of one game, from 1 to [`MAX_LEVEL`].
#[derive(Clone, Copy)]
pub struct Level {
    game: GameKind,
    number: u32,
}

impl Level {
    pub fn new(game: GameKind, number: u32) -> Level {
        Level { game, number }
    }

    /// What a search may spend. The top level spends these only when no limit is given.
    pub fn nodes(self) -> u64 {
        let nodes = match self.game {
            GameKind::Trails => trails::levels::NODES,
            GameKind::Cardmaze => cardmaze::levels::NODES,
        };
        nodes[self.number as usize - 1]
    }

    /// Whether an engine's search picks its move. If not, it has only one candidate.
    pub fn searches(self) -> bool {
        self.number == MAX_LEVEL || self.game == GameKind::Trails && self.nodes() > 1
    }

    /// Those of `moves` that a level below the top thinks of, in their order. There is always one.
    pub fn candidates(
        self,
        backend: Backend,
        network: &Network,
        position: &Position,
        moves: &[Action],
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Actions {
        let level = self.number;
        match &position.state {
            AnyState::SmallTrails(state) => {
                trails::levels::candidates(backend, network, state, level, moves, rng, meter)
            }
            AnyState::LargeTrails(state) => {
                trails::levels::candidates(backend, network, state, level, moves, rng, meter)
            }
            AnyState::Cardmaze(state) => Actions::from_iter([cardmaze::levels::choose(
                backend, network, state, level, moves, rng, meter,
            )]),
        }
    }

    /// The move of a level that does not search, for callers that keep no engine.
    #[cfg(feature = "lab")]
    pub fn choose(self, network: &Network, position: &Position, rng: &mut Rng) -> Action {
        use crate::search::budget::Budget;

        let (backend, budget) = (Backend::best(), Budget::new(Default::default()));
        let moves = position.actions();
        self.candidates(backend, network, position, &moves, rng, &mut Meter::new(&budget, &mut ()))
            [0]
    }
}

/// A move with the static evaluation of where it leads.
pub fn glance(backend: Backend, network: &Network, position: &Position, action: Action) -> Line {
    let value = match &position.state {
        AnyState::SmallTrails(state) => {
            trails::levels::value_after(backend, network, state, action)
        }
        AnyState::LargeTrails(state) => {
            trails::levels::value_after(backend, network, state, action)
        }
        AnyState::Cardmaze(state) => {
            cardmaze::evaluator::value_after(backend, network, state, action)
        }
    };
    let result = position.after(action).result();
    let value = result.map_or(value, |it| it.value_for(position.side()));
    let distance = (result.is_some() && position.game() == GameKind::Trails).then_some(1);
    Line { distance, ..Line::new(vec![position.to_move(action)], value, result.is_some()) }
}
