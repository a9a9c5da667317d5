//! How a call reports failure: a number, a message for the thread, and never a panic.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use stalemaze_engine::Error;

/// What a call returns. Later releases may add codes, so treat any but `SMZ_OK` as a failure.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_status {
    /// Success.
    SMZ_OK = 0,
    /// A pointer that is required was NULL.
    SMZ_NULL_POINTER = 1,
    /// A number, enum, name or struct size is out of range.
    SMZ_INVALID_ARGUMENT = 2,
    /// Text is not UTF-8.
    SMZ_INVALID_UTF8 = 3,
    /// The buffer is untouched, and the size needed has been reported.
    SMZ_BUFFER_TOO_SMALL = 4,
    /// The text is not a position.
    SMZ_INVALID_POSITION = 5,
    /// The text or number is not a move of either game.
    SMZ_INVALID_MOVE = 6,
    /// The rules forbid the move or action here. The message names the rule.
    SMZ_ILLEGAL_MOVE = 7,
    /// The call does not fit the moment, such as an undo before the first move.
    SMZ_INVALID_STATE = 8,
    /// A record cannot be read. The message names the line.
    SMZ_INVALID_RECORD = 9,
    /// A file cannot be read or written.
    SMZ_FILE_ERROR = 10,
    /// The system refused memory, a thread or entropy.
    SMZ_RESOURCE_ERROR = 11,
    /// The game has no such tag.
    SMZ_NOT_FOUND = 12,
    /// A bug in the library. Please report the message.
    SMZ_INTERNAL_ERROR = 13,
}

use smz_status::*;

/// A refusal on its way to C.
#[derive(Clone, Debug)]
pub(super) struct Failure {
    status: smz_status,
    message: String,
}

pub(super) type Result<T> = std::result::Result<T, Failure>;

impl smz_status {
    #[cold]
    pub(super) fn because(self, message: impl Into<String>) -> Failure {
        Failure { status: self, message: message.into() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        (&error).into()
    }
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Failure {
        let status = match error {
            Error::InvalidPosition(_) => SMZ_INVALID_POSITION,
            Error::InvalidMove(_) => SMZ_INVALID_MOVE,
            Error::IllegalMove { .. } | Error::IllegalAction(_) => SMZ_ILLEGAL_MOVE,
            Error::InvalidArgument(_) => SMZ_INVALID_ARGUMENT,
            Error::InvalidState(_) => SMZ_INVALID_STATE,
            Error::InvalidRecord { .. } => SMZ_INVALID_RECORD,
            Error::File { .. } => SMZ_FILE_ERROR,
            Error::Resource(_) => SMZ_RESOURCE_ERROR,
            _ => SMZ_INTERNAL_ERROR,
        };
        status.because(error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The message of this thread's last failure.
pub(super) fn last_error() -> *const c_char {
    // A C++ static destructor may call after the thread's storage is gone.
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of an exported function.
#[inline]
pub(super) fn call(body: impl FnOnce() -> Result<()>) -> smz_status {
    catch_panic(body).map_or_else(report, |()| SMZ_OK)
}

#[inline]
fn catch_panic<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    // The default hook prints. The library has its own copy of std, so a host's hook is untouched.
    // The fuzzer and the test harness share theirs and need it.
    static SILENCE: Once = Once::new();
    if !cfg!(any(test, fuzzing)) {
        SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));
    }
    panic::catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|payload| Err(Error::from_panic(&*payload).into()))
}

/// Text for C, with any NUL in it spelled out.
pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

#[cold]
fn report(failure: Failure) -> smz_status {
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&failure.message)));
    failure.status
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_whole_message() {
        assert_eq!(call(|| panic!("broken{}rule", std::hint::black_box('\0'))), SMZ_INTERNAL_ERROR);
        // SAFETY: the message lives until this thread's next failure.
        assert_eq!(unsafe { CStr::from_ptr(last_error()) }, c"internal error: broken\\0rule");
    }
}
