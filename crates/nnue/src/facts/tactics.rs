//! Facts about pieces that are in danger, or soon may be.

use tabiya_chess::{Bitboard, Rank, Role, Square, attacks, cpu::Cpu};

use super::Notes;
use super::board::{Sides, any, count, officer_attacks};
use super::kinds::{ATTACKED, DISCOVERY, LOOMING, PIN};

/// Each of our pieces under attack: its role and whether it can flee, the cheapest attacker,
/// whether there is a second, and its defence: none, one piece, several, or a pawn.
#[inline(always)]
pub fn note_attacked_pieces(cpu: impl Cpu, notes: &mut Notes<'_>, sides: Sides<'_>) {
    let Sides { color, us, them, .. } = sides;
    for square in (us.all - us.pieces(Role::King)) & them.attacks_once {
        let has = |set: Bitboard| usize::from(set.contains(square));
        let role = us.role_on(square);
        let victim =
            role + 4 * usize::from(role > 0 && is_trapped(cpu, sides, Role::ALL[role], square));
        let defence =
            has(us.attacks_once) + has(us.attacks_twice) + 2 * has(us.attacks(Role::Pawn));
        let attacker = them.cheapest_attacker(square);
        notes.add(ATTACKED, [color.index(), victim, attacker, has(them.attacks_twice), defence]);
    }
}

#[inline(always)]
fn is_trapped(cpu: impl Cpu, sides: Sides<'_>, role: Role, square: Square) -> bool {
    let Sides { us, them, occupied, .. } = sides;
    let closed = us.all | them.perils(role) | (them.attacks_once - us.attacks_twice);
    (officer_attacks(cpu, role, square, occupied) - closed).is_empty()
}

/// Each piece that stands alone between one of our sliders and their king. If it is theirs, it is
/// pinned: by what, and whether a second piece or a pawn attacks it. Ours can uncover a check.
#[inline(always)]
pub fn note_screens(notes: &mut Notes<'_>, Sides { color, us, them, occupied }: Sides<'_>) {
    let queens = us.pieces(Role::Queen);
    let snipers = attacks::bishop_rays(them.king) & (us.pieces(Role::Bishop) | queens)
        | attacks::rook_rays(them.king) & (us.pieces(Role::Rook) | queens);
    for sniper in snipers {
        let between = attacks::between(them.king, sniper) & occupied;
        let Some(screen) = between.first().filter(|_| !between.several()) else { continue };
        if us.all.contains(screen) {
            notes.add(DISCOVERY, [color.index(), us.role_on(screen)]);
        } else {
            let pressure = any(between & us.attacks_twice) + any(between & us.attacks(Role::Pawn));
            let slider = us.role_on(sniper).saturating_sub(Role::Bishop.index());
            notes.add(PIN, [color.index(), them.role_on(screen), slider, pressure]);
        }
    }
}

/// What we could attack with one safe move: pieces with a pawn, two with a knight, and their queen
/// with a knight or a cheaper slider.
#[inline(always)]
pub fn note_looming_threats(cpu: impl Cpu, notes: &mut Notes<'_>, sides: Sides<'_>) {
    let (by_pawns, fork) = (count(pawn_targets(sides)), any(knight_forks(sides)));
    let on_queen = threats_to_queen(cpu, sides);
    let traits = [sides.color.index(), by_pawns, fork, on_queen];
    notes.add_if(by_pawns + fork + on_queen > 0, LOOMING, traits);
}

#[inline(always)]
fn pawn_targets(Sides { color, us, them, occupied }: Sides<'_>) -> Bitboard {
    let one_step = us.pieces(Role::Pawn).forward(color) - occupied;
    let two_steps =
        (one_step & Rank::Third.relative_to(color).bitboard()).forward(color) - occupied;
    let safe = !them.attacks_once | (us.attacks_once - them.attacks(Role::Pawn));
    attacks::pawns(color, (one_step | two_steps) & safe) & (them.all - them.pieces(Role::Pawn))
}

#[inline(always)]
fn knight_forks(Sides { us, them, .. }: Sides<'_>) -> Bitboard {
    let (mut once, mut twice) = (attacks::knight(them.king), Bitboard::EMPTY);
    for target in them.pieces(Role::Rook) | them.pieces(Role::Queen) {
        twice |= once & attacks::knight(target);
        once |= attacks::knight(target);
    }
    twice & (us.attacks(Role::Knight) - us.all - them.attacks_once)
}

#[inline(always)]
fn threats_to_queen(cpu: impl Cpu, Sides { us, them, occupied, .. }: Sides<'_>) -> usize {
    let queens = them.pieces(Role::Queen);
    let Some(queen) = queens.first().filter(|_| !queens.several()) else { return 0 };
    let held = us.attacks_twice - them.attacks_twice - them.attacks(Role::Pawn) - us.all;
    let by_knight = attacks::knight(queen) & us.attacks(Role::Knight);
    let by_slider = cpu.bishop(queen, occupied) & us.attacks(Role::Bishop)
        | cpu.rook(queen, occupied) & us.attacks(Role::Rook);
    any(by_knight & (held | !(them.attacks_once | us.all))) + 2 * any(by_slider & held)
}
