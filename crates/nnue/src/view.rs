//! Which inputs a position switches on.

use tabiya_chess::{Color, File, Piece, Position, Square};

const OTHER_SIDE: u8 = 0b100_0000;
const FLIP_RANKS: u8 = 0b011_1000;
const FLIP_FILES: u8 = 0b000_0111;

/// The board as one side sees it: turned so that its pawns move up, and mirrored so that its king
/// stands on the left half. So one weight serves four situations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View(u8);

impl View {
    /// The number of inputs: six roles, of two sides, on 64 squares.
    pub const INPUTS: usize = 768;

    /// The view of `side`, whose king is on `king`.
    #[inline(always)]
    pub(crate) fn new(side: Color, king: Square) -> View {
        let mirror = if king.file() >= File::E { FLIP_FILES } else { 0 };
        View(side.pick(0, OTHER_SIDE | FLIP_RANKS) | mirror)
    }

    /// The view of `side` in a position.
    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> View {
        View::new(side, position.king(side))
    }

    /// The input for a piece: 128 × its role, plus 64 if it is the opponent's, plus its square as seen.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        self.turn(piece.role.index() << 7 | piece.color.index() << 6 | square.index())
    }

    /// Calls `visit` with the input of each piece.
    #[inline(always)]
    pub fn visit_inputs(self, position: &Position, mut visit: impl FnMut(usize)) {
        for square in position.occupied() {
            if let Some(piece) = position.piece_at(square) {
                visit(self.input(piece, square));
            }
        }
    }

    /// The bits in which a piece's input differs between two views.
    #[inline(always)]
    pub fn difference(self, other: View) -> u8 {
        self.0 ^ other.0
    }

    /// Translates an input of the default view, which is White's unmirrored one.
    #[inline(always)]
    pub(crate) fn turn(self, input: usize) -> usize {
        input ^ usize::from(self.0)
    }
}
