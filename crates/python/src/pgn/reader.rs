//! Reading one game after another, under `tabiya.pgn.read`.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use tabiya_chess::Variant;
use tabiya_chess::compression::decompress;
use tabiya_chess::pgn::{Error, Fault, RawGame, Reader, variant_named};

use super::listener::{self, ReadGame};
use crate::errors::{PgnError, warn};
use crate::reading::input::{self, Input};
use crate::reading::{Selection, Troubles, require_process};
use crate::waiting::lock;

/// Games that are passed over between two looks for Ctrl-C.
const STRIDE: usize = 4096;

/// The games of a file, one at a time.
#[pyclass(module = "tabiya._tabiya")]
#[derive(Debug)]
pub struct GameReader {
    /// Locked only because Python objects must be `Sync`.
    reader: Mutex<Reader<Input>>,
    selection: Selection,
    troubles: Troubles,
    /// Raised again and again, so that a loop that goes on after errors cannot take it for the end.
    failure: Option<PyErr>,
    /// The only process that may read, if reading in a forked one would take games from this one.
    process: Option<u32>,
}

enum Step {
    Read(Result<ReadGame, Error>),
    NoneSelected,
    End,
}

impl GameReader {
    fn step(&self) -> Step {
        let mut reader = lock(&self.reader);
        for _ in 0..STRIDE {
            match reader.next_game() {
                None => return Step::End,
                Some(Ok(game)) if self.selection.admit(&game).is_none() => {}
                Some(game) => return Step::Read(game.and_then(|game| listener::read(&game))),
            }
        }
        Step::NoneSelected
    }
}

#[pymethods]
impl GameReader {
    #[new]
    fn new(
        source: &Bound<'_, PyAny>,
        name: String,
        selection: Selection,
        errors: &str,
    ) -> PyResult<GameReader> {
        let (py, troubles) = (source.py(), Troubles::new(name, errors)?);
        let (input, is_shared) = if source.hasattr("read")? {
            let file = FileObject { file: source.clone().unbind(), unread: Cursor::default() };
            let input = decompress(file).map_err(input::exception)?;
            (input, source.call_method0("fileno").is_ok())
        } else {
            let path: PathBuf = source.extract()?;
            (py.detach(|| input::open(&path))?, !path.is_file())
        };
        Ok(GameReader {
            reader: Mutex::new(Reader::new(input)),
            selection,
            troubles,
            failure: None,
            process: is_shared.then(std::process::id),
        })
    }

    fn __iter__(this: Py<GameReader>) -> Py<GameReader> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<ReadGame>> {
        self.process.map_or(Ok(()), require_process)?;
        if let Some(failure) = &self.failure {
            return Err(failure.clone_ref(py));
        }
        loop {
            let warning = match py.detach(|| self.step()) {
                Step::Read(Ok(game)) => return Ok(Some(game)),
                Step::Read(Err(error)) => {
                    let is_final = matches!(error.fault, Fault::Io(_));
                    self.troubles.in_pgn(error).inspect_err(|failure| {
                        self.failure = is_final.then(|| failure.clone_ref(py));
                    })?
                }
                Step::NoneSelected => None,
                Step::End => {
                    let unknown_tag = self.selection.unknown_tag(&self.troubles.source);
                    for message in self.troubles.conclude().into_iter().chain(unknown_tag) {
                        warn(py, message)?;
                    }
                    return Ok(None);
                }
            };
            warning.map_or(Ok(()), |message| warn(py, message))?;
            py.check_signals()?;
        }
    }
}

/// Reads text that holds exactly one game.
#[pyfunction]
pub fn read_only_game(text: &str) -> PyResult<ReadGame> {
    let game = RawGame::only(text).and_then(|game| listener::read(&game));
    game.map_err(|error| PgnError::new_err(error.to_string()))
}

/// Whether this reader takes a `Variant` tag, such as `Odds`, for standard chess.
#[pyfunction]
pub fn names_standard_chess(variant: &str) -> bool {
    variant_named(variant) == Some(Variant::Standard)
}

/// A Python file of text or bytes.
struct FileObject {
    file: Py<PyAny>,
    /// A number of characters may be more bytes than were asked for.
    unread: Cursor<Vec<u8>>,
}

impl FileObject {
    fn fetch(&self, py: Python<'_>, length: usize) -> PyResult<Vec<u8>> {
        let piece = self.file.bind(py).call_method1("read", (length,))?;
        match piece.cast::<PyString>() {
            Ok(text) => Ok(text.to_string_lossy().into_owned().into_bytes()),
            Err(_) => Ok(piece.cast::<PyBytes>()?.as_bytes().to_vec()),
        }
    }
}

impl Read for FileObject {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let fetched = Python::attach(|py| self.fetch(py, buffer.len()));
            self.unread = Cursor::new(fetched.map_err(io::Error::other)?);
        }
        self.unread.read(buffer)
    }
}
