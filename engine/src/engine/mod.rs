//! The engine: its memory, its level, and which search serves a position.

pub mod options;
pub mod shared;

use std::fmt;
use std::time::Duration;

use options::{Algorithm, EngineOptions};

use crate::eval::Networks;
use crate::platform::cpu::{Backend, with_cpu};
use crate::rules::position::{AnyState, Position, with_state};
use crate::rules::state::State;
use crate::search::budget::{Budget, Meter};
use crate::search::levels::Level;
use crate::search::puct::mcts;
use crate::search::puct::tree::Tree;
use crate::search::transposition_table::TranspositionTable;
use crate::search::{Task, alpha_beta, expectimax};
use crate::types::bounds::MAX_LEVEL;
use crate::types::error::{Error, Result};
use crate::types::game_kind::GameKind;
use crate::types::limits::Limits;
use crate::types::monitor::Monitor;
use crate::types::random::{Rng, Stream};
use crate::types::search_result::SearchResult;

/// Which of an engine's searches is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// [`Engine::search`].
    Move,
    /// [`Engine::analyse`].
    BestMoves(usize),
    /// [`Engine::solve`].
    Proof,
}

impl Goal {
    fn check(self, position: &Position, limits: Limits) -> Result<()> {
        limits.check()?;
        position.player_to_move()?;
        if self == Goal::BestMoves(0) {
            return Err(Error::InvalidArgument("count must be at least 1, not 0".into()));
        }
        Ok(())
    }
}

enum Memory {
    Table(TranspositionTable),
    Tree(Box<Tree>),
}

/// The rest of a Cardmaze turn, with the position and limits for which it holds.
struct KeptPlan {
    position: Position,
    limits: Limits,
    rest: SearchResult,
}

/// A player of both games. It keeps what it learns from one search to the next.
pub struct Engine {
    options: EngineOptions,
    memory: Memory,
    plan: Option<KeptPlan>,
    pub(crate) networks: Networks,
    pub(crate) backend: Backend,
    pub(crate) selective: bool,
}

impl Engine {
    /// An engine with its memory allocated, so that no search is charged for that.
    pub fn new(options: EngineOptions) -> Result<Engine> {
        options.check()?;
        let memory = match options.algorithm {
            Algorithm::Minimax => Memory::Table(TranspositionTable::new(options.hash_mb)?),
            Algorithm::Mcts => Memory::Tree(Tree::of_size(options.hash_mb)?.into()),
        };
        let (networks, backend) = (Networks::built_in(), Backend::best());
        Ok(Engine { options, memory, plan: None, networks, backend, selective: true })
    }

    /// The settings that it was made with.
    pub fn options(&self) -> EngineOptions {
        self.options
    }

    /// Forgets all earlier searches and takes a new seed: the engine is as if newly made.
    pub fn reset(&mut self, seed: u64) {
        self.options.seed = seed;
        self.plan = None;
        match &mut self.memory {
            Memory::Table(table) => table.clear(),
            Memory::Tree(tree) => tree.clear(),
        }
    }

