//! What `setoption` sets.

use crate::core::bounds::{MAX_HASH_MB, MAX_LEVEL, MAX_THREADS, check_range};
use crate::core::error::{Error, Result, quoted};
use crate::core::game_kind::GameKind;
use crate::core::state::MAX_ACTIONS;
use crate::games::deal::{DEAL_SETTINGS, DealOptions};
use crate::games::trails::deal::TrailsOptions;
use crate::play::engine::options::EngineOptions;

/// UCI's word for an empty string, which here leaves an option to the variant.
pub const EMPTY: &str = "<empty>";

#[derive(Clone, Copy)]
pub struct Settings {
    /// Its seed also deals `startpos`.
    pub engine: EngineOptions,
    pub deal: DealOptions,
    pub multipv: usize,
    pub ponder: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let (engine, deal) = (EngineOptions::default(), TrailsOptions::default().into());
        Settings { engine, deal, multipv: 1, ponder: false }
    }
}

/// The `option` lines.
pub fn declarations() -> String {
    let Settings { engine, deal, multipv, ponder } = Settings::default();
    let spin = |default, max| format!("spin default {default} min 1 max {max}");
    let games: String = GameKind::ALL.iter().map(|game| format!(" var {game}")).collect();
    let own = [
        ("hash", spin(engine.hash_mb, MAX_HASH_MB)),
        ("threads", spin(engine.threads, MAX_THREADS)),
        ("level", spin(engine.level as usize, MAX_LEVEL as usize)),
        ("multipv", spin(multipv, MAX_ACTIONS)),
        ("ponder", format!("check default {ponder}")),
        ("algorithm", format!("combo default {} var minimax var mcts", engine.algorithm)),
        ("weights", format!("string default {EMPTY}")),
        ("seed", format!("string default {}", engine.seed)),
        ("game", format!("combo default {}{games}", deal.game())),
    ];
    let of_deal = ["variant"].into_iter().chain(DEAL_SETTINGS.map(|setting| setting.name));
    let all = own.into_iter().chain(of_deal.map(|name| (name, format!("string default {EMPTY}"))));
    all.map(|(name, kind)| format!("option name {name} type {kind}\n")).collect()
}

impl Settings {
    /// These settings with one changed by the arguments of `setoption`. Case does not matter.
    pub fn with(mut self, arguments: &str) -> Result<Settings> {
        let arguments = arguments.to_lowercase();
        let (name, value) = match arguments.split_whitespace().collect::<Vec<_>>()[..] {
            ["name", name] | ["name", name, "value"] => (name, EMPTY),
            ["name", name, "value", value] => (name, value),
            _ => {
                return Err(Error::InvalidArgument("write setoption name NAME value VALUE".into()));
            }
        };
        let refuse =
            |kind| Error::InvalidArgument(format!("{name} must be {kind}, not {}", quoted(value)));
        let not_a_number = |_| refuse("a whole number");
        match name {
            "hash" => self.engine.hash_mb = value.parse().map_err(not_a_number)?,
            "threads" => self.engine.threads = value.parse().map_err(not_a_number)?,
            "level" => self.engine.level = value.parse().map_err(not_a_number)?,
            "seed" => self.engine.seed = value.parse().map_err(not_a_number)?,
            "multipv" => self.multipv = value.parse().map_err(not_a_number)?,
            "ponder" => self.ponder = value.parse().map_err(|_| refuse("true or false"))?,
            "algorithm" => self.engine.algorithm = value.parse()?,
            "game" if value == self.deal.game().name() => {}
            "game" => self.deal = DealOptions::variant(value.parse()?, None)?,
            _ if name != "variant" && DEAL_SETTINGS.iter().all(|setting| setting.name != name) => {
                return Err(Error::InvalidArgument(format!("there is no option {}", quoted(name))));
            }
            // A shell may send every option back with its default.
            _ if value == EMPTY => {}
            "variant" => self.deal = self.deal.with_variant(value)?,
            _ => self.deal.set(name, value)?,
        }
        self.engine.check()?;
        check_range("multipv", self.multipv, 1..=MAX_ACTIONS)?;
        self.deal.deal(self.engine.seed).map(|_| self)
    }
}
