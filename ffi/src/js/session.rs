//! The Session, which lives on the page's thread, and the answering of its requests on the worker.

use std::time::Duration;

use stalemaze_engine::session::{self, Answer, Request, Session};
use stalemaze_engine::{Engine, EngineOptions, svg};
use wasm_bindgen::prelude::*;

use super::args::{self, Options};
use super::data;
use super::engine::Watcher;
use super::error::{Result, value_error};
use super::game::NativeGame;

/// Phones end a page that takes much memory.
const HASH_MB: usize = 16;

fn from_json<T: serde::de::DeserializeOwned>(what: &str, json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| value_error(format!("invalid {what}: {error}")))
}

fn moment(milliseconds: f64) -> Duration {
    Duration::from_secs_f64(milliseconds / 1000.0)
}

fn session_options(options: &JsValue) -> Result<session::Options> {
    Options::read(options, |given| {
        let mut options = session::Options::default();
        for name in ["red", "blue", "level", "time", "clock", "delay", "size"] {
            if let Some(text) = given.take(name, args::text)? {
                options.set(name, &text)?;
            }
        }
        options.replay = given.take("replay", args::boolean)?.unwrap_or_default();
        options.puzzle = given.take("puzzle", args::boolean)?.unwrap_or_default();
        Ok(options)
    })
}

#[wasm_bindgen]
pub struct NativeSession(Session);

/// Every `now` is in milliseconds, as `performance.now()` gives them.
#[wasm_bindgen]
impl NativeSession {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &NativeGame, options: &JsValue, entropy: u64) -> Result<NativeSession> {
        Ok(NativeSession(Session::new(game.0.clone(), &session_options(options)?, entropy)?))
    }

    pub fn dealt(settings: &str, options: &JsValue, entropy: u64) -> Result<NativeSession> {
        let (settings, options) = (from_json("deal", settings)?, session_options(options)?);
        Ok(NativeSession(Session::dealt(settings, &options, entropy)?))
    }

    pub fn restore(text: &JsValue, entropy: u64) -> Result<NativeSession> {
        Ok(NativeSession(Session::restore(&args::text("a stored session", text)?, entropy)?))
    }

    pub fn store(&self) -> String {
        self.0.store()
    }

    pub fn game(&self) -> NativeGame {
        NativeGame(self.0.game())
    }

    pub fn view(&self) -> String {
        serde_json::to_string(&self.0.view()).expect("every key is text")
    }

    pub fn serial(&self) -> u32 {
        self.0.serial()
    }

    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&self) -> bool {
        self.0.is_busy()
    }

    /// Throws only if `command` is none. A refusal is returned.
    pub fn apply(&mut self, command: &str, now: f64) -> Result<JsValue> {
        let outcome = self.0.apply(from_json("command", command)?, moment(now));
        Ok(outcome.err().map_or(JsValue::NULL, |error| super::error::Thrown::from(error).0))
    }

    pub fn say(&mut self, message: &JsValue) -> Result<()> {
        self.0.say(&args::text("a message", message)?);
        Ok(())
    }

    /// Returns the milliseconds until the next tick is due, if one is.
    pub fn tick(&mut self, now: f64) -> Option<f64> {
        self.0.tick(moment(now));
        self.0.next_tick().map(|it| 1000.0 * it.as_secs_f64())
    }

    pub fn request(&self) -> Option<String> {
        self.0.request().map(|it| serde_json::to_string(it).expect("every key is text"))
    }

    #[wasm_bindgen(js_name = takeAnswer)]
    pub fn take_answer(&mut self, answer: &str, now: f64) -> Result<()> {
        self.0.take_answer(from_json("answer", answer)?, moment(now));
        Ok(())
    }

    #[wasm_bindgen(js_name = takeFailure)]
    pub fn take_failure(&mut self, id: u32, reason: &str, now: f64) {
        self.0.take_answer(Answer::failure(id, reason), moment(now));
    }

    #[wasm_bindgen(js_name = takeProgress)]
    pub fn take_progress(&mut self, id: u32, done: usize, total: usize) {
        self.0.take_progress(id, done, total);
    }
}

#[wasm_bindgen]
pub struct Answerer(Engine);

#[wasm_bindgen]
impl Answerer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Answerer> {
        let mut options = EngineOptions::default();
        options.hash_mb = HASH_MB;
        Ok(Answerer(Engine::new(options)?))
    }

    /// Requests and answers cross as JSON text, in which no seed loses digits.
    pub fn answer(&mut self, request: &str, mut watcher: Watcher) -> Result<String> {
        let answer = from_json::<Request>("request", request)?.answer(&mut self.0, &mut watcher);
        Ok(serde_json::to_string(&answer).expect("every key is text"))
    }
}

#[wasm_bindgen]
pub fn menu() -> JsValue {
    data(
        serde_json::json!({ "variants": session::variants(), "settings": session::deal_settings() }),
    )
}

#[wasm_bindgen]
pub fn sprite(name: &JsValue, size: &JsValue) -> Result<String> {
    Ok(svg::sprite(&args::text("a sprite's name", name)?, args::whole("size", size)?)?)
}
