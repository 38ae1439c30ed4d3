//! What stands where, and what it attacks.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tabiya_chess::Bitboard;

use super::{BaseBoard, Held};
use crate::arguments::{ALL, PieceType, Side, SquareNumber, Squares, flag, is_white, piece_type};
use crate::diagram::{Diagram, descending};
use crate::piece::{Piece, object};
use crate::square_set::SquareSet;

#[pymethods]
impl BaseBoard {
    /// The piece on a square, or `None`.
    fn piece_at<'py>(this: &Bound<'py, Self>, square: SquareNumber) -> PyResult<Bound<'py, PyAny>> {
        object(this.py(), this.now().piece_at(square.0))
    }

    /// The type of the piece on a square, or `None`.
    fn piece_type_at(this: &Bound<'_, Self>, square: SquareNumber) -> Option<usize> {
        this.now().role_at(square.0).map(piece_type)
    }

    /// The colour of the piece on a square, or `None`.
    fn color_at(this: &Bound<'_, Self>, square: SquareNumber) -> Option<bool> {
        this.now().piece_at(square.0).map(|piece| is_white(piece.color))
    }

    /// The pieces by their squares, from h8 down.
    #[pyo3(signature = (*, mask = ALL))]
    fn piece_map<'py>(this: &Bound<'py, Self>, mask: Squares) -> PyResult<Bound<'py, PyDict>> {
        let (now, map) = (this.now(), PyDict::new(this.py()));
        for square in descending(now.occupied & mask.0) {
            map.set_item(square.index(), object(this.py(), now.piece_at(square))?)?;
        }
        Ok(map)
    }

    /// The square of a side's king, or `None`.
    fn king(this: &Bound<'_, Self>, color: Side) -> Option<usize> {
        this.now().king(color.0).map(|square| square.index())
    }

    /// The squares of a side's pieces of one type.
    fn pieces(this: &Bound<'_, Self>, piece_type: PieceType, color: Side) -> SquareSet {
        this.now().pieces(color.0, piece_type.0).into()
    }

    /// The same as `pieces`, as a mask.
    fn pieces_mask(this: &Bound<'_, Self>, piece_type: PieceType, color: Side) -> u64 {
        this.now().pieces(color.0, piece_type.0).0
    }

    /// The squares that the piece on a square attacks, pinned or not.
    fn attacks(this: &Bound<'_, Self>, square: SquareNumber) -> SquareSet {
        this.now().attacks_from(square.0).into()
    }

    /// The same as `attacks`, as a mask.
    fn attacks_mask(this: &Bound<'_, Self>, square: SquareNumber) -> u64 {
        this.now().attacks_from(square.0).0
    }

    /// The squares of a side's pieces that attack a square, pinned or not. With `occupied`, only
    /// those squares block the sliders.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers(
        this: &Bound<'_, Self>,
        color: Side,
        square: SquareNumber,
        occupied: Option<Squares>,
    ) -> SquareSet {
        Bitboard(Self::attackers_mask(this, color, square, occupied)).into()
    }

    /// The same as `attackers`, as a mask.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers_mask(
        this: &Bound<'_, Self>,
        color: Side,
        square: SquareNumber,
        occupied: Option<Squares>,
    ) -> u64 {
        let now = this.now();
        now.attackers(color.0, square.0, occupied.map_or(now.occupied, |it| it.0)).0
    }

    /// Whether there are any `attackers`.
    #[pyo3(signature = (color, square, occupied = None))]
    fn is_attacked_by(
        this: &Bound<'_, Self>,
        color: Side,
        square: SquareNumber,
        occupied: Option<Squares>,
    ) -> bool {
        Self::attackers_mask(this, color, square, occupied) != 0
    }

    /// The line on which a square is pinned to a side's king, or else all squares.
    fn pin(this: &Bound<'_, Self>, color: Side, square: SquareNumber) -> SquareSet {
        this.now().pin_line(color.0, square.0).into()
    }

    /// The same as `pin`, as a mask.
    fn pin_mask(this: &Bound<'_, Self>, color: Side, square: SquareNumber) -> u64 {
        this.now().pin_line(color.0, square.0).0
    }

    /// Whether a square is pinned to a side's king.
    fn is_pinned(this: &Bound<'_, Self>, color: Side, square: SquareNumber) -> bool {
        this.now().pin_line(color.0, square.0) != Bitboard::FULL
    }

    /// Puts a piece, or `None`, on a square. Like every change of the pieces, it forgets the moves.
    #[pyo3(signature = (square, piece, promoted = false))]
    fn set_piece_at(
        this: &Bound<'_, Self>,
        square: SquareNumber,
        piece: Option<&Piece>,
        #[pyo3(from_py_with = flag)] promoted: bool,
    ) -> PyResult<()> {
        this.restart(|now| {
            now.remove(square.0.bitboard());
            piece.into_iter().for_each(|piece| now.put(square.0, piece.0, promoted));
        })
    }

    /// Empties a square, and returns the piece that stood there.
    fn remove_piece_at<'py>(
        this: &Bound<'py, Self>,
        square: SquareNumber,
    ) -> PyResult<Bound<'py, PyAny>> {
        let piece = Self::piece_at(this, square)?;
        Self::set_piece_at(this, square, None, false).map(|()| piece)
    }

    /// Replaces all the pieces with those of a mapping from squares.
    fn set_piece_map(
        this: &Bound<'_, Self>,
        pieces: &Bound<'_, pyo3::types::PyMapping>,
    ) -> PyResult<()> {
        let mut filled = Diagram::EMPTY;
        for item in pieces.items()? {
            let (square, piece): (SquareNumber, Bound<'_, Piece>) = item.extract()?;
            filled.put(square.0, piece.get().0, false);
        }
        this.restart(|now| now.take_pieces(&filled))
    }
}
