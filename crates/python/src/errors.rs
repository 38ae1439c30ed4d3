//! Python's exceptions and warnings for Rust's errors.

use std::ffi::CString;
use std::fmt::Display;
use std::io;

use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::{create_exception, prelude::*};
use tabiya_chess::MoveError;

create_exception!(tabiya, InvalidMoveError, PyValueError, "The text is no move in any position.");
create_exception!(tabiya, IllegalMoveError, PyValueError, "The move is not legal here.");
create_exception!(tabiya, AmbiguousMoveError, PyValueError, "The text fits several legal moves.");
create_exception!(tabiya, InvalidFenError, PyValueError, "The position cannot be read or played.");
create_exception!(tabiya, PgnError, PyValueError, "A game cannot be read.");
create_exception!(tabiya, InputWarning, PyUserWarning, "Input was repaired or passed over.");

pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub fn fen_error(message: impl Display) -> PyErr {
    InvalidFenError::new_err(message.to_string())
}

pub fn move_error(error: MoveError) -> PyErr {
    let message = error.to_string();
    match error {
        MoveError::Invalid { .. } => InvalidMoveError::new_err(message),
        MoveError::Illegal { .. } => IllegalMoveError::new_err(message),
        MoveError::Ambiguous { .. } => AmbiguousMoveError::new_err(message),
    }
}

/// The fitting `OSError` if the system caused the error, and otherwise `ValueError`.
pub fn file_error(error: anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    match error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()) {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None => value_error(message),
    }
}

/// Issues an `InputWarning`, which the user's filters may turn into an exception.
pub fn warn(py: Python<'_>, message: impl Display) -> PyResult<()> {
    let message = CString::new(message.to_string().replace('\0', "\u{fffd}"))?;
    PyErr::warn(py, &py.get_type::<InputWarning>(), &message, 1)
}

/// Refuses a pickle from a release that stores `what` differently.
pub fn check_pickle_version(what: &str, found: u32, known: u32) -> PyResult<()> {
    if found == known {
        return Ok(());
    }
    Err(value_error(format_args!(
        "the pickled {what} has format version {found}; this release reads version {known}"
    )))
}
