//! Finding puzzles, as the worker calls it.

use serde_json::json;
use stalemaze_engine::{DealOptions, GameKind, puzzles};
use wasm_bindgen::prelude::*;

use super::args::{self, Options};
use super::engine::Watcher;
use super::error::Result;
use super::{data, position, texts};

#[wasm_bindgen(js_name = findPuzzles)]
pub fn find_puzzles(options: &JsValue, fresh_seed: u64, mut watcher: Watcher) -> Result<JsValue> {
    let (count, options) = Options::read(options, |it| {
        let DealOptions::Trails(deal) = position::deal_options(GameKind::Trails, it)? else {
            unreachable!("Trails was asked for")
        };
        let mut options = puzzles::Options::new(deal, it.seed_or(fresh_seed)?);
        options.difficulty = it.take("difficulty", args::whole)?.unwrap_or(options.difficulty);
        Ok((it.take("count", args::whole)?.unwrap_or(20), options))
    })?;
    let fields = |it: &puzzles::Puzzle| {
        Ok(json!({
            "move": it.mv.to_string(),
            "line": texts(&it.line),
            "distance": it.distance,
            "difficulty": it.difficulty,
            "game": it.game()?.to_string(),
        }))
    };
    let found = puzzles::find(count, options, &mut watcher)?;
    Ok(data(found.iter().map(fields).collect::<Result<Vec<_>>>()?))
}
