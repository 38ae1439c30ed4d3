//! `Piece`

use pyo3::{prelude::*, sync::PyOnceLock, types::PyType};
use tabiya_chess as chess;

use crate::arguments::{PieceType, Side, flag, is_white, piece_type};
use crate::errors::value_error;

/// A piece type with a colour, such as `Piece(KNIGHT, WHITE)`.
#[pyclass(module = "tabiya", frozen, eq)]
#[derive(Debug, PartialEq, Eq)]
pub struct Piece(pub chess::Piece);

/// One object for each piece, and then `None`.
static SHARED: PyOnceLock<[Py<PyAny>; 13]> = PyOnceLock::new();

#[inline(always)]
fn place(piece: Option<chess::Piece>) -> usize {
    piece.map_or(12, |piece| 6 * piece.color.index() + piece.role.index())
}

pub fn make_shared(py: Python<'_>) -> PyResult<()> {
    let mut objects = std::array::from_fn(|_| py.None());
    for piece in
        chess::Color::ALL.into_iter().flat_map(|color| chess::Role::ALL.map(|it| it.of(color)))
    {
        objects[place(Some(piece))] = Py::new(py, Piece(piece))?.into_any();
    }
    SHARED.get_or_init(py, || objects);
    Ok(())
}

pub fn object(py: Python<'_>, piece: Option<chess::Piece>) -> PyResult<Bound<'_, PyAny>> {
    let shared = SHARED.get(py).map(|objects| objects[place(piece)].bind(py).clone());
    shared.map_or_else(|| piece.map(Piece).into_pyobject(py), Ok)
}

pub fn figurine(piece: chess::Piece, invert_color: bool) -> char {
    const HOLLOW: [char; 6] = ['♙', '♘', '♗', '♖', '♕', '♔'];
    const SOLID: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];
    (if is_white(piece.color) != invert_color { HOLLOW } else { SOLID })[piece.role.index()]
}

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
    fn unicode_symbol(&self, #[pyo3(from_py_with = flag)] invert_color: bool) -> char {
        figurine(self.0, invert_color)
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tabiya.svg")?.call_method1("piece", (this, 45))
    }

    /// From 0 to 11, with White's first.
    fn __hash__(&self) -> usize {
        place(Some(self.0))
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
