//! Who attacks a square, and who is in check.

use tabiya_chess::Color;

use super::Board;
use crate::movement::Mover;
use crate::piece::Kind;
use crate::rules::{Role, Rules};
use crate::square::{Bitboard, Square};

impl Board {
    /// Whether one of `by`'s pieces other than those on `gone` would attack `target`, if the
    /// occupied squares were `occupied`.
    #[inline]
    pub fn is_attacked(
        &self,
        rules: &Rules,
        target: Square,
        by: Color,
        occupied: Bitboard,
        gone: Bitboard,
    ) -> bool {
        let army = self.side(by) & !gone;
        rules.movers.of(by).iter().any(|mover| {
            let suspects = mover.posts(target) & self.by_kind[mover.kind.index()] & army;
            suspects.into_iter().any(|from| {
                mover.capture.reaches(from, target, occupied)
                    && !(mover.shuns_own_kind && self.meets_own_kind(mover, from, target))
            })
        })
    }

    /// The squares from which a kind of `by`'s would attack `king`. The other side's moves are the same
    /// backwards, which is exact for leapers and riders and a guess for the rest.
    #[inline(always)]
    pub fn check_squares(&self, rules: &Rules, by: Color, kind: Kind, king: Square) -> Bitboard {
        rules.mover(!by, kind).capture.targets(king, self.occupied())
    }

    /// Whether a straight move passes over, or ends on, a piece of the mover's kind.
    #[cold]
    pub(super) fn meets_own_kind(&self, mover: &Mover, from: Square, to: Square) -> bool {
        (from.between(to) | to.bitboard()).intersects(self.by_kind[mover.kind.index()])
    }

    /// The last pieces of their kinds, if the rules protect those as they do a king.
    pub fn pseudo_royals(&self, rules: &Rules, color: Color) -> Bitboard {
        if !rules.has_pseudo_royals() {
            return Bitboard::EMPTY;
        }
        let groups = rules.kinds(Role::Endangered, color).iter().map(|it| self.pieces(color, it));
        let all =
            (rules.extinction.counts_all && !rules.is_first_reading).then(|| self.side(color));
        let last = groups.chain(all).filter(|group| group.len() <= rules.extinction.count + 1);
        last.fold(Bitboard::EMPTY, |all, group| all | group)
    }

    /// Whether the king or a pseudo-royal piece is attacked.
    #[inline]
    pub fn is_in_check(&self, rules: &Rules, color: Color) -> bool {
        let is_threatened = |royal| self.is_threatened(rules, royal, color, self.occupied());
        self.is_king_attacked(rules, color)
            || (rules.has_pseudo_royals()
                && self.pseudo_royals(rules, color).into_iter().any(is_threatened))
    }

    #[inline(always)]
    pub(super) fn is_king_attacked(&self, rules: &Rules, color: Color) -> bool {
        let is_attacked =
            |king| self.is_attacked(rules, king, !color, self.occupied(), Bitboard::EMPTY);
        self.king(rules, color).is_some_and(is_attacked)
    }

    /// Fairy-Stockfish sees no mate in a check that only a hopping king gives.
    pub(super) fn is_checked_by_king_alone(&self, rules: &Rules) -> bool {
        let kings = self.king(rules, self.turn).zip(self.king(rules, !self.turn));
        kings.is_some_and(|(own, other)| {
            let is_attacked =
                |gone| self.is_attacked(rules, own, !self.turn, self.occupied(), gone);
            is_attacked(Bitboard::EMPTY) && !is_attacked(other.bitboard())
        })
    }

    /// Whether a king on `square` would break the rule of the flying general against `other`'s.
    #[inline]
    pub(super) fn faces_king(
        &self,
        rules: &Rules,
        square: Square,
        other: Color,
        occupied: Bitboard,
    ) -> bool {
        rules.has_flying_general
            && self.king(rules, other).is_some_and(|king| {
                (king.file() == square.file() || king.rank() == square.rank())
                    && !king.between(square).intersects(occupied)
            })
    }

    /// Whether a royal piece of `owner` could be captured on a square. No side may blow up its own
    /// royal piece, and one that has lost it threatens nothing.
    pub fn is_threatened(
        &self,
        rules: &Rules,
        square: Square,
        owner: Color,
        occupied: Bitboard,
    ) -> bool {
        let is_shielded = || {
            self.pseudo_royals(rules, !owner).with_neighbours().contains(square)
                || self.is_extinct(rules, !owner)
        };
        self.is_attacked(rules, square, !owner, occupied, Bitboard::EMPTY)
            && !(rules.blasts && is_shielded())
    }
}
