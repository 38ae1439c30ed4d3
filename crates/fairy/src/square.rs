//! Squares and sets of squares, on the largest board. A smaller board is its lower left corner.

use std::{fmt, ops};

pub(crate) const MAX_FILES: u8 = 12;
pub(crate) const MAX_RANKS: u8 = 10;

/// A square from `a1` to `l10`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both counted from 0.
    pub fn new(file: u8, rank: u8) -> Option<Square> {
        (file < MAX_FILES && rank < MAX_RANKS).then(|| Square(rank * MAX_FILES + file))
    }

    /// Reads a name such as `e4` or `j10`.
    pub fn parse(name: &str) -> Option<Square> {
        let (file, rank) = name.split_at_checked(1)?;
        Square::new(file.as_bytes()[0].checked_sub(b'a')?, parse_rank(rank)?)
    }

    /// The file, from 0.
    #[inline]
    pub fn file(self) -> u8 {
        self.0 % MAX_FILES
    }

    /// The rank, from 0.
    #[inline]
    pub fn rank(self) -> u8 {
        self.0 / MAX_FILES
    }

    pub(crate) fn file_letter(self) -> char {
        char::from(b'a' + self.file())
    }

    /// Masked, so that tables of 128 need no bounds check.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 & 127)
    }

    #[inline(always)]
    pub(crate) fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    pub(crate) fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        Square::new(self.file().checked_add_signed(files)?, self.rank().checked_add_signed(ranks)?)
    }

    /// The number of a king's steps to `other`.
    #[inline(always)]
    pub(crate) fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// The squares strictly between two that share a rank, a file or a diagonal.
    pub(crate) fn between(self, other: Square) -> Bitboard {
        let files = other.file() as i8 - self.file() as i8;
        let ranks = other.rank() as i8 - self.rank() as i8;
        if files != 0 && ranks != 0 && files.abs() != ranks.abs() {
            return Bitboard::EMPTY;
        }
        (1..self.distance(other) as i8)
            .filter_map(|steps| self.offset(files.signum() * steps, ranks.signum() * steps))
            .collect()
    }
}

/// Reads `1` to `10` as 0 to 9.
pub(crate) fn parse_rank(number: &str) -> Option<u8> {
    match number.as_bytes() {
        [digit @ b'1'..=b'9'] => Some(digit - b'1'),
        b"10" => Some(9),
        _ => None,
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard(pub u128);

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard(0);
    pub const FULL: Bitboard = Bitboard((1 << (MAX_FILES * MAX_RANKS)) - 1);
    pub const LIGHT: Bitboard = Bitboard(0x555aaa * (Bitboard::FULL.0 / 0xffffff));

    pub fn rank(rank: u8) -> Bitboard {
        Bitboard(((1 << MAX_FILES) - 1) << (rank * MAX_FILES))
    }

    #[inline(always)]
    pub fn file(file: u8) -> Bitboard {
        const FIRST: u128 = Bitboard::FULL.0 / ((1 << MAX_FILES) - 1);
        Bitboard(FIRST << file)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn intersects(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        self.intersects(square.bitboard())
    }

    #[inline(always)]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn first(self) -> Option<Square> {
        (self.0 != 0).then(|| Square(self.0.trailing_zeros() as u8))
    }

    /// Every square moved by at most one file and one rank.
    #[inline(always)]
    pub fn shifted(self, files: i8, ranks: i8) -> Bitboard {
        let kept = match files {
            0 => self,
            1.. => self & !Bitboard::file(MAX_FILES - 1),
            _ => self & !Bitboard::file(0),
        };
        let by = files + ranks * MAX_FILES as i8;
        Bitboard(if by >= 0 { kept.0 << by } else { kept.0 >> -by }) & Bitboard::FULL
    }

    /// These squares and their neighbours.
    #[inline(always)]
    pub fn with_neighbours(self) -> Bitboard {
        let row = self | self.shifted(1, 0) | self.shifted(-1, 0);
        row | row.shifted(0, 1) | row.shifted(0, -1)
    }

    /// The squares that `keep` accepts.
    #[inline(always)]
    pub fn such_that(self, mut keep: impl FnMut(Square) -> bool) -> Bitboard {
        self.into_iter().filter(|&square| keep(square)).collect()
    }
}

macro_rules! set_operator {
    ($Operator:ident $operate:ident, $Assign:ident $assign:ident) => {
        impl ops::$Operator for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $operate(self, other: Bitboard) -> Bitboard {
                Bitboard(ops::$Operator::$operate(self.0, other.0))
            }
        }

        impl ops::$Assign for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Bitboard) {
                ops::$Assign::$assign(&mut self.0, other.0);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl ops::Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        self ^ Bitboard::FULL
    }
}

pub(crate) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | square.bitboard())
    }
}

/// A value for each square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BySquare<T>([T; 128]);

impl<T: Copy + Default> BySquare<T> {
    /// A table with the default value outside `squares`.
    pub fn new(squares: Bitboard, mut value: impl FnMut(Square) -> T) -> Self {
        let mut table = BySquare::default();
        squares.into_iter().for_each(|square| table[square] = value(square));
        table
    }
}

impl<T: Copy + Default> Default for BySquare<T> {
    fn default() -> Self {
        BySquare([T::default(); 128])
    }
}

impl<T> ops::Index<Square> for BySquare<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: Square) -> &T {
        &self.0[square.index()]
    }
}

impl<T> ops::IndexMut<Square> for BySquare<T> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index()]
    }
}
