//! Making moves, taking them back, and asking about one.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use tabiya_chess::{self as chess, Bitboard, Role, Wing};

use super::{Board, LegalMoves};
use crate::arguments::{PieceType, SquareNumber};
use crate::errors::move_error;
use crate::moves::Move;

impl Board {
    /// Plays a move that is known to be legal, or a pass that is known to be allowed.
    #[inline]
    pub fn advance(&mut self, mv: chess::Move) {
        let played =
            if mv == chess::Move::NULL { self.game.play_null() } else { self.game.play(mv) };
        debug_assert!(played.is_ok());
    }

    #[inline]
    pub fn show(&self, py: Python<'_>, mv: chess::Move) -> PyResult<Py<Move>> {
        Move::of(mv, self.position().variant()).shared(py)
    }

    fn castling(&self, mv: &Move) -> Option<Wing> {
        mv.find(self.position())?.castling()
    }
}

fn no_moves() -> PyErr {
    PyIndexError::new_err("no move has been played on this board")
}

#[pymethods]
impl Board {
    /// The moves that are legal now. They stay the same when the board changes.
    #[getter]
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves(*self.position())
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        Move::list(py, self.game.moves(), self.position().variant())
    }

    /// Plays a move, or raises `IllegalMoveError`. The null move passes, except in check.
    fn push(&mut self, r#move: &Move) -> PyResult<()> {
        self.advance(r#move.resolve(self.position())?);
        Ok(())
    }

    /// Takes back the last move and returns it. Raises `IndexError` if there is none.
    fn pop(&mut self, py: Python<'_>) -> PyResult<Py<Move>> {
        let mv = self.game.undo().ok_or_else(no_moves)?;
        self.show(py, mv)
    }

    /// The last move. Raises `IndexError` if there is none.
    fn peek(&self, py: Python<'_>) -> PyResult<Py<Move>> {
        self.show(py, *self.game.moves().last().ok_or_else(no_moves)?)
    }

    /// Forgets the moves, and keeps the position.
    fn clear_stack(&mut self) {
        *self = Board::from(*self.position());
    }

    /// The legal move between two squares, or `IllegalMoveError`. A pawn queens by default.
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn find_move(
        &self,
        py: Python<'_>,
        from_square: SquareNumber,
        to_square: SquareNumber,
        promotion: Option<PieceType>,
    ) -> PyResult<Py<Move>> {
        let mut mv = Move::new(from_square, to_square, promotion);
        if self.position().role_at(mv.from) == Some(Role::Pawn)
            && Bitboard::BACK_RANKS.contains(mv.to)
        {
            mv.promotion.get_or_insert(Role::Queen);
        }
        self.show(py, self.position().parse_uci(&mv.to_string()).map_err(move_error)?)
    }

    /// Whether a move is legal now.
    fn is_legal(&self, r#move: &Move) -> bool {
        r#move.find(self.position()).is_some()
    }

    /// Whether a move is legal and takes a piece.
    fn is_capture(&self, r#move: &Move) -> bool {
        r#move.find(self.position()).is_some_and(|mv| self.position().is_capture(mv))
    }

    /// Whether a move is a legal capture en passant.
    fn is_en_passant(&self, r#move: &Move) -> bool {
        r#move.find(self.position()).is_some_and(chess::Move::is_en_passant)
    }

    /// Whether a move is legal and resets the half-move clock.
    fn is_zeroing(&self, r#move: &Move) -> bool {
        let is_zeroing =
            |mv: chess::Move| mv.role() == Role::Pawn || self.position().is_capture(mv);
        r#move.find(self.position()).is_some_and(is_zeroing)
    }

    /// Whether a move is legal castling.
    fn is_castling(&self, r#move: &Move) -> bool {
        self.castling(r#move).is_some()
    }

    /// Whether a move is legal castling toward the h-file.
    fn is_kingside_castling(&self, r#move: &Move) -> bool {
        self.castling(r#move) == Some(Wing::King)
    }

    /// Whether a move is legal castling toward the a-file.
    fn is_queenside_castling(&self, r#move: &Move) -> bool {
        self.castling(r#move) == Some(Wing::Queen)
    }

    /// Whether a move is legal and gives check.
    fn gives_check(&self, r#move: &Move) -> bool {
        r#move.find(self.position()).is_some_and(|mv| self.position().play_unchecked(mv).is_check())
    }
}
