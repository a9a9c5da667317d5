//! Who plays: in a match, or as the opponent of a batch.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::baseline::Baseline;
use super::external::{Client, External};
use super::strategy::{EngineStrategy, Strategy};
use crate::core::{Error, GameKind, Limits, Monitor, Result, quoted};
use crate::play::engine::Engine;
use crate::play::engine::options::EngineOptions;
use crate::search::Weights;

/// How the setup of a player that the library does not know begins.
pub(super) const CUSTOM: &str = "custom";

type Make = Arc<dyn Fn() -> Result<Box<dyn Strategy>> + Send + Sync>;
type ReadContents = Arc<dyn Fn() -> Result<Vec<String>> + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Kind {
    Engine(EngineOptions),
    Baseline(Baseline),
    External(External),
    Custom(Make),
}

/// A named player with its limits for each move. Each thread makes its own [`Strategy`] from it.
#[derive(Clone)]
pub struct Entrant {
    pub(super) name: String,
    pub(crate) kind: Kind,
    pub(crate) limits: Limits,
    /// Its settings as text, so that a match is never resumed with another player.
    pub(crate) setup: String,
    /// The options of the built-in engine behind it, whose version also decides how it plays.
    pub(super) engine: Option<EngineOptions>,
    /// The weights that take the place of that engine's built-in ones.
    pub(crate) weights: Vec<Weights>,
    /// Whether it could remember one game's dice in the next.
    pub(super) has_memory: bool,
    /// Whether one strategy plays all the games in progress, by [`Strategy::choose_many`].
    pub(super) is_batched: bool,
    pub(super) read_contents: ReadContents,
    /// What that gave when a saved match began, less whatever playing has changed.
    pub(super) contents: Vec<String>,
}

