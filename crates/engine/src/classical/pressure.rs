//! Attacks on the enemy's king and pieces.

use tabiya_chess::{Bitboard, Color, Rank, Role, attacks, cpu::Cpu};

use super::activity::Reach;
use super::board::Board;
use super::weight::{Group, Tally};
use super::weights::*;

#[inline(always)]
pub fn tally(
    cpu: impl Cpu,
    board: &Board<'_>,
    us: Color,
    reaches: [&Reach; 2],
    tally: &mut impl Tally,
) {
    tally_king_attack(cpu, board, us, reaches, tally);
    tally_threats(board, us, reaches, tally);
}

#[inline(always)]
fn tally_king_attack(
    cpu: impl Cpu,
    board: &Board<'_>,
    us: Color,
    [ours, theirs]: [&Reach; 2],
    tally: &mut impl Tally,
) {
    let row = KING_ATTACKERS.length / 2;
    let has_queen = board.pieces(us, Role::Queen).any();
    tally.pick(us, KING_ATTACKERS, usize::from(has_queen) * row + ours.king_attackers.min(row - 1));

    let weak = (theirs.attacks.by(Role::King) & ours.attacks.all()) - theirs.attacks.twice();
    tally.count(us, KING_WEAK_SQUARE, weak.count());

    let (king, occupied) = (board.king(!us), board.position.occupied());
    let safe = (!theirs.attacks.all() | (weak & ours.attacks.twice())) - board.side(us);
    let (diagonal, straight) = (cpu.bishop(king, occupied), cpu.rook(king, occupied));
    for (role, checks) in [
        (Role::Knight, attacks::knight(king)),
        (Role::Bishop, diagonal),
        (Role::Rook, straight),
        (Role::Queen, diagonal | straight),
    ] {
        tally.record(
            us,
            SAFE_CHECK,
            role.index() - 1,
            (checks & safe & ours.attacks.by(role)).count() as i32,
        );
    }
}

#[inline(always)]
fn tally_threats(
    board: &Board<'_>,
    us: Color,
    [ours, theirs]: [&Reach; 2],
    tally: &mut impl Tally,
) {
    let non_pawn_pieces = board.non_pawn_pieces(!us);
    let targets = non_pawn_pieces | (board.pawns(!us) - theirs.attacks.by(Role::Pawn));
    let by_pawn = ours.attacks.by(Role::Pawn) & non_pawn_pieces;
    let by_minor = (ours.attacks.by(Role::Knight) | ours.attacks.by(Role::Bishop)) & targets;
    let by_rook = ours.attacks.by(Role::Rook) & targets;
    tally_victims(board, us, PAWN_THREAT, by_pawn, tally);
    tally_victims(board, us, MINOR_THREAT, by_minor, tally);
    tally_victims(board, us, ROOK_THREAT, by_rook, tally);
    tally.count(us, HANGING_PIECE, ((targets & ours.attacks.all()) - theirs.attacks.all()).count());

    let position = board.position;
    let by_cheaper = by_pawn
        | (by_minor & position.straight_sliders())
        | (by_rook & position.by_role(Role::Queen));
    tally.count(us, THREAT_ON_MOVE, by_cheaper.any() & (position.turn() == us));

    let single = board.pawns(us).forward(us) - position.occupied();
    let double =
        (single & Rank::Third.relative_to(us).bitboard()).forward(us) - position.occupied();
    let safe_pushes = ((single | double) & (ours.attacks.all() | !theirs.attacks.all()))
        - theirs.attacks.by(Role::Pawn);
    tally.count(us, PAWN_PUSH_THREAT, (attacks::pawns(us, safe_pushes) & non_pawn_pieces).count());
}

#[inline(always)]
fn tally_victims(
    board: &Board<'_>,
    us: Color,
    group: Group,
    victims: Bitboard,
    tally: &mut impl Tally,
) {
    for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        tally.record(
            us,
            group,
            role.index(),
            (victims & board.position.by_role(role)).count() as i32,
        );
    }
}
