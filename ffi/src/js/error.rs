//! The engine's errors and panics on their way to `web/src/errors.ts`.

use serde_json::json;
use stalemaze_engine::Error;
use wasm_bindgen::prelude::*;

/// What a call throws: an error's name and message, or whatever a callback threw.
pub struct Thrown(pub JsValue);

/// The result of anything that JavaScript calls.
pub type Result<T> = std::result::Result<T, Thrown>;

fn thrown(name: &str, message: String, line: Option<u64>) -> Thrown {
    Thrown(super::data(json!({ "refusal": name, "message": message, "line": line })))
}

/// An `ArgumentTypeError`.
pub fn type_error(message: String) -> Thrown {
    thrown("ArgumentTypeError", message, None)
}

/// An `InvalidArgumentError`.
pub fn value_error(message: String) -> Thrown {
    Error::InvalidArgument(message).into()
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Thrown {
        let name = match error {
            Error::InvalidPosition(_) => "InvalidPositionError",
            Error::InvalidMove(_) => "InvalidMoveError",
            Error::IllegalMove { .. } => "IllegalMoveError",
            Error::InvalidArgument(_) => "InvalidArgumentError",
            Error::InvalidState(_) => "InvalidStateError",
            Error::Resource(_) => "ResourceError",
            Error::Interrupted => "AbortError",
            Error::InvalidRecord { line, .. } => {
                return thrown("InvalidRecordError", error.to_string(), Some(line));
            }
            _ => "InternalError",
        };
        thrown(name, error.to_string(), None)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> JsValue {
        thrown.0
    }
}

thread_local! {
    static PANIC: std::cell::Cell<Option<String>> = const { std::cell::Cell::new(None) };
}

/// A panic reaches JavaScript as a trap that says nothing, so its words are kept for [`take_panic`].
#[wasm_bindgen(start)]
fn keep_panics() {
    std::panic::set_hook(Box::new(|panic| PANIC.set(Some(panic.to_string()))));
}

/// What the last panic said.
#[wasm_bindgen(js_name = takePanic)]
pub fn take_panic() -> Option<String> {
    PANIC.take()
}

/// Lets the tests see what a panic does. The package does not export it.
#[wasm_bindgen(js_name = provokePanic)]
pub fn provoke_panic() {
    panic!("provoked");
}
