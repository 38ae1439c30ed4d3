//! The attack on the enemy's king, and the shelter of one's own.

use tabiya_chess::Color;

use super::profile::Caste;
use super::terms::*;
use super::{Survey, pawns};
use crate::square::Square;

/// In [`KING_PRESSURE`], an attacker counts as so many attacked squares.
const ATTACKER_PRESSURE: usize = 2;

impl<T: Tally> Survey<'_, T> {
    #[inline(always)]
    pub(super) fn king_attack(&mut self, color: Color) {
        let (board, side) = (self.board, color.index());
        let (own, enemy) = (&self.armies[side], &self.armies[1 - side]);
        let Some(king) = enemy.king else { return };
        let weak = (enemy.palace & own.attacks & !enemy.double_attacks).len() as i32;
        let flights = enemy.palace & self.area & !(board.side(!color) | own.attacks);
        let mut add = |weight, count| self.tally.add(color, weight, count);
        add(KING_PRESSURE.at(ATTACKER_PRESSURE * own.king_attackers + own.king_attacks), 1);
        add(WEAK_SQUARE.at(own.king_attackers), weak);
        add(FLIGHTS.at(flights.len() as usize), 1);
        if self.rules.drops.are_allowed {
            add(WEAK_TO_DROPS.at(board.hand_size(color) as usize), weak);
        }
        if self.rules.counts_checks {
            let left = usize::from(board.checks_left[side]);
            add(CHECKS_LEFT.at(left), 1);
            add(ATTACKER_WITH_CHECKS_LEFT.at(left), own.king_attackers as i32);
        }
        if self.rules.blasts && (enemy.palace & board.side(!color)).intersects(own.attacks) {
            add(BLAST_THREAT.at(usize::from(board.turn == color)), 1);
        }
        self.checks(color, king);
    }

    #[inline(always)]
    fn checks(&mut self, color: Color, king: Square) {
        let (board, side) = (self.board, color.index());
        let (own, enemy) = (&self.armies[side], &self.armies[1 - side]);
        let by_king_alone = enemy.palace & !enemy.double_attacks;
        let mut has_check = false;
        for (profile, &attacks) in self.profiles[side].iter().zip(&self.kind_attacks[side]) {
            if profile.caste == Caste::King {
                continue;
            }
            let mut add = |weight| self.tally.add(color, profile.block + weight, 1);
            if attacks.intersects(enemy.palace) {
                add(KING_ATTACKER.at(own.king_attackers));
            }
            let is_held = self.rules.drops.are_allowed && board.in_hand(color, profile.kind) > 0;
            let posts = self.rules.mover(color, profile.kind).posts(king) & !board.side(color);
            if !is_held && !posts.intersects(attacks) {
                continue;
            }
            let checks = posts & board.check_squares(self.rules, color, profile.kind, king);
            let safe = checks & (!enemy.attacks | by_king_alone & own.double_attacks);
            if safe.intersects(attacks) {
                add(SAFE_CHECK.at(own.king_attackers));
                has_check = true;
            } else if checks.intersects(attacks) {
                add(UNSAFE_CHECK.at(0));
            }
            let safe = checks & !board.occupied() & (!enemy.attacks | by_king_alone & own.attacks);
            if is_held && !safe.is_empty() {
                add(SAFE_DROP_CHECK.at(own.king_attackers));
                has_check = true;
            }
        }
        self.tally.add(color, HAS_CHECK.at(usize::from(board.turn == color)), has_check.into());
    }

    #[inline(always)]
    pub(super) fn shelter(&mut self, color: Color) {
        let (own, enemy) = (&self.armies[color.index()], &self.armies[(!color).index()]);
        let Some(king) = own.king.map(Square::bitboard) else { return };
        let row = (king | king.shifted(1, 0) | king.shifted(-1, 0)) & self.area;
        let near = pawns::step(row, color);
        let far = pawns::step(near, color);
        for (term, squares) in [
            (SHELTER, near & own.pawns),
            (FAR_SHELTER, far & own.pawns),
            (STORM, (near | far | pawns::step(far, color)) & enemy.pawns),
            (OPEN_KING_FILES, row & !pawns::fill(own.pawns, !color)),
            (KING_COMPANY, (own.palace ^ king) & self.board.side(color)),
        ] {
            self.tally.add(color, term.at(squares.len() as usize), 1);
        }
    }
}
