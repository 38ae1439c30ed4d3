//! Pawn structure, passed pawns and the kings' shelter.

use bytemuck::Zeroable;
use tabiya_chess::{Bitboard, Color, File, Rank, Square};

use super::board::{Board, beside, rank_index};
use super::weight::{Tally, Tapered};
use super::weights::*;
use crate::hashing::fingerprint;

/// Both sides' pawns that no pawn can block or take on their way.
#[derive(Clone, Copy, Zeroable)]
pub struct PassedPawns(u64);

/// Remembers the terms that depend on pawns and kings alone, since most moves change neither.
pub struct PawnCache(Box<[CacheEntry; PawnCache::ENTRIES]>);

#[derive(Clone, Copy, Zeroable)]
struct CacheEntry {
    pawns: [u64; 2],
    kings: [u8; 2],
    sum: Tapered,
    passed: PassedPawns,
}

impl PawnCache {
    const ENTRIES: usize = 1 << 13;

    pub fn new() -> PawnCache {
        PawnCache(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn probe_tt(&mut self, board: &Board<'_>) -> (Tapered, PassedPawns) {
        let pawns = [board.pawns(Color::White).0, board.pawns(Color::Black).0];
        let kings = [board.king(Color::White) as u8, board.king(Color::Black) as u8];
        // No pawn stands on the first rank, which leaves its bits free for the kings.
        let hash = fingerprint(pawns[0] | u64::from(kings[0]), pawns[1] | u64::from(kings[1]));
        let entry = &mut self.0[hash % PawnCache::ENTRIES];
        if entry.pawns != pawns || entry.kings != kings {
            let mut sum = Tapered::default();
            let passed = tally(board, &mut sum);
            *entry = CacheEntry { pawns, kings, sum, passed };
        }
        (entry.sum, entry.passed)
    }
}

/// Tallies all that depends on pawns and kings alone.
#[inline(always)]
pub fn tally(board: &Board<'_>, tally: &mut impl Tally) -> PassedPawns {
    tally_structure(board, Color::White, tally);
    tally_structure(board, Color::Black, tally);
    tally_shelter(board, Color::White, tally);
    tally_shelter(board, Color::Black, tally);
    PassedPawns(
        (tally_passers(board, Color::White, tally) | tally_passers(board, Color::Black, tally)).0,
    )
}

#[inline(always)]
fn tally_structure(board: &Board<'_>, us: Color, tally: &mut impl Tally) {
    let pawns = board.pawns(us);
    let (in_front, behind) = (pawns.ahead(us), pawns.ahead(!us));
    let isolated = pawns - beside(in_front | behind);
    let beyond_help = pawns - isolated - beside(pawns | in_front);
    tally.count(us, DOUBLED_PAWN, (pawns & behind).count());
    tally.count(us, ISOLATED_PAWN, isolated.count());
    tally.count(us, BACKWARD_PAWN, (beyond_help.forward(us) & board.pawn_attacks(!us)).count());
    for pawn in pawns & board.pawn_attacks(us) {
        tally.pick(us, SUPPORTED_PAWN, rank_index(us, pawn));
    }
    for pawn in pawns & pawns.east() {
        tally.pick(us, PAWN_PHALANX, rank_index(us, pawn));
    }
}

#[inline(always)]
fn tally_passers(board: &Board<'_>, us: Color, tally: &mut impl Tally) -> Bitboard {
    let opposed = board.pawns(!us).ahead(!us);
    let passed = board.pawns(us) - opposed - beside(opposed) - board.pawns(us).ahead(!us);
    for next in passed.forward(us) {
        let rank = rank_index(us, next) - 1;
        tally.pick(us, PASSED_PAWN, rank);
        tally.record(us, PASSER_OWN_KING, rank, board.king(us).distance(next) as i32);
        tally.record(us, PASSER_ENEMY_KING, rank, board.king(!us).distance(next) as i32);
    }
    passed
}

#[inline(always)]
fn tally_shelter(board: &Board<'_>, us: Color, tally: &mut impl Tally) {
    let king = board.king(us).relative_to(us);
    let from_king_up = Bitboard(!0 << (8 * king.rank().index()));
    let middle = king.file().index().clamp(1, 6);
    for &file in &File::ALL[middle - 1..=middle + 1] {
        let nearest = |pawns: Bitboard| {
            let first = (pawns.relative_to(us) & from_king_up & file.bitboard()).first();
            8 * usize::from(file == king.file()) + first.map_or(0, |pawn| pawn.rank().index())
        };
        tally.pick(us, PAWN_SHIELD, nearest(board.pawns(us)));
        tally.pick(us, PAWN_STORM, nearest(board.pawns(!us)));
    }
}

/// Tallies how the other pieces help or hinder the passed pawns.
#[inline(always)]
pub fn tally_races(
    board: &Board<'_>,
    us: Color,
    passed: PassedPawns,
    enemy_attacks: Bitboard,
    tally: &mut impl Tally,
) {
    let mut is_unstoppable = false;
    for next in (Bitboard(passed.0) & board.side(us)).forward(us) {
        let rank = rank_index(us, next) - 1;
        let is_blocked = board.position.occupied().contains(next);
        tally.record(us, PASSER_BLOCKED, rank, is_blocked.into());
        tally.record(us, PASSER_FREE, rank, (!is_blocked & !enemy_attacks.contains(next)).into());
        is_unstoppable |= board.non_pawn_pieces(!us).is_empty() && outruns_king(board, us, next);
    }
    tally.count(us, PASSER_UNSTOPPABLE, is_unstoppable);
}

/// The rule of the square, for a pawn whose next step is to `next`.
#[inline(always)]
fn outruns_king(board: &Board<'_>, us: Color, next: Square) -> bool {
    let goal = Square::new(next.file(), Rank::Eighth.relative_to(us));
    let steps = (next.distance(goal) + 1).min(5);
    let head_start = usize::from(board.position.turn() != us);
    let path = next.bitboard() | next.bitboard().ahead(us);
    (path & board.position.occupied()).is_empty()
        && steps + head_start < board.king(!us).distance(goal)
}
