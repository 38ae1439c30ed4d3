//! `Opening`

use pyo3::{prelude::*, types::PyType};

/// An opening's code and name, as `Board.opening` finds them. The names are Lichess's.
#[pyclass(module = "tabiya", frozen, eq, hash, get_all)]
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    /// Its code, from `A00` to `E99`.
    eco: String,
    /// Its English name, as `Family: Variation, Subvariation`.
    name: String,
}

impl From<tabiya_openings::Opening> for Opening {
    fn from(opening: tabiya_openings::Opening) -> Opening {
        Opening { eco: opening.eco.into(), name: opening.name.into() }
    }
}

#[pymethods]
impl Opening {
    #[new]
    fn new(eco: String, name: String) -> Opening {
        Opening { eco, name }
    }

    fn __str__(&self) -> String {
        format!("{} {}", self.eco, self.name)
    }

    fn __repr__(&self) -> String {
        format!("Opening({:?}, {:?})", self.eco, self.name)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str, &str)) {
        (py.get_type::<Opening>(), (&self.eco, &self.name))
    }
}
