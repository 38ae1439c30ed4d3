//! Tests against public data that is not part of the project.
//!
//! Run them with `TABIYA_SUITES=<folder> cargo test --test conformance -- --ignored`.

mod openings;
mod perft;
mod pgn;
mod statistics;
mod tablebases;
mod variants;

use std::path::PathBuf;

/// A file or folder inside the folder that `TABIYA_SUITES` names.
pub fn suite(relative: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TABIYA_SUITES").expect("TABIYA_SUITES is not set"))
        .join(relative)
}
