//! The squares that a piece attacks, and the lines between squares.
//!
//! ```
//! use tabiya_chess::{Bitboard, Square, attacks};
//!
//! let blockers = Square::A3.bitboard() | Square::B1.bitboard();
//! let reached: Vec<Square> = attacks::rook(Square::A1, blockers).into_iter().collect();
//! assert_eq!(reached, [Square::B1, Square::A2, Square::A3]);
//! ```

pub(crate) mod lines;
mod magics;
mod map;
mod rays;
pub(crate) mod sliders;

pub use map::AttackMap;

use crate::{Bitboard, Color, Piece, Role, Square};

/// Builds a table with one entry for each square, at compile time.
macro_rules! per_square {
    ($empty:expr, |$square:ident| $entry:expr) => {{
        let mut table = [$empty; 64];
        let mut index = 0;
        while index < 64 {
            let $square = Square::ALL[index];
            table[index] = $entry;
            index += 1;
        }
        table
    }};
}

const NONE: Bitboard = Bitboard::EMPTY;

static PAWN: [[Bitboard; 64]; 2] = [
    per_square!(NONE, |square| pawns(Color::White, square.bitboard())),
    per_square!(NONE, |square| pawns(Color::Black, square.bitboard())),
];
static KNIGHT: [Bitboard; 64] = per_square!(NONE, |square| leaps(square, 5));
static KING: [Bitboard; 64] =
    per_square!(NONE, |square| Bitboard(leaps(square, 1).0 | leaps(square, 2).0));
static BISHOP_RAYS: [Bitboard; 64] =
    per_square!(NONE, |square| Bitboard(rays::walk(square.index(), rays::DIAGONAL, 0)));
static ROOK_RAYS: [Bitboard; 64] =
    per_square!(NONE, |square| Bitboard(rays::walk(square.index(), rays::STRAIGHT, 0)));
static BETWEEN: [[Bitboard; 64]; 64] =
    per_square!([NONE; 64], |from| per_square!(NONE, |to| walk_between(from, to)));

/// The squares whose squared distance from `from` is `length_squared`.
const fn leaps(from: Square, length_squared: u32) -> Bitboard {
    let mut reached = 0;
    let mut to: usize = 0;
    while to < 64 {
        let files = (to % 8).abs_diff(from.file().index()) as u32;
        let ranks = (to / 8).abs_diff(from.rank().index()) as u32;
        if files * files + ranks * ranks == length_squared {
            reached |= 1 << to;
        }
        to += 1;
    }
    Bitboard(reached)
}

const fn walk_between(from: Square, to: Square) -> Bitboard {
    let directions = if BISHOP_RAYS[from.index()].contains(to) {
        rays::DIAGONAL
    } else if ROOK_RAYS[from.index()].contains(to) {
        rays::STRAIGHT
    } else {
        return NONE;
    };
    let outward = rays::walk(from.index(), directions, to.bitboard().0);
    Bitboard(outward & rays::walk(to.index(), directions, from.bitboard().0))
}

/// The squares on which a pawn of `color` could capture.
#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    PAWN[color.index()][square.index()]
}

/// The squares on which any of `pawns` could capture.
#[inline(always)]
pub const fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.forward(color);
    Bitboard(ahead.east().0 | ahead.west().0)
}

/// A knight's attacks.
#[inline(always)]
pub const fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

/// A king's attacks.
#[inline(always)]
pub const fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

/// A bishop's attacks, up to and including the first occupied square on each diagonal.
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    sliders::BISHOP.by_magic(square, occupied)
}

/// A rook's attacks, up to and including the first occupied square on its rank and file.
///
/// ```
/// use tabiya_chess::{Position, Square, attacks};
///
/// let attacked = attacks::rook(Square::A1, Position::START.occupied());
/// assert_eq!(attacked.into_iter().collect::<Vec<_>>(), [Square::B1, Square::A2]);
/// ```
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    sliders::ROOK.by_magic(square, occupied)
}

/// A queen's attacks.
#[inline(always)]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    bishop(square, occupied) | rook(square, occupied)
}

/// Any piece's attacks.
#[inline]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawn(piece.color, square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => queen(square, occupied),
        Role::King => king(square),
    }
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub const fn bishop_rays(square: Square) -> Bitboard {
    BISHOP_RAYS[square.index()]
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub const fn rook_rays(square: Square) -> Bitboard {
    ROOK_RAYS[square.index()]
}

/// The squares strictly between two squares on a common rank, file or diagonal; otherwise none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use Square::*;

    #[test]
    fn leapers_do_not_wrap_round_the_edge() {
        assert_eq!(knight(H1), Bitboard::from_iter([F2, G3]));
        assert_eq!(king(A8), Bitboard::from_iter([A7, B7, B8]));
        assert_eq!(pawn(Color::White, H2), G3.bitboard());
        assert_eq!(pawn(Color::Black, A7), B6.bitboard());
        assert_eq!(Square::ALL.map(|square| knight(square).count()).iter().sum::<u32>(), 336);
        assert_eq!(Square::ALL.map(|square| king(square).count()).iter().sum::<u32>(), 420);
    }

    #[test]
    fn between_leaves_out_both_ends() {
        assert_eq!(between(A1, D4), Bitboard::from_iter([B2, C3]));
        assert_eq!(between(H5, E5), Bitboard::from_iter([F5, G5]));
        assert_eq!(between(A1, B1) | between(A1, B3) | between(C3, C3), NONE);
    }
}
