//! Answering a query: what its level and its clock allow, and which search serves it.

use std::time::Duration;

use super::options::{Algorithm, EngineOptions};
use super::plan::KeptPlan;
use super::query::{Goal, Query};
use super::{Engine, Memory};
use crate::core::{
    GameKind, Limits, MAX_LEVEL, Monitor, Muted, Result, Rng, SearchResult, State, Stream,
};
use crate::games::cardmaze::expectimax;
use crate::games::clock;
use crate::games::levels::{Level, glance};
use crate::games::position::{AnyState, with_state};
use crate::games::trails::search as trails;
use crate::search::puct::mcts;
use crate::search::{Aim, Budget, Meter, Task};

impl Engine {
    /// The lines that a query asks for, best first. There is always one.
    pub(crate) fn answer(
        &mut self,
        query: &Query,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        let limits = self.allowance(query);
        match &query.goal {
            Goal::Move if self.options.level < MAX_LEVEL => {
                let choice = self.choose_as_level(query, limits, &mut Muted(monitor))?;
                monitor.progress(std::slice::from_ref(&choice));
                Ok(vec![choice])
            }
            Goal::Move => Ok(vec![self.choose(query, limits, monitor)?]),
            Goal::BestMoves(count) => self.run(query, limits, *count, monitor),
            Goal::Proof(options) => self.prove(query, limits, options, 1, monitor),
            Goal::EveryMove(options) => self.prove(query, limits, options, usize::MAX, monitor),
        }
    }

    /// The query's limits, with its clock turned into a time and its level into nodes.
    fn allowance(&self, query: &Query) -> Limits {
        let (position, mut limits, game) = (&query.position, query.limits, query.position.game());
        if let Some(clock) = limits.clock {
            let share = match query.is_forced() {
                true => Duration::ZERO,
                false => clock::allocate(position, clock, limits.increment),
            };
            limits.time = Some(limits.time.map_or(share, |time| time.min(share)));
        }
        let EngineOptions { level, algorithm, .. } = self.options;
        let (level, is_open_ended) = match query.goal {
            Goal::Proof(_) | Goal::EveryMove(_) => {
                (MAX_LEVEL, limits == Limits::default() && game == GameKind::Cardmaze)
            }
            _ => {
                // A tree may never grow to a given depth.
                let ends_at_depth = limits.depth.is_some() && algorithm == Algorithm::Minimax;
                (level, limits.time.is_none() && limits.nodes.is_none() && !ends_at_depth)
            }
        };
        if level < MAX_LEVEL || is_open_ended {
            let allowed = Level::new(game, level).nodes();
            limits.nodes = Some(limits.nodes.unwrap_or(allowed).min(allowed));
        }
        limits
    }

    /// The move of a level below the top, which considers only some of the moves.
    fn choose_as_level(
        &mut self,
        query: &Query,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<SearchResult> {
        let (position, backend) = (&query.position, self.backend);
        let level = Level::new(position.game(), self.options.level);
        let weights = self.weights_in_use(position.game())?;
        let (network, key) =
            (weights.network(), with_state!(&position.state, state => state.key()));
        let rng = &mut Rng::new(self.options.seed, Stream::Search, key);
        // This is the one look at the moves that no limit cuts short.
        let (budget, mut unwatched) = (Budget::new(Limits::default()), ());
        let meter = &mut Meter::new(&budget, &mut unwatched);
        let root_moves =
            level.candidates(backend, network, position, &query.root_moves, rng, meter);
        if !level.searches() {
            meter.tick();
            let line = glance(backend, network, position, root_moves[0]);
            return Ok(meter.results(vec![line], 1).swap_remove(0));
        }
        let saw_all = root_moves.len() == query.root_moves.len();
        let narrowed = Query { root_moves, ..query.clone() };
        let mut best = self.run(&narrowed, limits, 1, monitor)?.swap_remove(0);
        // A move that it did not think of may win, or win sooner.
        if !saw_all {
            best.proven &= best.value > 0.0;
            best.distance = best.distance.filter(|&plies| plies == 1);
        }
        Ok(best)
    }

    fn choose(
        &mut self,
        query: &Query,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<SearchResult> {
        let position = &query.position;
        let plan = self.plan.take().filter(|_| !query.is_restricted);
        let (best, limits) = match plan.and_then(|plan| plan.follow(position, limits)) {
            Some(kept) => {
                monitor.progress(std::slice::from_ref(&kept.0));
                kept
            }
            // It had no time to plan what follows.
            None if query.is_forced() => {
                return Ok(self.run(query, limits, 1, monitor)?.swap_remove(0));
            }
            None => (self.run(query, limits, 1, monitor)?.swap_remove(0), limits),
        };
        // A tree keeps its own plan, and a search that was cut short leaves none worth keeping.
        if position.game() == GameKind::Cardmaze
            && self.options.algorithm == Algorithm::Minimax
            && !monitor.should_stop()
        {
            self.plan = KeptPlan::after(position, limits, &best);
        }
        Ok(best)
    }

    pub(super) fn task<'a>(&self, query: &'a Query, aim: Aim, count: usize) -> Task<'a> {
        let is_full_strength = aim != Aim::Play || self.options.level == MAX_LEVEL;
        let threads = if is_full_strength { self.options.threads } else { 1 };
        Task {
            root_moves: &query.root_moves,
            aim,
            count,
            threads,
            is_full_strength,
            selective: self.selective,
        }
    }

    fn run(
        &mut self,
        query: &Query,
        limits: Limits,
        count: usize,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        let weights = self.weights_in_use(query.position.game())?;
        let (position, task, budget) =
            (&query.position, self.task(query, Aim::Play, count), Budget::new(limits));
        let (meter, network) = (&mut Meter::new(&budget, monitor), weights.network());
        let backend = self.backend;
        match (&mut self.memory, &position.state) {
            (Memory::Tree(tree), any) => {
                with_state!(any, root => mcts::search(backend, network, tree, root, task, meter))
            }
            (Memory::Tables(tables), AnyState::SmallTrails(root)) => {
                Ok(trails::search(backend, network, tables.begin_search(), root, task, meter))
            }
            (Memory::Tables(tables), AnyState::LargeTrails(root)) => {
                Ok(trails::search(backend, network, tables.begin_search(), root, task, meter))
            }
            (Memory::Tables(_), AnyState::Cardmaze(root)) => {
                Ok(expectimax::search(backend, network, root, task, meter))
            }
        }
    }
}
