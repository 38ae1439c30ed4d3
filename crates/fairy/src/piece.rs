//! Kinds of piece, known by their letters.

use tabiya_chess::Color;

use crate::movement::{self, Mark, Movement};
use crate::square::Bitboard;

/// A piece's letter, as a number from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kind(u8);

impl Kind {
    pub const COUNT: usize = 26;

    pub fn from_letter(letter: char) -> Option<Kind> {
        letter.is_ascii_alphabetic().then(|| Kind(letter.to_ascii_lowercase() as u8 - b'a'))
    }

    #[inline(always)]
    pub fn from_index(index: u8) -> Kind {
        Kind(index)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Upper case for White, lower case for Black.
    pub fn letter(self, color: Color) -> char {
        char::from(color.pick(b'A', b'a') + self.0)
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u32);

impl Kinds {
    pub const ALL: Kinds = Kinds((1 << Kind::COUNT) - 1);

    pub fn of(letters: &str) -> Kinds {
        letters.chars().filter_map(Kind::from_letter).collect()
    }

    #[inline(always)]
    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.0 & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn with(self, kind: Kind) -> Kinds {
        Kinds(self.0 | 1 << kind.0)
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let kind = (rest != 0).then(|| Kind(rest.trailing_zeros() as u8))?;
            rest &= rest - 1;
            Some(kind)
        })
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Kinds {
        Kinds(kinds.into_iter().fold(0, |set, kind| set | 1 << kind.0))
    }
}

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// The lower-case letter of the [`PieceType`] that it moves as.
    pub letter: char,
}

/// A kind of piece in a variant: its names, its moves and its worth.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceType {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) betza: String,
    pub(crate) movements: Vec<Movement>,
    /// The squares that it may move to, by colour.
    pub(crate) region: [Bitboard; 2],
    /// What `promotedPieceType` turns it into.
    pub(crate) upgrade: Option<Kind>,
    /// Nothing promotes to it while a side has this many.
    pub(crate) promotion_limit: Option<u32>,
    /// For the middle game and the endgame.
    pub(crate) given_values: [Option<i32>; 2],
    pub(crate) estimate: i32,
}

impl PieceType {
    /// A rook's worth in the middle game, which sets the scale of [`value`](PieceType::value).
    pub const ROOK_VALUE: i32 = 1276;

    /// The key that defines it, such as `archbishop` or `customPiece1`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its letter, in lower case.
    pub fn letter(&self) -> char {
        self.kind.letter(Color::Black)
    }

    /// Its moves in Betza notation.
    pub fn betza(&self) -> &str {
        &self.betza
    }

    /// Its moves, one for each direction, as White sees them. Black's are turned half round.
    pub fn movements(&self) -> &[Movement] {
        &self.movements
    }

    /// The squares within `radius` files and ranks that it could reach, for drawing.
    pub fn diagram(&self, radius: u8) -> Vec<Mark> {
        movement::diagram(&self.movements, radius)
    }

    /// Whether a key such as `customPiece1` defines it.
    pub fn is_custom(&self) -> bool {
        self.name.starts_with("customPiece")
    }

    /// Whether it is the king, which may not be left in check.
    pub fn is_royal(&self) -> bool {
        self.name == "king"
    }

    /// Its worth in the middle game: the definition's figure, or else the estimate.
    pub fn value(&self) -> i32 {
        self.given_values[0].or(self.given_values[1]).unwrap_or(self.estimate)
    }

    /// Its worth as judged from its moves on this board, whatever the definition says.
    pub fn estimated_value(&self) -> i32 {
        self.estimate
    }

    /// Whether it moves, but never to a square of the other colour.
    pub(crate) fn is_colour_bound(&self) -> bool {
        let keeps_colour = |movement: &Movement| (movement.step.0 + movement.step.1) % 2 == 0;
        !self.movements.is_empty() && self.movements.iter().all(keeps_colour)
    }

    /// Whether it is the pawn of chess, which takes double steps and has no letter in SAN.
    pub(crate) fn is_orthodox_pawn(&self) -> bool {
        self.name == "pawn"
    }
}
