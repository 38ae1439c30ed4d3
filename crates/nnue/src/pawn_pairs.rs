//! Inputs for pairs of pawns.
//!
//! Chains, levers, blockades and doubled pawns are all relations between two pawns, which a small
//! network takes very many games to learn from single squares.

use tabiya_chess::{Bitboard, Color, Position, Role, Square};

use crate::Perspective;

/// Both sides' pawns. Each two on the same or neighbouring files are an input of the network.
///
/// ```
/// use tabiya_chess::Position;
/// use tabiya_nnue::{PawnPairs, Perspective};
///
/// let position = Position::from_fen("4k3/7p/8/3p4/4P3/4P3/8/4K3 w - -")?;
/// let mut count = 0;
/// PawnPairs::of(&position).visit(Perspective::default(), |_pair| count += 1);
/// assert_eq!(count, 3);
/// # Ok::<(), tabiya_chess::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PawnPairs {
    all: Bitboard,
    black: Bitboard,
}

/// A pawn is known by its input in the first king bucket: 64 if it is the opponent's, and its square.
const PAWNS: usize = 128;

/// The pairs' numbers. Network files depend on them.
static NUMBERS: [[u16; PAWNS]; PAWNS] = {
    let (mut numbers, mut count, mut place) = ([[0; PAWNS]; PAWNS], 0, 0);
    while place < PAWNS * PAWNS {
        let (a, b) = (place / PAWNS, place % PAWNS);
        if a < b && is_pair(a % 64, b % 64) {
            (numbers[a][b], numbers[b][a]) = (count, count);
            count += 1;
        }
        place += 1;
    }
    assert!(count as usize == PawnPairs::COUNT);
    numbers
};

const fn is_pair(a: usize, b: usize) -> bool {
    matches!((a, b), (8..56, 8..56)) && a != b && (a % 8).abs_diff(b % 8) <= 1
}

impl PawnPairs {
    /// The number of different pairs: 60 within each file, and 144 between each two files.
    pub const COUNT: usize = 8 * 60 + 7 * 144;
    /// The most that a board holds.
    pub const MOST: usize = 8 * 15 + 7 * 36;

    /// From White's pawns and Black's.
    #[inline(always)]
    pub fn new(white: Bitboard, black: Bitboard) -> PawnPairs {
        PawnPairs { all: white | black, black }
    }

    /// A position's.
    #[inline(always)]
    pub fn of(position: &Position) -> PawnPairs {
        let all = position.by_role(Role::Pawn);
        PawnPairs { all, black: all & position.by_color(Color::Black) }
    }

    /// Gives each pair's number in a perspective, which is below [`COUNT`](PawnPairs::COUNT).
    #[inline(always)]
    pub fn visit(mut self, perspective: Perspective, mut take: impl FnMut(usize)) {
        for square in self.all {
            self.with(square, perspective).for_each(&mut take);
            self.all -= square.bitboard();
        }
    }

    /// Sets of pairs that are the same but for their files. What a trainer learns of one member
    /// tells something of the others.
    pub fn families() -> impl Iterator<Item = Vec<usize>> {
        let pairs = (0..PAWNS).flat_map(|a| (a..PAWNS).map(move |b| (a, b)));
        let leftmost = pairs.filter(|&(a, b)| is_pair(a % 64, b % 64) && (a % 8).min(b % 8) == 0);
        leftmost.map(|(a, b)| {
            let shifts = 0..8 - (a % 8).max(b % 8);
            shifts.map(|files| NUMBERS[a + files][b + files].into()).collect()
        })
    }

    /// The numbers of the pairs that the pawn on `square` is in.
    #[inline(always)]
    pub(crate) fn with(
        self,
        square: Square,
        perspective: Perspective,
    ) -> impl Iterator<Item = usize> + Clone {
        let pawn = move |square: Square| {
            let input = usize::from(self.black.contains(square)) << 6 | square.index();
            perspective.turn(input) % PAWNS
        };
        let (file, numbers) = (square.file().bitboard(), &NUMBERS[pawn(square)]);
        let partners = (self.all & (file | file.east() | file.west())) - square.bitboard();
        partners.into_iter().map(move |partner| numbers[pawn(partner)].into())
    }

    /// The squares of the pawns that `other` lacks.
    #[inline(always)]
    pub(crate) fn lacking_in(self, other: PawnPairs) -> Bitboard {
        self.all & (!other.all | (self.black ^ other.black))
    }

    #[inline(always)]
    pub(crate) fn without(self, squares: Bitboard) -> PawnPairs {
        PawnPairs { all: self.all - squares, black: self.black - squares }
    }

    /// Puts pawns on empty squares, or takes them away.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, color: Color, squares: Bitboard) {
        self.all ^= squares;
        self.black ^= color.pick(Bitboard::EMPTY, squares);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_is_in_one_family() {
        let mut members = Vec::from_iter(PawnPairs::families().flatten());
        members.sort_unstable();
        assert_eq!(members, Vec::from_iter(0..PawnPairs::COUNT));
    }

    #[test]
    fn board_full_of_pawns_has_the_most_pairs_and_none_twice() {
        let pawns = Bitboard(!0 << 16 >> 8);
        let board = PawnPairs::new(pawns & Bitboard::DARK_SQUARES, pawns - Bitboard::DARK_SQUARES);
        let mut numbers = std::collections::BTreeSet::new();
        board.visit(Perspective::default(), |pair| assert!(numbers.insert(pair)));
        assert_eq!(numbers.len(), PawnPairs::MOST);
    }
}
