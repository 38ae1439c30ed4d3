//! The two ends of `tabiya.cluster`. Python carries bytes between them, and never looks inside.

mod coordinator;
mod crew;
mod job_spec;

use std::io;

use pyo3::exceptions::PyRuntimeError;
use pyo3::{create_exception, prelude::*};

pub use coordinator::Coordinator;
pub use crew::Crew;

use crate::errors::{file_error, value_error};

create_exception!(tabiya.cluster, ClusterError, PyRuntimeError, "A job cannot start or go on.");

/// Wrong usage is a `ValueError`, a failure of the system an `OSError`, and the rest our own.
fn job_error(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let text = usage.to_string();
        let text = text.split("\n\nUsage:").next().unwrap_or_default();
        let text = text.split("\n\nFor more").next().unwrap_or_default();
        return value_error(text.trim_start_matches("error: ").trim_end());
    }
    if error.chain().any(|cause| cause.is::<io::Error>()) {
        return file_error(error);
    }
    ClusterError::new_err(format!("{error:#}"))
}
