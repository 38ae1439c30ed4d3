//! `LegalMoves`

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use tabiya_chess::Position;

use crate::moves::Move;

/// The legal moves of one position. `len` and `in` are quick, since they list nothing.
#[pyclass(module = "tabiya", frozen, sequence)]
#[derive(Debug)]
pub struct LegalMoves(pub Position);

#[pymethods]
impl LegalMoves {
    /// How many there are.
    fn count(&self) -> usize {
        self.0.count_moves()
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        Move::list(py, &self.0.legal_moves(), self.0.variant())?.try_iter()
    }

    fn __contains__(&self, mv: &Move) -> bool {
        mv.find(&self.0).is_some()
    }

    fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<Py<Move>> {
        let moves = self.0.legal_moves();
        let place = usize::try_from(index).ok().or_else(|| moves.len().checked_add_signed(index));
        let missing = || PyIndexError::new_err(format!("there are {} legal moves", moves.len()));
        let mv = place.and_then(|place| moves.get(place)).ok_or_else(missing)?;
        Move::of(*mv, self.0.variant()).shared(py)
    }

    fn __repr__(&self) -> String {
        let moves: Vec<_> = self.0.legal_moves().into_iter().map(|mv| self.0.san(mv)).collect();
        format!("<LegalMoves ({})>", moves.join(", "))
    }
}
