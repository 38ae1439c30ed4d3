//! Python's exceptions and warnings for Rust's errors.

use std::ffi::CString;
use std::fmt::Display;
use std::io;

use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::{create_exception, prelude::*};
use tabiya_chess::{self as chess, MoveError, Position};

use crate::diagram::{Diagram, FenStyle, Move, Refusal};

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

/// The exception for text that a board has refused. A valid position can say which rule forbids it.
#[cold]
pub fn refusal_error(refusal: Refusal, diagram: &Diagram, text: &str) -> PyErr {
    let known = diagram.position().ok().and_then(|position| position.parse_move(text).err());
    let (text, fen) = (String::from_iter(text.chars().take(40)), diagram.fen(FenStyle::default()));
    match (refusal, known) {
        (Refusal::Invalid, _) => move_error(MoveError::Invalid { text }),
        (Refusal::Ambiguous, Some(error @ MoveError::Ambiguous { .. })) => move_error(error),
        (Refusal::Ambiguous, _) => {
            AmbiguousMoveError::new_err(format!("{text:?} is ambiguous in {fen}"))
        }
        (Refusal::Illegal, known) => {
            let reason = match known {
                Some(MoveError::Illegal { reason, .. }) => format!(": {reason}"),
                _ if diagram.chess960
                    && Move::from_uci(&text)
                        .is_some_and(|it| diagram.castling_wing(it).is_some()) =>
                {
                    ": in Chess960 the king castles by moving onto its rook".into()
                }
                _ => String::new(),
            };
            IllegalMoveError::new_err(format!("illegal move {text:?}{reason}, in {fen}"))
        }
    }
}

/// Lets the null move pass too.
pub fn require_pseudo_legal(diagram: &Diagram, mv: Move) -> PyResult<()> {
    let is_allowed = mv == Move::NULL || diagram.is_pseudo_legal(mv);
    is_allowed
        .then_some(())
        .ok_or_else(|| refusal_error(Refusal::Illegal, diagram, &mv.to_string()))
}

pub fn require_legal(position: &Position, mv: Move) -> PyResult<chess::Move> {
    mv.find(position)
        .ok_or_else(|| refusal_error(Refusal::Illegal, &position.into(), &mv.to_string()))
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
