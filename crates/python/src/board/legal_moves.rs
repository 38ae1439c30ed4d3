//! Listing a board's moves.

use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use super::{Board, Held};
use crate::arguments::{ALL, Squares};
use crate::diagram::{Diagram, Move};

fn iterator(py: Python<'_>, moves: Vec<Move>) -> PyResult<Bound<'_, PyIterator>> {
    PyList::new(py, moves)?.try_iter()
}

macro_rules! generators {
    ($($name:ident, $what:literal, $list:expr;)*) => {$(
        #[pymethods]
        impl Board {
            #[doc = $what]
            #[pyo3(signature = (from_mask = ALL, to_mask = ALL))]
            fn $name<'py>(this: &Bound<'py, Self>, from_mask: Squares, to_mask: Squares) -> PyResult<Bound<'py, PyIterator>> {
                iterator(this.py(), $list(&this.now(), from_mask.0, to_mask.0))
            }
        }
    )*};
}

generators! {
    generate_legal_moves, "The legal moves between two masks.", Diagram::legal_moves;
    generate_legal_captures, "The legal captures between two masks.", Diagram::legal_captures;
    generate_legal_ep, "The legal captures en passant.", Diagram::legal_en_passant;
    generate_pseudo_legal_moves, "The moves between two masks, even into check.", Diagram::pseudo_legal_moves;
    generate_pseudo_legal_captures, "The captures between two masks, even into check.", Diagram::pseudo_legal_captures;
    generate_pseudo_legal_ep, "The captures en passant, even into check.", Diagram::pseudo_legal_en_passant;
    generate_castling_moves, "The legal castling moves; `to_mask` is for the rook's square.", Diagram::legal_castling;
}

/// A view of a board's moves. A subclass is asked through its methods, which it may have overridden.
macro_rules! view {
    ($name:ident, $what:literal, $list:ident, $generate:literal, $test:ident) => {
        #[doc = $what]
        #[pyclass(module = "tabiya", frozen, sequence)]
        #[derive(Debug)]
        pub struct $name {
            /// The board whose moves these are.
            #[pyo3(get)]
            board: Py<PyAny>,
        }

        impl $name {
            fn list(&self, py: Python<'_>) -> PyResult<Vec<Move>> {
                match self.board.bind(py).cast_exact::<Board>() {
                    Ok(board) => Ok(board.now().$list(ALL.0, ALL.0)),
                    Err(_) => self.__iter__(py)?.map(|mv| mv?.extract()).collect(),
                }
            }
        }

        #[pymethods]
        impl $name {
            #[new]
            fn new(board: Py<PyAny>) -> $name {
                $name { board }
            }

            /// How many there are.
            fn count(&self, py: Python<'_>) -> PyResult<usize> {
                Ok(self.list(py)?.len())
            }

            fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
                Ok(self.count(py)? > 0)
            }

            fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
                // `list` asks for the length first, which must not run a program's generator twice.
                let (board, own) = (self.board.bind(py), py.get_type::<Board>());
                let is_own = board.is_exact_instance_of::<Board>()
                    || (board.is_instance_of::<Board>()
                        && board.get_type().getattr($generate)?.is(own.getattr($generate)?));
                if !is_own {
                    let message = concat!("with your own ", $generate, ", call count() for len()");
                    return Err(PyTypeError::new_err(message));
                }
                Ok(board.cast::<Board>()?.now().$list(ALL.0, ALL.0).len())
            }

            fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
                match self.board.bind(py).cast_exact::<Board>() {
                    Ok(_) => iterator(py, self.list(py)?),
                    Err(_) => self.board.bind(py).call_method0($generate)?.try_iter(),
                }
            }

            fn __contains__(&self, mv: &Bound<'_, PyAny>) -> PyResult<bool> {
                let board = self.board.bind(mv.py());
                match board.cast_exact::<Board>() {
                    _ if mv.is_none() => Ok(false),
                    Ok(board) => mv.extract().map(|mv| board.now().$test(mv)),
                    Err(_) => board.call_method1(stringify!($test), (mv,))?.is_truthy(),
                }
            }

            fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<Move> {
                let moves = self.list(py)?;
                let place = usize::try_from(index).ok().or(moves.len().checked_add_signed(index));
                let missing = || PyIndexError::new_err(format!("there are {} moves", moves.len()));
                place.and_then(|place| moves.get(place).copied()).ok_or_else(missing)
            }

            fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
                let now = this.get().board.bind(this.py()).cast::<Board>()?.now();
                let name =
                    |mv| if now.is_legal(mv) { now.algebraic(mv, false) } else { mv.to_string() };
                let names = Vec::from_iter(this.get().list(this.py())?.into_iter().map(name));
                Ok(format!("<{} at {:p} ({})>", stringify!($name), this.as_ptr(), names.join(", ")))
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
                (py.get_type::<$name>(), (&self.board,)).into_pyobject(py)
            }

            fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
                visit.call(&self.board)
            }
        }
    };
}

view!(
    LegalMoveGenerator,
    "A board's legal moves, which follow it as it changes.",
    legal_moves,
    "generate_legal_moves",
    is_legal
);
view!(
    PseudoLegalMoveGenerator,
    "A board's moves, with those that leave its king in check.",
    pseudo_legal_moves,
    "generate_pseudo_legal_moves",
    is_pseudo_legal
);

#[pymethods]
impl Board {
    /// The legal moves. They follow the board, except in a loop that has begun.
    #[getter]
    fn legal_moves(this: &Bound<'_, Self>) -> LegalMoveGenerator {
        LegalMoveGenerator::new(this.clone().into_any().unbind())
    }

    /// The same with the moves that leave the king in check.
    #[getter]
    fn pseudo_legal_moves(this: &Bound<'_, Self>) -> PseudoLegalMoveGenerator {
        PseudoLegalMoveGenerator::new(this.clone().into_any().unbind())
    }

    fn _drops(this: &Bound<'_, Self>, squares: Squares) -> Vec<Move> {
        let mut moves = Vec::new();
        this.now().drops(squares.0, &mut moves);
        moves
    }
}