    /// The move to play. Fails unless a player is to move.
    ///
    /// A Cardmaze search plans a whole turn. While the game follows that plan and the limits stay
    /// the same, its later moves come back at once, with the figures of the search that made it.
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
        Goal::Move.check(position, limits)?;
        let level = Level::new(position.game(), self.options.level);
        if level.noise > 0.0 {
            let lines =
                self.analyse_monitored(position, limits, usize::MAX, &mut Muted(monitor))?;
            let key = with_state!(&position.state, state => state.key());
            let choice = level.choose(lines, &mut Rng::new(self.options.seed, Stream::Search, key));
            monitor.progress(std::slice::from_ref(&choice));
            return Ok(choice);
        }
        let best = match self.plan.take() {
            Some(plan) if plan.position == *position && plan.limits == limits => {
                monitor.progress(std::slice::from_ref(&plan.rest));
                plan.rest
            }
            _ => self.analyse_monitored(position, limits, 1, monitor)?.swap_remove(0),
        };
        // A tree keeps its own plan, and a search that was cut short leaves none worth keeping.
        let plans_turns =
            position.game() == GameKind::Cardmaze && self.options.algorithm == Algorithm::Minimax;
        if let [_, next, ..] = best.line[..]
            && plans_turns
            && !monitor.should_stop()
        {
            let rest = SearchResult {
                mv: next,
                line: best.line[1..].to_vec(),
                time: Duration::ZERO,
                ..best
            };
            self.plan = Some(KeptPlan { position: position.play(best.mv)?, limits, rest });
        }
        Ok(best)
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
        mut limits: Limits,
        count: usize,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        Goal::BestMoves(count).check(position, limits)?;
        let EngineOptions { level, threads, algorithm, .. } = self.options;
        // A tree may never grow to a given depth.
        let ends_at_depth = limits.depth.is_some() && algorithm == Algorithm::Minimax;
        if level < MAX_LEVEL || limits.time.is_none() && limits.nodes.is_none() && !ends_at_depth {
            let allowed = Level::new(position.game(), level).nodes;
            limits.nodes = Some(limits.nodes.unwrap_or(allowed).min(allowed));
        }
        let threads = if level < MAX_LEVEL { 1 } else { threads };
        let task = Task { proof: false, count, threads, selective: self.selective };
        self.run(position, limits, task, monitor)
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
        mut limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<SearchResult> {
        Goal::Proof.check(position, limits)?;
        if limits == Limits::default() && position.game() == GameKind::Cardmaze {
            limits = Limits::nodes(Level::new(GameKind::Cardmaze, MAX_LEVEL).nodes);
        }
        if let Memory::Tree(tree) = &mut self.memory {
            // A new tree is address space alone, so the solver's table takes its place in memory.
            **tree = Tree::of_size(self.options.hash_mb)?;
            let options = EngineOptions { algorithm: Algorithm::Minimax, ..self.options };
            return Engine::new(options)?.solve_monitored(position, limits, monitor);
        }
        let task = Task {
            proof: true,
            count: 1,
            threads: self.options.threads,
            selective: self.selective,
        };
        Ok(self.run(position, limits, task, monitor)?.swap_remove(0))
    }

    fn pursue(
        &mut self,
        goal: Goal,
        position: &Position,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        match goal {
            Goal::Move => Ok(vec![self.search_monitored(position, limits, monitor)?]),
            Goal::BestMoves(count) => self.analyse_monitored(position, limits, count, monitor),
            Goal::Proof => Ok(vec![self.solve_monitored(position, limits, monitor)?]),
        }
    }

    fn run(
        &mut self,
        position: &Position,
        limits: Limits,
        task: Task,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        let budget = Budget::new(limits);
        let (meter, networks) = (&mut Meter::new(&budget, monitor), &self.networks);
        with_cpu!(self.backend, cpu => match (&mut self.memory, &position.state) {
            (Memory::Tree(tree), any) => {
                with_state!(any, root => mcts::search(cpu, networks, tree, (position, root), task.count, meter))
            }
            (Memory::Table(table), AnyState::SmallTrails(root)) => {
                Ok(alpha_beta::search(cpu, &networks.trails, table, root, task, meter))
            }
            (Memory::Table(table), AnyState::LargeTrails(root)) => {
                Ok(alpha_beta::search(cpu, &networks.trails, table, root, task, meter))
            }
            (Memory::Table(_), AnyState::Cardmaze(root)) => {
                Ok(expectimax::search(cpu, &networks.cardmaze, root, task, meter))
            }
        })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Engine").field(&self.options).finish()
    }
}

/// Passes on a monitor's wish to stop, but shows it nothing.
struct Muted<'a>(&'a mut dyn Monitor);

impl Monitor for Muted<'_> {
    fn should_stop(&mut self) -> bool {
        self.0.should_stop()
    }
}
