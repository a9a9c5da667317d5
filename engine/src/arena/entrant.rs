//! Who plays in a match.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::baseline::Baseline;
use super::strategy::Strategy;
use crate::engine::Engine;
use crate::engine::options::EngineOptions;
use crate::rules::position::Position;
use crate::types::error::Result;
use crate::types::limits::Limits;
use crate::types::monitor::Monitor;
use crate::types::moves::Move;

struct EngineStrategy {
    engine: Engine,
    own_seed: u64,
    limits: Limits,
}

impl Strategy for EngineStrategy {
    fn new_game(&mut self, seed: u64) {
        self.engine.reset(seed ^ self.own_seed);
    }

    fn choose(&mut self, position: &Position, monitor: &mut dyn Monitor) -> Result<Move> {
        Ok(self.engine.search_monitored(position, self.limits, monitor)?.mv)
    }
}

/// A named player. Each thread of a match makes its own [`Strategy`] from it.
#[derive(Clone)]
pub struct Entrant {
    pub(super) name: String,
    /// All that decides how it plays, so that a match is never resumed with another player.
    pub(super) setup: String,
    pub(super) threads: usize,
    make: Arc<dyn Fn() -> Result<Box<dyn Strategy>> + Send + Sync>,
}

impl Entrant {
    /// An engine named `engine`, with its limits for each move. It is reset before each game.
    pub fn engine(options: EngineOptions, limits: Limits) -> Result<Entrant> {
        options.check()?;
        limits.check()?;
        let EngineOptions { threads, hash_mb, level, seed, algorithm, .. } = options;
        let settings = format!(
            "engine level={level} threads={threads} hash_mb={hash_mb} seed={seed} algorithm={algorithm}"
        );
        let entrant = Entrant::new("engine", move || {
            Ok(Box::new(EngineStrategy { engine: Engine::new(options)?, own_seed: seed, limits }))
        });
        Ok(Entrant { setup: with_limits(settings, limits), threads, ..entrant })
    }

    /// A baseline under its own name, with its limits for each move.
    pub fn baseline(baseline: Baseline, limits: Limits) -> Result<Entrant> {
        limits.check()?;
        let entrant = Entrant::new(baseline.name(), move || baseline.strategy(limits));
        Ok(Entrant { setup: with_limits(baseline.name().into(), limits), ..entrant })
    }

    /// Any player.
    pub fn new(
        name: &str,
        make: impl Fn() -> Result<Box<dyn Strategy>> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant { name: name.into(), setup: "custom".into(), threads: 1, make: Arc::new(make) }
    }

    /// The same player under another name.
    pub fn named(self, name: &str) -> Entrant {
        Entrant { name: name.into(), ..self }
    }

    /// The name in results and records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A new strategy, to ask for moves outside a match.
    pub fn strategy(&self) -> Result<Box<dyn Strategy>> {
        (self.make)()
    }
}

fn with_limits(mut setup: String, limits: Limits) -> String {
    let named = [
        ("time", limits.time.map(|time| time.as_secs_f64().to_string())),
        ("nodes", limits.nodes.map(|nodes| nodes.to_string())),
        ("depth", limits.depth.map(|depth| depth.to_string())),
    ];
    for (name, value) in named {
        if let Some(value) = value {
            let _ = write!(setup, " {name}={value}");
        }
    }
    setup
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).field("setup", &self.setup).finish()
    }
}
