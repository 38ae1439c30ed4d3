//! The `tabiya` command, inside a Python process.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::prelude::*;

use crate::waiting::guarded;

/// Runs the command line with these arguments, and returns its exit status.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
    py.detach(|| {
        let status = guarded(|| Ok(tabiya::run(["tabiya".into()].into_iter().chain(arguments))))?;
        // Rust's runtime, which would do it, is not the one that ends this process.
        let _ = io::stdout().flush();
        Ok((0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1))
    })
}

/// Says which program and arguments the engine `self` stands for.
#[pyfunction]
pub fn name_own_command(command: Vec<OsString>) {
    tabiya_arena::Host::name_own_command(command);
}
