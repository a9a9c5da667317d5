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

/// Asks for huge pages behind a list's unused room. A large table is read all over, and with small
/// pages most reads would first miss the TLB.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn prefer_huge_pages<T>(list: &mut Vec<T>) {
    use rustix::mm::{Advice, madvise};
    const HUGE_PAGE: usize = 2 << 20;

    let room = list.spare_capacity_mut();
    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let whole = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if whole > 0 {
        // SAFETY: the range lies within the list, and this advice changes no content.
        // If the system refuses it, the pages stay small.
        _ = unsafe { madvise(start.add(skipped).cast(), whole, Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_: &mut Vec<T>) {}
