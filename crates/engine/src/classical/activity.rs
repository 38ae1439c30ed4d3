//! What each piece attacks, and how well it stands.

use tabiya_chess::attacks::{self, AttackMap};
use tabiya_chess::{Bitboard, Color, Rank, Role, cpu::Cpu};

use super::board::{Board, beside};
use super::weight::{Group, Tally};
use super::weights::*;

/// The squares that one side attacks.
pub struct Reach {
    pub attacks: AttackMap,
    /// The pieces that attack squares around the enemy king.
    pub king_attackers: usize,
}

/// Tallies one side's pieces, and returns what they attack.
#[inline(always)]
pub fn tally(cpu: impl Cpu, board: &Board<'_>, us: Color, tally: &mut impl Tally) -> Reach {
    let mut reach = Reach { attacks: AttackMap::of_pawns(us, board.pawns(us)), king_attackers: 0 };
    reach.attacks.add(Role::King, attacks::king(board.king(us)));
    tally_moves(cpu, board, us, (Role::Knight, KNIGHT_MOBILITY), &mut reach, tally);
    tally_moves(cpu, board, us, (Role::Bishop, BISHOP_MOBILITY), &mut reach, tally);
    tally_moves(cpu, board, us, (Role::Rook, ROOK_MOBILITY), &mut reach, tally);
    tally_moves(cpu, board, us, (Role::Queen, QUEEN_MOBILITY), &mut reach, tally);
    tally_minors(board, us, tally);
    tally_rooks(board, us, tally);
    reach
}

#[inline(always)]
fn tally_moves(
    cpu: impl Cpu,
    board: &Board<'_>,
    us: Color,
    (role, mobility): (Role, Group),
    reach: &mut Reach,
    tally: &mut impl Tally,
) {
    let occupied = board.position.occupied();
    let stuck_pawns =
        board.pawns(us) & (occupied.forward(!us) | Rank::Second.relative_to(us).bitboard());
    let safe = !(stuck_pawns | board.king(us).bitboard() | board.pawn_attacks(!us));
    let ring = attacks::king(board.king(!us));
    let king_zone = ring | ring.forward(!us);

    for square in board.pieces(us, role) {
        // Bishops and rooks look through friends that move along the same line.
        let squares = match role {
            Role::Knight => attacks::knight(square),
            Role::Bishop => cpu.bishop(square, occupied - board.pieces(us, Role::Queen)),
            Role::Rook => {
                cpu.rook(square, occupied - (board.position.straight_sliders() & board.side(us)))
            }
            _ => cpu.bishop(square, occupied) | cpu.rook(square, occupied),
        };
        reach.attacks.add(role, squares);
        reach.king_attackers += usize::from((squares & king_zone).any());
        tally.pick(us, mobility, (squares & safe).count() as usize);
        tally.record(us, KING_ZONE_ATTACK, role.index() - 1, (squares & king_zone).count() as i32);
    }
}

#[inline(always)]
fn tally_minors(board: &Board<'_>, us: Color, tally: &mut impl Tally) {
    const FOURTH_TO_SIXTH_RANK: Bitboard = Bitboard(0x0000_ffff_ff00_0000);
    let bishops = board.pieces(us, Role::Bishop);
    let (dark, light) = (bishops & Bitboard::DARK_SQUARES, bishops & Bitboard::LIGHT_SQUARES);
    let pawns_on = |squares| (board.pawns(us) & squares).count();
    tally.count(us, BISHOP_PAIR, dark.any() & light.any());
    tally.count(us, BISHOP_PAWNS, dark.count() * pawns_on(Bitboard::DARK_SQUARES));
    tally.count(us, BISHOP_PAWNS, light.count() * pawns_on(Bitboard::LIGHT_SQUARES));

    let contested = beside(board.pawns(!us).ahead(!us));
    let outposts = (FOURTH_TO_SIXTH_RANK.relative_to(us) & board.pawn_attacks(us)) - contested;
    tally.record(us, OUTPOST, 0, (board.pieces(us, Role::Knight) & outposts).count() as i32);
    tally.record(us, OUTPOST, 1, (bishops & outposts).count() as i32);
    let screened = board.minors(us).forward(us) & board.position.by_role(Role::Pawn);
    tally.count(us, MINOR_BEHIND_PAWN, screened.count());
}

#[inline(always)]
fn tally_rooks(board: &Board<'_>, us: Color, tally: &mut impl Tally) {
    let rooks = board.pieces(us, Role::Rook);
    for rook in rooks {
        let file = rook.file().bitboard();
        let (is_free, is_opposed) =
            ((file & board.pawns(us)).is_empty(), (file & board.pawns(!us)).any());
        tally.count(us, ROOK_OPEN_FILE, is_free & !is_opposed);
        tally.count(us, ROOK_HALF_OPEN_FILE, is_free & is_opposed);
    }
    let seventh = Rank::Seventh.relative_to(us).bitboard();
    let has_targets =
        (seventh & (board.pawns(!us) | board.king(!us).bitboard().forward(!us))).any();
    tally.count(us, ROOK_ON_SEVENTH, (rooks & seventh).count() * u32::from(has_targets));
}
