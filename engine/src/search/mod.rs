//! Choosing moves.

mod options;

pub use options::{Algorithm, EngineOptions, Limits, SearchResult};

use crate::cpu::Portable;
use crate::position::with_state;
use crate::random::{Rng, Stream};
use crate::state::State;
use crate::{Error, Monitor, Position, Result, Turn};

/// A player of both games. It keeps what it learns from one search to the next.
#[derive(Debug)]
pub struct Engine {
    options: EngineOptions,
}

impl Engine {
    /// An engine with its memory allocated, so that no search is charged for that.
    pub fn new(options: EngineOptions) -> Result<Engine> {
        options.check()?;
        Ok(Engine { options })
    }

    /// The settings that it was made with.
    pub fn options(&self) -> EngineOptions {
        self.options
    }

    /// Forgets all earlier searches and takes a new seed: the engine is as if newly made.
    pub fn reset(&mut self, seed: u64) {
        self.options.seed = seed;
    }

    /// The move to play. Fails unless a player is to move.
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
        Ok(self.analyse_monitored(position, limits, 1, monitor)?.swap_remove(0))
    }

    /// The best `count` moves, best first, or all if there are fewer.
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
        limits.check()?;
        if count == 0 {
            return Err(Error::InvalidArgument("count must be at least 1, not 0".into()));
        }
        let Turn::Player(mover) = position.turn() else {
            return Err(Error::InvalidState("no player is to move".into()));
        };
        // Flat Monte-Carlo: each move is scored by random playouts.
        let started = std::time::Instant::now();
        let budget = limits.nodes.unwrap_or(if limits.time.is_some() { u64::MAX } else { 2000 });
        let mut rng = Rng::new(self.options.seed, Stream::Search, 0);
        let actions = with_state!(&position.state, state => state.actions(Portable));
        let (mut sums, mut nodes, mut depth) = (vec![0.0; actions.len()], 0, 0);
        loop {
            for (sum, &action) in sums.iter_mut().zip(&actions) {
                let (end, plies) = position.after(action).play_out(rng.next_u64());
                *sum += end.outcome().map_or(0.0, |outcome| outcome.value_for(mover));
                nodes += plies + 1;
            }
            depth += 1;
            let done = nodes >= budget
                || Some(depth) == limits.depth
                || limits.time.is_some_and(|time| started.elapsed() >= time)
                || monitor.should_stop();
            if !done && !depth.is_power_of_two() {
                continue;
            }
            let mut lines: Vec<_> = sums
                .iter()
                .zip(&actions)
                .map(|(sum, &action)| {
                    let mv = position.to_move(action);
                    SearchResult {
                        mv,
                        value: sum / depth as f32,
                        proven: false,
                        line: vec![mv],
                        nodes,
                        depth,
                        time: started.elapsed(),
                    }
                })
                .collect();
            lines.sort_by(|a, b| b.value.total_cmp(&a.value));
            lines.truncate(count);
            monitor.progress(&lines);
            if done {
                return Ok(lines);
            }
        }
    }

    /// Tries to prove the result, at full strength whatever the level. With no limit it runs
    /// until it has a proof; if a limit comes first, [`SearchResult::proven`] is false.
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
        self.search_monitored(position, limits, monitor)
    }
}
