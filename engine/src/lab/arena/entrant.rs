//! Who plays in a match.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::baseline::Baseline;
use super::external::External;
use super::strategy::{BatchStrategy, Choice, Situation, Strategy};
use crate::core::error::{Error, Result};
use crate::core::limits::Limits;
use crate::core::monitor::Monitor;
use crate::core::moves::Move;
use crate::games::position::Position;
use crate::play::engine::Engine;
use crate::play::engine::options::EngineOptions;
use crate::search::weights::Weights;

/// How the setup of a player that the library does not know begins.
pub(super) const CUSTOM: &str = "custom";
/// A guess at the memory of such a player.
const CUSTOM_MB: usize = 16;
/// The same for another program, which is set high to keep their number low.
const EXTERNAL_MB: usize = 256;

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

    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        let limits = situation.with_clock(self.limits);
        Ok(self.engine.search_monitored(situation.position(), limits, monitor)?.into())
    }
}

type Make<T> = Arc<dyn Fn(&mut dyn Monitor) -> Result<Box<T>> + Send + Sync>;

#[derive(Clone)]
pub(super) enum Maker {
    /// A strategy for each game that is in progress.
    Single(Make<dyn Strategy>),
    Batched(Make<dyn BatchStrategy>),
}

/// A named player. Each thread of a match makes its own [`Strategy`] from it.
#[derive(Clone)]
pub struct Entrant {
    pub(super) name: String,
    /// All that decides how it plays, so that a match is never resumed with another player.
    pub(super) setup: String,
    /// The options of the built-in engine behind it, whose version also decides how it plays.
    pub(super) engine: Option<EngineOptions>,
    /// The weights that take the place of that engine's built-in ones.
    pub(super) weights: Vec<Weights>,
    pub(super) threads: usize,
    /// Roughly what one strategy takes.
    pub(super) memory_mb: usize,
    pub(super) maker: Maker,
}

impl Entrant {
    /// An engine named `engine`, with its limits for each move. It is reset before each game.
    pub fn engine(options: EngineOptions, limits: Limits) -> Result<Entrant> {
        Entrant::engine_with_weights(options, &[], limits)
    }

    /// The same, with `weights` for their games.
    pub fn engine_with_weights(
        options: EngineOptions,
        weights: &[Weights],
        limits: Limits,
    ) -> Result<Entrant> {
        options.check()?;
        check_limits(limits)?;
        let made = EngineOptions { hash_mb: options.used_hash_mb(), ..options };
        let own_weights = weights.to_vec();
        let entrant = Entrant::single("engine", move |monitor| {
            let mut engine = Engine::new_monitored(made, monitor)?;
            own_weights.iter().for_each(|it| engine.set_weights(it.clone()));
            Ok(Box::new(EngineStrategy { engine, own_seed: options.seed, limits }))
        });
        let entrant = Entrant { setup: "engine".into(), ..entrant }.wrapping(options, weights);
        Ok(Entrant { memory_mb: made.hash_mb, ..entrant.limited(limits) })
    }

    /// A baseline under its own name, with its limits for each move.
    pub fn baseline(baseline: Baseline, limits: Limits) -> Result<Entrant> {
        check_limits(limits)?;
        let entrant = Entrant::new(baseline.name(), move || baseline.strategy(limits));
        let (setup, memory_mb) = (baseline.name().into(), baseline.memory_mb());
        Ok(Entrant { setup, memory_mb, ..entrant }.limited(limits))
    }

    /// Another program under the name of its file, with its limits for each move.
    /// Fails if there is no such program.
    pub fn external(external: External, limits: Limits) -> Result<Entrant> {
        check_limits(limits)?;
        let (name, setup, threads) = (external.name(), external.setup()?, external.threads());
        let entrant = Entrant::single(&name, move |monitor| external.strategy(limits, monitor));
        Ok(Entrant { setup, threads, memory_mb: EXTERNAL_MB, ..entrant }.limited(limits))
    }

    /// Any player.
    pub fn new(
        name: &str,
        make: impl Fn() -> Result<Box<dyn Strategy>> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant::single(name, move |_| make())
    }

    /// A player that is asked for its moves in many games at once.
    #[doc(hidden)]
    pub fn batched(
        name: &str,
        make: impl Fn() -> Result<Box<dyn BatchStrategy>> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant::made_by(name, Maker::Batched(Arc::new(move |_| make())))
    }

    fn single(
        name: &str,
        make: impl Fn(&mut dyn Monitor) -> Result<Box<dyn Strategy>> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant::made_by(name, Maker::Single(Arc::new(make)))
    }

    fn made_by(name: &str, maker: Maker) -> Entrant {
        let (name, setup) = (name.into(), CUSTOM.into());
        Entrant {
            name,
            setup,
            engine: None,
            weights: Vec::new(),
            threads: 1,
            memory_mb: CUSTOM_MB,
            maker,
        }
    }

    /// The same player under another name.
    pub fn named(self, name: &str) -> Entrant {
        Entrant { name: name.into(), ..self }
    }

    /// The same player with a text that stands for whatever else decides its moves, such as its
    /// settings or a hash of its weights. A saved match resumes only if that text is the same.
    pub fn with_version(mut self, version: &str) -> Entrant {
        _ = write!(self.setup, " {version}");
        self
    }

    /// Notes that the player searches with the built-in engine, under these options.
    #[doc(hidden)]
    pub fn wrapping(self, options: EngineOptions, weights: &[Weights]) -> Entrant {
        let EngineOptions { threads, hash_mb, level, seed, algorithm, .. } = options;
        Entrant {
            engine: Some(options),
            weights: weights.into(),
            threads,
            memory_mb: hash_mb,
            ..self
        }
        .with_version(&format!(
            "level={level} threads={threads} hash_mb={hash_mb} seed={seed} algorithm={algorithm}"
        ))
    }

    /// Notes the limits that the player keeps to.
    #[doc(hidden)]
    pub fn limited(self, limits: Limits) -> Entrant {
        let named = [
            limits.time.map(|time| format!("time={}", time.as_secs_f64())),
            limits.nodes.map(|nodes| format!("nodes={nodes}")),
            limits.depth.map(|depth| format!("depth={depth}")),
        ];
        named.iter().flatten().fold(self, |entrant, limit| entrant.with_version(limit))
    }

    /// The name in results and records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A new strategy, to ask for moves outside a match.
    pub fn strategy(&self) -> Result<Box<dyn Strategy>> {
        match &self.maker {
            Maker::Single(make) => make(&mut ()),
            Maker::Batched(_) => {
                Err(Error::InvalidState("this player only plays in batches".into()))
            }
        }
    }
}

fn check_limits(limits: Limits) -> Result<()> {
    if limits.clock.is_some() {
        let reason = "a player has no clock of its own: set the match's time_control";
        return Err(Error::InvalidArgument(reason.into()));
    }
    limits.check()
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).field("setup", &self.setup).finish()
    }
}
