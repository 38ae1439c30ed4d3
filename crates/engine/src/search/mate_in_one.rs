//! Seeing a mate in one without a search.

use tabiya_chess::{Move, Position, Role, attacks, cpu::Cpu};

use super::quiet_bonuses::checking_squares;
use super::threats::attacks_of;

/// Whether a direct check mates a king that has no flight off its rank. It spares the ordinary
/// search from pruning the end of a sacrifice, and is cheap because it misses some mates.
#[inline(always)]
pub fn has_plain_mate(cpu: impl Cpu, position: &Position) -> bool {
    let king = position.king(!position.turn());
    let ours = attacks_of(cpu, position, position.turn());
    let flights = attacks::king(king) - position.theirs() - ours.all() - king.rank().bitboard();
    if flights.any() {
        return false;
    }
    let checks = checking_squares(cpu, position);
    let can_check = |role: Role| (checks[role.index()] & (ours.by(role) - position.ours())).any();
    let mates = |mv: Move| {
        checks[mv.role().index()].contains(mv.to()) && position.play_unchecked(mv).is_checkmate()
    };
    Role::ALL.into_iter().any(can_check) && position.legal_moves().into_iter().any(mates)
}

#[cfg(test)]
mod tests {
    use tabiya_chess::cpu::Portable;

    use super::*;

    #[test]
    fn smothered_and_back_rank_mates_are_seen_and_mere_checks_are_not() {
        for (fen, mates) in [
            ("6rk/6pp/7N/8/8/8/8/6K1 w - -", true),
            ("6k1/5ppp/8/8/8/8/8/R5K1 w - -", true),
            ("6k1/5pp1/7p/8/8/8/8/R5K1 w - -", false),
            ("6k1/4bppp/8/8/8/8/8/R5K1 w - -", false),
        ] {
            assert_eq!(has_plain_mate(Portable, &Position::from_fen(fen).unwrap()), mates, "{fen}");
        }
    }
}
