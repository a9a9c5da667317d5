//! Positions and deals. JavaScript holds a position as its text, so that none has to be freed.

use serde_json::{Value, json};
use stalemaze_engine::bindings::DEAL_SETTINGS;
use stalemaze_engine::{DealOptions, GameKind, GameResult, Position, Turn};
use wasm_bindgen::prelude::*;

use super::args::{self, Options};
use super::error::{Result, type_error};
use super::{data, texts};

#[wasm_bindgen]
extern "C" {
    /// What [`to_json`] makes.
    pub type PositionData;
    #[wasm_bindgen(method, getter)]
    fn text(this: &PositionData) -> JsValue;
    #[wasm_bindgen(method, getter, js_name = doubleSize)]
    fn double_size(this: &PositionData) -> JsValue;
}

impl PositionData {
    pub fn read(&self) -> Result<Position> {
        if !self.is_object() || !self.text().is_string() {
            return Err(type_error("position must be a Position".into()));
        }
        let position: Position = args::parsed("position", &self.text())?;
        Ok(position.with_double_size(self.double_size().is_truthy()))
    }
}

pub fn to_json(position: &Position) -> Value {
    let turn = match position.turn() {
        Turn::Player(player) => Some(player.name()),
        Turn::Chance => Some("chance"),
        Turn::Over => None,
    };
    json!({
        "text": position.to_string(),
        "doubleSize": position.double_size(),
        "game": position.game().name(),
        "turn": turn,
        "side": position.side().name(),
        "result": position.result().map(GameResult::name),
    })
}

pub fn deal_options(game: GameKind, options: &mut Options) -> Result<DealOptions> {
    let mut deal = DealOptions::variant(game, options.take("variant", args::text)?.as_deref())?;
    for setting in DEAL_SETTINGS.iter().filter(|it| it.game == game) {
        let as_text = |name: &str, value: &JsValue| match setting.is_flag {
            true => Ok(args::boolean(name, value)?.to_string()),
            false => Ok(args::whole::<u32>(name, value)?.to_string()),
        };
        if let Some(text) = options.take(&args::camel_case(setting.name), as_text)? {
            deal.set(setting.name, &text)?;
        }
    }
    Ok(deal)
}

#[wasm_bindgen]
pub fn deal(game: &str, options: &JsValue, fresh_seed: u64) -> Result<JsValue> {
    let (deal, seed) = Options::read(options, |it| {
        Ok((deal_options(game.parse()?, it)?, it.seed_or(fresh_seed)?))
    })?;
    Ok(data(to_json(&deal.deal(seed)?)))
}

#[wasm_bindgen]
pub fn variants(game: &str) -> Result<Vec<String>> {
    Ok(texts(game.parse::<GameKind>()?.variants()))
}

#[wasm_bindgen(js_name = parsePosition)]
pub fn parse_position(text: &JsValue, options: &JsValue) -> Result<JsValue> {
    let position: Position = args::parsed("a position's text", text)?;
    let double_size = Options::read(options, |it| it.take("doubleSize", args::boolean))?;
    Ok(data(to_json(&position.with_double_size(double_size.unwrap_or_default()))))
}

#[wasm_bindgen]
pub fn play(position: &PositionData, mv: &JsValue) -> Result<JsValue> {
    Ok(data(to_json(&position.read()?.play(args::parsed("move", mv)?)?)))
}

#[wasm_bindgen(js_name = legalMoves)]
pub fn legal_moves(position: &PositionData) -> Result<Vec<String>> {
    Ok(texts(position.read()?.legal_moves()))
}

#[wasm_bindgen(js_name = chanceOutcomes)]
pub fn chance_outcomes(position: &PositionData) -> Result<JsValue> {
    let outcomes = position.read()?.chance_outcomes().into_iter();
    Ok(data(outcomes.map(|(mv, odds)| json!([mv.to_string(), odds])).collect::<Value>()))
}

#[wasm_bindgen(js_name = moveKind)]
pub fn move_kind(position: &PositionData, mv: &JsValue) -> Result<String> {
    Ok(position.read()?.move_kind(args::parsed("move", mv)?)?.name().into())
}

#[wasm_bindgen]
pub fn refusal(position: &PositionData, mv: &JsValue) -> Result<JsValue> {
    let refusal = position.read()?.refusal(args::parsed("move", mv)?);
    Ok(data(json!(refusal.map(|it| json!({
        "reason": it.reason.name(),
        "square": it.square.map(|square| square.to_string()),
        "message": it.message,
    })))))
}

#[wasm_bindgen]
pub fn rules(position: &PositionData) -> Result<Vec<String>> {
    Ok(position.read()?.rules())
}

#[wasm_bindgen]
pub fn perft(position: &PositionData, depth: &JsValue) -> Result<f64> {
    Ok(position.read()?.perft(args::whole("depth", depth)?)? as f64)
}
