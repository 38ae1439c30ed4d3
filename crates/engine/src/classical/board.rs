//! A position arranged by colour, with the geometry that several terms share.

use tabiya_chess::{Bitboard, Color, Position, Role, Square, attacks};

use super::weight::Tapered;

pub struct Board<'a> {
    pub position: &'a Position,
    sides: [Bitboard; 2],
    kings: [Square; 2],
}

impl<'a> Board<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position) -> Board<'a> {
        Board {
            position,
            sides: [position.by_color(Color::White), position.by_color(Color::Black)],
            kings: [position.king(Color::White), position.king(Color::Black)],
        }
    }

    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.sides[color.index()]
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.kings[color.index()]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.position.by_role(role)
    }

    #[inline(always)]
    pub fn pawns(&self, color: Color) -> Bitboard {
        self.pieces(color, Role::Pawn)
    }

    #[inline(always)]
    pub fn minors(&self, color: Color) -> Bitboard {
        self.pieces(color, Role::Knight) | self.pieces(color, Role::Bishop)
    }

    /// Knights, bishops, rooks and queens.
    #[inline(always)]
    pub fn non_pawn_pieces(&self, color: Color) -> Bitboard {
        self.side(color) - self.position.by_role(Role::Pawn) - self.king(color).bitboard()
    }

    #[inline(always)]
    pub fn pawn_attacks(&self, color: Color) -> Bitboard {
        attacks::pawns(color, self.pawns(color))
    }

    /// From [`Tapered::OPENING_PHASE`] down to 0: a minor piece counts 1, a rook 2 and a queen 4.
    #[inline(always)]
    pub fn phase(&self) -> i32 {
        let position = self.position;
        let light = position.by_role(Role::Knight) | position.diagonal_sliders();
        let phase = light.count()
            + 2 * position.straight_sliders().count()
            + position.by_role(Role::Queen).count();
        (phase as i32).min(Tapered::OPENING_PHASE)
    }
}

/// The squares to the left and right of any of `squares`.
#[inline(always)]
pub fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

/// From 0 for `color`'s back rank to 7.
#[inline(always)]
pub fn rank_index(color: Color, square: Square) -> usize {
    square.rank().relative_to(color).index()
}
