//! The engine and review, as the worker calls them.

use serde_json::{Value, json};
use stalemaze_engine::bindings::built_in;
use stalemaze_engine::{
    Engine, EngineOptions, Limits, Monitor, Move, Player, SearchResult, SolveOptions, Weights,
    review,
};
use wasm_bindgen::prelude::*;

use super::args::{self, Options};
use super::error::Result;
use super::game::NativeGame;
use super::position::PositionData;
use super::{data, texts};

#[wasm_bindgen]
extern "C" {
    /// The worker's side of a [`Monitor`].
    pub type Watcher;
    #[wasm_bindgen(method, js_name = shouldStop)]
    fn asks_to_stop(this: &Watcher) -> bool;
    #[wasm_bindgen(method, js_name = progress)]
    fn show_progress(this: &Watcher, progress: JsValue);
}

impl Monitor for Watcher {
    fn should_stop(&mut self) -> bool {
        self.asks_to_stop()
    }

    fn progress(&mut self, lines: &[SearchResult]) {
        self.show_progress(results(lines));
    }

    fn advanced(&mut self, done: usize, total: usize) {
        self.show_progress(data(json!([done, total])));
    }
}

fn results(lines: &[SearchResult]) -> JsValue {
    let result = |it: &SearchResult| {
        json!({
            "move": it.mv.to_string(),
            "value": it.value,
            "proven": it.proven,
            "line": texts(&it.line),
            "distance": it.distance,
            "nodes": it.nodes,
            "depth": it.depth,
            "time": it.time.as_secs_f64(),
        })
    };
    data(lines.iter().map(result).collect::<Value>())
}

fn limits(options: &mut Options) -> Result<Limits> {
    let mut limits = Limits::default();
    limits.time = options.take("time", args::seconds)?;
    let nodes = |name: &str, value: &JsValue| match value.as_f64() {
        Some(f64::INFINITY) => Ok(u64::MAX),
        _ => args::whole(name, value),
    };
    limits.nodes = options.take("nodes", nodes)?;
    limits.depth = options.take("depth", args::whole)?;
    limits.clock = options.take("clock", args::seconds)?;
    limits.increment = options.take("increment", args::seconds)?.unwrap_or_default();
    Ok(limits)
}

fn moves(options: &mut Options) -> Result<Option<Vec<Move>>> {
    options.take("moves", args::list)
}

fn proof_options(options: &mut Options) -> Result<(Limits, SolveOptions)> {
    let mut proof = SolveOptions::default();
    proof.shortest = options.take("shortest", args::boolean)?.unwrap_or_default();
    Ok((limits(options)?, proof))
}

fn engine_options(options: &JsValue) -> Result<EngineOptions> {
    Options::read(options, |it| {
        let mut options = EngineOptions::default();
        options.level = it.take("level", args::whole)?.unwrap_or(options.level);
        options.seed = it.seed_or(options.seed)?;
        options.hash_mb = it.take("hashMb", args::whole)?.unwrap_or(options.hash_mb);
        options.algorithm = it.take("algorithm", args::parsed)?.unwrap_or(options.algorithm);
        Ok(options)
    })
}

/// Refuses bad options before there is a worker. Returns the level.
#[wasm_bindgen(js_name = checkEngineOptions)]
pub fn check_engine_options(options: &JsValue) -> Result<u32> {
    let mut options = engine_options(options)?;
    // The table belongs in the worker.
    options.hash_mb = options.hash_mb.min(1);
    Ok(Engine::new(options)?.options().level)
}

#[wasm_bindgen(js_name = networkName)]
pub fn network_name(game: &str, level: u32) -> Result<String> {
    Ok(built_in::file_name(game.parse()?, level).into())
}

#[wasm_bindgen(js_name = supplyNetwork)]
pub fn supply_network(game: &str, level: u32, file: Vec<u8>) -> Result<()> {
    let weights = Weights::from_bytes(file)?;
    if weights.game() != game.parse()? {
        return Err(super::error::value_error(format!("it is a network of {}", weights.game())));
    }
    built_in::supply(level, weights);
    Ok(())
}

#[wasm_bindgen]
pub struct NativeEngine(Engine);

#[wasm_bindgen]
impl NativeEngine {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<NativeEngine> {
        Ok(NativeEngine(Engine::new(engine_options(options)?)?))
    }

    pub fn search(
        &mut self,
        position: &PositionData,
        options: &JsValue,
        mut watcher: Watcher,
    ) -> Result<JsValue> {
        let position = &position.read()?;
        let best = match Options::read(options, |it| Ok((limits(it)?, moves(it)?)))? {
            (limits, Some(moves)) => self.0.search_among(position, limits, &moves, &mut watcher),
            (limits, None) => self.0.search_monitored(position, limits, &mut watcher),
        };
        Ok(results(&[best?]))
    }

    pub fn analyse(
        &mut self,
        position: &PositionData,
        options: &JsValue,
        mut watcher: Watcher,
    ) -> Result<JsValue> {
        let position = &position.read()?;
        let read = |it: &mut Options| Ok((limits(it)?, moves(it)?, it.take("count", args::whole)?));
        let (limits, moves, count) = Options::read(options, read)?;
        let count = count.unwrap_or(3);
        let lines = match moves {
            Some(moves) if count > 0 => {
                self.0.analyse_among(position, limits, &moves, &mut watcher)
            }
            _ => self.0.analyse_monitored(position, limits, count, &mut watcher),
        }?;
        Ok(results(&lines[..count.min(lines.len())]))
    }

    pub fn solve(
        &mut self,
        position: &PositionData,
        options: &JsValue,
        mut watcher: Watcher,
    ) -> Result<JsValue> {
        let (limits, proof) = Options::read(options, proof_options)?;
        Ok(results(&[self.0.solve_with(&position.read()?, limits, proof, &mut watcher)?]))
    }

    #[wasm_bindgen(js_name = solveMoves)]
    pub fn solve_moves(
        &mut self,
        position: &PositionData,
        options: &JsValue,
        mut watcher: Watcher,
    ) -> Result<JsValue> {
        let (limits, proof) = Options::read(options, proof_options)?;
        Ok(results(&self.0.solve_moves(&position.read()?, limits, proof, &mut watcher)?))
    }

    pub fn evaluate(
        &mut self,
        position: &PositionData,
        options: &JsValue,
        mut watcher: Watcher,
    ) -> Result<f32> {
        Ok(self.0.evaluate(&position.read()?, Options::read(options, limits)?, &mut watcher)?)
    }
}

#[wasm_bindgen]
pub fn review(record: &JsValue, options: &JsValue, mut watcher: Watcher) -> Result<JsValue> {
    let mut settings = review::Options::default();
    settings.limits = Options::read(options, limits)?;
    let review = review::review(&NativeGame::parse(record)?.0, &settings, &mut watcher)?;
    Ok(data(json!({
        "moves": review.moves,
        "chances": review.chances,
        "lostAfter": review.lost_after,
        "loss": { "red": review.loss(Player::Red), "blue": review.loss(Player::Blue) },
        "luck": { "red": review.luck(Player::Red), "blue": review.luck(Player::Blue) },
        "report": review.to_string(),
        "annotated": review.annotated()?.to_string(),
    })))
}
