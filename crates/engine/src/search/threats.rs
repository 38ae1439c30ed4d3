//! The squares that the opponent attacks.

use tabiya_chess::{Bitboard, Color, Move, Position, Role, attacks::AttackMap, cpu::Cpu};

#[inline(always)]
pub fn attacks_of(cpu: impl Cpu, position: &Position, side: Color) -> AttackMap {
    AttackMap::survey(
        cpu,
        side,
        #[inline(always)]
        |role| position.pieces(side, role),
        position.occupied(),
        |_, _| {},
    )
}

#[derive(Clone, Copy)]
pub struct Threats {
    /// By role, the squares on which a cheaper piece would take it.
    pub threatened_by_lesser: [Bitboard; 6],
    pub all: Bitboard,
}

impl Threats {
    pub const NONE: Threats =
        Threats { threatened_by_lesser: [Bitboard::EMPTY; 6], all: Bitboard::EMPTY };

    #[inline(always)]
    pub fn against_mover(cpu: impl Cpu, position: &Position) -> Threats {
        let map = attacks_of(cpu, position, !position.turn());
        Threats { threatened_by_lesser: map.threatened_by_lesser(), all: map.all() }
    }

    /// Whether the piece that moves could be taken: on its target, or along the line that it opens.
    #[inline(always)]
    pub fn may_lose_mover(&self, mv: Move) -> bool {
        ((mv.from().bitboard() | mv.to().bitboard()) & self.all).any() || mv.is_en_passant()
    }

    /// Whether a piece of the side to move is attacked by a cheaper one.
    #[inline(always)]
    pub fn is_threatened_by_lesser(&self, position: &Position) -> bool {
        let is_threatened = |role: Role| {
            (position.pieces(position.turn(), role) & self.threatened_by_lesser[role.index()]).any()
        };
        Role::ALL.into_iter().any(is_threatened)
    }
}

#[cfg(test)]
mod tests {
    use tabiya_chess::cpu::Portable;

    use super::*;
    use crate::search::see;

    #[test]
    fn move_that_no_threat_bears_on_loses_nothing() {
        let mut spared = 0;
        for game in crate::bench::games() {
            let parent = game.position();
            for position in parent.legal_moves().iter().map(|&mv| parent.play_unchecked(mv)) {
                let threats = Threats::against_mover(Portable, &position);
                for mv in
                    position.legal_moves().into_iter().filter(|&mv| !threats.may_lose_mover(mv))
                {
                    assert!(see::see_at_least(Portable, &position, mv, 0), "{position:?}");
                    spared += 1;
                }
            }
        }
        assert!(spared > 1_000);
    }
}
