//! Checked access to what C passes: pointers, text, enums and buffers.

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::ptr;

use super::status::smz_status::*;
use super::status::{Failure, Result};

#[cold]
pub(super) fn null(name: &str) -> Failure {
    SMZ_NULL_POINTER.because(format!("{name} is NULL"))
}

#[inline]
pub(super) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| null(name))
}

/// Fills an output, whose pointer is checked before `make` runs.
#[inline]
pub(super) fn output<T>(
    pointer: Option<&mut MaybeUninit<T>>,
    name: &str,
    make: impl FnOnce() -> Result<T>,
) -> Result<()> {
    required(pointer, name)?.write(make()?);
    Ok(())
}

pub(super) unsafe fn read_text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    read_optional_text(text, name)?.ok_or_else(|| null(name))
}

pub(super) unsafe fn read_optional_text<'a>(
    text: *const c_char,
    name: &str,
) -> Result<Option<&'a str>> {
    if text.is_null() {
        return Ok(None);
    }
    CStr::from_ptr(text).to_str().map(Some).map_err(|error| {
        SMZ_INVALID_UTF8.because(format!("{name} is not UTF-8 at byte {}", error.valid_up_to()))
    })
}

/// What `table` pairs with the number in an enum.
pub(super) unsafe fn read_enum<C, R: Copy>(
    value: MaybeUninit<C>,
    name: &str,
    table: &[(C, R)],
) -> Result<R> {
    const { assert!(size_of::<C>() == size_of::<i32>()) };
    let number = |value: *const C| value.cast::<i32>().read();
    let given = number(value.as_ptr());
    let found = table.iter().find(|(known, _)| number(known) == given);
    found
        .map(|&(_, meaning)| meaning)
        .ok_or_else(|| SMZ_INVALID_ARGUMENT.because(format!("{name} cannot be {given}")))
}

pub(super) unsafe fn read_bool(value: MaybeUninit<bool>, name: &str) -> Result<bool> {
    match value.as_ptr().cast::<u8>().read() {
        byte @ 2.. => Err(SMZ_INVALID_ARGUMENT.because(format!("{name} cannot be {byte}"))),
        byte => Ok(byte == 1),
    }
}

/// The item at `index`, which the message calls `name`.
pub(super) fn item<'a, T>(items: &'a [T], index: usize, name: &str) -> Result<&'a T> {
    items.get(index).ok_or_else(|| {
        SMZ_INVALID_ARGUMENT.because(format!("{name} must be below {}, not {index}", items.len()))
    })
}

/// Text with its NUL in a struct's array, which is chosen to hold the longest there can be.
pub(super) fn fixed_text<const SIZE: usize>(text: &str) -> [c_char; SIZE] {
    assert!(text.len() < SIZE, "{text:?} does not fit in {SIZE} bytes");
    std::array::from_fn(|index| text.as_bytes().get(index).map_or(0, |&byte| byte as c_char))
}

/// Copies all of `items` to a caller's buffer, or none.
#[inline]
pub(super) unsafe fn write_list<T>(
    items: impl ExactSizeIterator<Item = T>,
    buffer: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Result<()> {
    make_room(items.len(), buffer.is_null(), capacity, Some(required(count, "count")?))?;
    for (index, item) in items.enumerate() {
        buffer.add(index).write(item);
    }
    Ok(())
}

/// Copies all of `text` and a NUL to a caller's buffer, or nothing.
pub(super) unsafe fn write_text(
    text: impl Display,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> Result<()> {
    let text = format!("{text}\0");
    make_room(text.len(), buffer.is_null(), capacity, needed)?;
    ptr::copy_nonoverlapping(text.as_ptr().cast(), buffer, text.len());
    Ok(())
}

#[inline]
fn make_room(
    length: usize,
    is_null: bool,
    capacity: usize,
    report: Option<&mut MaybeUninit<usize>>,
) -> Result<()> {
    if is_null && capacity > 0 {
        return Err(null("buffer"));
    }
    if let Some(report) = report {
        report.write(length);
    }
    if capacity < length {
        let message = format!("the buffer's capacity is {capacity}, but {length} is needed");
        return Err(SMZ_BUFFER_TOO_SMALL.because(message));
    }
    Ok(())
}
