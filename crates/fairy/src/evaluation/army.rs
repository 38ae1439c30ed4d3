//! The walk through a side's pieces, which finds what they attack and judges each where it stands.

use tabiya_chess::Color;

use super::profile::{Caste, Profile};
use super::terms::*;
use super::{Survey, pawns};
use crate::piece::Kind;
use crate::square::{Bitboard, Square};

#[derive(Clone, Copy, Default)]
pub(super) struct Army {
    pub king: Option<Square>,
    /// The king's square and those next to it.
    pub palace: Bitboard,
    pub pawns: Bitboard,
    /// The non-pawn material, on the board and in hand.
    pub material: i32,
    pub pawn_attacks: Bitboard,
    /// What its pawns attack now, or could on their way forward.
    pub pawn_span: Bitboard,
    pub attacks: Bitboard,
    pub double_attacks: Bitboard,
    /// The pieces that attack the enemy's palace, and the sum of the squares that each attacks there.
    pub king_attackers: usize,
    pub king_attacks: usize,
}

/// What each kind attacks, in the order of the profiles.
pub(super) type KindAttacks = [Bitboard; Kind::COUNT];

impl Army {
    #[inline(always)]
    fn add_attacks(&mut self, attacks: Bitboard) {
        self.double_attacks |= self.attacks & attacks;
        self.attacks |= attacks;
    }
}

impl<T: Tally> Survey<'_, T> {
    #[inline(always)]
    pub(super) fn king_and_pawns(&mut self, color: Color) {
        let (board, side) = (self.board, color.index());
        let mut army = Army::default();
        for (rank, profile) in self.profiles[side].iter().enumerate() {
            if profile.caste == Caste::Piece {
                continue;
            }
            let (mover, mut all) = (self.rules.mover(color, profile.kind), Bitboard::EMPTY);
            for square in board.pieces(color, profile.kind) {
                let attacks = mover.attacks(square, board.occupied());
                self.tally.add(color, profile.block + SQUARES.at(square.index()), 1);
                army.add_attacks(attacks);
                all |= attacks;
            }
            self.kind_attacks[side][rank] = all;
            let pieces = board.pieces(color, profile.kind);
            if profile.caste == Caste::Pawn {
                self.tally.add(color, profile.block + MATERIAL.at(0), pieces.len() as i32);
                army.pawns |= pieces;
                army.pawn_attacks |= all;
            } else {
                army.king = army.king.or(pieces.first());
            }
        }
        army.palace = army.king.map_or(Bitboard::EMPTY, |king| king.bitboard().with_neighbours());
        army.pawn_span = pawns::fill(army.pawn_attacks, color);
        self.armies[side] = army;
    }

    /// Both sides' kings and pawns must be known.
    #[inline(always)]
    pub(super) fn pieces(&mut self, color: Color) {
        let (board, side) = (self.board, color.index());
        let (mut own, enemy) = (self.armies[side], self.armies[1 - side]);
        let (occupied, safe) = (board.occupied(), !(enemy.pawn_attacks | board.side(color)));
        for (rank, profile) in self.profiles[side].iter().enumerate() {
            let pieces = board.pieces(color, profile.kind);
            if profile.caste != Caste::Piece || pieces.is_empty() {
                continue;
            }
            let (mover, mut all) = (self.rules.mover(color, profile.kind), Bitboard::EMPTY);
            for square in pieces {
                let attacks = mover.attacks(square, occupied);
                let moves = match mover.captures_as_it_moves() {
                    true => attacks,
                    false => mover.targets(square, occupied, occupied),
                };
                self.piece(color, profile, square, (moves & safe).len() as i32);
                own.add_attacks(attacks);
                own.material += profile.worth;
                all |= attacks;
                if attacks.intersects(enemy.palace) {
                    own.king_attackers += 1;
                    own.king_attacks += (attacks & enemy.palace).len() as usize;
                }
            }
            self.kind_attacks[side][rank] = all;
            let on_light = pieces & Bitboard::LIGHT;
            let mut add = |weight, count| self.tally.add(color, profile.block + weight, count);
            add(MATERIAL.at(0), pieces.len() as i32);
            add(PAIR.at(0), i32::from(!on_light.is_empty() && on_light != pieces));
            add(OUTPOST.at(0), (pieces & own.pawn_attacks & !enemy.pawn_span).len() as i32);
        }
        self.armies[side] = own;
    }

    #[inline(always)]
    fn piece(&mut self, color: Color, profile: &Profile, square: Square, moves: i32) {
        let (own, enemy) = (&self.armies[color.index()], &self.armies[(!color).index()]);
        let mut add = |weight, count| self.tally.add(color, profile.block + weight, count);
        add(SQUARES.at(square.index()), 1);
        add(PER_MOVE.at(0), moves - profile.usual_moves);
        add(MOBILITY.at(((moves * profile.mobility_scale) >> 8) as usize), 1);
        for (term, king) in [(TROPISM, enemy.king), (KING_DEFENDER, own.king)] {
            if let Some(king) = king {
                add(term.at(usize::from(king.distance(square)) - 1), 1);
            }
        }
        let file = Bitboard::file(square.file());
        if profile.rides_up_files && !file.intersects(own.pawns) {
            add(OPEN_FILE.at(usize::from(!file.intersects(enemy.pawns))), 1);
        }
    }

    #[inline(always)]
    pub(super) fn hand(&mut self, color: Color) {
        for profile in &self.profiles[color.index()] {
            let count = self.board.in_hand(color, profile.kind) as i32;
            if count > 0 {
                self.tally.add(color, profile.block + MATERIAL.at(0), count);
                self.tally.add(color, profile.block + IN_HAND.at(0), count);
                self.tally.add(color, profile.block + IN_HAND.at(1), 1);
                self.armies[color.index()].material += count * profile.worth;
            }
        }
    }

    /// The enemy's attacks on a side's pieces, and the squares that the side controls.
    #[inline(always)]
    pub(super) fn threats(&mut self, color: Color) {
        let (board, side) = (self.board, color.index());
        let (own, enemy) = (&self.armies[side], &self.armies[1 - side]);
        let turn = usize::from(board.turn == color);
        self.tally.add(color, CONTROL.at(0), (own.attacks & !enemy.attacks).len() as i32);
        self.tally.add(color, CONTROL.at(1), own.double_attacks.len() as i32);
        for profile in &self.profiles[side] {
            let attacked = board.pieces(color, profile.kind) & enemy.attacks;
            if attacked.is_empty() || profile.caste == Caste::King {
                continue;
            }
            let cheaper = self.kind_attacks[1 - side][..profile.cheaper_kinds].iter();
            let by_cheaper = cheaper.fold(Bitboard::EMPTY, |all, &it| all | it);
            for (term, pieces) in [
                (ATTACKED, attacked),
                (THREATENED, attacked & by_cheaper),
                (HANGING, attacked & !own.attacks),
            ] {
                self.tally.add(color, profile.block + term.at(turn), pieces.len() as i32);
            }
        }
    }
}
