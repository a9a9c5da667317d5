//! Calls about the library itself.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use super::arguments::output;
use super::status::{call, last_error, smz_status};

/// The version of this header.
pub const SMZ_VERSION_MAJOR: u32 = 0;
/// See `SMZ_VERSION_MAJOR`.
pub const SMZ_VERSION_MINOR: u32 = 2;
/// See `SMZ_VERSION_MAJOR`.
pub const SMZ_VERSION_PATCH: u32 = 0;
/// The version of this header as one number that grows with each release.
pub const SMZ_VERSION_NUMBER: u32 =
    SMZ_VERSION_MAJOR * 1_000_000 + SMZ_VERSION_MINOR * 1000 + SMZ_VERSION_PATCH;

/// The version of the library that is linked, such as "0.1.0". The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn smz_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The `SMZ_VERSION_NUMBER` of the library that is linked.
#[unsafe(no_mangle)]
pub extern "C" fn smz_version_number() -> u32 {
    SMZ_VERSION_NUMBER
}

/// Why this thread's last failed call failed; "" if none has. Never NULL.
/// The text lives until the thread's next failed call.
#[unsafe(no_mangle)]
pub extern "C" fn smz_last_error() -> *const c_char {
    last_error()
}

/// A status as it is spelled here, such as "SMZ_ILLEGAL_MOVE", or "unknown". The text is static.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_status_name(status: MaybeUninit<smz_status>) -> *const c_char {
    const NAMES: [&CStr; smz_status::SMZ_INTERNAL_ERROR as usize + 1] = [
        c"SMZ_OK",
        c"SMZ_NULL_POINTER",
        c"SMZ_INVALID_ARGUMENT",
        c"SMZ_INVALID_UTF8",
        c"SMZ_BUFFER_TOO_SMALL",
        c"SMZ_INVALID_POSITION",
        c"SMZ_INVALID_MOVE",
        c"SMZ_ILLEGAL_MOVE",
        c"SMZ_INVALID_STATE",
        c"SMZ_INVALID_RECORD",
        c"SMZ_FILE_ERROR",
        c"SMZ_RESOURCE_ERROR",
        c"SMZ_NOT_FOUND",
        c"SMZ_INTERNAL_ERROR",
    ];
    let number = status.as_ptr().cast::<u32>().read();
    NAMES.get(number as usize).unwrap_or(&c"unknown").as_ptr()
}

/// A seed from the operating system, for a deal or a game that should differ each time.
#[unsafe(no_mangle)]
pub extern "C" fn smz_fresh_seed(seed: Option<&mut MaybeUninit<u64>>) -> smz_status {
    call(|| output(seed, "seed", || Ok(stalemaze_engine::fresh_seed()?)))
}
