//! Boards in pickles.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tabiya_chess::Bitboard;

use super::{BaseBoard, Held, History};
use crate::diagram::{Diagram, EnPassant, FenStyle, Move};
use crate::errors::{check_pickle_version, fen_error, value_error};

const VERSION: u32 = 2;

/// A diagram that the move before it does not explain: its ply, its FEN, and its rights as claimed.
type Edit = (usize, String, u64);

fn edits(history: &History) -> Vec<Edit> {
    let style = FenStyle { shredder: true, en_passant: EnPassant::Always, promoted: Some(true) };
    let diagrams = history.past.iter().map(|(before, _)| before).chain([&history.now]);
    let expected = history.past.iter().map(|(before, mv)| Some(before.after(*mv)));
    let pairs = diagrams.zip([None].into_iter().chain(expected)).enumerate();
    let unexplained = pairs.filter(|(_, (found, expected))| Some(**found) != *expected);
    unexplained.map(|(ply, (it, _))| (ply, it.fen(style), it.castling_rights.0)).collect()
}

#[pymethods]
impl BaseBoard {
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (edits, moves) = {
            let history = this.history().borrow();
            (edits(&history), Vec::from_iter(history.past.iter().map(|it| it.1.to_string())))
        };
        let state =
            (VERSION, edits, this.now().chess960, moves.join(" "), this.getattr("__dict__")?);
        let make = this.py().import("copyreg")?.getattr("__newobj__")?;
        (make, (this.get_type(),), state).into_pyobject(this.py())
    }

    fn __setstate__(this: &Bound<'_, Self>, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let (version, chess960) = (state.get_item(0)?.extract()?, || state.get_item(2)?.extract());
        let edits: Vec<(usize, String, Option<u64>)> = if version == 1 {
            vec![(0, state.get_item(1)?.extract()?, None)]
        } else {
            check_pickle_version("board", version, VERSION)?;
            this.getattr("__dict__")?.cast_into::<PyDict>()?.update(state.get_item(4)?.cast()?)?;
            state.get_item(1)?.extract()?
        };
        let mut history = History::new(Diagram { chess960: chess960()?, ..this.now() });
        let (text, mut edits) =
            (state.get_item(3)?.extract::<String>()?, edits.into_iter().peekable());
        for (ply, word) in text.split_whitespace().map(Some).chain([None]).enumerate() {
            if let Some((_, fen, rights)) = edits.next_if(|edit| edit.0 == ply) {
                history.now = history.now.read_fen(&fen).map_err(fen_error)?;
                history.now.castling_rights = rights.map_or(history.now.castling_rights, Bitboard);
            }
            if let Some(word) = word {
                history.push(
                    Move::from_uci(word).ok_or_else(|| value_error("the pickle is damaged"))?,
                );
            }
        }
        drop(this.history().replace(history));
        Ok(())
    }
}
