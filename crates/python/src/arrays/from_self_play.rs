//! The positions in a file from `tabiya train data`.

use std::io;

use pyo3::prelude::*;
use rand_pcg::Pcg64Mcg;
use tabiya_chess::{Color, pgn};
use tabiya_engine::{Score, Verdict};
use tabiya_train::data::{ReadError, Reader, Record};

use super::batch::Batch;
use super::rows::{PositionFilter, Rows};
use crate::errors::value_error;
use crate::reading::input::Input;
use crate::reading::{Job, Outlet};

pub fn read(
    job: &Job,
    sieve: PositionFilter,
    input: Input,
    outlet: &mut Outlet<Batch>,
    batch: &mut Batch,
) -> PyResult<()> {
    let mut number = 0;
    for record in Reader::new(input) {
        match record {
            _ if outlet.is_abandoned() => break,
            Ok(record) => {
                number += 1;
                if let Some(random) = job.selection.draw(number) {
                    batch.add(&rows(&record, number, sieve, random), job.size, outlet)?;
                }
            }
            Err(error) => meet(&error, outlet)?,
        }
    }
    Ok(())
}

fn meet(error: &ReadError, outlet: &mut Outlet<Batch>) -> PyResult<()> {
    let message = format!("{}: {error}", outlet.troubles.source);
    match error {
        ReadError::Damaged { .. } => {
            let warning = outlet.troubles.meet(message, value_error)?;
            outlet.warn(warning);
            Ok(())
        }
        ReadError::Io(cause) | ReadError::BrokenOff { cause, .. } => {
            Err(io::Error::new(cause.kind(), message).into())
        }
        _ => Err(value_error(message)),
    }
}

fn rows(record: &Record, number: u64, sieve: PositionFilter, random: Pcg64Mcg) -> Rows {
    let (mut position, mut rows) = (record.start, Rows::new(number, sieve, random));
    for &(mv, score) in &record.moves {
        rows.play(&position, mv, for_white(score, position.turn()).into());
        position = position.play_unchecked(mv);
    }
    rows.result = record.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0));
    rows
}

/// A record holds the [`Score::value`] for the mover.
fn for_white(value: i16, mover: Color) -> pgn::Score {
    let value = i32::from(value);
    let plies = Score::mate_in(0).value().abs_diff(value.abs()) as usize;
    let score = match value {
        _ if value.abs() <= Record::HIGHEST_ESTIMATE.into() => Score::centipawns(value),
        1.. => Score::mate_in(plies),
        _ => Score::mated_in(plies),
    };
    match score.verdict() {
        Verdict::Centipawns(value) => pgn::Score::Centipawns(value * mover.pick(1, -1)),
        Verdict::Mate(moves) => pgn::Score::Mate(moves * mover.pick(1, -1)),
    }
}