impl Entrant {
    /// An engine named `engine`. It is reset before each game.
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
        let entrant = Entrant::of("engine", "engine", Kind::Engine(options));
        entrant.wrapping(options, weights).limited(limits)
    }

    /// The engine at a level from 1 to 10, spending that level's nodes.
    pub fn level(level: u32) -> Result<Entrant> {
        let options = EngineOptions { level, ..EngineOptions::default() };
        Ok(Entrant::engine(options, Limits::default())?.named(&format!("level {level}")))
    }

    /// A baseline under its own name.
    pub fn baseline(baseline: Baseline, limits: Limits) -> Result<Entrant> {
        Entrant::of(baseline.name(), baseline.name(), Kind::Baseline(baseline)).limited(limits)
    }

    /// Another program under the name of its file. Fails if there is no such program.
    pub fn external(external: External, limits: Limits) -> Result<Entrant> {
        if limits.nodes.is_some() && limits.depth.is_some() {
            let reason = "UGI cannot give a program limits on both nodes and depth: choose one";
            return Err(Error::InvalidArgument(reason.into()));
        }
        let (name, setup, weights) = (external.name(), external.setup()?, external.weights());
        let entrant =
            Entrant { weights, ..Entrant::of(&name, &setup, Kind::External(external.clone())) };
        entrant.with_contents(move || external.contents()).limited(limits)
    }

    /// Any player.
    pub fn new(
        name: &str,
        make: impl Fn() -> Result<Box<dyn Strategy>> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant::of(name, CUSTOM, Kind::Custom(Arc::new(make)))
    }

    /// The same player, whom a match asks for its moves in many games at once.
    #[doc(hidden)]
    pub fn batched(self) -> Entrant {
        Entrant { is_batched: true, ..self }
    }

    fn of(name: &str, setup: &str, kind: Kind) -> Entrant {
        Entrant {
            name: name.into(),
            has_memory: !matches!(kind, Kind::Engine(_) | Kind::Baseline(_)),
            is_batched: false,
            kind,
            limits: Limits::default(),
            setup: setup.into(),
            engine: None,
            weights: Vec::new(),
            read_contents: Arc::new(|| Ok(Vec::new())),
            contents: Vec::new(),
        }
    }

    /// The same player under another name.
    pub fn named(self, name: &str) -> Entrant {
        Entrant { name: name.into(), ..self }
    }

    /// The same player, with your word that it learns nothing from one game for the next.
    /// Two such players get the same dice in both games of a pair.
    pub fn without_memory(self) -> Entrant {
        Entrant { has_memory: false, ..self }
    }

    /// The same player with a text that stands for whatever else decides its moves, such as its
    /// settings or a hash of its weights. A saved match resumes only if that text is the same.
    pub fn with_version(mut self, version: &str) -> Entrant {
        _ = write!(self.setup, " {version}");
        self
    }

    /// Gives a saved match a way to list the code, data and files that the player is made of,
    /// each as `name=hash`. What changes during the first game is its scratch space or its log.
    #[doc(hidden)]
    pub fn with_contents(
        self,
        read: impl Fn() -> Result<Vec<String>> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant { read_contents: Arc::new(read), ..self }
    }

    /// Notes that the player searches with the built-in engine, under these options.
    #[doc(hidden)]
    pub fn wrapping(self, options: EngineOptions, weights: &[Weights]) -> Entrant {
        let EngineOptions { threads, hash_mb, level, seed, algorithm, .. } = options;
        Entrant { engine: Some(options), weights: weights.into(), ..self }.with_version(&format!(
            "level={level} threads={threads} hash_mb={hash_mb} seed={seed} algorithm={algorithm}"
        ))
    }

    /// Notes the limits that the player keeps to.
    #[doc(hidden)]
    pub fn limited(mut self, limits: Limits) -> Result<Entrant> {
        if limits.clock.is_some() {
            let reason = "a player has no clock of its own: set the match's time_control";
            return Err(Error::InvalidArgument(reason.into()));
        }
        limits.check()?;
        limits.time.inspect(|time| _ = write!(self.setup, " time={}", time.as_secs_f64()));
        limits.nodes.inspect(|nodes| _ = write!(self.setup, " nodes={nodes}"));
        limits.depth.inspect(|depth| _ = write!(self.setup, " depth={depth}"));
        Ok(Entrant { limits, ..self })
    }

    /// The name in results and records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The limits that bind each of its moves in a game, beside any clock and an engine's level.
    pub fn limits(&self, game: GameKind, has_clock: bool) -> Limits {
        match self.kind {
            Kind::Baseline(baseline) => baseline.binding(self.limits, game, has_clock),
            Kind::External(_) => External::binding(self.limits, game, has_clock),
            _ => self.limits,
        }
    }

    /// A new strategy, to ask for moves outside a match.
    pub fn strategy(&self) -> Result<Box<dyn Strategy>> {
        self.make(&mut ())
    }

    pub(crate) fn make(&self, monitor: &mut dyn Monitor) -> Result<Box<dyn Strategy>> {
        match &self.kind {
            Kind::Engine(options) => {
                let made = EngineOptions { hash_mb: options.used_hash_mb(), ..*options };
                let mut engine = Engine::new_monitored(made, monitor)?;
                self.weights.iter().for_each(|it| engine.set_weights(it.clone()));
                Ok(Box::new(EngineStrategy { engine, own_seed: options.seed, limits: self.limits }))
            }
            Kind::Baseline(baseline) => baseline.strategy(self.limits),
            Kind::External(external) => Ok(Box::new(Client::new(external, self.limits, monitor)?)),
            Kind::Custom(make) => make(),
        }
    }

    /// Refuses a game in which it would not be the player that was asked for.
    pub(crate) fn check(&self, game: GameKind) -> Result<()> {
        let fault = match (&self.kind, self.weights.first()) {
            (Kind::Baseline(Baseline::Uct), _) if game != GameKind::Trails => "plays only trails",
            (_, Some(first)) if self.weights.iter().all(|it| it.game() != game) => {
                &format!("has a network for {}", first.game())
            }
            _ => return Ok(()),
        };
        let name = quoted(&self.name);
        Err(Error::InvalidArgument(format!("{name} {fault}, but the game is {game}")))
    }

    pub(super) fn threads(&self) -> usize {
        match &self.kind {
            Kind::External(external) => external.threads(),
            _ => self.engine.map_or(1, |options| options.threads),
        }
    }

    /// Roughly what one strategy takes. That of a program is set high, to keep their number low.
    pub(super) fn memory_mb(&self) -> usize {
        match &self.kind {
            Kind::Engine(options) => options.used_hash_mb(),
            Kind::Baseline(Baseline::Random | Baseline::Uct) => 1,
            Kind::External(_) => 256,
            _ => self.engine.map_or(16, |options| options.hash_mb),
        }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).field("setup", &self.setup).finish()
    }
}
