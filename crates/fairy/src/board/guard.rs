//! Keeping the king out of check, whatever the enemy's pieces are.
//!
//! Pins alone do not settle it: a piece can expose its king to a cannon by arriving on a line. So
//! the guard finds the squares that matter to any attack on the king. Only moves that touch them
//! are tried out; the rest are legal as they are.

use super::Board;
use crate::rules::Rules;
use crate::square::{Bitboard, Square};

pub(super) struct Guard<'a> {
    board: &'a Board,
    rules: &'a Rules,
    king: Option<Square>,
    /// Leaving one of these may expose the king.
    shields: Bitboard,
    /// Arriving on one of these may.
    hurdles: Bitboard,
    /// In check, any piece but the king or a hurdle must arrive on one of these.
    cures: Bitboard,
}

impl<'a> Guard<'a> {
    #[inline]
    pub fn new(board: &'a Board, rules: &'a Rules) -> Guard<'a> {
        // A trial looks after the king too.
        let king = board.king(rules, board.turn).filter(|_| !rules.needs_trial);
        let (shields, hurdles, cures) = (Bitboard::EMPTY, Bitboard::EMPTY, Bitboard::FULL);
        let mut guard = Guard { board, rules, king, shields, hurdles, cures };
        if let Some(king) = king {
            guard.survey(king);
        }
        guard
    }

    #[inline(always)]
    fn survey(&mut self, king: Square) {
        let (enemy, occupied) = (!self.board.turn, self.board.occupied());
        self.shields = king.bitboard();
        for mover in self.rules.movers.of(enemy) {
            for from in mover.posts(king) & self.board.pieces(enemy, mover.kind) {
                mover.capture.for_each_way(from, king, occupied, |way| {
                    if way.is_open {
                        self.cures &= way.path | from.bitboard();
                        self.shields = Bitboard::FULL;
                    }
                    if way.hops {
                        self.hurdles |= way.path;
                    }
                    if way.hops || !(way.path & occupied).has_several() {
                        self.shields |= way.path;
                    }
                });
            }
        }
    }

    /// Those of `targets` to which the piece on `from` may legally go.
    #[inline(always)]
    pub fn legal_targets(&self, from: Square, mut targets: Bitboard) -> Bitboard {
        let doubtful = if self.shields.contains(from) {
            if self.king != Some(from) && !self.hurdles.contains(from) {
                targets &= self.cures;
            }
            targets
        } else {
            targets & self.hurdles
        };
        if doubtful.is_empty() {
            return targets;
        }
        targets ^ doubtful.such_that(|to| !self.is_safe(from, to, to))
    }

    /// Those of `targets` on which a piece may legally be dropped.
    pub fn legal_drops(&self, targets: Bitboard) -> Bitboard {
        let (Some(king), targets) = (self.king, targets & self.cures) else { return targets };
        let doubtful = if self.board.is_check { targets } else { targets & self.hurdles };
        targets
            ^ doubtful.such_that(|to| {
                let occupied = self.board.occupied() | to.bitboard();
                self.board.is_attacked(
                    self.rules,
                    king,
                    !self.board.turn,
                    occupied,
                    Bitboard::EMPTY,
                )
            })
    }

    /// Whether the king is safe after a move that empties `victim`, which is `to` except en passant.
    #[inline]
    pub fn is_safe(&self, from: Square, to: Square, victim: Square) -> bool {
        let Some(king) = self.king else { return true };
        let king = if king == from { to } else { king };
        let gone = victim.bitboard();
        let occupied = self.board.occupied() & !(from.bitboard() | gone) | to.bitboard();
        !self.board.is_attacked(self.rules, king, !self.board.turn, occupied, gone)
    }
}
