//! The engine that users hold.

pub mod checkpoint;
mod dispatch;
pub mod options;
mod plan;
mod proof;
pub mod query;
#[cfg(feature = "threads")]
pub mod shared;
#[cfg(feature = "lab")]
mod shared_proof;

use std::fmt;

use options::{Algorithm, EngineOptions};
use plan::KeptPlan;
use query::{Goal, Query, SolveOptions};

use crate::core::{Backend, GameKind, Limits, Monitor, Move, Muted, Result, SearchResult, Turn};
use crate::games::position::Position;
use crate::games::trails::tables::Tables;
use crate::search::Weights;
use crate::search::built_in::weights_for;
use crate::search::puct::tree::Tree;

enum Memory {
    Tables(Tables),
    Tree(Box<Tree>),
}

/// A player of both games. It keeps what it learns from one search to the next.
pub struct Engine {
    options: EngineOptions,
    memory: Memory,
    plan: Option<KeptPlan>,
    /// The user's, at most one for each game.
    own_weights: Vec<Weights>,
    pub(crate) backend: Backend,
    pub(crate) selective: bool,
}

impl Engine {
    /// An engine with its memory allocated, so that no search is charged for that.
    pub fn new(options: EngineOptions) -> Result<Engine> {
        Engine::new_monitored(options, &mut ())
    }

    /// A large table takes seconds to make, and `monitor` may give up on it.
    pub(crate) fn new_monitored(
        options: EngineOptions,
        monitor: &mut dyn Monitor,
    ) -> Result<Engine> {
        options.check()?;
        let memory = match options.algorithm {
            Algorithm::Minimax => {
                Memory::Tables(Tables::new(options.hash_mb, options.seed, monitor)?)
            }
            Algorithm::Mcts => Memory::Tree(Tree::of_size(options.hash_mb)?.into()),
        };
        Ok(Engine {
            options,
            memory,
            plan: None,
            own_weights: Vec::new(),
            backend: Backend::best(),
            selective: true,
        })
    }

    /// The settings that it was made with.
    pub fn options(&self) -> EngineOptions {
        self.options
    }

    /// Changes the level, and keeps what the engine has learned.
    pub fn set_level(&mut self, level: u32) -> Result<()> {
        EngineOptions { level, ..self.options }.check()?;
        (self.options.level, self.plan) = (level, None);
        Ok(())
    }

    /// Plays the game of `weights` with them at every level, and forgets all earlier searches.
    pub fn set_weights(&mut self, weights: Weights) {
        self.own_weights.retain(|it| it.game() != weights.game());
        self.own_weights.push(weights);
        self.reset(self.options.seed);
    }

    /// The weights that it plays a game with. Levels below 10 have built-in weights of their own.
    #[cfg(feature = "weights")]
    pub fn weights(&self, game: GameKind) -> &Weights {
        weights_for(game, self.options.level, &self.own_weights).expect("this build has weights")
    }

    /// A copy of them, which shares their memory.
    fn weights_in_use(&self, game: GameKind) -> Result<Weights> {
        weights_for(game, self.options.level, &self.own_weights).cloned()
    }

    /// Forgets all earlier searches and takes a new seed: the engine is as if newly made.
    pub fn reset(&mut self, seed: u64) {
        self.options.seed = seed;
        self.plan = None;
        match &mut self.memory {
            Memory::Tables(tables) => tables.reset(seed),
            Memory::Tree(tree) => tree.clear(),
        }
    }

    /// The move to play. Fails unless a player is to move.
    ///
    /// A Cardmaze search plans a whole turn. While the game follows that plan and the limits ask
    /// for no more, its later moves come back at once, with the figures of the search that made it.
    pub fn search(&mut self, position: &Position, limits: Limits) -> Result<SearchResult> {
        self.search_monitored(position, limits, &mut ())
    }

