//! The keys under which positions go into the transposition table.
//!
//! A position is worth less as the fifty-move rule comes nearer, so its key changes with the clock.

use tabiya_chess::{Move, Position, Role};

/// The key changes every so many half-moves, after the first two such spans.
const SPAN: u32 = 8;

#[inline(always)]
fn clock_key(halfmove_clock: u32) -> u64 {
    u64::from((halfmove_clock / SPAN).saturating_sub(1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
pub fn of(position: &Position) -> u64 {
    position.key() ^ clock_key(position.halfmove_clock())
}

/// The key after most moves, without playing them.
#[inline(always)]
pub fn likely_after(position: &Position, mv: Move) -> u64 {
    let is_reversible = mv.role() != Role::Pawn && !position.theirs().contains(mv.to());
    let clock = u32::from(is_reversible) * position.halfmove_clock().saturating_add(1);
    position.likely_key_after(mv) ^ clock_key(clock)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_clock(clock: u32) -> Position {
        Position::from_fen(&format!("4k3/8/8/r7/8/8/6P1/R3K3 w - - {clock} 90")).unwrap()
    }

    #[test]
    fn only_a_clock_that_has_run_for_long_changes_the_key() {
        assert_eq!(of(&at_clock(0)), of(&at_clock(15)));
        assert_ne!(of(&at_clock(15)), of(&at_clock(16)));
        assert_ne!(of(&at_clock(16)), of(&at_clock(80)));
    }

    #[test]
    fn key_after_a_move_is_foreseen_with_its_clock() {
        let position = at_clock(39);
        for mv in ["Rb1", "Rxa5", "g3"].map(|text| position.parse_move(text).unwrap()) {
            assert_eq!(likely_after(&position, mv), of(&position.play_unchecked(mv)));
        }
    }
}
