//! Lone surrogates, which a file opened with `errors="surrogateescape"` has for undecodable bytes.
//!
//! A `str` cannot hold them, so the last 2,048 characters of private use stand in for them.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

const FIRST_SURROGATE: u32 = 0xd800;
const FIRST_STAND_IN: u32 = 0x10_f800;
const CODEC: (&str, &str) = ("utf-32-le", "surrogatepass");

pub fn hide(text: &Bound<'_, PyString>) -> PyResult<String> {
    let bytes = text.call_method1("encode", CODEC)?.cast_into::<PyBytes>()?;
    let codes = bytes.as_bytes().as_chunks().0.iter().map(|&code| u32::from_le_bytes(code));
    let stand_in = |code| char::from_u32(code - FIRST_SURROGATE + FIRST_STAND_IN);
    Ok(codes.filter_map(|code| char::from_u32(code).or_else(|| stand_in(code))).collect())
}

/// The text for Python, with its surrogates back if any were hidden.
pub fn restore(py: Python<'_>, text: &str, any_hidden: bool) -> PyResult<Py<PyAny>> {
    if !any_hidden {
        return Ok(PyString::new(py, text).into_any().unbind());
    }
    let original =
        |code: u32| code.checked_sub(FIRST_STAND_IN).map_or(code, |place| FIRST_SURROGATE + place);
    let bytes = Vec::from_iter(text.chars().flat_map(|it| original(it.into()).to_le_bytes()));
    PyBytes::new(py, &bytes).call_method1("decode", CODEC).map(Bound::unbind)
}
