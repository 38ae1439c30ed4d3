//! A row for each move, with the evaluation before and after it.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use tabiya_chess::pgn::{Error, RawGame, Visitor, clock_and_eval};
use tabiya_chess::{Move, Position};

use super::rows::Evaluation;
use crate::diagram::Diagram;
use crate::memory::memory_error;
use crate::reading::{Feed, Job};

#[derive(Debug)]
struct Row {
    game: u64,
    position: Position,
    mv: Move,
    clock: f32,
    before: Evaluation,
    after: Evaluation,
}

struct MainLine {
    game: u64,
    rows: Vec<Row>,
    /// How many variations deep the text is.
    depth: usize,
    at_start: Evaluation,
}

impl Visitor for MainLine {
    fn play(&mut self, &position: &Position, mv: Move) {
        if self.depth == 0 {
            let before = self.rows.last().map_or(self.at_start, |row| row.after);
            self.rows.push(Row {
                game: self.game,
                position,
                mv,
                clock: f32::NAN,
                before,
                after: Evaluation::NONE,
            });
        }
    }

    fn comment(&mut self, bytes: &[u8]) {
        let (clock, score) = if self.depth == 0 { clock_and_eval(bytes) } else { (None, None) };
        if let (Some(seconds), Some(row)) =
            (clock, self.rows.last_mut().filter(|it| it.clock.is_nan()))
        {
            row.clock = seconds;
        }
        let evaluation = self.rows.last_mut().map_or(&mut self.at_start, |row| &mut row.after);
        if let Some(score) = score.filter(|_| !evaluation.is_known()) {
            *evaluation = score.into();
        }
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
    }
}

fn rows(game: &RawGame<'_>) -> Result<Vec<Row>, Error> {
    let mut line =
        MainLine { game: game.number(), rows: Vec::new(), depth: 0, at_start: Evaluation::NONE };
    game.replay(&mut line).map(|_| line.rows)
}

fn columns<'py>(py: Python<'py>, rows: &[Row], has_fens: bool) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    let numbers = |name, get: fn(&Row) -> i64| {
        columns.set_item(name, PyArray1::from_iter(py, rows.iter().map(get)))
    };
    let reals = |name, get: fn(&Row) -> f32| {
        columns.set_item(name, PyArray1::from_iter(py, rows.iter().map(get)))
    };
    let texts = |name, get: fn(&Row) -> String| {
        columns.set_item(name, PyList::new(py, rows.iter().map(get))?)
    };
    numbers("game", |row| row.game as i64)?;
    numbers("ply", |row| Diagram::from(&row.position).ply())?;
    texts("san", |row| row.position.san(row.mv))?;
    texts("uci", |row| row.position.uci(row.mv).to_string())?;
    reals("clock", |row| row.clock)?;
    reals("eval_before", |row| row.before.centipawns)?;
    reals("eval_after", |row| row.after.centipawns)?;
    numbers("mate_before", |row| row.before.mate.into())?;
    numbers("mate_after", |row| row.after.mate.into())?;
    if has_fens {
        texts("fen", |row| row.position.fen())?;
    }
    Ok(columns)
}

/// Columns of moves, read in the background. A game is never split between two parts.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct MoveFeed(Feed<Vec<Row>>, bool);

#[pymethods]
impl MoveFeed {
    #[new]
    fn new(py: Python<'_>, job: Job, fens: bool) -> PyResult<MoveFeed> {
        let feed = Feed::start(py, job, move |job, input, outlet| {
            let mut part = Vec::new();
            let work = |game: &RawGame<'_>| {
                job.selection.admit(game).map_or(Ok(Vec::new()), |_| rows(game))
            };
            let ended = outlet.map_games(input, job, work, |outlet, mut game| {
                part.try_reserve(game.len()).map_err(memory_error)?;
                part.append(&mut game);
                if part.len() >= job.size {
                    outlet.send(std::mem::take(&mut part));
                }
                Ok(())
            });
            // Even if it is empty, so that a table without rows has its columns.
            outlet.send(part);
            ended
        });
        feed.map(|feed| MoveFeed(feed, fens))
    }

    fn __iter__(this: Py<MoveFeed>) -> Py<MoveFeed> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.0.next(py)?.map(|rows| columns(py, &rows, self.1)).transpose()
    }
}
