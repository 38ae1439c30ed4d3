//! Pawn structure, for whatever the definition treats as pawns.

use tabiya_chess::Color;

use super::Survey;
use super::profile::{Caste, Profile};
use super::terms::*;
use crate::square::{Bitboard, MAX_FILES, Square};

/// Every square moved one rank forward.
#[inline(always)]
pub(super) fn step(squares: Bitboard, color: Color) -> Bitboard {
    color.pick(squares.shifted(0, 1), squares.shifted(0, -1))
}

/// The squares, and all ahead of them.
#[inline(always)]
pub(super) fn fill(squares: Bitboard, color: Color) -> Bitboard {
    let mut all = squares.0;
    for ranks in [1, 2, 4, 8] {
        all |= color.pick(all << (ranks * MAX_FILES), all >> (ranks * MAX_FILES));
    }
    Bitboard(all) & Bitboard::FULL
}

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    squares.shifted(1, 0) | squares.shifted(-1, 0)
}

impl<T: Tally> Survey<'_, T> {
    #[inline(always)]
    pub(super) fn pawns(&mut self, color: Color) {
        let (board, own, enemy) =
            (self.board, &self.armies[color.index()], &self.armies[(!color).index()]);
        let behind = fill(step(own.pawns, !color), !color);
        let stops = step(own.pawns, color);
        let pushes = stops & !(board.occupied() | enemy.pawn_attacks);
        let prey = board.side(!color) & !enemy.pawns;
        for (weight, squares) in [
            (DOUBLED.at(0), own.pawns & behind),
            (ISOLATED.at(0), own.pawns & !beside(fill(behind | own.pawns, color))),
            (BLOCKED.at(0), stops & board.occupied()),
            (PUSH_THREAT.at(usize::from(board.turn == color)), beside(step(pushes, color)) & prey),
        ] {
            self.tally.add(color, weight, squares.len() as i32);
        }
        let passed = !(behind | enemy.pawn_span | fill(enemy.pawns, !color));
        let kinds = [(DEFENDED, own.pawn_attacks), (PHALANX, beside(own.pawns))];
        for profile in self.profiles[color.index()].iter().filter(|it| it.caste == Caste::Pawn) {
            let pawns = board.pieces(color, profile.kind);
            for (term, squares) in kinds {
                for pawn in pawns & squares {
                    self.tally.add(color, profile.block + term.at(profile.steps_left(pawn)), 1);
                }
            }
            for pawn in pawns & passed {
                self.passed_pawn(color, profile, pawn);
            }
        }
    }

    #[inline(always)]
    fn passed_pawn(&mut self, color: Color, profile: &Profile, pawn: Square) {
        let (own, enemy) = (&self.armies[color.index()], &self.armies[(!color).index()]);
        let Some(stop) = step(pawn.bitboard(), color).first() else { return };
        let mut add = |term: Term, count| {
            self.tally.add(color, profile.block + term.at(profile.steps_left(pawn)), count)
        };
        let distance = |king: Option<Square>| king.map_or(4, |it| it.distance(stop).min(5));
        add(PASSED, 1);
        add(ESCORT, i32::from(distance(enemy.king)) - i32::from(distance(own.king)));
        if self.board.occupied().contains(stop) {
            add(PASSED_BLOCKED, 1);
        } else if !enemy.attacks.contains(stop) {
            add(PASSED_FREE, 1);
        }
    }
}
