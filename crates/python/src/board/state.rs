//! Questions about a position: its checks, its rights, whether it is valid, and its name.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use tabiya_chess::Wing;

use super::{Board, Held};
use crate::arguments::{Side, is_white};
use crate::opening::Opening;
use crate::square_set::SquareSet;

#[pymethods]
impl Board {
    /// Half-moves since the start of the game, by the move number and the turn.
    fn ply(this: &Bound<'_, Self>) -> i64 {
        this.now().ply()
    }

    /// Whether the side to move is in check.
    fn is_check(this: &Bound<'_, Self>) -> bool {
        this.now().is_check()
    }

    /// Whether the side that has moved is in check.
    fn was_into_check(this: &Bound<'_, Self>) -> bool {
        this.now().was_into_check()
    }

    /// The squares of the pieces that give check.
    fn checkers(this: &Bound<'_, Self>) -> SquareSet {
        this.now().checkers().into()
    }

    /// The same as `checkers`, as a mask.
    fn checkers_mask(this: &Bound<'_, Self>) -> u64 {
        this.now().checkers().0
    }

    /// Those of `castling_rights` whose king and rook are in place.
    fn clean_castling_rights(this: &Bound<'_, Self>) -> u64 {
        this.now().clean_castling_rights().0
    }

    /// Whether a side may still castle on either wing.
    fn has_castling_rights(this: &Bound<'_, Self>, color: Side) -> bool {
        this.now().castling_rooks(color.0).any()
    }

    /// Whether a side may still castle toward the h-file.
    fn has_kingside_castling_rights(this: &Bound<'_, Self>, color: Side) -> bool {
        this.now().has_castling_right(color.0, Wing::King)
    }

    /// Whether a side may still castle toward the a-file.
    fn has_queenside_castling_rights(this: &Bound<'_, Self>, color: Side) -> bool {
        this.now().has_castling_right(color.0, Wing::Queen)
    }

    /// Whether some right is possible only in Chess960.
    fn has_chess960_castling_rights(this: &Bound<'_, Self>) -> bool {
        this.now().has_chess960_castling_rights()
    }

    /// Whether a pawn may capture en passant.
    fn has_legal_en_passant(this: &Bound<'_, Self>) -> bool {
        this.now().legal_ep_square().is_some()
    }

    /// Whether a pawn stands ready to capture en passant, pinned or not.
    fn has_pseudo_legal_en_passant(this: &Bound<'_, Self>) -> bool {
        this.now().pseudo_legal_ep_square().is_some()
    }

    /// What is wrong with the position, as a `Status`.
    fn status<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tabiya._status")?.call_method1("Status", (this.now().status(),))
    }

    /// Whether `status` finds nothing wrong.
    fn is_valid(this: &Bound<'_, Self>) -> bool {
        this.now().status() == 0
    }

    /// The opening of the last position in the game that has a name, or `None`.
    fn opening(this: &Bound<'_, Self>) -> PyResult<Option<Opening>> {
        Ok(tabiya_openings::Opening::of_game(&this.game()?).map(Opening::from))
    }

    /// A 64-bit hash of all that the repetition rule compares. It is not Polyglot's.
    fn key(this: &Bound<'_, Self>) -> PyResult<u64> {
        Ok(this.position()?.key())
    }

    /// All that the repetition rule compares. It is private in python-chess, yet many bots use it.
    fn _transposition_key<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let now = this.now();
        let [pawns, knights, bishops, rooks, queens, kings] = now.roles.map(|set| set.0);
        let [white, black] = now.colors.map(|set| set.0);
        let (turn, rights) = (is_white(now.turn), now.clean_castling_rights().0);
        let en_passant = now.legal_ep_square().map(|square| square.index());
        (pawns, knights, bishops, rooks, queens, kings, white, black, turn, rights, en_passant)
            .into_pyobject(this.py())
    }

    fn _polyglot_key(this: &Bound<'_, Self>) -> u64 {
        this.now().polyglot_key()
    }

    fn _legal_drop_squares(this: &Bound<'_, Self>) -> u64 {
        this.now().legal_drop_squares().0
    }
}
