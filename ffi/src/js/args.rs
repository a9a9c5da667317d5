//! Reading JavaScript's values, with errors that name the argument.

use std::str::FromStr;
use std::time::Duration;

use js_sys::{Array, Object, Reflect};
use stalemaze_engine::Error;
use stalemaze_engine::bindings::duration;
use wasm_bindgen::prelude::*;

use super::error::{Result, Thrown, type_error, value_error};

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

fn wrong_type(name: &str, wanted: &str, value: &JsValue) -> Thrown {
    let kind = if value.is_null() { Some("null".into()) } else { value.js_typeof().as_string() };
    type_error(format!("{name} must be {wanted}, not {}", kind.unwrap_or_default()))
}

pub fn text(name: &str, value: &JsValue) -> Result<String> {
    value.as_string().ok_or_else(|| wrong_type(name, "a string", value))
}

/// A move, a spot or anything else that the engine reads from text.
pub fn parsed<T: FromStr<Err = Error>>(name: &str, value: &JsValue) -> Result<T> {
    Ok(text(name, value)?.parse()?)
}

pub fn boolean(name: &str, value: &JsValue) -> Result<bool> {
    value.as_bool().ok_or_else(|| wrong_type(name, "true or false", value))
}

pub fn number(name: &str, value: &JsValue) -> Result<f64> {
    value.as_f64().ok_or_else(|| wrong_type(name, "a number", value))
}

pub fn seconds(name: &str, value: &JsValue) -> Result<Duration> {
    Ok(duration(name, number(name, value)?)?)
}

/// A number or a bigint. A number past 2^53 has lost digits, and would be another seed than meant.
pub fn whole<T: TryFrom<u64>>(name: &str, value: &JsValue) -> Result<T> {
    let whole = if value.is_bigint() {
        u64::try_from(value.clone()).ok()
    } else {
        let number = number(name, value)?;
        if number.fract() != 0.0 || !(0.0..=MAX_SAFE_INTEGER).contains(&number) {
            return Err(value_error(format!(
                "{name} must be a whole number, 0 or more, and a bigint past 2^53, not {number:?}"
            )));
        }
        Some(number as u64)
    };
    let fitting = whole.and_then(|it| T::try_from(it).ok());
    fitting.ok_or_else(|| value_error(format!("{name} is out of range")))
}

pub fn list<T: FromStr<Err = Error>>(name: &str, value: &JsValue) -> Result<Vec<T>> {
    let items = value.dyn_ref::<Array>().ok_or_else(|| wrong_type(name, "an array", value))?;
    items.iter().map(|item| parsed(&format!("each of {name}"), &item)).collect()
}

/// An object's keys, each with its number.
pub fn numbers(name: &str, value: &JsValue) -> Result<Vec<(String, f64)>> {
    let entries = entries(name, value)?.into_iter();
    entries
        .map(|(key, value)| Ok((key, number(&format!("each value of {name}"), &value)?)))
        .collect()
}

pub fn entries(name: &str, value: &JsValue) -> Result<Vec<(String, JsValue)>> {
    if !value.is_object() || Array::is_array(value) {
        return Err(wrong_type(name, "an object", value));
    }
    let entry = |key| Ok((text(name, &key)?, Reflect::get(value, &key).map_err(Thrown)?));
    Object::keys(value.unchecked_ref::<Object>()).iter().map(entry).collect()
}

/// `None` for `undefined` and `null`.
pub fn optional<T>(
    name: &str,
    value: &JsValue,
    read: impl FnOnce(&str, &JsValue) -> Result<T>,
) -> Result<Option<T>> {
    (!value.is_null_or_undefined()).then(|| read(name, value)).transpose()
}

/// An object of options, from which each is taken in turn.
pub struct Options {
    given: Vec<(String, JsValue)>,
    known: Vec<String>,
}

impl Options {
    /// Gives `read` the options, and refuses any that it leaves, which would be misspelt.
    pub fn read<T>(value: &JsValue, read: impl FnOnce(&mut Options) -> Result<T>) -> Result<T> {
        let given = optional("the options", value, entries)?.unwrap_or_default();
        let mut options = Options { given, known: Vec::new() };
        let result = read(&mut options)?;
        match options.given.iter().find(|(name, _)| !options.known.contains(name)) {
            Some((name, _)) => {
                let known = options.known.join(", ");
                Err(value_error(format!("unknown option {name:.40}: use {known}")))
            }
            None => Ok(result),
        }
    }

    pub fn take<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&str, &JsValue) -> Result<T>,
    ) -> Result<Option<T>> {
        self.known.push(name.into());
        let given = self.given.iter().find(|it| it.0 == name);
        given.map_or(Ok(None), |(_, value)| optional(name, value, read))
    }

    /// The option `seed`, or `fresh` without one.
    pub fn seed_or(&mut self, fresh: u64) -> Result<u64> {
        Ok(self.take("seed", whole)?.unwrap_or(fresh))
    }
}

/// JavaScript's spelling of a name such as `plain_jumps`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
