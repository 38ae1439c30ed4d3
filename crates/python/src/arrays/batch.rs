//! Positions with what their games say of them, gathered into batches.

use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rand::Rng;
use tabiya_chess::pgn::Score;
use tabiya_chess::{self as chess, Position};

use super::{Positions, from_pgn, from_self_play};
use crate::move_index::INDEX;
use crate::moves::Move;
use crate::reading::{Feed, Job, Outlet};

/// A position in which a move was played.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub position: Position,
    pub ply: u32,
    pub mv: chess::Move,
    /// The mover's seconds after the move, or NaN.
    pub clock: f32,
    /// Of this position, for White.
    pub score: Option<Score>,
}

/// One game's rows, and what holds for them all. Unknown numbers are NaN.
#[derive(Debug)]
pub struct GameRows {
    pub number: u64,
    /// White's points.
    pub result: f32,
    /// White's and Black's.
    pub ratings: [f32; 2],
    pub rows: Vec<Row>,
}

/// Which positions of a selected game to keep.
#[derive(Clone, Copy, Debug, FromPyObject)]
pub struct Sieve {
    share: f64,
    pub only_evaluated: bool,
    only_quiet: bool,
}

impl Sieve {
    /// It draws once for every row, so that the other tests do not change the sample.
    #[inline]
    pub fn keeps(&self, row: &Row, random: &mut impl Rng) -> bool {
        let Row { position, mv, .. } = row;
        let is_quiet =
            || !position.is_capture(*mv) && mv.promotion().is_none() && !position.is_check();
        (self.share >= 1.0 || random.random::<f64>() < self.share)
            && (!self.only_evaluated || row.score.is_some())
            && (!self.only_quiet || is_quiet())
    }
}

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
    pub fn add(&mut self, game: &GameRows, size: usize, outlet: &Outlet<Batch>) {
        let mut rest = &game.rows[..];
        while !rest.is_empty() {
            let room = size.saturating_sub(self.positions.len()).max(1);
            let (fitting, later) = rest.split_at(room.min(rest.len()));
            self.extend(game, fitting);
            if self.positions.len() >= size {
                outlet.send(std::mem::take(self));
                self.positions.reserve_exact(size);
            }
            rest = later;
        }
    }

    fn extend(&mut self, game: &GameRows, rows: &[Row]) {
        let (index, length) = (&*INDEX, self.positions.len() + rows.len());
        let move_index = |row: &Row| index.of(Move::of(row.mv, row.position.variant()));
        self.positions.extend(rows.iter().map(|row| row.position));
        self.game.resize(length, game.number as i64);
        self.ply.extend(rows.iter().map(|row| row.ply as i32));
        self.mv.extend(rows.iter().map(|row| move_index(row).map_or(-1, |it| it as i64)));
        self.result.resize(length, game.result);
        self.ratings[0].resize(length, game.ratings[0]);
        self.ratings[1].resize(length, game.ratings[1]);
        self.clock.extend(rows.iter().map(|row| row.clock));
        self.eval.extend(rows.iter().map(|row| match row.score {
            Some(Score::Centipawns(value)) => value as f32,
            Some(Score::Mate(moves)) => moves as f32 * f32::INFINITY,
            None => f32::NAN,
        }));
        self.mate.extend(rows.iter().map(|row| match row.score {
            Some(Score::Mate(moves)) => moves,
            _ => 0,
        }));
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
    fn new(py: Python<'_>, job: Job, sieve: Sieve, is_self_play: bool) -> PyResult<PositionFeed> {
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
