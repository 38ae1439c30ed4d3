//! Which inputs a position switches on.

use tabiya_chess::{Color, File, Piece, Square};

use crate::Shape;

const OTHER_SIDE: u8 = 0b100_0000;
const FLIP_RANKS: u8 = 0b011_1000;
const FLIP_FILES: u8 = 0b000_0111;

/// The king's bucket on the left half of the board, from its own first rank up, if there are 16.
/// Network files depend on this and on [`PARENTS`].
const FINEST: [[u8; 4]; 8] = [
    [7, 0, 6, 2],
    [9, 3, 10, 4],
    [15, 1, 8, 8],
    [11, 11, 12, 12],
    [5, 5, 13, 13],
    [5, 5, 13, 13],
    [14; 4],
    [14; 4],
];
/// The bucket from which each is split off. So a network can gain buckets without a change of score.
const PARENTS: [u8; Shape::MAX_KING_BUCKETS] = [0, 0, 0, 0, 2, 1, 2, 0, 1, 3, 4, 1, 8, 5, 5, 1];

/// The board as one side sees it: turned so that its pawns move up, and mirrored so that its king
/// stands on the left half. So one weight serves four situations. The king's place also picks a
/// *king bucket*, each of which has inputs of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Perspective {
    flips: u8,
    bucket: u8,
}

impl Perspective {
    /// The inputs of one king bucket: six roles, of two sides, on 64 squares.
    pub const INPUTS: usize = 768;

    /// The perspective of `side`, whose king is on `king`, in a network with so many king buckets.
    #[inline(always)]
    pub fn new(side: Color, king: Square, king_buckets: usize) -> Perspective {
        let mirror = if king.file() >= File::E { FLIP_FILES } else { 0 };
        let flips = side.pick(0, OTHER_SIDE | FLIP_RANKS) | mirror;
        let seen = king.index() ^ usize::from(flips);
        let bucket = BUCKETS[king_buckets - 1][usize::from(FINEST[seen / 8 % 8][seen % 4])];
        Perspective { flips, bucket }
    }

    /// The input for a piece: 768 × the bucket, plus 128 × its role, plus 64 if it is the
    /// opponent's, plus its square as seen.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        self.turn(piece.role.index() << 7 | piece.color.index() << 6 | square.index())
    }

    /// Translates an input of the default perspective, which is White's unmirrored one in the first
    /// bucket.
    #[inline(always)]
    pub fn turn(self, input: usize) -> usize {
        Perspective::INPUTS * usize::from(self.bucket) + (input ^ usize::from(self.flips))
    }

    /// The bucket, among fewer, whose squares include those of `bucket`.
    pub const fn ancestor(mut bucket: usize, king_buckets: usize) -> usize {
        while bucket >= king_buckets {
            bucket = PARENTS[bucket] as usize;
        }
        bucket
    }

    /// A number below four times the king buckets, which no other perspective has.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        4 * usize::from(self.bucket) + usize::from(2 * (self.flips / OTHER_SIDE) + self.flips % 2)
    }
}

/// [`Perspective::ancestor`], by the number of buckets less one and the finest bucket.
static BUCKETS: [[u8; Shape::MAX_KING_BUCKETS]; Shape::MAX_KING_BUCKETS] = {
    const MOST: usize = Shape::MAX_KING_BUCKETS;
    let (mut table, mut place) = ([[0; MOST]; MOST], 0);
    while place < MOST * MOST {
        table[place / MOST][place % MOST] =
            Perspective::ancestor(place % MOST, place / MOST + 1) as u8;
        place += 1;
    }
    table
};
