//! Structs that start with their own size, so that later releases can add fields.
//!
//! An old program's struct is a prefix of ours: we read that prefix over the defaults, and write
//! no more than it. So a new field must start at or after the old size, never in its padding.

use std::ptr;

use super::arguments::null;
use super::status::Result;
use super::status::smz_status::SMZ_INVALID_ARGUMENT;

/// A `repr(C)` struct whose first field is `struct_size: u32`.
pub(super) trait Growable: Sized {
    /// Where the fields of its first release end.
    const FIRST_SIZE: usize;
    /// The value of `struct_size` in this release.
    const SIZE: u32 = size_of::<Self>() as u32;
}

pub(super) const fn field_size<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

/// Implements [`Growable`], given the last field of the struct's first release.
macro_rules! growable {
    ($struct:ty, $last:ident) => {
        impl super::growable::Growable for $struct {
            const FIRST_SIZE: usize = std::mem::offset_of!($struct, $last)
                + super::growable::field_size(|it: &$struct| &it.$last);
        }
    };
}
pub(super) use growable;

unsafe fn checked_size<T: Growable>(pointer: *const T, name: &str) -> Result<usize> {
    if pointer.is_null() {
        return Err(null(name));
    }
    let size = pointer.cast::<u32>().read() as usize;
    let advice = match size {
        _ if size < T::FIRST_SIZE => "set it with SMZ_INIT",
        _ if size > size_of::<T>() => {
            "set it with SMZ_INIT, or link a library as new as the header"
        }
        _ => return Ok(size),
    };
    Err(SMZ_INVALID_ARGUMENT
        .because(format!("{name}->struct_size is {size}, not {}: {advice}", T::SIZE)))
}

/// The caller's struct, with `defaults` for the fields that it lacks, or for all if it is null.
pub(super) unsafe fn read_struct<T: Growable>(
    pointer: *const T,
    name: &str,
    mut defaults: T,
) -> Result<T> {
    if !pointer.is_null() {
        let size = checked_size(pointer, name)?;
        ptr::copy_nonoverlapping(pointer.cast::<u8>(), (&raw mut defaults).cast(), size);
    }
    Ok(defaults)
}

/// Fills the caller's struct but for its `struct_size`, which is checked before `make` runs.
pub(super) unsafe fn write_struct<T: Growable>(
    pointer: *mut T,
    name: &str,
    make: impl FnOnce() -> Result<T>,
) -> Result<()> {
    let size = checked_size(pointer, name)?;
    let value = make()?;
    ptr::copy_nonoverlapping((&raw const value).cast::<u8>(), pointer.cast(), size);
    pointer.cast::<u32>().write(size as u32);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[repr(C)]
    #[derive(Debug, PartialEq)]
    struct Grown {
        struct_size: u32,
        old: u32,
        new: u32,
    }

    impl Growable for Grown {
        const FIRST_SIZE: usize = 8;
    }

    #[test]
    fn an_old_struct_is_neither_read_nor_written_past_its_end() {
        let mut old = Grown { struct_size: 8, old: 1, new: 2 };
        let ours = || Grown { struct_size: Grown::SIZE, old: 10, new: 20 };
        // SAFETY: `old` is valid and at least as large as it says.
        unsafe {
            assert_eq!(read_struct(&old, "old", ours()).unwrap(), Grown { new: 20, ..old });
            write_struct(&mut old, "old", || Ok(ours())).unwrap();
        }
        assert_eq!(old, Grown { struct_size: 8, old: 10, new: 2 });
    }
}
