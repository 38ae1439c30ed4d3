//! Castling rights, and the two ways to write the move.

use tabiya_chess::{Bitboard, Color, File, Role, Square, Wing, attacks};

use super::{Diagram, Move, Rules, back_rank, descending};

const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);

pub fn wing(from: Square, to: Square) -> Wing {
    if to.file() < from.file() { Wing::Queen } else { Wing::King }
}

impl Diagram {
    /// The king that may castle.
    #[inline(always)]
    fn home_king(&self, color: Color) -> Option<Square> {
        ((self.pieces(color, Role::King) - self.promoted) & back_rank(color)).first()
    }

    /// The claimed rights whose king and rook are in place.
    #[inline]
    pub fn clean_castling_rights(&self) -> Bitboard {
        if self.castling_rights.is_empty() {
            return Bitboard::EMPTY;
        }
        self.castling_rooks(Color::White) | self.castling_rooks(Color::Black)
    }

    #[inline(always)]
    pub fn castling_rooks(&self, color: Color) -> Bitboard {
        let rooks = self.castling_rights & self.pieces(color, Role::Rook) & back_rank(color);
        let kings = (self.pieces(color, Role::King) - self.promoted) & back_rank(color);
        if !self.chess960 {
            let is_home = (kings & File::E.bitboard()).any();
            return if is_home { rooks & CORNERS } else { Bitboard::EMPTY };
        }
        let Some(king) = kings.last() else { return Bitboard::EMPTY };
        let outermost =
            [rooks.first().filter(|&it| it < king), rooks.last().filter(|&it| it > king)];
        outermost.into_iter().flatten().collect()
    }

    pub fn has_castling_right(&self, color: Color, side: Wing) -> bool {
        let Some(king) = self.home_king(color) else { return false };
        self.castling_rooks(color).into_iter().any(|rook| wing(king, rook) == side)
    }

    /// Whether the rights would be void in standard chess.
    pub fn has_chess960_castling_rights(&self) -> bool {
        let rights = Diagram { chess960: true, ..*self }.clean_castling_rights();
        (rights - Diagram { chess960: false, ..*self }.clean_castling_rights()).any()
    }

    pub fn legal_castling(&self, from: Bitboard, to: Bitboard) -> Vec<Move> {
        let mut moves = Vec::new();
        self.castling_moves(from, to, &mut moves);
        moves
    }

    /// Adds the legal castling moves, for the rooks on `to`.
    #[inline]
    pub fn castling_moves(&self, from: Bitboard, to: Bitboard, moves: &mut Vec<Move>) {
        let rooks = self.castling_rooks(self.turn) & to;
        if rooks.is_empty() || self.is_variant_end() {
            return;
        }
        let Some(king) = self.home_king(self.turn).filter(|&king| from.contains(king)) else {
            return;
        };
        for rook in descending(rooks).filter(|&rook| self.can_castle(king, rook)) {
            moves.push(self.as_written(Move::plain(king, rook), self.chess960));
        }
    }

    fn can_castle(&self, king: Square, rook: Square) -> bool {
        let side = wing(king, rook);
        let [king_to, rook_to] =
            [side.king_file(), side.rook_file()].map(|file| Square::new(file, king.rank()));
        let (walk, ends) =
            (attacks::between(king, king_to), king_to.bitboard() | rook_to.bitboard());
        let others = self.occupied - king.bitboard() - rook.bitboard();
        if ((walk | attacks::between(rook, rook_to) | ends) & others).any() {
            return false;
        }
        let is_safe = |square, occupied| !self.is_attacked_for_king(square, occupied);
        // The rook may have been shielding the king's destination.
        (walk | king.bitboard()).into_iter().all(|it| is_safe(it, others | rook.bitboard()))
            && is_safe(king_to, others | rook_to.bitboard())
    }

    /// Whether the mover's king would be in check on a square.
    pub(super) fn is_attacked_for_king(&self, square: Square, occupied: Bitboard) -> bool {
        let is_immune = self.rules.is_losing()
            || (self.rules == Rules::Atomic
                && (attacks::king(square) & self.pieces(!self.turn, Role::King)).any());
        !is_immune && self.attackers(!self.turn, square, occupied).any()
    }

    /// Castling as the king's two steps, unless `chess960`. Other moves stay as they are.
    #[inline(always)]
    pub fn as_written(&self, mv: Move, chess960: bool) -> Move {
        if chess960 || !self.is_from_kings_home(mv) || !CORNERS.contains(mv.to) {
            return mv;
        }
        Move::plain(mv.from, Square::new(wing(mv.from, mv.to).king_file(), mv.from.rank()))
    }

    /// Castling as king takes rook. Other moves stay as they are.
    #[inline(always)]
    pub fn onto_rook(&self, mv: Move) -> Move {
        if !self.is_from_kings_home(mv) || self.by_role(Role::Rook).contains(mv.to) {
            return mv;
        }
        match mv.to.file() {
            File::G => Move::plain(mv.from, Square::new(File::H, mv.from.rank())),
            File::C => Move::plain(mv.from, Square::new(File::A, mv.from.rank())),
            _ => mv,
        }
    }

    /// Whether a king moves along the back rank from e1 or e8.
    #[inline(always)]
    fn is_from_kings_home(&self, mv: Move) -> bool {
        (self.by_role(Role::King) & File::E.bitboard() & Bitboard::BACK_RANKS).contains(mv.from)
            && mv.from.rank() == mv.to.rank()
            && mv.promotion.is_none()
    }

    /// The wing on which a pseudo-legal move castles.
    pub fn castling_wing(&self, mv: Move) -> Option<Wing> {
        let is_far = mv.from.file().index().abs_diff(mv.to.file().index()) > 1;
        let is_castling = self.by_role(Role::King).contains(mv.from)
            && (is_far || self.pieces(self.turn, Role::Rook).contains(mv.to));
        is_castling.then(|| wing(mv.from, mv.to))
    }
}
