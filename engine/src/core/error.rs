//! The one error type.

use super::memory::Shortage;
use super::moves::Move;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a position.
    #[error("invalid position: {0}")]
    InvalidPosition(String),
    /// The text is not a move of either game.
    #[error("invalid move: {0}")]
    InvalidMove(String),
    /// The rules forbid the move in this position.
    #[error("illegal move {mv}: {reason}")]
    IllegalMove {
        /// The move that was tried.
        mv: Move,
        /// The rule that forbids it.
        reason: String,
    },
    /// No legal move has that [action's number](crate::arrays).
    #[error("{0}")]
    IllegalAction(String),
    /// An option or argument is unknown or out of range.
    #[error("{0}")]
    InvalidArgument(String),
    /// The call does not fit the moment, such as an undo before the first move.
    #[error("{0}")]
    InvalidState(String),
    /// A record cannot be read.
    #[error("line {line}: {reason}")]
    InvalidRecord {
        /// The line of the fault, from 1.
        line: u64,
        /// What is wrong there.
        reason: String,
    },
    /// A file cannot be read or written.
    #[error("{}{source}", path.as_ref().map(|path| format!("{}: ", path.display())).unwrap_or_default())]
    File {
        /// The file, where it is known.
        path: Option<std::path::PathBuf>,
        /// The system's reason.
        source: std::io::Error,
    },
    /// The system refused memory, a thread or entropy.
    #[error("{0}")]
    Resource(String),
    /// A [`Monitor`](crate::Monitor) stopped work that has no partial result.
    #[error("interrupted")]
    Interrupted,
    /// A panic that was caught on its way to a binding.
    #[doc(hidden)]
    #[error("internal error: {0}")]
    Internal(String),
}

impl Error {
    /// The same error, which names the file if it is the system's.
    pub(crate) fn in_file(self, path: Option<&std::path::Path>) -> Error {
        match self {
            Error::File { source, .. } => Error::File { path: path.map(Into::into), source },
            other => other,
        }
    }

    /// What a caught panic said.
    #[doc(hidden)]
    pub fn from_panic(payload: &(dyn std::any::Any + Send)) -> Error {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(payload.downcast_ref::<&str>().copied());
        Error::Internal(cause.unwrap_or("no cause given").into())
    }
}

impl From<Shortage> for Error {
    fn from(shortage: Shortage) -> Error {
        Error::Resource(shortage.0)
    }
}

/// The refusal of a text that breaks a rule, such as "a seat is human or engine".
pub(crate) fn breaks(rule: &str, text: &str) -> Error {
    Error::InvalidArgument(format!("{rule}, not {}", quoted(text)))
}

/// The refusal of a setting whose text is not of that `kind`, such as "a whole number".
pub(crate) fn must_be(name: &str, kind: &str, text: &str) -> Error {
    breaks(&format!("{name} must be {kind}"), text)
}

/// Users' text as it appears in a message: quoted, escaped and short.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