    /// [`Engine::search`], watched and perhaps stopped by `monitor`.
    pub fn search_monitored(
        &mut self,
        position: &Position,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<SearchResult> {
        Ok(self.answer(&Query::new(position, limits, Goal::Move, None)?, monitor)?.swap_remove(0))
    }

    /// [`Engine::search_monitored`], choosing only among `moves`, each of which must be legal.
    pub fn search_among(
        &mut self,
        position: &Position,
        limits: Limits,
        moves: &[Move],
        monitor: &mut dyn Monitor,
    ) -> Result<SearchResult> {
        let query = Query::new(position, limits, Goal::Move, Some(moves))?;
        Ok(self.answer(&query, monitor)?.swap_remove(0))
    }

    /// The best `count` moves, best first, or all if there are fewer. A level below 10 limits
    /// the nodes, but makes no mistakes on purpose.
    pub fn analyse(
        &mut self,
        position: &Position,
        limits: Limits,
        count: usize,
    ) -> Result<Vec<SearchResult>> {
        self.analyse_monitored(position, limits, count, &mut ())
    }

    /// [`Engine::analyse`], watched and perhaps stopped by `monitor`.
    pub fn analyse_monitored(
        &mut self,
        position: &Position,
        limits: Limits,
        count: usize,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        self.answer(&Query::new(position, limits, Goal::BestMoves(count), None)?, monitor)
    }

    /// A line for each of `moves`, best first. Each must be legal.
    pub fn analyse_among(
        &mut self,
        position: &Position,
        limits: Limits,
        moves: &[Move],
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        self.answer(
            &Query::new(position, limits, Goal::BestMoves(usize::MAX), Some(moves))?,
            monitor,
        )
    }

    /// The expected score of [`Position::side`] in any position, from -1 to 1.
    ///
    /// At a chance node it is the mean over the outcomes, which share the time and the nodes.
    pub fn evaluate(
        &mut self,
        position: &Position,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<f32> {
        limits.check()?;
        if let Some(result) = position.result() {
            return Ok(result.value_for(position.side()));
        }
        if position.turn() != Turn::Chance {
            return Ok(self.analyse_monitored(position, limits, 1, &mut Muted(monitor))?[0].value);
        }
        let (outcomes, mut mean) = (position.chance_outcomes(), 0.0);
        let share = limits.shared_by(outcomes.len());
        for (outcome, odds) in outcomes {
            let next = position.play(outcome)?;
            let sign = if next.side() == position.side() { 1.0 } else { -1.0 };
            mean += sign * odds * f64::from(self.evaluate(&next, share, monitor)?);
        }
        Ok(mean as f32)
    }

    /// Tries to prove the result, at full strength whatever the level. If a limit comes first,
    /// [`SearchResult::proven`] is false.
    ///
    /// With no limit, Trails is searched until it is proven. Dice put most Cardmaze positions
    /// beyond any proof, so there it spends the nodes of level 10.
    pub fn solve(&mut self, position: &Position, limits: Limits) -> Result<SearchResult> {
        self.solve_monitored(position, limits, &mut ())
    }

    /// [`Engine::solve`], watched and perhaps stopped by `monitor`.
    pub fn solve_monitored(
        &mut self,
        position: &Position,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<SearchResult> {
        self.solve_with(position, limits, SolveOptions::default(), monitor)
    }

    /// [`Engine::solve_monitored`], with a checkpoint or for the shortest win.
    pub fn solve_with(
        &mut self,
        position: &Position,
        limits: Limits,
        options: SolveOptions,
        monitor: &mut dyn Monitor,
    ) -> Result<SearchResult> {
        Ok(self
            .answer(&Query::new(position, limits, Goal::Proof(options), None)?, monitor)?
            .swap_remove(0))
    }

    /// Tries to prove each legal move, and gives a result for each, best first. The moves share
    /// the limits, the table and the checkpoint, and mirror images are proven once.
    pub fn solve_moves(
        &mut self,
        position: &Position,
        limits: Limits,
        options: SolveOptions,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        self.answer(&Query::new(position, limits, Goal::EveryMove(options), None)?, monitor)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Engine").field(&self.options).finish()
    }
}
