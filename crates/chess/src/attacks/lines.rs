//! Rook attacks as a rank and a file, from tables of 8 KB in all.

use super::rays;
use crate::{Bitboard, File, Rank, Square};

/// The squares of the a-file on which a piece can block something.
const INNER_FILE: u64 = 0x0001_0101_0101_0100;
/// Multiplying by this lines those six squares up in the highest bits.
const GATHER_FILE: u64 = 1 << 50 | 1 << 43 | 1 << 36 | 1 << 29 | 1 << 22 | 1 << 15;

/// Attacks along a line that starts at a1, by the rook's place on it and the six inner squares.
type LineTable = [[u64; 64]; 8];

static ALONG_RANK: LineTable = table(Rank::First.bitboard(), 1);
static ALONG_FILE: LineTable = table(File::A.bitboard(), 8);

const fn table(line: Bitboard, step: usize) -> LineTable {
    let mut table = [[0; 64]; 8];
    let mut slot = 0;
    while slot < 8 * 64 {
        let (place, pattern) = (slot / 64, slot % 64);
        let (mut occupied, mut inner) = (0, 0);
        while inner < 6 {
            occupied |= (pattern as u64 >> inner & 1) << ((inner + 1) * step);
            inner += 1;
        }
        table[place][pattern] = rays::walk(place * step, rays::STRAIGHT, occupied) & line.0;
        slot += 1;
    }
    table
}

#[inline(always)]
pub(crate) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (square.file().index(), square.rank().index());
    let on_rank = occupied.0 >> (8 * rank) >> 1 & 63;
    let on_file = (occupied.0 >> file & INNER_FILE).wrapping_mul(GATHER_FILE) >> 58;
    let along_rank = ALONG_RANK[file][on_rank as usize] << (8 * rank);
    Bitboard(along_rank | ALONG_FILE[rank][on_file as usize] << file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rook_attacks_equal_ray_walking() {
        for square in Square::ALL {
            let mask = rays::blocker_mask(square.index(), rays::STRAIGHT);
            for occupied in rays::subsets(mask).flat_map(|blockers| [blockers, blockers | !mask]) {
                let walked = rays::walk(square.index(), rays::STRAIGHT, occupied);
                assert_eq!(rook(square, Bitboard(occupied)), Bitboard(walked));
            }
        }
    }
}
