//! Static exchange evaluation (SEE): what a move wins once all captures on its square are played out.

use std::hint::select_unpredictable;

use tabiya_chess::{Bitboard, Move, Position, Role, cpu::Cpu};

use super::params::SEE_VALUES;

#[inline(always)]
pub fn value(role: Role) -> i32 {
    SEE_VALUES[role.index()]
}

/// The material that a move gains before any answer.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> i32 {
    position.captured(mv).map_or(0, value)
        + mv.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}

/// Whether `mv` wins at least `threshold`, if each side recaptures with its cheapest piece for as
/// long as that pays. Pins are ignored.
#[inline(always)]
pub fn see_at_least(cpu: impl Cpu, position: &Position, mv: Move, threshold: i32) -> bool {
    let surplus = gain(position, mv) - threshold;
    let at_stake = value(mv.promotion().unwrap_or(mv.role()));
    if surplus < 0 || surplus >= at_stake {
        return surplus >= 0;
    }
    cpu.enter(
        #[inline(always)]
        || survives_recaptures(cpu, position, mv, at_stake - surplus),
    )
}

/// `lead` is by how much the side that captures next would then be past its goal.
#[inline(always)]
fn survives_recaptures(cpu: impl Cpu, position: &Position, mv: Move, mut lead: i32) -> bool {
    let (us, square) = (position.turn(), mv.to());
    let mut occupied = position.occupied() - mv.from().bitboard();
    if mv.is_en_passant() {
        occupied -= square.bitboard().forward(!us);
    }
    occupied -= square.bitboard();
    let mut attackers = position.attackers_by(cpu, us, square, occupied)
        | position.attackers_by(cpu, !us, square, occupied);

    let mut side = position.theirs();
    let mut we_are_ahead = true;
    loop {
        attackers &= occupied;
        let own = attackers & side;
        let (role, capturers) = cheapest(position, own);
        if own.is_empty() || role == Role::King && (attackers - side).any() {
            return we_are_ahead;
        }
        we_are_ahead = !we_are_ahead;
        // Meeting the threshold exactly is a success for us, hence the one.
        lead = value(role) - lead + 1;
        if lead <= 0 {
            return we_are_ahead;
        }
        occupied.0 ^= capturers.0 & capturers.0.wrapping_neg();
        attackers |= (cpu.bishop(square, occupied) & position.diagonal_sliders())
            | (cpu.rook(square, occupied) & position.straight_sliders());
        side = !side;
    }
}

/// The cheapest role among some pieces, and those that have it.
#[inline(always)]
fn cheapest(position: &Position, pieces: Bitboard) -> (Role, Bitboard) {
    let (mut cheapest, mut found) = (Role::King, pieces);
    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
        let some = pieces & position.by_role(role);
        cheapest = select_unpredictable(some.any(), role, cheapest);
        found = select_unpredictable(some.any(), some, found);
    }
    (cheapest, found)
}

#[cfg(test)]
mod tests {
    use tabiya_chess::cpu::Portable;

    use super::*;

    #[test]
    fn exchanges_are_valued_exactly() {
        for (fen, text, expected) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "Rxd5", 100),
            ("4k3/8/2p5/3p4/8/8/8/3RK3 w - -", "Rxd5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", -400),
            ("4k3/8/2p5/3n4/4P3/8/8/3QK3 w - -", "exd5", 320),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
            ("8/8/4k3/3p4/8/8/3R4/4K3 w - -", "Rxd5", -400),
            ("4k3/8/2p5/8/8/2N5/8/4K3 w - -", "Nd5", -320),
            ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", 100),
            ("1r2k3/P7/8/8/8/8/8/4K3 w - -", "a8=Q", -100),
            ("4k3/8/8/8/8/8/8/4K2R w K -", "O-O", 0),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let mv = position.parse_move(text).unwrap();
            assert!(see_at_least(Portable, &position, mv, expected), "{fen}");
            assert!(!see_at_least(Portable, &position, mv, expected + 1), "{fen}");
        }
    }
}
