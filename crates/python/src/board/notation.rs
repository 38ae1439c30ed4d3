//! Positions and moves as text.

use pyo3::prelude::*;
use tabiya_chess::{self as chess, Color};

use super::Board;
use crate::errors::move_error;
use crate::moves::Move;

impl Board {
    fn read_uci(&self, text: &str) -> PyResult<chess::Move> {
        let position = self.position();
        if text == "0000" { position.parse_move_or_null(text) } else { position.parse_uci(text) }
            .map_err(move_error)
    }

    fn fen_fields(&self, count: usize) -> String {
        self.position().fen().split(' ').take(count).collect::<Vec<_>>().join(" ")
    }
}

#[pymethods]
impl Board {
    /// The position as FEN. `shredder` names each castling rook by its file.
    #[pyo3(signature = (*, shredder = false))]
    fn fen(&self, shredder: bool) -> String {
        if shredder { self.position().shredder_fen() } else { self.position().fen() }
    }

    /// The position as FEN, with each castling rook named by its file.
    fn shredder_fen(&self) -> String {
        self.fen(true)
    }

    /// The FEN's first field: the pieces.
    fn board_fen(&self) -> String {
        self.fen_fields(1)
    }

    /// The FEN without its two counters.
    fn epd(&self) -> String {
        self.fen_fields(4)
    }

    /// A legal move in Standard Algebraic Notation, such as `Nbd2` or `exd8=Q#`.
    fn san(&self, r#move: &Move) -> PyResult<String> {
        Ok(self.position().san(r#move.resolve(self.position())?))
    }

    /// A legal move in UCI notation, with castling as this board writes it.
    fn uci(&self, r#move: &Move) -> PyResult<String> {
        Ok(self.position().uci(r#move.resolve(self.position())?).to_string())
    }

    /// Moves from this position with their numbers, such as `1... e5 2. Nf3`.
    fn variation_san(&self, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        let (mut board, mut words) = (Board::from(*self.position()), Vec::new());
        for item in variation.try_iter()? {
            let position = *board.position();
            let mv = item?.extract::<Move>()?.resolve(&position)?;
            if position.turn() == Color::White || words.is_empty() {
                words.push(format!(
                    "{}{}",
                    position.move_number(),
                    position.turn().pick(".", "...")
                ));
            }
            words.push(position.san(mv));
            board.advance(mv);
        }
        Ok(words.join(" "))
    }

    /// The legal move that SAN means. Long algebraic, UCI notation and `0-0` are read too.
    ///
    /// Raises `InvalidMoveError`, `IllegalMoveError` or `AmbiguousMoveError`.
    fn parse_san(&self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        self.show(py, self.position().parse_move_or_null(san).map_err(move_error)?)
    }

    /// The legal move that UCI notation means. Raises `InvalidMoveError` or `IllegalMoveError`.
    fn parse_uci(&self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        self.show(py, self.read_uci(uci)?)
    }

    /// Plays and returns the move that `parse_san` finds.
    fn push_san(&mut self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        let mv = self.position().parse_move_or_null(san).map_err(move_error)?;
        self.advance(mv);
        self.show(py, mv)
    }

    /// Plays and returns the move that `parse_uci` finds.
    fn push_uci(&mut self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        let mv = self.read_uci(uci)?;
        self.advance(mv);
        self.show(py, mv)
    }
}
