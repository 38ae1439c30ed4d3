//! A `RefCell` that the GIL guards, which spares each call two atomic operations.

#![allow(unsafe_code)]

use std::cell::RefCell;

use pyo3::Python;

/// No Python code may run while it is borrowed: another thread could then find it taken, and panic.
#[derive(Debug)]
pub struct GilCell<T>(RefCell<T>);

// SAFETY: the cell is reached only with a `Python` token, and neither a reference to it nor a borrow
// is `Send`, so none outlasts the hold on the GIL. The module declares that it needs the GIL.
unsafe impl<T: Send> Sync for GilCell<T> {}

impl<T> GilCell<T> {
    pub fn new(value: T) -> GilCell<T> {
        GilCell(RefCell::new(value))
    }

    #[inline(always)]
    pub fn get<'a>(&'a self, _: Python<'a>) -> &'a RefCell<T> {
        &self.0
    }
}
