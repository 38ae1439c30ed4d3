//! Facts about pieces that are in danger, or soon may be.

use tabiya_chess::{Bitboard, Rank, Role, attacks, cpu::Cpu};

use super::Notes;
use super::board::{Sides, any, count};
use super::kinds::{ATTACKED, DISCOVERY, LOOMING, PIN};

/// Each of our pieces under attack: its role and whether it can flee, the cheapest attacker,
/// whether there is a second, and its defence: none, one piece, several, or a pawn.
#[inline(always)]
pub fn note_attacked_pieces(notes: &mut Notes<'_>, sides: Sides<'_>, reach: &[Bitboard; 64]) {
    let Sides { color, us, them, .. } = sides;
    for square in (us.all - us.pieces(Role::King)) & them.attacks.all() {
        let has = |set: Bitboard| usize::from(set.contains(square));
        let role = us.role_on(square);
        let is_trapped = (role > 0) & (reach[square.index()] & sides.safe_squares(role)).is_empty();
        let victim = role + 4 * usize::from(is_trapped);
        let defence =
            has(us.attacks.all()) + has(us.attacks.twice()) + 2 * has(us.attacks.by(Role::Pawn));
        let attacker = them.cheapest_attacker(square);
        notes.add(ATTACKED, [color.index(), victim, attacker, has(them.attacks.twice()), defence]);
    }
}

/// Each piece that stands alone between one of our sliders and their king. If it is theirs, it is
/// pinned: by what, and whether a second piece or a pawn attacks it. Ours can uncover a check.
#[inline(always)]
pub fn note_pins_and_discoveries(
    notes: &mut Notes<'_>,
    Sides { color, us, them, occupied }: Sides<'_>,
) {
    let queens = us.pieces(Role::Queen);
    let snipers = attacks::bishop_rays(them.king) & (us.pieces(Role::Bishop) | queens)
        | attacks::rook_rays(them.king) & (us.pieces(Role::Rook) | queens);
    for sniper in snipers {
        let between = attacks::between(them.king, sniper) & occupied;
        let Some(screen) = between.first().filter(|_| !between.several()) else { continue };
        if us.all.contains(screen) {
            notes.add(DISCOVERY, [color.index(), us.role_on(screen)]);
        } else {
            let pressure =
                any(between & us.attacks.twice()) + any(between & us.attacks.by(Role::Pawn));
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
    let safe = !them.attacks.all() | (us.attacks.all() - them.attacks.by(Role::Pawn));
    attacks::pawns(color, (one_step | two_steps) & safe) & (them.all - them.pieces(Role::Pawn))
}

#[inline(always)]
fn knight_forks(Sides { us, them, .. }: Sides<'_>) -> Bitboard {
    let (mut once, mut twice) = (attacks::knight(them.king), Bitboard::EMPTY);
    for target in them.pieces(Role::Rook) | them.pieces(Role::Queen) {
        twice |= once & attacks::knight(target);
        once |= attacks::knight(target);
    }
    twice & (us.attacks.by(Role::Knight) - us.all - them.attacks.all())
}

#[inline(always)]
fn threats_to_queen(cpu: impl Cpu, Sides { us, them, occupied, .. }: Sides<'_>) -> usize {
    let queens = them.pieces(Role::Queen);
    let Some(queen) = queens.first().filter(|_| !queens.several()) else { return 0 };
    let held = us.attacks.twice() - them.attacks.twice() - them.attacks.by(Role::Pawn) - us.all;
    let by_knight = attacks::knight(queen) & us.attacks.by(Role::Knight);
    let by_slider = cpu.bishop(queen, occupied) & us.attacks.by(Role::Bishop)
        | cpu.rook(queen, occupied) & us.attacks.by(Role::Rook);
    any(by_knight & (held | !(them.attacks.all() | us.all))) + 2 * any(by_slider & held)
}
