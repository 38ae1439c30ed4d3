//! Making a move.

use super::Position;
use crate::moves::Kind;
use crate::{Bitboard, Color, Move, Piece, Rank, Role, Square, Wing, attacks, zobrist};

/// A move that is not legal in the position it was offered to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a legal move here")]
pub struct IllegalMove(pub Move);

/// Follows the pieces that a move lifts and sets down, as an incremental evaluation needs to.
pub trait PieceObserver {
    /// A piece leaves a square.
    fn remove(&mut self, piece: Piece, square: Square);
    /// A piece arrives on a square.
    fn add(&mut self, piece: Piece, square: Square);
}

impl Position {
    /// The position after a move.
    ///
    /// # Errors
    /// If the move is not legal here.
    #[inline]
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        if self.is_legal(mv) { Ok(self.play_unchecked(mv)) } else { Err(IllegalMove(mv)) }
    }

    /// The position after passing the turn, unless the side to move is in check.
    #[inline]
    pub fn play_null(&self) -> Option<Position> {
        (!self.is_check()).then(|| self.play_unchecked(Move::NULL))
    }

    /// The position after a move that this position generated or parsed. Any other move gives a
    /// meaningless position, though never undefined behaviour.
    #[inline(always)]
    #[must_use]
    pub fn play_unchecked(&self, mv: Move) -> Position {
        self.play_as(self.turn(), mv)
    }

    /// The key after a legal move, unless it changes castling rights or involves en passant. It is
    /// quicker than playing the move, and good enough to start loading a hash table's entry.
    ///
    /// ```
    /// use tabiya_chess::Position;
    ///
    /// let position = Position::from_fen("4k3/8/8/3p4/4P3/8/8/4K3 w - -")?;
    /// for mv in position.legal_moves() {
    ///     assert_eq!(position.likely_key_after(mv), position.play_unchecked(mv).key());
    /// }
    /// # Ok::<(), tabiya_chess::FenError>(())
    /// ```
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let (us, to) = (self.turn(), mv.to());
        let mut key = self.key ^ zobrist::BLACK_TO_MOVE;
        if self.theirs.contains(to) {
            key ^= zobrist::piece(self.role_of_occupant(to).of(!us), to);
        }
        key ^ zobrist::piece(mv.role().of(us), mv.from())
            ^ zobrist::piece(mv.arriving_role().of(us), to)
    }

    /// Takes the side to move as an argument, so that a caller who knows it saves the look-up.
    #[inline(always)]
    pub(crate) fn play_as(&self, us: Color, mv: Move) -> Position {
        let mut next = *self;
        next.key ^= zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.en_passant);
        next.en_passant = None;
        next.halfmove_clock = self.halfmove_clock.saturating_add(1);
        next.ply = self.ply.checked_add(1).unwrap_or(u16::MAX - 1);

        if mv.kind().is_ordinary() {
            next.move_piece(us, mv);
        } else if let Some(wing) = mv.castling() {
            next.castle(us, wing, mv);
        } else if mv.is_en_passant() {
            next.capture_en_passant(us, mv);
        }
        (next.ours, next.theirs) = (next.theirs, next.ours);

        if mv.kind() == Kind::DOUBLE_STEP {
            next.offer_en_passant(us, mv.to().behind(us));
        }
        next
    }

    #[inline(always)]
    fn move_piece(&mut self, us: Color, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        let touched = from.bitboard() | to.bitboard();
        if self.theirs.contains(to) {
            self.key ^= zobrist::piece(self.role_of_occupant(to).of(!us), to);
            self.halfmove_clock = 0;
        }
        if mv.role() == Role::Pawn {
            self.halfmove_clock = 0;
        }
        self.key ^= zobrist::piece(mv.role().of(us), from);
        self.key ^= zobrist::piece(mv.arriving_role().of(us), to);
        self.clear(touched);
        self.place(mv.arriving_role(), to.bitboard());
        self.ours ^= touched;
        self.theirs -= touched;

        let home = Rank::First.relative_to(us).bitboard();
        self.drop_castling(if mv.role() == Role::King { touched | home } else { touched });
    }

    #[inline(always)]
    fn castle(&mut self, us: Color, wing: Wing, mv: Move) {
        let (king, rook) = (mv.from(), mv.to());
        let king_to = Square::new(wing.king_file(), king.rank());
        let rook_to = Square::new(wing.rook_file(), king.rank());
        self.key ^=
            zobrist::piece(Role::King.of(us), king) ^ zobrist::piece(Role::King.of(us), king_to);
        self.key ^=
            zobrist::piece(Role::Rook.of(us), rook) ^ zobrist::piece(Role::Rook.of(us), rook_to);
        self.clear(rook.bitboard());
        self.place(Role::Rook, rook_to.bitboard());
        self.ours -= king.bitboard() | rook.bitboard();
        self.ours |= king_to.bitboard() | rook_to.bitboard();
        self.drop_castling(king.rank().bitboard());
    }

    #[inline(always)]
    fn capture_en_passant(&mut self, us: Color, mv: Move) {
        let (from, to, victim) = (mv.from(), mv.to(), mv.to().behind(us));
        self.key ^= zobrist::piece(Role::Pawn.of(us), from) ^ zobrist::piece(Role::Pawn.of(us), to);
        self.key ^= zobrist::piece(Role::Pawn.of(!us), victim);
        self.sets[0] ^= from.bitboard() | to.bitboard() | victim.bitboard();
        self.ours ^= from.bitboard() | to.bitboard();
        self.theirs ^= victim.bitboard();
        self.halfmove_clock = 0;
    }

    /// Called on the new position, after `mover`'s pawn has passed over `passed`.
    #[inline(always)]
    fn offer_en_passant(&mut self, mover: Color, passed: Square) {
        let neighbours = attacks::pawn(mover, passed) & self.by_role(Role::Pawn) & self.ours;
        if neighbours.any()
            && self.en_passant_capturers_on(crate::cpu::Portable, !mover, passed).any()
        {
            self.en_passant = Some(passed);
            self.key ^= zobrist::en_passant(Some(passed));
        }
    }

    #[inline(always)]
    fn clear(&mut self, squares: Bitboard) {
        self.sets = core::array::from_fn(|set| self.sets[set] - squares);
    }

    #[inline(always)]
    fn drop_castling(&mut self, squares: Bitboard) {
        let lost = self.castling.rooks() & squares;
        if lost.any() {
            self.key ^= zobrist::castling(lost);
            self.castling = self.castling.without(lost);
        }
    }

    /// Tells `observer` what a legal move would change: first the removals, then the additions.
    #[inline(always)]
    pub fn observe(&self, mv: Move, observer: &mut impl PieceObserver) {
        if mv == Move::NULL {
            return;
        }
        let us = self.turn();
        observer.remove(mv.role().of(us), mv.from());
        if let Some(wing) = mv.castling() {
            observer.remove(Role::Rook.of(us), mv.to());
            observer.add(Role::Rook.of(us), Square::new(wing.rook_file(), mv.to().rank()));
        } else if mv.is_en_passant() {
            observer.remove(Role::Pawn.of(!us), mv.to().behind(us));
        } else if let Some(victim) = self.captured(mv) {
            observer.remove(victim.of(!us), mv.to());
        }
        observer.add(mv.arriving_role().of(us), mv.destination());
    }
}
