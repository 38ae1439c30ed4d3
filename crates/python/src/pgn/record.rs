//! A game's moves and annotations, kept flat until someone asks for its nodes.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySet, PyType};

use crate::diagram::Move;

#[derive(Debug)]
struct Node {
    parent: usize,
    mv: Move,
    comment: String,
    starting_comment: String,
    nags: Vec<u32>,
}

/// What a game's movetext says.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct Record {
    /// The start is first, and each node comes after its parent and its elder siblings.
    nodes: Vec<Node>,
    current: usize,
    /// The nodes that variations have interrupted.
    interrupted: Vec<usize>,
    /// Whether comments now introduce the next move.
    pub is_between_moves: bool,
    starting_comment: String,
    /// The result that ends the moves, if it is known.
    #[pyo3(get)]
    pub result: Option<String>,
}

impl Default for Record {
    fn default() -> Record {
        let mut record = Record {
            nodes: Vec::with_capacity(128),
            current: 0,
            interrupted: Vec::new(),
            is_between_moves: false,
            starting_comment: String::new(),
            result: None,
        };
        record.add_move(Move::NULL);
        record
    }
}

impl Record {
    pub fn add_move(&mut self, mv: Move) {
        let starting_comment = std::mem::take(&mut self.starting_comment);
        let (parent, comment, nags) = (self.current, String::new(), Vec::new());
        self.nodes.push(Node { parent, mv, comment, starting_comment, nags });
        (self.current, self.is_between_moves) = (self.nodes.len() - 1, false);
    }

    pub fn add_comment(&mut self, text: &str) {
        let comment = match self.is_between_moves {
            true => &mut self.starting_comment,
            false => &mut self.nodes[self.current].comment,
        };
        if !comment.is_empty() && !text.is_empty() {
            comment.push(' ');
        }
        comment.push_str(text);
    }

    /// Gives the last move the text that was waiting for another.
    pub fn end_line(&mut self) {
        self.is_between_moves = false;
        let waiting = std::mem::take(&mut self.starting_comment);
        self.add_comment(&waiting);
    }

    pub fn add_nag(&mut self, nag: u32) {
        self.nodes[self.current].nags.push(nag);
    }

    pub fn open_variation(&mut self) {
        self.interrupted.push(self.current);
        (self.current, self.is_between_moves) = (self.nodes[self.current].parent, true);
    }

    pub fn close_variation(&mut self) {
        self.current = self.interrupted.pop().unwrap_or(0);
    }
}

impl Node {
    /// Sets only what is not empty; the classes have the rest.
    fn annotate(&self, object: &Bound<'_, PyAny>) -> PyResult<()> {
        let py = object.py();
        if !self.comment.is_empty() {
            object.setattr(intern!(py, "comment"), &self.comment)?;
        }
        if !self.starting_comment.is_empty() {
            object.setattr(intern!(py, "starting_comment"), &self.starting_comment)?;
        }
        if !self.nags.is_empty() {
            object.setattr(intern!(py, "nags"), PySet::new(py, &self.nags)?)?;
        }
        Ok(())
    }
}

#[pymethods]
impl Record {
    /// Gives a game the comment and the glyphs that come before its first move.
    fn annotate(&self, game: &Bound<'_, PyAny>) -> PyResult<()> {
        self.nodes[0].annotate(game)
    }

    /// The moves of the main line.
    fn mainline_moves(&self) -> Vec<Move> {
        let mut last = 0;
        let mut continues =
            |index, node: &Node| (node.parent == last).then(|| last = index).is_some();
        let nodes = self.nodes.iter().enumerate().skip(1);
        nodes.filter(|&(index, node)| continues(index, node)).map(|(_, node)| node.mv).collect()
    }

    /// Makes every node, without `__init__`, and returns those that follow the game's start.
    fn grow<'py>(
        &self,
        game: Bound<'py, PyAny>,
        node_class: &Bound<'py, PyType>,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = game.py();
        let (make, arguments) =
            (node_class.getattr(intern!(py, "__new__"))?, (node_class,).into_pyobject(py)?);
        let mut made = Vec::with_capacity(self.nodes.len());
        made.push((game, PyList::empty(py)));
        for node in &self.nodes[1..] {
            let (object, variations) = (make.call1(&arguments)?, PyList::empty(py));
            let (parent, siblings) = &made[node.parent];
            object.setattr(intern!(py, "parent"), parent)?;
            object.setattr(intern!(py, "move"), node.mv)?;
            object.setattr(intern!(py, "variations"), &variations)?;
            node.annotate(&object)?;
            siblings.append(&object)?;
            made.push((object, variations));
        }
        Ok(made.swap_remove(0).1)
    }
}
