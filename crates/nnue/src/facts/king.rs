//! Facts about the attack on the other side's king.

use tabiya_chess::{Role, attacks, cpu::Cpu};

use super::Notes;
use super::board::{Sides, any, count};
use super::kinds::{CHECKS, SIEGE};

#[inline(always)]
pub fn note_attack(cpu: impl Cpu, notes: &mut Notes<'_>, sides: Sides<'_>) {
    note_siege(notes, sides);
    note_checks(cpu, notes, sides);
}

/// The pieces that bear on the squares beside the king, the squares that only it or its queen
/// defends, those attacked twice, and whether a queen takes part.
#[inline(always)]
fn note_siege(notes: &mut Notes<'_>, Sides { color, us, them, .. }: Sides<'_>) {
    let ring = them.attacks.by(Role::King);
    let traits = [
        color.index(),
        us.king_attackers.saturating_sub(1),
        count(ring & (us.attacks.all() - them.attacks.twice())),
        count(ring & us.attacks.twice()),
        any(ring & us.attacks.by(Role::Queen)),
    ];
    notes.add_if(us.king_attackers > 0, SIEGE, traits);
}

/// If there is a check to give: the roles that can give one safely, whether a queen can from
/// beside the king, and how much room the king has.
#[inline(always)]
fn note_checks(cpu: impl Cpu, notes: &mut Notes<'_>, sides: Sides<'_>) {
    let Sides { color, us, them, occupied } = sides;
    let ring = them.attacks.by(Role::King);
    let weak = (ring | them.attacks.by(Role::Queen)) - them.attacks.twice();
    let safe = (!them.attacks.all() | weak & us.attacks.twice()) - us.all;
    let (diagonal, straight) = (cpu.bishop(them.king, occupied), cpu.rook(them.king, occupied));
    let knight = attacks::knight(them.king) & us.attacks.by(Role::Knight);
    let bishop = diagonal & us.attacks.by(Role::Bishop);
    let rook = straight & us.attacks.by(Role::Rook);
    let queen = (diagonal | straight) & us.attacks.by(Role::Queen);
    let roles =
        any(knight & safe) + 2 * any(bishop & safe) + 4 * any(rook & safe) + 8 * any(queen & safe);

    // Flights along the king's rank are no escape from a check along it.
    let flights = ring - them.all - us.attacks.all();
    let room = any(flights) + count(flights - them.king.rank().bitboard());
    let can_check = ((knight | bishop | rook | queen) - us.all).any();
    notes.add_if(can_check, CHECKS, [color.index(), roles, any(queen & safe & ring), room]);
}
