//! `GameNode`

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyList};
use tabiya_chess::Position;
use tabiya_chess::pgn::{Annotations, Glyph, NodeId, Score, Tree};

use super::game::{Game, Record};
use crate::arguments::is_white;
use crate::board::Board;
use crate::errors::value_error;
use crate::moves::Move;
use crate::waiting::lock;

/// A place in a game: its start, or the position after one move.
#[pyclass(module = "tabiya.pgn", frozen, subclass)]
#[derive(Debug)]
pub struct GameNode {
    pub record: Arc<Record>,
    pub id: NodeId,
}

impl GameNode {
    fn read<T>(&self, look: impl FnOnce(&Tree) -> T) -> T {
        look(&lock(&self.record.tree))
    }

    fn annotate<T>(&self, change: impl FnOnce(&mut Annotations) -> T) -> T {
        change(lock(&self.record.tree).annotations_mut(self.id))
    }

    fn position(&self) -> Position {
        self.read(|tree| *tree.board(self.id))
    }

    fn node(&self, py: Python<'_>, id: NodeId) -> PyResult<Py<PyAny>> {
        let record = self.record.clone();
        if id == NodeId::ROOT {
            return Ok(Py::new(py, Game::root(record))?.into_any());
        }
        Ok(Py::new(py, GameNode { record, id })?.into_any())
    }

    fn nodes(&self, py: Python<'_>, ids: Vec<NodeId>) -> PyResult<Vec<Py<PyAny>>> {
        ids.into_iter().map(|id| self.node(py, id)).collect()
    }

    fn add(&self, mv: &Move, comment: &str) -> PyResult<NodeId> {
        let mv = mv.resolve(&self.position())?;
        let mut tree = lock(&self.record.tree);
        let id = tree.add(self.id, mv).ok_or_else(|| value_error("the move is not allowed"))?;
        tree.annotations_mut(id).set_comment(comment);
        Ok(id)
    }

    /// The node after this one that `variation` means: itself, its move or its place in the list.
    fn child(&self, variation: &Bound<'_, PyAny>) -> PyResult<NodeId> {
        let children = self.read(|tree| tree.children(self.id).to_vec());
        let found = if let Ok(node) = variation.cast::<GameNode>() {
            let node = node.get();
            Some(node.id)
                .filter(|id| Arc::ptr_eq(&node.record, &self.record) && children.contains(id))
        } else if let Ok(mv) = variation.cast::<Move>() {
            let mv = mv.get().resolve(&self.position()).ok();
            mv.and_then(|mv| self.read(|tree| tree.child(self.id, mv)))
        } else {
            let index = usize::try_from(variation.extract::<isize>()?).ok();
            index.and_then(|index| children.get(index).copied())
        };
        found.ok_or_else(|| PyKeyError::new_err(variation.clone().unbind()))
    }
}

#[pymethods]
impl GameNode {
    /// The move that leads here; `None` at the start.
    #[getter(r#move)]
    fn last_move(&self) -> Option<Move> {
        self.read(|tree| Some(Move::of(tree.move_to(self.id)?, tree.start().variant())))
    }

    /// The move that leads here, in SAN; `None` at the start.
    fn san(&self) -> Option<String> {
        self.read(|tree| Some(tree.board(tree.parent(self.id)?).san(tree.move_to(self.id)?)))
    }

    /// A new board with the moves from the start to here.
    fn board(&self) -> Board {
        Board { game: self.read(|tree| tree.game_to(self.id)) }
    }

    /// The side to move here.
    fn turn(&self) -> bool {
        is_white(self.position().turn())
    }

    /// Half-moves before this position, as `Board.ply` counts them.
    fn ply(&self) -> u32 {
        Board::from(self.position()).ply()
    }

    /// The text after the move, without `[%clk]` and `[%eval]`.
    #[getter]
    fn comment(&self) -> String {
        self.annotate(|notes| notes.comment().into())
    }

    #[setter]
    fn set_comment(&self, text: &str) {
        self.annotate(|notes| notes.set_comment(text));
    }

    /// The text before the move.
    #[getter]
    fn starting_comment(&self) -> String {
        self.annotate(|notes| notes.introduction().into())
    }

