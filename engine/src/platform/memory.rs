//! Allocations whose size the caller chose. `Vec`'s own would abort where the system has no room.

use std::fmt::Display;

/// What the system refused, in words.
#[derive(Debug)]
pub struct Shortage(pub String);

type Result<T> = std::result::Result<T, Shortage>;

#[cold]
fn lacking(purpose: impl Display) -> Shortage {
    Shortage(format!("there is not enough memory for {purpose}"))
}

/// Makes room for `more` items in a list that grows.
#[inline]
pub fn reserve<T>(list: &mut Vec<T>, more: usize, purpose: impl Display) -> Result<()> {
    list.try_reserve(more).map_err(|_| lacking(purpose))
}

/// An empty list with room for `len` items.
pub fn room_for<T>(len: usize, purpose: impl Display) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(|_| lacking(purpose))?;
    Ok(list)
}

/// A list of `len` default items.
pub fn filled<T: Default>(len: usize, purpose: impl Display) -> Result<Vec<T>> {
    let mut list = room_for(len, purpose)?;
    list.resize_with(len, T::default);
    Ok(list)
}
