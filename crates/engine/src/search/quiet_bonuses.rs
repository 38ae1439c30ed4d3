//! What the board says about quiet moves, beside their history.

use tabiya_chess::{Bitboard, Move, Position, Role, attacks, cpu::Cpu};

use super::params::*;
use super::threats::Threats;

/// Each field has a set of squares for each role.
pub struct QuietBonuses {
    /// From these it would give check.
    checks: [Bitboard; 6],
    /// From these it would safely attack a dearer piece, or an undefended one.
    attacks: [Bitboard; 6],
    /// On these a cheaper piece would take it.
    threatened_by_lesser: [Bitboard; 6],
}

impl QuietBonuses {
    #[inline(always)]
    pub fn new(cpu: impl Cpu, position: &Position, threats: &Threats) -> QuietBonuses {
        QuietBonuses {
            checks: checking_squares(cpu, position),
            attacks: attacking_squares(cpu, position, threats.all),
            threatened_by_lesser: threats.threatened_by_lesser,
        }
    }

    #[inline(always)]
    pub fn of(&self, mv: Move) -> i32 {
        let has =
            |sets: &[Bitboard; 6], square| i32::from(sets[mv.role().index()].contains(square));
        let escapes =
            has(&self.threatened_by_lesser, mv.from()) - has(&self.threatened_by_lesser, mv.to());
        quiet_check_bonus() * has(&self.checks, mv.to())
            + attack_bonus() * has(&self.attacks, mv.to())
            + escape_bonus() * escapes
    }
}

#[inline(always)]
pub fn checking_squares(cpu: impl Cpu, position: &Position) -> [Bitboard; 6] {
    let (them, occupied) = (!position.turn(), position.occupied());
    let king = position.king(them);
    let (diagonal, straight) = (cpu.bishop(king, occupied), cpu.rook(king, occupied));
    let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king));
    [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

#[inline(always)]
fn attacking_squares(cpu: impl Cpu, position: &Position, guarded: Bitboard) -> [Bitboard; 6] {
    let (us, occupied, none) = (position.turn(), position.occupied(), Bitboard::EMPTY);
    let pieces = position.theirs() - position.by_role(Role::Pawn);
    let loose = pieces - guarded - position.by_role(Role::King);
    let for_rooks = loose | position.pieces(!us, Role::Queen);
    let (mut knight, mut bishop, mut rook) = (none, none, none);
    for target in for_rooks | position.pieces(!us, Role::Rook) {
        knight |= attacks::knight(target);
        bishop |= cpu.bishop(target, occupied);
    }
    for target in for_rooks {
        rook |= cpu.rook(target, occupied);
    }
    let supported = attacks::pawns(us, position.pieces(us, Role::Pawn));
    let pawn = attacks::pawns(!us, pieces) - (guarded - supported);
    [pawn, knight - guarded, bishop - guarded, rook - guarded, none, none]
}

#[cfg(test)]
mod tests {
    use tabiya_chess::cpu::Portable;

    use super::*;

    #[test]
    fn safe_attack_on_a_dearer_piece_is_tried_early() {
        let position = Position::from_fen("6k1/6p1/8/3r4/8/8/8/1N2K3 w - -").unwrap();
        let threats = Threats::against_mover(Portable, &position);
        let bonuses = QuietBonuses::new(Portable, &position, &threats);
        let bonus = |text| bonuses.of(position.parse_move(text).unwrap());
        assert_eq!([bonus("Nc3"), bonus("Na3")], [attack_bonus(), 0]);
    }
}
