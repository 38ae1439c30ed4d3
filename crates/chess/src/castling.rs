//! Castling, in the general form that Chess960 needs.

use crate::{Bitboard, Color, File, Square};

/// Which castling rights a position may have, and how UCI notation writes castling.
///
/// ```
/// use tabiya_chess::{Position, Variant};
///
/// let castling = Position::from_fen("4k3/8/8/8/8/8/8/4K2R w K -")?.parse_move("O-O")?;
/// assert_eq!(castling.uci(Variant::Standard).to_string(), "e1g1");
/// assert_eq!(castling.uci(Variant::Chess960).to_string(), "e1h1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Variant {
    /// The king castles from the e-file with a corner rook, written `e1g1`.
    #[default]
    Standard,
    /// King and rooks may start on any file. Castling is written as king takes rook: `e1h1`.
    Chess960,
}

/// The side of the board on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Toward the h-file: `O-O`.
    King,
    /// Toward the a-file: `O-O-O`.
    Queen,
}

impl Wing {
    /// King's side, then queen's side.
    pub const ALL: [Wing; 2] = [Wing::King, Wing::Queen];

    /// The file on which the king ends.
    #[inline(always)]
    pub const fn king_file(self) -> File {
        match self {
            Wing::King => File::G,
            Wing::Queen => File::C,
        }
    }

    /// The file on which the rook ends.
    #[inline(always)]
    pub const fn rook_file(self) -> File {
        match self {
            Wing::King => File::F,
            Wing::Queen => File::D,
        }
    }

    #[inline(always)]
    pub(crate) const fn of(king: Square, rook: Square) -> Wing {
        if rook.index() > king.index() { Wing::King } else { Wing::Queen }
    }

    /// Of `rooks` on the king's rank, the one farthest out on this wing.
    #[inline]
    pub(crate) fn outermost(self, king: Square, rooks: Bitboard) -> Option<Square> {
        let rooks = rooks & king.rank().bitboard();
        match self {
            Wing::King => rooks.last().filter(|&rook| rook > king),
            Wing::Queen => rooks.first().filter(|&rook| rook < king),
        }
    }
}

/// Whether a king and a rook stand where standard chess starts them.
pub(crate) fn is_standard(king: Square, rook: Square) -> bool {
    king.file() == File::E && matches!(rook.file(), File::A | File::H)
}

/// The rooks that may still castle: one bit for each square of the two back ranks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Rights(u16);

impl Rights {
    /// Keeps those of `squares` that are on a back rank.
    #[inline(always)]
    pub const fn new(squares: Bitboard) -> Rights {
        // Rotating puts the eighth rank in the low byte, next to the first.
        Rights(squares.0.rotate_left(8) as u16)
    }

    #[inline(always)]
    pub const fn rooks(self) -> Bitboard {
        Bitboard((self.0 as u64).rotate_right(8))
    }

    #[inline(always)]
    pub const fn rooks_of(self, color: Color) -> Bitboard {
        Bitboard(color.pick(self.0 as u64 >> 8, (self.0 as u64) << 56))
    }

    #[inline(always)]
    pub const fn without(self, squares: Bitboard) -> Rights {
        Rights(self.0 & !Rights::new(squares).0)
    }
}

/// What castling with one rook asks of the board.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    /// Must be empty.
    pub clear: Bitboard,
    /// Must not be attacked: the squares that the king crosses and ends on.
    pub safe: Bitboard,
}

/// By the king's file and the rook's: the files to be clear, and the files to be safe.
static ROUTES: [[[u8; 2]; 8]; 8] = {
    const fn span(a: usize, b: usize) -> u8 {
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        (0xff << low) & (0xff >> (7 - high))
    }
    let mut routes = [[[0; 2]; 8]; 8];
    let mut index = 0;
    while index < 64 {
        let (king, rook) = (index / 8, index % 8);
        let wing = Wing::of(Square::ALL[king], Square::ALL[rook]);
        let king_path = span(king, wing.king_file().index());
        let rook_path = span(rook, wing.rook_file().index());
        routes[king][rook] = [(king_path | rook_path) & !(1 << king | 1 << rook), king_path];
        index += 1;
    }
    routes
};

impl Route {
    #[inline(always)]
    pub fn new(color: Color, king: Square, rook: Square) -> Route {
        let [clear, safe] = ROUTES[king.file().index()][rook.file().index()];
        let shift = color.pick(0, 56);
        Route {
            clear: Bitboard(u64::from(clear) << shift),
            safe: Bitboard(u64::from(safe) << shift),
        }
    }
}
