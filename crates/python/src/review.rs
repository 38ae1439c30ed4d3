//! Judging a game, and foreseeing people's moves, under `tabiya.review` and `tabiya.predict`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use tabiya_chess::pgn::Tree;
use tabiya_engine::Level;
use tabiya_engine::people::{Model, Observer};
use tabiya_play::review::{Examiner, Panel, Subject};

use crate::arguments::cores;
use crate::board::{Board, Held};
use crate::diagram::Move;
use crate::errors::{PgnError, value_error};
use crate::waiting::interruptible;

/// A game's review as JSON, and as annotated PGN.
#[pyfunction]
pub fn review_game(
    py: Python<'_>,
    pgn: &str,
    nodes: Option<u64>,
    threads: Option<usize>,
) -> PyResult<(String, String)> {
    let tree = pgn.parse::<Tree>().map_err(|error| PgnError::new_err(error.to_string()))?;
    let refusal = |fault| value_error(format_args!("the game cannot be reviewed: {fault}"));
    let (subject, is_stopped) = (Subject::new(tree).map_err(refusal)?, AtomicBool::new(false));
    let work = || {
        let panel =
            Panel::new(threads.unwrap_or_else(cores), nodes.unwrap_or(Examiner::DEFAULT_NODES));
        let mut panel = panel.map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        let review = panel.review(subject, |_, _| !is_stopped.load(Relaxed)).map_err(refusal)?;
        Ok((review.to_json().to_string(), review.annotated().to_string()))
    };
    interruptible(py, || is_stopped.store(true, Relaxed), work)
}

/// Each legal move with its probability, the likeliest first.
#[pyfunction]
pub fn predict_moves(board: &Bound<'_, Board>, level: u32) -> PyResult<Vec<(Move, f32)>> {
    let (game, ratings) = (board.game()?, Level::RATINGS);
    if !ratings.contains(&level) {
        let (low, high) = ratings.into_inner();
        return Err(value_error(format_args!("level must be from {low} to {high}, not {level}")));
    }
    if game.position().count_moves() == 0 {
        return Ok(Vec::new());
    }
    let observed = board.py().detach(|| Observer::new().map(|mut it| it.observe(&game)));
    let observed = observed.map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    let moves = Model::shipped().predict(&observed, level).into_iter();
    Ok(moves.map(|(mv, share)| (Move::of(mv, game.position().variant()), share)).collect())
}
