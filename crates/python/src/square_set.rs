//! `SquareSet`

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyIterator, PyList, PyType};
use tabiya_chess::Bitboard;

use crate::arguments::SquareNumber;

/// An immutable set of squares, made from squares or from a mask in which a1 is bit 0.
///
/// It has `len`, `in`, iteration, `int`, and the operators `&`, `|`, `^`, `-` and `~`.
#[pyclass(module = "tabiya", frozen, eq, hash)]
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SquareSet(pub Bitboard);

/// A mask, or any collection of squares.
#[derive(Debug)]
struct Squares(Bitboard);

impl FromPyObject<'_, '_> for Squares {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Squares> {
        if let Ok(set) = object.cast::<SquareSet>() {
            return Ok(Squares(set.get().0));
        }
        if object.is_instance_of::<PyInt>() || !object.hasattr("__iter__")? {
            return Ok(Squares(Bitboard(object.extract()?)));
        }
        let squares = object.try_iter()?.map(|item| Ok(item?.extract::<SquareNumber>()?.0));
        squares.collect::<PyResult<_>>().map(Squares)
    }
}

#[pymethods]
impl SquareSet {
    #[new]
    #[pyo3(signature = (squares = None))]
    fn new(squares: Option<Squares>) -> SquareSet {
        SquareSet(squares.map_or(Bitboard::EMPTY, |squares| squares.0))
    }

    /// The squares as bits.
    #[getter]
    fn mask(&self) -> u64 {
        self.0.0
    }

    fn __int__(&self) -> u64 {
        self.0.0
    }

    fn __len__(&self) -> usize {
        self.0.count() as usize
    }

    fn __contains__(&self, square: SquareNumber) -> bool {
        self.0.contains(square.0)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.0.into_iter().map(|square| square.index()))?.try_iter()
    }

    fn __and__(&self, other: Squares) -> SquareSet {
        SquareSet(self.0 & other.0)
    }

    fn __or__(&self, other: Squares) -> SquareSet {
        SquareSet(self.0 | other.0)
    }

    fn __xor__(&self, other: Squares) -> SquareSet {
        SquareSet(self.0 ^ other.0)
    }

    fn __sub__(&self, other: Squares) -> SquareSet {
        SquareSet(self.0 - other.0)
    }

    fn __invert__(&self) -> SquareSet {
        SquareSet(!self.0)
    }

    fn __str__(&self) -> String {
        crate::board::grid(|square| if self.0.contains(square) { '1' } else { '.' })
    }

    fn __repr__(&self) -> String {
        format!("SquareSet({:#018x})", self.0.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,)) {
        (py.get_type::<SquareSet>(), (self.0.0,))
    }
}
