//! `Game`

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tabiya_chess::pgn::{NodeId, Tags, Tree};

use super::GameNode;
use crate::board::Board;
use crate::errors::{PgnError, check_pickle_version, value_error};
use crate::waiting::lock;

const PICKLE_VERSION: u32 = 1;

/// What the nodes of one game share. No Python code may run while the tree is locked.
#[derive(Debug)]
pub struct Record {
    pub tree: Mutex<Tree>,
    /// The user edits these, and the tree's own tags follow when it is written.
    headers: Py<PyDict>,
}

/// A game: its headers, and the node at its start. `str(game)` is its PGN.
#[pyclass(module = "tabiya.pgn", frozen, extends = GameNode)]
#[derive(Debug)]
pub struct Game(pub Arc<Record>);

impl Game {
    pub fn of(py: Python<'_>, tree: Tree) -> PyResult<Py<Game>> {
        Py::new(py, Game::root(record(py, tree)?))
    }

    pub fn root(record: Arc<Record>) -> PyClassInitializer<Game> {
        let node = GameNode { record: record.clone(), id: NodeId::ROOT };
        PyClassInitializer::from(node).add_subclass(Game(record))
    }
}

fn record(py: Python<'_>, tree: Tree) -> PyResult<Arc<Record>> {
    let headers = PyDict::new(py);
    tree.tags().for_export().try_for_each(|(name, value)| headers.set_item(name, value))?;
    Ok(Arc::new(Record { tree: Mutex::new(tree), headers: headers.unbind() }))
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>) -> PyResult<PyClassInitializer<Game>> {
        record(py, Tree::default()).map(Game::root)
    }

    /// A game with a board's start and moves, and its result if it is over.
    #[staticmethod]
    fn from_board(py: Python<'_>, board: &Board) -> PyResult<Py<Game>> {
        let mut tree = Tree::from(&board.game);
        board.game.outcome_without_claims().into_iter().for_each(|it| tree.set_result(it));
        Game::of(py, tree)
    }

    /// Reads text that holds exactly one game. Raises `PgnError`.
    #[staticmethod]
    fn from_pgn(py: Python<'_>, text: &str) -> PyResult<Py<Game>> {
        let tree = text.parse::<Tree>().map_err(|error| PgnError::new_err(error.to_string()))?;
        Game::of(py, tree)
    }

    /// The tags, as a dictionary that may be changed. `from_board` chooses the start: a `FEN` that
    /// differs from it is refused when the game is written, and such a `Variant` is corrected.
    #[getter]
    fn headers(&self, py: Python<'_>) -> Py<PyDict> {
        self.0.headers.clone_ref(py)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let mut tags = Tags::default();
        for pair in self.0.headers.bind(py).items() {
            tags.set(pair.get_item(0)?.str()?.to_str()?, pair.get_item(1)?.str()?.to_str()?);
        }
        let mut tree = lock(&self.0.tree);
        let is_start = |fen: &str| fen == tree.start().fen() || fen.parse() == Ok(*tree.start());
        if let Some(fen) = tags.get("FEN").filter(|fen| !is_start(fen)) {
            return Err(value_error(format_args!(
                "the FEN header {fen:?} is not the game's start; use Game.from_board(Board(fen))"
            )));
        }
        *tree.tags_mut() = tags;
        Ok(tree.to_string().trim_end().into())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let header = |name| -> PyResult<String> {
            let value = self.0.headers.bind(py).get_item(name)?;
            Ok(value.map_or("?".into(), |value| value.to_string()))
        };
        Ok(format!("<Game {} - {}, {}>", header("White")?, header("Black")?, header("Result")?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.get_type::<Game>().getattr("_unpickle")?;
        (restore, (PICKLE_VERSION, self.__str__(py)?)).into_pyobject(py)
    }

    #[classmethod]
    fn _unpickle(
        class: &Bound<'_, pyo3::types::PyType>,
        version: u32,
        text: &str,
    ) -> PyResult<Py<Game>> {
        check_pickle_version("game", version, PICKLE_VERSION)?;
        Game::from_pgn(class.py(), text)
    }
}