    /// The numbers of the move's glyphs, such as 1 for `!`. To change them, assign a new set.
    #[getter]
    fn nags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let glyphs = self.annotate(|notes| notes.glyphs.clone());
        PyFrozenSet::new(py, glyphs.iter().map(|glyph| glyph.0))
    }

    #[setter]
    fn set_nags(&self, numbers: BTreeSet<u8>) {
        self.annotate(|notes| notes.glyphs = numbers.into_iter().map(Glyph).collect());
    }

    /// The seconds that the mover had left after the move, or `None`.
    fn clock(&self) -> Option<f64> {
        self.annotate(|notes| notes.clock).map(|clock| clock.as_secs_f64())
    }

    /// The recorded evaluation of this position as a `PovScore`, or `None`.
    fn eval<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(eval) = self.annotate(|notes| notes.eval) else { return Ok(None) };
        let (turn, module) = (self.position().turn(), py.import("tabiya._score")?);
        let (kind, for_white) = match eval.score {
            Score::Centipawns(value) => ("Cp", i64::from(value)),
            Score::Mate(moves) => ("Mate", i64::from(moves)),
        };
        let score = module.call_method1(kind, (for_white * turn.pick(1, -1),))?;
        module.call_method1("PovScore", (score, is_white(turn))).map(Some)
    }

    /// Records the seconds that the mover had left, or with `None` removes them.
    #[pyo3(signature = (seconds))]
    fn set_clock(&self, seconds: Option<f64>) -> PyResult<()> {
        let clock = seconds.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
        self.annotate(|notes| notes.clock = clock);
        Ok(())
    }

    /// The node one move earlier; `None` at the start.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.read(|tree| tree.parent(self.id)).map(|id| self.node(py, id)).transpose()
    }

    /// A new list of the nodes one move later: the main continuation, then its alternatives.
    #[getter]
    fn variations(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.nodes(py, self.read(|tree| tree.children(self.id).to_vec()))
    }

    /// The main continuation, or `None`.
    fn next(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.read(|tree| tree.line_after(self.id).next()).map(|id| self.node(py, id)).transpose()
    }

    /// The last node of the main line from here.
    fn end(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.node(py, self.read(|tree| tree.line_after(self.id).last()).unwrap_or(self.id))
    }

    /// Whether no move follows.
    fn is_end(&self) -> bool {
        self.read(|tree| tree.children(self.id).is_empty())
    }

    /// The game that this node is part of.
    fn game(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.node(py, NodeId::ROOT)
    }

    /// The nodes of the main line after this one.
    fn mainline(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.nodes(py, self.read(|tree| tree.line_after(self.id).collect()))
    }

    /// The moves of the main line after this node.
    fn mainline_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves: Vec<_> =
            self.read(|tree| tree.line_after(self.id).filter_map(|id| tree.move_to(id)).collect());
        Move::list(py, &moves, self.position().variant())
    }

    /// Adds a legal move after any that follow already, and returns its node.
    #[pyo3(signature = (r#move, *, comment = ""))]
    fn add_variation(&self, py: Python<'_>, r#move: &Move, comment: &str) -> PyResult<Py<PyAny>> {
        self.node(py, self.add(r#move, comment)?)
    }

    /// Adds a legal move as the main continuation, and returns its node.
    #[pyo3(signature = (r#move, *, comment = ""))]
    fn add_main_variation(
        &self,
        py: Python<'_>,
        r#move: &Move,
        comment: &str,
    ) -> PyResult<Py<PyAny>> {
        let id = self.add(r#move, comment)?;
        lock(&self.record.tree).promote(id);
        self.node(py, id)
    }

    /// Adds moves one after another, and returns the last node. If one is illegal, none is added.
    fn add_line(&self, py: Python<'_>, moves: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let (mut last, mut first) = (GameNode { record: self.record.clone(), id: self.id }, None);
        let added = moves.try_iter()?.try_for_each(|mv| -> PyResult<()> {
            last.id = last.add(mv?.cast::<Move>()?.get(), "")?;
            first.get_or_insert(last.id);
            Ok(())
        });
        if let (Err(_), Some(first)) = (&added, first) {
            lock(&self.record.tree).remove(first);
        }
        added.and_then(|()| self.node(py, last.id))
    }

    /// One of `variations`, by its move or its index. Raises `KeyError`.
    fn variation(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        self.node(r#move.py(), self.child(r#move)?)
    }

    /// Makes one of `variations` the main continuation. It is given as a node, a move or an index.
    fn promote_to_main(&self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.child(r#move).map(|id| lock(&self.record.tree).promote(id))
    }

    /// Cuts off one of `variations`, with all that follows it.
    fn remove_variation(&self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.child(r#move).map(|id| lock(&self.record.tree).remove(id))
    }

    fn __eq__(&self, other: &GameNode) -> bool {
        Arc::ptr_eq(&self.record, &other.record) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (Arc::as_ptr(&self.record), self.id).hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        format!("<GameNode {} at ply {}>", self.san().unwrap_or_default(), self.ply())
    }
}
