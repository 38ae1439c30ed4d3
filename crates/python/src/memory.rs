//! Vectors whose size the user chooses, for which a lack of memory is an exception.

use std::collections::TryReserveError;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

pub fn memory_error(_: TryReserveError) -> PyErr {
    PyMemoryError::new_err("there is not enough memory for so many rows")
}

/// An empty vector that can take `length` items.
pub fn with_room<T>(length: usize) -> PyResult<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(length).map_err(memory_error)?;
    Ok(vector)
}

/// Collects items until one fails.
pub fn collect<T>(items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    let mut vector = with_room(items.size_hint().0)?;
    for item in items {
        vector.try_reserve(1).map_err(memory_error)?;
        vector.push(item?);
    }
    Ok(vector)
}
