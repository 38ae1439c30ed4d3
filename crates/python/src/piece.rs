//! `Piece`

use pyo3::{prelude::*, types::PyType};
use tabiya_chess as chess;

use crate::arguments::{PieceType, Side, is_white, piece_type};
use crate::errors::value_error;

/// A piece type with a colour, such as `Piece(KNIGHT, WHITE)`.
#[pyclass(module = "tabiya", frozen, eq, hash)]
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Piece(pub chess::Piece);

#[pymethods]
impl Piece {
    #[new]
    fn new(piece_type: PieceType, color: Side) -> Piece {
        Piece(piece_type.0.of(color.0))
    }

    /// The piece that a FEN letter means: capitals are White's.
    #[staticmethod]
    fn from_symbol(symbol: char) -> PyResult<Piece> {
        let refusal = || value_error(format_args!("{symbol:?} is not one of PNBRQK or pnbrqk"));
        chess::Piece::from_letter(symbol).map(Piece).ok_or_else(refusal)
    }

    /// From `PAWN` to `KING`.
    #[getter]
    fn piece_type(&self) -> usize {
        piece_type(self.0.role)
    }

    /// `WHITE` or `BLACK`.
    #[getter]
    fn color(&self) -> bool {
        is_white(self.0.color)
    }

    /// Its letter in FEN.
    fn symbol(&self) -> char {
        self.0.letter()
    }

    /// Its figurine. `invert_color` suits light text on a dark ground.
    #[pyo3(signature = (*, invert_color = false))]
    pub fn unicode_symbol(&self, invert_color: bool) -> char {
        const HOLLOW: [char; 6] = ['♙', '♘', '♗', '♖', '♕', '♔'];
        const SOLID: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];
        (if self.color() != invert_color { HOLLOW } else { SOLID })[self.0.role.index()]
    }

    fn __str__(&self) -> String {
        self.symbol().into()
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol('{}')", self.symbol())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize, bool)) {
        (py.get_type::<Piece>(), (self.piece_type(), self.color()))
    }
}
