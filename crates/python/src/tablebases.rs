//! Syzygy tables, under `tabiya.syzygy`.

use std::path::PathBuf;

use pyo3::prelude::*;
use tabiya_syzygy::{Options, TablebaseError, Tablebases};

use crate::board::{Board, Held};
use crate::errors::{value_error, warn};
use crate::waiting::PATIENCE;

/// The tables of some folders.
#[pyclass(module = "tabiya._tabiya", frozen)]
pub struct SyzygyTables(Tablebases);

impl std::fmt::Debug for SyzygyTables {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SyzygyTables").finish_non_exhaustive()
    }
}

#[pymethods]
impl SyzygyTables {
    /// Waits until the tables are verified, and warns of those that are damaged.
    #[new]
    fn new(py: Python<'_>, folders: Vec<PathBuf>) -> PyResult<SyzygyTables> {
        let opened = py.detach(|| Tablebases::open_with(folders, &Options::default()));
        let tables = opened.map_err(|error| match &error {
            TablebaseError::Io(_, cause) => {
                std::io::Error::new(cause.kind(), error.to_string()).into()
            }
            _ => value_error(error),
        })?;
        while !tables.is_verified() {
            py.detach(|| std::thread::sleep(PATIENCE));
            py.check_signals()?;
        }
        tables.left_out().iter().try_for_each(|table| warn(py, table))?;
        Ok(SyzygyTables(tables))
    }

    fn wdl(&self, board: &Bound<'_, Board>) -> PyResult<Option<i32>> {
        let position = board.position()?;
        Ok(board.py().detach(|| self.0.wdl(&position)).map(|wdl| wdl as i32))
    }

    fn dtz(&self, board: &Bound<'_, Board>) -> PyResult<Option<i32>> {
        let position = board.position()?;
        Ok(board.py().detach(|| self.0.dtz(&position)))
    }
}
