//! Legality that only the position after a move shows.

use super::Board;
use crate::moves::{Change, Class, Move};
use crate::rules::{Role, Rules};
use crate::square::Bitboard;

impl Board {
    /// Whether a move that the piece can make is legal, under rules that
    /// [need a trial](Rules::needs_trial).
    pub(super) fn passes_trial(&self, rules: &Rules, mv: Move) -> bool {
        let us = self.turn;
        if self.offends_own_kind(rules, mv) || self.blows_up_own_royal(rules, mv) {
            return false;
        }
        let next = self.with_pieces_moved(rules, mv);
        let may_check = rules.allows_checks && (rules.drops.may_check || mv.dropped().is_none());
        let is_threatened = |royal| next.is_threatened(rules, royal, us, next.occupied());
        !next.is_king_attacked(rules, us)
            && !self.pseudo_royals_after(rules, mv, &next).into_iter().any(is_threatened)
            && (may_check || !next.is_king_attacked(rules, !us))
            && !next
                .king(rules, us)
                .is_some_and(|king| next.faces_king(rules, king, !us, next.occupied()))
    }

    /// The pseudo-royal pieces that a move must leave safe. As in Fairy-Stockfish, only a pawn's
    /// promotion releases the others of its kind at once, and a dropped one is always protected.
    fn pseudo_royals_after(&self, rules: &Rules, mv: Move, next: &Board) -> Bitboard {
        if rules.is_first_reading
            || mv.castling().is_some()
            || matches!(mv.change, Change::Promotion(_))
        {
            return next.pseudo_royals(rules, self.turn);
        }
        let royals = self.pseudo_royals(rules, self.turn);
        let is_royal = match mv.class {
            Class::Drop(kind) => {
                rules.has_pseudo_royals() && rules.kinds(Role::Endangered, self.turn).contains(kind)
            }
            _ => royals.contains(mv.from),
        };
        if is_royal { royals & !mv.from.bitboard() | mv.to.bitboard() } else { royals }
    }

    fn offends_own_kind(&self, rules: &Rules, mv: Move) -> bool {
        let mover = rules.mover(self.turn, self.moving_kind(rules, mv));
        mover.shuns_own_kind && mv.from != mv.to && self.meets_own_kind(mover, mv.from, mv.to)
    }

    fn blows_up_own_royal(&self, rules: &Rules, mv: Move) -> bool {
        self.blast(rules, mv).intersects(self.pseudo_royals(rules, self.turn))
    }
}
