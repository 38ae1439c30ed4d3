//! Asking about one move. All but the first two take it to be pseudo-legal.

use pyo3::prelude::*;
use tabiya_chess::Wing;

use super::{Board, Held};
use crate::diagram::Move;

#[pymethods]
impl Board {
    /// Whether a move is legal now.
    fn is_legal(this: &Bound<'_, Self>, r#move: Option<Move>) -> bool {
        r#move.is_some_and(|mv| this.now().is_legal(mv))
    }

    /// Whether a move is legal, or would be if the king could be left in check.
    fn is_pseudo_legal(this: &Bound<'_, Self>, r#move: Option<Move>) -> bool {
        r#move.is_some_and(|mv| this.now().is_pseudo_legal(mv))
    }

    /// Whether a move leaves the mover's king in check.
    fn is_into_check(this: &Bound<'_, Self>, r#move: Move) -> bool {
        this.now().is_into_check(r#move)
    }

    /// Whether a move gives check.
    fn gives_check(this: &Bound<'_, Self>, r#move: Move) -> bool {
        this.now().after(r#move).is_check()
    }

    /// Whether a move takes a piece.
    fn is_capture(this: &Bound<'_, Self>, r#move: Move) -> bool {
        this.now().is_capture(r#move)
    }

    /// Whether a move is a capture en passant.
    fn is_en_passant(this: &Bound<'_, Self>, r#move: Move) -> bool {
        this.now().is_en_passant(r#move)
    }

    /// Whether a move is a capture or a pawn's.
    fn is_zeroing(this: &Bound<'_, Self>, r#move: Move) -> bool {
        this.now().is_zeroing(r#move)
    }

    /// Whether no position before a move can come again after it.
    fn is_irreversible(this: &Bound<'_, Self>, r#move: Move) -> bool {
        this.now().is_irreversible(r#move)
    }

    /// Whether a move is castling.
    fn is_castling(this: &Bound<'_, Self>, r#move: Move) -> bool {
        this.now().castling_wing(r#move).is_some()
    }

    /// Whether a move is castling toward the h-file.
    fn is_kingside_castling(this: &Bound<'_, Self>, r#move: Move) -> bool {
        this.now().castling_wing(r#move) == Some(Wing::King)
    }

    /// Whether a move is castling toward the a-file.
    fn is_queenside_castling(this: &Bound<'_, Self>, r#move: Move) -> bool {
        this.now().castling_wing(r#move) == Some(Wing::Queen)
    }
}
