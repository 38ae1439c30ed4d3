//! Facts about what each side has, and how well it stands.

use tabiya_chess::{Bitboard, Role};

use super::Notes;
use super::board::{Army, Sides, any, count};
use super::kinds::{BALANCE, ENDING, MOBILITY, PLACEMENT};

/// The mover's lead in pawns, in minor pieces, in rooks and in queens.
#[inline(always)]
pub fn note_balance(notes: &mut Notes<'_>, Sides { us, them, .. }: Sides<'_>) {
    let lead = |roles: &[Role], reach: usize| {
        let total = |army: &Army| roles.iter().map(|&role| count(army.pieces(role))).sum::<usize>();
        (reach + total(us)).saturating_sub(total(them))
    };
    let (pawns, minors) = (lead(&[Role::Pawn], 3), lead(&[Role::Knight, Role::Bishop], 2));
    notes.add(BALANCE, [pawns, minors, lead(&[Role::Rook], 1), lead(&[Role::Queen], 1)]);
}

/// Each side's non-pawn material, once neither has more than two pieces.
#[inline(always)]
pub fn note_ending(notes: &mut Notes<'_>, Sides { us, them, .. }: Sides<'_>) {
    if us.non_pawn_pieces().count() <= 2 && them.non_pawn_pieces().count() <= 2 {
        notes.add(ENDING, [pair_number(us), pair_number(them)]);
    }
}

/// Numbers the fifteen ways to have up to two knights, bishops, rooks and queens.
#[inline(always)]
fn pair_number(army: &Army) -> usize {
    let (mut dearer, mut cheaper) = (0, 0);
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        let pieces = army.pieces(role);
        if pieces.any() {
            cheaper = if pieces.several() { role.index() } else { dearer };
            dearer = role.index();
        }
    }
    dearer * (dearer + 1) / 2 + cheaper
}

/// The squares to which the minor pieces can go, and the major ones, clear of cheaper enemies.
#[inline(always)]
pub fn note_mobility(notes: &mut Notes<'_>, Sides { color, us, them, .. }: Sides<'_>) {
    let moves = |role: Role| {
        count(us.attacks.by(role) - us.all - them.attacks.threatened_by_lesser()[role.index()])
    };
    let minors = moves(Role::Knight) + moves(Role::Bishop);
    let majors = moves(Role::Rook) + moves(Role::Queen);
    notes.add_if(us.non_pawn_pieces().any(), MOBILITY, [color.index(), minors / 2, majors / 3]);
}

/// A lone bishop: whether it faces one of its own shade, the pawns in its way, and those of them
/// that are fixed. And the rooks' files, an open one counting twice as much as a half-open one.
#[inline(always)]
pub fn note_placement(notes: &mut Notes<'_>, Sides { color, us, them, .. }: Sides<'_>) {
    let (bishops, pawns) = (us.pieces(Role::Bishop), us.pieces(Role::Pawn));
    let (their_bishops, their_pawns) = (them.pieces(Role::Bishop), them.pieces(Role::Pawn));
    let shade =
        match (any(bishops & Bitboard::LIGHT_SQUARES), any(bishops & Bitboard::DARK_SQUARES)) {
            (1, 0) => Bitboard::LIGHT_SQUARES,
            (0, 1) => Bitboard::DARK_SQUARES,
            _ => Bitboard::EMPTY,
        };
    let is_opposite = shade.any() && their_bishops.any() && (their_bishops & shade).is_empty();
    let in_the_way = pawns & shade;
    let fixed = in_the_way & their_pawns.forward(!color);

    let on_open_files = us.pieces(Role::Rook) - pawns.ahead(!color);
    let openness = count(on_open_files) + count(on_open_files - their_pawns.ahead(!color));
    let bishop = any(shade) + usize::from(is_opposite);
    let traits = [color.index(), bishop, count(in_the_way), count(fixed), openness];
    notes.add_if(bishop + openness > 0, PLACEMENT, traits);
}
