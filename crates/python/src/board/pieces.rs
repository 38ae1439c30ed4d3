//! What stands where, and the rest of a position's state.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use tabiya_chess::{Bitboard, Wing, attacks};

use super::Board;
use crate::arguments::{PieceType, Side, SquareNumber, is_white, piece_type};
use crate::piece::Piece;
use crate::square_set::SquareSet;

impl Board {
    fn may_castle(&self, color: Side, wing: Wing) -> bool {
        self.position().castling_rook(color.0, wing).is_some()
    }
}

#[pymethods]
impl Board {
    /// The side to move: `WHITE` or `BLACK`. Setting it clears the move stack.
    #[getter]
    fn turn(&self) -> bool {
        is_white(self.position().turn())
    }

    #[setter]
    fn set_turn(&mut self, turn: Side) -> PyResult<()> {
        if turn.0 == self.position().turn() {
            self.game = (*self.position()).into();
            return Ok(());
        }
        self.edit(|setup| setup.turn = turn.0)
    }

    /// The number of the move about to be played, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().move_number()
    }

    /// Half-moves since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    /// The square on which a pawn may capture en passant, if that is legal; otherwise `None`.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.position().en_passant().map(|square| square.index())
    }

    /// A mask of the rooks that may still castle.
    #[getter]
    fn castling_rights(&self) -> u64 {
        self.position().castling_rooks().0
    }

    /// A mask of the squares that hold a piece.
    #[getter]
    fn occupied(&self) -> u64 {
        self.position().occupied().0
    }

    /// Half-moves since the start of the game, by the move number and the turn.
    pub fn ply(&self) -> u32 {
        2 * (self.fullmove_number() - 1) + u32::from(!self.turn())
    }

    /// Whether a side may still castle on either wing.
    fn has_castling_rights(&self, color: Side) -> bool {
        Wing::ALL.into_iter().any(|wing| self.may_castle(color, wing))
    }

    /// Whether a side may still castle toward the h-file.
    fn has_kingside_castling_rights(&self, color: Side) -> bool {
        self.may_castle(color, Wing::King)
    }

    /// Whether a side may still castle toward the a-file.
    fn has_queenside_castling_rights(&self, color: Side) -> bool {
        self.may_castle(color, Wing::Queen)
    }

    /// Whether a pawn may capture en passant.
    fn has_legal_en_passant(&self) -> bool {
        self.position().en_passant().is_some()
    }

    /// The piece on a square, or `None`.
    fn piece_at(&self, square: SquareNumber) -> Option<Piece> {
        self.position().piece_at(square.0).map(Piece)
    }

    /// The type of the piece on a square, or `None`.
    fn piece_type_at(&self, square: SquareNumber) -> Option<usize> {
        self.position().role_at(square.0).map(piece_type)
    }

    /// The colour of the piece on a square, or `None`.
    fn color_at(&self, square: SquareNumber) -> Option<bool> {
        self.position().piece_at(square.0).map(|piece| is_white(piece.color))
    }

    /// Every piece, by its square.
    fn piece_map(&self) -> BTreeMap<usize, Piece> {
        let setup = self.position().setup();
        setup.pieces().map(|(square, piece)| (square.index(), Piece(piece))).collect()
    }

    /// The square of a side's king.
    fn king(&self, color: Side) -> usize {
        self.position().king(color.0).index()
    }

    /// The squares of a side's pieces of one type.
    fn pieces(&self, piece_type: PieceType, color: Side) -> SquareSet {
        SquareSet(self.position().pieces(color.0, piece_type.0))
    }

    /// The same as `pieces`, as a mask.
    fn pieces_mask(&self, piece_type: PieceType, color: Side) -> u64 {
        self.pieces(piece_type, color).0.0
    }

    /// The squares that the piece on a square attacks, pinned or not.
    fn attacks(&self, square: SquareNumber) -> SquareSet {
        let reach = |piece| attacks::of(piece, square.0, self.position().occupied());
        SquareSet(self.position().piece_at(square.0).map_or(Bitboard::EMPTY, reach))
    }

    /// The squares of a side's pieces that attack a square, pinned or not.
    fn attackers(&self, color: Side, square: SquareNumber) -> SquareSet {
        let position = self.position();
        SquareSet(position.attackers(square.0) & position.by_color(color.0))
    }

    /// Whether any piece of a side attacks a square.
    fn is_attacked_by(&self, color: Side, square: SquareNumber) -> bool {
        self.attackers(color, square).0.any()
    }

    /// The squares of the pieces that give check.
    fn checkers(&self) -> SquareSet {
        SquareSet(self.position().checkers())
    }

    /// Puts a piece, or `None`, on a square, and clears the move stack.
    ///
    /// Raises `InvalidFenError`, and changes nothing, if the position could then not be played.
    #[pyo3(signature = (square, piece))]
    fn set_piece_at(&mut self, square: SquareNumber, piece: Option<&Piece>) -> PyResult<()> {
        self.edit(|setup| setup[square.0] = piece.map(|piece| piece.0))
    }

    /// Empties a square as `set_piece_at` does, and returns the piece that stood there.
    fn remove_piece_at(&mut self, square: SquareNumber) -> PyResult<Option<Piece>> {
        let piece = self.piece_at(square);
        self.set_piece_at(square, None).map(|()| piece)
    }
}
