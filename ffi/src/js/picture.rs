//! Pictures as SVG.

use js_sys::Array;
use stalemaze_engine::{Move, Position, Square, svg};
use wasm_bindgen::prelude::*;

use super::args::{self, Options};
use super::error::Result;
use super::game::NativeGame;
use super::position::PositionData;

fn arrows(name: &str, value: &JsValue) -> Result<Vec<(Move, f64)>> {
    if Array::is_array(value) {
        return Ok(args::list(name, value)?.into_iter().map(|mv| (mv, 1.0)).collect());
    }
    args::numbers(name, value)?.into_iter().map(|(mv, weight)| Ok((mv.parse()?, weight))).collect()
}

fn heat(name: &str, value: &JsValue) -> Result<Vec<(Square, f64)>> {
    let mut heat = Vec::new();
    for (key, value) in args::numbers(name, value)? {
        // A square parses as the placement on it.
        let mv: Move = key.parse()?;
        heat.extend(mv.to().or(mv.from()).map(|square| (square, value)));
    }
    Ok(heat)
}

fn verdicts(name: &str, value: &JsValue) -> Result<Vec<(Move, bool)>> {
    let verdict = |(mv, wins): (String, JsValue)| {
        Ok((mv.parse()?, args::boolean(&format!("each value of {name}"), &wins)?))
    };
    args::entries(name, value)?.into_iter().map(verdict).collect()
}

fn read(position: &Position, options: &JsValue) -> Result<svg::Options> {
    let targets = |name: &str, value: &JsValue| match value.as_bool() {
        Some(all) => Ok(position.legal_moves().filter(|_| all).collect()),
        None => args::list(name, value),
    };
    Options::read(options, |it| {
        let mut options = svg::Options::default();
        options.size = it.take("size", args::whole)?;
        options.coordinates = it.take("coordinates", args::boolean)?.unwrap_or(true);
        options.last_move = it.take("lastMove", args::parsed)?;
        options.targets = it.take("targets", targets)?.unwrap_or_default();
        options.arrows = it.take("arrows", arrows)?.unwrap_or_default();
        options.heat = it.take("heat", heat)?.unwrap_or_default();
        options.red = it.take("red", args::text)?;
        options.blue = it.take("blue", args::text)?;
        options.caption = it.take("caption", args::text)?;
        options.verdicts = it.take("verdicts", verdicts)?.unwrap_or_default();
        options.selected = it.take("selected", args::parsed)?;
        options.lifted = it.take("lifted", args::parsed)?;
        Ok(options)
    })
}

#[wasm_bindgen(js_name = positionSvg)]
pub fn position_svg(position: &PositionData, options: &JsValue) -> Result<String> {
    let position = position.read()?;
    Ok(svg::position(&position, &read(&position, options)?)?)
}

#[wasm_bindgen(js_name = gameSvg)]
pub fn game_svg(game: &NativeGame, options: &JsValue) -> Result<String> {
    Ok(svg::game(&game.0, &read(game.0.position(), options)?)?)
}
