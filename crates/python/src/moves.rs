//! `Move`

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use tabiya_chess::{MoveError, Square};

use crate::arguments::{PieceType, SquareNumber, piece_type};
use crate::diagram::Move;
use crate::errors::move_error;
use crate::move_index::INDEX;

/// Two squares and a promotion or a drop, on no particular board.
///
/// Castling is the king's two steps, `e1g1`; on a Chess960 board it is king takes rook, `e1h1`.
/// The moves that boards give are shared, and cannot be changed.
#[pyclass(module = "tabiya", name = "Move", frozen)]
#[derive(Debug)]
pub struct PyMove {
    bits: AtomicU32,
    is_shared: bool,
}

/// One object for each pair of squares, so that listing moves allocates next to none.
static SHARED: PyOnceLock<Vec<Py<PyMove>>> = PyOnceLock::new();

pub fn make_shared(py: Python<'_>) -> PyResult<()> {
    let all = Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| Move::plain(from, to)));
    let make = || all.map(|mv| Py::new(py, PyMove::of(mv, true))).collect();
    SHARED.get_or_try_init(py, make).map(drop)
}

#[inline(always)]
pub fn shared<'py>(py: Python<'py>, mv: Move) -> Option<&'py Bound<'py, PyMove>> {
    let objects = SHARED.get(py).filter(|_| mv.promotion.is_none() && mv.drop.is_none())?;
    Some(objects.get(64 * mv.from.index() + mv.to.index())?.bind(py))
}

impl<'py> IntoPyObject<'py> for Move {
    type Target = PyMove;
    type Output = Bound<'py, PyMove>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyMove>> {
        shared(py, self).cloned().map_or_else(|| Bound::new(py, PyMove::of(self, true)), Ok)
    }
}

impl FromPyObject<'_, '_> for Move {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Move> {
        Ok(object.cast::<PyMove>()?.get().get())
    }
}

impl PyMove {
    fn of(mv: Move, is_shared: bool) -> PyMove {
        PyMove { bits: mv.to_bits().into(), is_shared }
    }

    #[inline(always)]
    pub fn get(&self) -> Move {
        Move::from_bits(self.bits.load(Relaxed))
    }

    fn set(&self, mv: Move) -> PyResult<()> {
        if self.is_shared {
            let message = "a move that a board gave cannot be changed; change copy.copy(move)";
            return Err(PyAttributeError::new_err(message));
        }
        self.bits.store(mv.to_bits(), Relaxed);
        Ok(())
    }
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion = None, drop = None))]
    fn new(
        from_square: SquareNumber,
        to_square: SquareNumber,
        promotion: Option<PieceType>,
        drop: Option<PieceType>,
    ) -> PyMove {
        let [promotion, drop] = [promotion, drop].map(|role| role.map(|role| role.0));
        PyMove::of(Move { from: from_square.0, to: to_square.0, promotion, drop }, false)
    }

    /// Reads UCI notation, such as `e2e4`, `a7a8q`, `N@f3` or `0000`. Raises `InvalidMoveError`.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<PyMove> {
        let invalid = || move_error(MoveError::Invalid { text: uci.chars().take(40).collect() });
        Move::from_uci(uci).map(|mv| PyMove::of(mv, false)).ok_or_else(invalid)
    }

    /// The move that passes the turn. It is the only one that is false.
    #[staticmethod]
    fn null() -> PyMove {
        PyMove::of(Move::NULL, false)
    }

    /// The square that the piece leaves.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.get().from.index()
    }

    #[setter(from_square)]
    fn set_origin(&self, square: SquareNumber) -> PyResult<()> {
        self.set(Move { from: square.0, ..self.get() })
    }

    /// The square that the piece goes to.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.get().to.index()
    }

    #[setter(to_square)]
    fn set_target(&self, square: SquareNumber) -> PyResult<()> {
        self.set(Move { to: square.0, ..self.get() })
    }

    /// The piece type that a pawn becomes, or `None`.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.get().promotion.map(piece_type)
    }

    #[setter]
    fn set_promotion(&self, role: Option<PieceType>) -> PyResult<()> {
        self.set(Move { promotion: role.map(|role| role.0), ..self.get() })
    }

    /// The piece type that comes from the pocket, or `None`.
    #[getter(drop)]
    fn dropped(&self) -> Option<usize> {
        self.get().drop.map(piece_type)
    }

    #[setter(drop)]
    fn set_dropped(&self, role: Option<PieceType>) -> PyResult<()> {
        self.set(Move { drop: role.map(|role| role.0), ..self.get() })
    }

    /// Its place in `tabiya.arrays.MOVES`; `None` for the null move and what no piece can do.
    #[getter]
    fn index(&self) -> Option<usize> {
        INDEX.of(self.get())
    }

    /// The move in UCI notation.
    fn uci(&self) -> String {
        self.get().to_string()
    }

    /// The same, except that the null move is `@@@@`.
    fn xboard(&self) -> String {
        if self.__bool__() { self.uci() } else { "@@@@".into() }
    }

    fn __bool__(&self) -> bool {
        self.get() != Move::NULL
    }

    fn __eq__(&self, other: &PyMove) -> bool {
        self.get() == other.get()
    }

    fn __hash__(&self) -> u64 {
        // Dictionaries look at the lowest bits first, so both squares must reach them.
        u64::from(self.bits.load(Relaxed)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.get())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let fields = (self.origin(), self.target(), self.promotion(), self.dropped());
        (py.get_type::<PyMove>(), fields).into_pyobject(py)
    }
}
