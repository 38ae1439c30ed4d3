//! Knowing that a side cannot win. With unusual pieces or goals that is seldom certain, and the
//! game then goes on until another rule ends it.

use tabiya_chess::Color;

use super::Board;
use crate::rules::{Fate, Rules};
use crate::square::{Bitboard, Square};

/// On a narrower board, kings can trap each other.
const LEAST_SIDE: u8 = 4;

impl Board {
    #[inline]
    pub fn is_dead(&self, rules: &Rules) -> bool {
        (rules.has_lichess_draws || self.occupied().len() <= 3)
            && Color::ALL.iter().all(|&color| self.cannot_win(rules, color))
    }

    /// True of a bare king, and of a king and one minor piece against a bare king.
    pub fn cannot_win(&self, rules: &Rules, color: Color) -> bool {
        if rules.has_lichess_draws {
            return if rules.blasts {
                self.cannot_explode_king(rules, color)
            } else {
                self.has_only_strangers(rules, Bitboard::FULL)
            };
        }
        let kings = [color, !color].map(|color| self.king(rules, color));
        let [Some(king), Some(_)] = kings else { return false };
        let is_orthodox = self.plain_betza(rules, king) == Some("K");
        if rules.has_flag()
            || rules.connection.is_on()
            || rules.has_flying_general
            || rules.drops.captures_to_hand
            || Color::ALL.into_iter().any(|side| self.hand_size(side) > 0)
            || rules.repetition.fate != Fate::Draw
            || rules.files.min(rules.ranks) < LEAST_SIDE
        {
            return false;
        }
        let needs_mate = rules.is_won_by_attacking_the_king();
        match (self.side(color) ^ king.bitboard()).first() {
            None if is_orthodox && self.occupied().len() == 2 => true,
            // Kings whose moves are symmetrical cannot attack each other.
            None => needs_mate && matches!(self.plain_betza(rules, king), Some("K" | "N" | "KN")),
            Some(helper) => {
                let is_minor =
                    matches!(self.plain_betza(rules, helper), Some("N" | "B" | "F" | "A"));
                let is_alone = self.occupied().len() == 3;
                needs_mate && !rules.counts_checks && is_orthodox && is_minor && is_alone
            }
        }
    }

    /// In atomic chess, a lone king can step next to the other, so it takes a queen or three pieces
    /// to win. Any piece beside it is a fuse, if it can be captured.
    fn cannot_explode_king(&self, rules: &Rules, color: Color) -> bool {
        let [own, other] = [color, !color].map(|it| self.side(it) & !self.pseudo_royals(rules, it));
        if own.is_empty() || !other.is_empty() {
            return own.is_empty() || self.has_only_strangers(rules, own | other);
        }
        let are = |moves: &[&str]| {
            own.into_iter()
                .all(|it| self.plain_betza(rules, it).is_some_and(|it| moves.contains(&it)))
        };
        (own.len() == 1 && are(&["N", "B", "R"])) || (own.len() == 2 && are(&["N"]))
    }

    /// Whether the pieces among `squares` are all bishops, of which none can ever meet an enemy.
    fn has_only_strangers(&self, rules: &Rules, squares: Bitboard) -> bool {
        let parity = |it: Square| {
            (it.file() + it.rank() + u8::from(self.side(Color::White).contains(it))) % 2
        };
        let pieces = squares & self.occupied();
        let first = pieces.first().map(parity);
        pieces
            .into_iter()
            .all(|it| Some(parity(it)) == first && self.plain_betza(rules, it) == Some("B"))
    }

    /// The moves of the piece on a square, unless it is confined or can promote.
    fn plain_betza<'a>(&self, rules: &'a Rules, square: Square) -> Option<&'a str> {
        let piece = rules.piece(self.kind_on(rules, square))?;
        let is_pawn = rules.mover(self.color_on(square)?, piece.kind).is_pawn;
        let is_plain = piece.region == [Bitboard::FULL; 2] && piece.upgrade.is_none() && !is_pawn;
        is_plain.then(|| piece.betza())
    }
}
