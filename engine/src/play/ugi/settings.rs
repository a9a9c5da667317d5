//! What `setoption` sets.

use std::collections::BTreeMap;
use std::time::Duration;

use super::dice::Dice;
use super::{refusal, split_word};
use crate::core::{
    GameKind, MAX_ACTIONS, MAX_HASH_MB, MAX_LEVEL, MAX_THREADS, Result, Square, check_range,
    must_be, quoted,
};
use crate::games::deal::{DEAL_SETTINGS, DealOptions};
use crate::games::position::Position;
use crate::play::engine::options::EngineOptions;
use crate::search::Weights;

/// UCI's word for an empty string, which here leaves an option at its default.
const EMPTY: &str = "<empty>";
const MAX_OVERHEAD_MS: u64 = 5000;

#[derive(Clone)]
pub struct Settings {
    /// Its seed also deals `startpos`.
    pub engine: EngineOptions,
    /// The user's, at most one for each game.
    pub weights: Vec<Weights>,
    pub multipv: usize,
    pub ponder: bool,
    pub move_overhead: Duration,
    pub dice: Dice,
    game: GameKind,
    /// The deal's options by name, each with its game. They are put together only for a deal.
    of_deal: BTreeMap<&'static str, (GameKind, String)>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            engine: EngineOptions::default(),
            weights: Vec::new(),
            multipv: 1,
            ponder: false,
            move_overhead: Duration::ZERO,
            dice: Dice::default(),
            game: GameKind::Trails,
            of_deal: BTreeMap::new(),
        }
    }
}

/// The `option` lines.
pub fn declarations() -> String {
    let Settings { engine, game, multipv, ponder, .. } = Settings::default();
    let spin = |default, max| format!("spin default {default} min 1 max {max}");
    let games: String = GameKind::ALL.iter().map(|game| format!(" var {game}")).collect();
    let own = [
        ("hash", spin(engine.hash_mb, MAX_HASH_MB)),
        ("threads", spin(engine.threads, MAX_THREADS)),
        ("level", spin(engine.level as usize, MAX_LEVEL as usize)),
        ("multipv", spin(multipv, MAX_ACTIONS)),
        ("move_overhead", format!("spin default 0 min 0 max {MAX_OVERHEAD_MS}")),
        ("ponder", format!("check default {ponder}")),
        ("algorithm", format!("combo default {} var minimax var mcts", engine.algorithm)),
        ("dice", "combo default caller var caller var engine".into()),
        ("game", format!("combo default {game}{games}")),
    ];
    let texts = ["weights", "seed", "variant"].into_iter().chain(DEAL_SETTINGS.map(|it| it.name));
    let all = own.into_iter().chain(texts.map(|name| (name, format!("string default {EMPTY}"))));
    all.map(|(name, kind)| format!("option name {name} type {kind}\n")).collect()
}

impl Settings {
    /// These settings with one changed by the arguments of `setoption`.
    pub fn with(&self, arguments: &str) -> Result<Settings> {
        let (keyword, mut rest) = split_word(arguments);
        let mut words = Vec::new();
        loop {
            let word;
            (word, rest) = split_word(rest);
            if word.is_empty() || word.eq_ignore_ascii_case("value") {
                break;
            }
            words.push(word.to_lowercase());
        }
        if !keyword.eq_ignore_ascii_case("name") || words.is_empty() {
            return Err(refusal("write setoption name NAME value VALUE"));
        }
        let mut changed = self.clone();
        changed.set(&words.join("_"), if rest.eq_ignore_ascii_case(EMPTY) { "" } else { rest })?;
        changed.engine.check()?;
        check_range("multipv", changed.multipv, 1..=MAX_ACTIONS).map(|_| changed)
    }

    fn set(&mut self, name: &str, text: &str) -> Result<()> {
        let value = &*text.to_lowercase();
        let refuse = |kind| must_be(name, kind, value);
        let not_a_number = |_| refuse("a whole number");
        match name {
            "hash" => self.engine.hash_mb = value.parse().map_err(not_a_number)?,
            "threads" => self.engine.threads = value.parse().map_err(not_a_number)?,
            "level" => self.engine.level = value.parse().map_err(not_a_number)?,
            "multipv" => self.multipv = value.parse().map_err(not_a_number)?,
            "move_overhead" => {
                let overhead =
                    check_range(name, value.parse().map_err(not_a_number)?, 0..=MAX_OVERHEAD_MS)?;
                self.move_overhead = Duration::from_millis(overhead);
            }
            "ponder" => self.ponder = value.parse().map_err(|_| refuse("true or false"))?,
            "algorithm" => self.engine.algorithm = value.parse()?,
            "dice" if matches!(value, "caller" | "engine") => {
                self.dice.are_ours = value == "engine"
            }
            "dice" => return Err(refuse("caller or engine")),
            "game" => self.game = value.parse()?,
            "seed" => {
                self.dice.seed =
                    (!value.is_empty()).then(|| value.parse()).transpose().map_err(not_a_number)?;
                self.engine.seed = self.dice.seed.unwrap_or(0);
            }
            "weights" if value.is_empty() => self.weights.clear(),
            "weights" => {
                // A path keeps its case.
                let weights = Weights::load(text)?;
                self.weights.retain(|it| it.game() != weights.game());
                self.weights.push(weights);
            }
            _ => self.set_for_deal(name, value)?,
        }
        Ok(())
    }

    /// Refuses only a value that no other option could make right.
    fn set_for_deal(&mut self, name: &str, value: &str) -> Result<()> {
        let (name, game) = match DEAL_SETTINGS.iter().find(|it| it.name == name) {
            Some(setting) => (setting.name, setting.game),
            None if name == "variant" => {
                let owner = GameKind::ALL.iter().find(|game| game.variants().contains(&value));
                ("variant", *owner.unwrap_or(&self.game))
            }
            None => return Err(refusal(format!("there is no option {}", quoted(name)))),
        };
        if value.is_empty() {
            self.of_deal.remove(name);
            return Ok(());
        }
        let mut alone = Settings { game, ..Settings::default() };
        let largest = ["width", "height"]
            .map(|side| (side, (GameKind::Trails, Square::MAX_SIDE.to_string())));
        alone.of_deal.extend(largest.into_iter().chain([(name, (game, value.into()))]));
        alone.start()?;
        self.of_deal.insert(name, (game, value.into()));
        Ok(())
    }

    /// The position that `startpos` stands for.
    pub fn start(&self) -> Result<Position> {
        let given = |name| self.of_deal.get(name).filter(|it| it.0 == self.game).map(|it| &*it.1);
        let mut deal = DealOptions::variant(self.game, given("variant"))?;
        for name in DEAL_SETTINGS.map(|it| it.name) {
            given(name).map_or(Ok(()), |value| deal.set(name, value))?;
        }
        deal.deal(self.engine.seed)
    }

    /// Names an option that clashes with the others, or that is unused for being the other game's.
    pub fn check(&self) -> Result<()> {
        self.start()?;
        match self.of_deal.iter().find(|(_, (game, _))| *game != self.game) {
            Some((name, (game, value))) => Err(refusal(format!(
                "{name} {value} is for {game}, and does not apply to {}",
                self.game
            ))),
            None => Ok(()),
        }
    }
}
