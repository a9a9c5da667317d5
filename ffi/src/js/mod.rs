//! The WebAssembly side of the JavaScript package, whose classes are in `web/src`.
//!
//! Arguments come as they were given and are checked here. Results go back as plain data.

mod args;
mod engine;
mod error;
mod game;
mod picture;
mod position;
mod puzzles;
mod session;

use wasm_bindgen::JsValue;

/// JSON as JavaScript's own objects.
fn data(value: impl serde::Serialize) -> JsValue {
    let text = serde_json::to_string(&value).expect("every key is text");
    js_sys::JSON::parse(&text).expect("serde_json writes JSON")
}

fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|it| it.to_string()).collect()
}
