//! The squares that the opponent attacks.

use tabiya_chess::{Bitboard, Position, Role, attacks, cpu::Cpu};

#[derive(Clone, Copy)]
pub struct Threats {
    /// By role, the squares on which a cheaper piece would take it.
    pub perils: [Bitboard; 6],
    pub all: Bitboard,
}

impl Threats {
    pub const NONE: Threats = Threats { perils: [Bitboard::EMPTY; 6], all: Bitboard::EMPTY };

    #[inline(always)]
    pub fn against_mover(cpu: impl Cpu, position: &Position) -> Threats {
        let (them, occupied, none) = (!position.turn(), position.occupied(), Bitboard::EMPTY);
        let by_pawns = attacks::pawns(them, position.pieces(them, Role::Pawn));
        let mut by_minors = by_pawns;
        for square in position.pieces(them, Role::Knight) {
            by_minors |= attacks::knight(square);
        }
        for square in position.pieces(them, Role::Bishop) {
            by_minors |= cpu.bishop(square, occupied);
        }
        let mut by_rooks = by_minors;
        for square in position.pieces(them, Role::Rook) {
            by_rooks |= cpu.rook(square, occupied);
        }
        let mut all = by_rooks | attacks::king(position.king(them));
        for square in position.pieces(them, Role::Queen) {
            all |= cpu.bishop(square, occupied) | cpu.rook(square, occupied);
        }
        Threats { perils: [none, by_pawns, by_pawns, by_minors, by_rooks, none], all }
    }

    /// Whether a piece of the side to move is attacked by a cheaper one.
    #[inline(always)]
    pub fn imperil_a_piece(&self, position: &Position) -> bool {
        let is_in_peril =
            |role: Role| (position.pieces(position.turn(), role) & self.perils[role.index()]).any();
        Role::ALL.into_iter().any(is_in_peril)
    }
}
