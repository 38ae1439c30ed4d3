//! `Move`

use std::fmt::{self, Write};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};
use tabiya_chess::{self as chess, MoveError, Position, Role, Square, Variant};

use crate::arguments::{PieceType, SquareNumber, piece_type};
use crate::errors::{IllegalMoveError, move_error};
use crate::move_index::INDEX;

/// Two squares and a promotion, on no particular board. Moves are immutable and hashable.
///
/// Castling is the king's two steps, `e1g1`; on a Chess960 board it is king takes rook, `e1h1`.
#[pyclass(module = "tabiya", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

/// One object for each indexed move, so that listing moves allocates none.
fn objects(py: Python<'_>) -> PyResult<&[Py<Move>]> {
    static OBJECTS: PyOnceLock<Vec<Py<Move>>> = PyOnceLock::new();
    let make = || INDEX.moves.iter().map(|&mv| Py::new(py, mv)).collect();
    OBJECTS.get_or_try_init(py, make).map(Vec::as_slice)
}

impl Move {
    pub const NULL: Move = Move { from: Square::A1, to: Square::A1, promotion: None };

    #[inline]
    pub fn of(mv: chess::Move, variant: Variant) -> Move {
        let to = if variant == Variant::Chess960 { mv.to() } else { mv.destination() };
        Move { from: mv.from(), to, promotion: mv.promotion() }
    }

    /// The Python object for this move.
    #[inline]
    pub fn shared(self, py: Python<'_>) -> PyResult<Py<Move>> {
        match INDEX.of(self) {
            Some(index) => Ok(objects(py)?[index].clone_ref(py)),
            None => Py::new(py, self),
        }
    }

    pub fn list<'py>(
        py: Python<'py>,
        moves: &[chess::Move],
        variant: Variant,
    ) -> PyResult<Bound<'py, PyList>> {
        let shared = moves.iter().map(|&mv| Move::of(mv, variant).shared(py));
        let mut objects = Vec::with_capacity(moves.len());
        for object in shared {
            objects.push(object?);
        }
        PyList::new(py, objects)
    }

    /// The legal move that this is in `position`.
    #[inline]
    pub fn find(self, position: &Position) -> Option<chess::Move> {
        let found = position.find_move(self.from, self.to, self.promotion)?;
        (found.to() == self.to || position.variant() == Variant::Standard).then_some(found)
    }

    /// Like [`find`](Move::find), but the null move is allowed too, except in check.
    #[inline]
    pub fn resolve(self, position: &Position) -> PyResult<chess::Move> {
        self.find(position).map_or_else(|| self.pass_or_refuse(position), Ok)
    }

    #[cold]
    fn pass_or_refuse(self, position: &Position) -> PyResult<chess::Move> {
        let text = self.to_string();
        if self == Move::NULL {
            return position.parse_move_or_null(&text).map_err(move_error);
        }
        let reason = match position.parse_uci(&text) {
            Err(error) => error.to_string(),
            Ok(mv) => format!("{text:?} is illegal: Chess960 castles by {}", position.uci(mv)),
        };
        Err(IllegalMoveError::new_err(format!("{reason}, in {}", position.fen())))
    }

    fn read(text: &str) -> Option<Move> {
        let promotion = match text.get(4..)?.as_bytes() {
            [] => None,
            &[letter] => Some(Role::from_letter(letter as char)?),
            _ => return None,
        };
        let (from, to) = (text.get(..2)?.parse().ok()?, text.get(2..4)?.parse().ok()?);
        (from != to).then_some(Move { from, to, promotion })
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    pub fn new(
        from_square: SquareNumber,
        to_square: SquareNumber,
        promotion: Option<PieceType>,
    ) -> Move {
        Move { from: from_square.0, to: to_square.0, promotion: promotion.map(|role| role.0) }
    }

    /// Reads UCI notation, such as `e2e4`, `a7a8q` or `0000`. Raises `InvalidMoveError`.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Move> {
        let invalid = || move_error(MoveError::Invalid { text: uci.chars().take(40).collect() });
        if uci == "0000" { Ok(Move::NULL) } else { Move::read(uci).ok_or_else(invalid) }
    }

    /// The move that passes the turn. It is the only one that is false.
    #[staticmethod]
    fn null() -> Move {
        Move::NULL
    }

    /// The square that the piece leaves.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.from.index()
    }

    /// The square that the piece goes to.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.to.index()
    }

    /// The piece type that a pawn becomes, or `None`.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.promotion.map(piece_type)
    }

    /// Its place in `tabiya.arrays.MOVES`; `None` for the null move and what no piece can do.
    #[getter]
    fn index(&self) -> Option<usize> {
        INDEX.of(*self)
    }

    /// The move in UCI notation.
    fn uci(&self) -> String {
        self.to_string()
    }

    fn __bool__(&self) -> bool {
        *self != Move::NULL
    }

    fn __str__(&self) -> String {
        self.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{self}')")
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (usize, usize, Option<usize>)) {
        (py.get_type::<Move>(), (self.origin(), self.target(), self.promotion()))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Move::NULL {
            return f.write_str("0000");
        }
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |role| f.write_char(role.letter().to_ascii_lowercase()))
    }
}
