//! Making a move.

use tabiya_chess::{Bitboard, Color, Rank, Role, Square, attacks};

use super::castling::wing;
use super::{Diagram, Move, Rules, back_rank};

impl Diagram {
    pub fn after(&self, mv: Move) -> Diagram {
        let mut after = *self;
        after.play(mv);
        after
    }

    /// Plays a pseudo-legal move or the null move. Any other gives some board, and no panic.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        let us = self.turn;
        self.castling_rights = self.clean_castling_rights();
        self.halfmove_clock = if self.is_zeroing(mv) && mv.drop.is_none() {
            0
        } else {
            self.halfmove_clock.saturating_add(1)
        };
        self.fullmove_number = self.fullmove_number.saturating_add(us.index() as u32);
        let is_en_passant = self.is_en_passant(mv);
        self.ep_square = None;
        if let Some(role) = mv.drop {
            let held = &mut self.pockets[us.index()][role.index()];
            *held = held.saturating_sub(1);
            self.remove(mv.to.bitboard());
            self.put(mv.to, role.of(us), false);
        } else if let Some(role) = self.role_at(mv.from).filter(|_| mv != Move::NULL) {
            self.move_piece(
                role,
                if self.chess960 { mv } else { self.onto_rook(mv) },
                is_en_passant,
            );
        }
        self.turn = !us;
        if self.rules == Rules::ThreeCheck && self.is_check() {
            self.remaining_checks[us.index()] = self.remaining_checks[us.index()].saturating_sub(1);
        }
    }

    #[inline(always)]
    fn move_piece(&mut self, role: Role, mv: Move, is_en_passant: bool) {
        let (us, from, to) = (self.turn, mv.from.bitboard(), mv.to.bitboard());
        let was_promoted = self.promoted.contains(mv.from);
        self.castling_rights &= !(from | to);
        if role == Role::King && !was_promoted {
            self.castling_rights &= !back_rank(us);
        }
        if role == Role::King && self.by_color(us).contains(mv.to) {
            return self.castle(mv.from, mv.to);
        }
        if role == Role::Pawn
            && mv.from.rank() == Rank::Second.relative_to(us)
            && from.forward(us).forward(us) == to
        {
            self.ep_square = from.forward(us).first();
        }
        let victim = if is_en_passant { to.forward(!us) } else { to };
        let is_capture = is_en_passant || (victim & self.occupied).any();
        if is_capture {
            self.note_capture(victim);
        }
        self.remove(from | victim);
        self.put(
            mv.to,
            mv.promotion.unwrap_or(role).of(us),
            was_promoted || mv.promotion.is_some(),
        );
        if is_capture && self.rules == Rules::Atomic {
            self.explode(mv.to);
        }
    }

    fn castle(&mut self, king: Square, rook: Square) {
        let side = wing(king, rook);
        let [king_to, rook_to] =
            [side.king_file(), side.rook_file()].map(|file| Square::new(file, king.rank()));
        self.remove([king, rook, king_to, rook_to].into_iter().collect());
        self.put(king_to, Role::King.of(self.turn), false);
        self.put(rook_to, Role::Rook.of(self.turn), false);
    }

    #[inline(always)]
    fn note_capture(&mut self, victim: Bitboard) {
        self.drop_rights_of_kings(victim);
        if self.rules == Rules::Crazyhouse {
            let role = victim.first().and_then(|square| self.role_at(square));
            let role = role.filter(|_| (victim & self.promoted).is_empty()).unwrap_or(Role::Pawn);
            let held = &mut self.pockets[self.turn.index()][role.index()];
            *held = held.saturating_add(1);
        }
    }

    fn explode(&mut self, center: Square) {
        let blast = (attacks::king(center) - self.by_role(Role::Pawn)) | center.bitboard();
        self.drop_rights_of_kings(blast);
        self.castling_rights &= !blast;
        self.remove(blast);
    }

    #[inline(always)]
    fn drop_rights_of_kings(&mut self, lost: Bitboard) {
        for color in Color::ALL {
            if ((self.pieces(color, Role::King) - self.promoted) & lost & back_rank(color)).any() {
                self.castling_rights &= !back_rank(color);
            }
        }
    }
}
