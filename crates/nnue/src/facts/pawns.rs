//! Facts about passed pawns, and about the kings that escort or chase pawns.

use tabiya_chess::{Color, Rank, Role, Square, cpu::Cpu};

use super::Notes;
use super::board::{Sides, any, widened};
use super::kinds::{ESCORT, KING_REACH, PASSER};

/// Kings go after pawns once the board holds no more pieces than this.
const THIN_BOARD: u32 = 16;

#[inline(always)]
pub fn note_passers(cpu: impl Cpu, notes: &mut Notes<'_>, sides: Sides<'_>) {
    let Sides { color, us, them, .. } = sides;
    let barred = them.pieces(Role::Pawn).ahead(!color);
    let passers = us.pieces(Role::Pawn) - barred - barred.east() - barred.west();
    for square in passers {
        note_passer(notes, sides, square);
        note_escort(cpu, notes, sides, square);
    }
}

/// Its rank; the square before it, which is blocked, theirs, contested or free; whether their king
/// is too far to catch it, and is their only piece; and whether it is defended.
#[inline(always)]
fn note_passer(notes: &mut Notes<'_>, sides: Sides<'_>, square: Square) {
    let Sides { color, us, them, occupied } = sides;
    let (rank, stop) = (square.rank().relative_to(color).index(), square.bitboard().forward(color));
    let freedom = any(stop - occupied)
        * (1 + any(stop & (us.attacks.all() | !them.attacks.all()))
            + any(stop - them.attacks.all()));
    let goal = Square::new(square.file(), Rank::Eighth.relative_to(color));
    let their_moves = Rank::Eighth.index() - rank + usize::from(color == Color::Black);
    let race =
        usize::from(them.king.distance(goal) > their_moves) + 2 * any(them.non_pawn_pieces());
    let defended = usize::from(us.attacks.all().contains(square));
    notes.add(PASSER, [color.index(), rank.saturating_sub(1), freedom, race, defended]);
}

/// From the fourth rank on: whether its whole way is clear, whose rook or queen stands behind it,
/// and whether a pawn stands beside it or guards it.
#[inline(always)]
fn note_escort(cpu: impl Cpu, notes: &mut Notes<'_>, sides: Sides<'_>, square: Square) {
    let Sides { color, us, them, occupied } = sides;
    let (rank, pawn) = (square.rank().relative_to(color).index(), square.bitboard());
    let obstacles = pawn.ahead(color) & (occupied | them.attacks.all());
    let behind = cpu.rook(square, occupied) & pawn.ahead(!color);
    let follower = any(behind & (us.pieces(Role::Rook) | us.pieces(Role::Queen)))
        + 2 * any(behind & (them.pieces(Role::Rook) | them.pieces(Role::Queen)));
    let company = any((pawn | pawn.forward(color)) & us.attacks.by(Role::Pawn));
    let traits = [color.index(), rank.saturating_sub(3), any(obstacles), follower, company];
    notes.add_if(rank >= Rank::Fourth.index(), ESCORT, traits);
}

/// The king's distance to its nearest pawn, and to the nearest of theirs that no pawn guards.
#[inline(always)]
pub fn note_reach_of_king(notes: &mut Notes<'_>, Sides { color, us, them, occupied }: Sides<'_>) {
    if occupied.count() > THIN_BOARD {
        return;
    }
    let loose = them.pieces(Role::Pawn) - them.attacks.by(Role::Pawn);
    let (mut reach, mut to_ours, mut to_theirs) = (us.pieces(Role::King), 4, 4);
    for _ in 0..4 {
        reach = widened(reach);
        to_ours -= any(reach & us.pieces(Role::Pawn));
        to_theirs -= any(reach & loose);
    }
    notes.add(KING_REACH, [color.index(), to_ours, to_theirs]);
}
