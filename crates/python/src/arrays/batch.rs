//! Positions with what their games say of them, gathered into batches.

use std::collections::TryReserveError;
use std::ops::Range;

use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tabiya_chess::{Move, Position};

use super::rows::{Note, PositionFilter, Rows};
use super::{Positions, from_pgn, from_self_play};
use crate::memory::memory_error;
use crate::move_index::INDEX;
use crate::reading::{Feed, Job, Outlet};

/// A batch size may be far beyond what the file holds, so only this much is set aside at once.
const MOST_RESERVED: usize = 1 << 18;

/// The fields of `tabiya.arrays.Batch`.
#[derive(Debug, Default)]
pub struct Batch {
    positions: Vec<Position>,
    game: Vec<i64>,
    ply: Vec<i32>,
    mv: Vec<i64>,
    result: Vec<f32>,
    ratings: [Vec<f32>; 2],
    clock: Vec<f32>,
    eval: Vec<f32>,
    mate: Vec<i32>,
}

impl Batch {
    /// Adds a game, and sends the batch whenever it has `size` rows.
    pub fn add(&mut self, rows: &Rows, size: usize, outlet: &Outlet<Batch>) -> PyResult<()> {
        let mut start = 0;
        while start < rows.notes.len() {
            let room = size.saturating_sub(self.positions.len()).max(1);
            let end = rows.notes.len().min(start.saturating_add(room));
            let first = if self.positions.is_empty() { size.min(MOST_RESERVED) } else { 0 };
            self.reserve(first.max(end - start)).map_err(memory_error)?;
            self.extend(rows, start..end);
            if self.positions.len() >= size {
                outlet.send(std::mem::take(self));
            }
            start = end;
        }
        Ok(())
    }

    fn reserve(&mut self, rows: usize) -> Result<(), TryReserveError> {
        let [white_elo, black_elo] = &mut self.ratings;
        self.positions.try_reserve(rows)?;
        [&mut self.game, &mut self.mv].into_iter().try_for_each(|it| it.try_reserve(rows))?;
        [&mut self.ply, &mut self.mate].into_iter().try_for_each(|it| it.try_reserve(rows))?;
        let reals = [&mut self.result, white_elo, black_elo, &mut self.clock, &mut self.eval];
        reals.into_iter().try_for_each(|it| it.try_reserve(rows))
    }

    fn extend(&mut self, rows: &Rows, part: Range<usize>) {
        let (notes, positions) = (&rows.notes[part.clone()], &rows.positions[part]);
        let (index, variant) = (&*INDEX, positions[0].variant());
        let move_index = |note: &Note| match note.mv {
            Move::NULL => -1,
            mv => index.of_legal(mv, variant) as i64,
        };
        self.positions.extend_from_slice(positions);
        let length = self.positions.len();
        self.game.resize(length, rows.game as i64);
        self.result.resize(length, rows.result);
        self.ratings[0].resize(length, rows.ratings[0]);
        self.ratings[1].resize(length, rows.ratings[1]);
        self.ply.extend(notes.iter().map(|note| note.ply));
        self.mv.extend(notes.iter().map(move_index));
        self.clock.extend(notes.iter().map(|note| note.clock));
        self.eval.extend(notes.iter().map(|note| note.evaluation.centipawns));
        self.mate.extend(notes.iter().map(|note| note.evaluation.mate));
    }

    /// Sends what is left.
    pub fn finish(self, outlet: &Outlet<Batch>) {
        if !self.positions.is_empty() {
            outlet.send(self);
        }
    }

    fn into_fields(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        fn put<T: Element>(fields: &Bound<'_, PyDict>, name: &str, column: Vec<T>) -> PyResult<()> {
            fields.set_item(name, PyArray1::from_vec(fields.py(), column))
        }
        let (fields, [white_elo, black_elo]) = (PyDict::new(py), self.ratings);
        fields.set_item("positions", Positions(self.positions))?;
        put(&fields, "game", self.game)?;
        put(&fields, "ply", self.ply)?;
        put(&fields, "move", self.mv)?;
        put(&fields, "result", self.result)?;
        put(&fields, "white_elo", white_elo)?;
        put(&fields, "black_elo", black_elo)?;
        put(&fields, "clock", self.clock)?;
        put(&fields, "eval", self.eval)?;
        put(&fields, "mate", self.mate)?;
        Ok(fields)
    }
}

/// The positions of a file, as the fields of one `Batch` after another.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct PositionFeed(Feed<Batch>);

#[pymethods]
impl PositionFeed {
    #[new]
    fn new(
        py: Python<'_>,
        job: Job,
        sieve: PositionFilter,
        is_self_play: bool,
    ) -> PyResult<PositionFeed> {
        let read = if is_self_play { from_self_play::read } else { from_pgn::read };
        let feed = Feed::start(py, job, move |job, input, outlet| {
            let mut batch = Batch::default();
            let ended = read(job, sieve, input, outlet, &mut batch);
            batch.finish(outlet);
            ended
        });
        feed.map(PositionFeed)
    }

    fn __iter__(this: Py<PositionFeed>) -> Py<PositionFeed> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.0.next(py)?.map(|batch| batch.into_fields(py)).transpose()
    }
}
