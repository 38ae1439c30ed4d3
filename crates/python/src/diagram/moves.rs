//! A move on no particular board.

use std::fmt::{self, Write};

use tabiya_chess::{self as chess, Position, Role, Square, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
    /// The piece that comes from the pocket. Both squares are then its target.
    pub drop: Option<Role>,
}

impl Move {
    pub const NULL: Move = Move::plain(Square::A1, Square::A1);

    #[inline(always)]
    pub const fn plain(from: Square, to: Square) -> Move {
        Move { from, to, promotion: None, drop: None }
    }

    pub fn dropping(role: Role, to: Square) -> Move {
        Move { drop: Some(role), ..Move::plain(to, to) }
    }

    #[inline]
    pub fn of(mv: chess::Move, variant: Variant) -> Move {
        let to = if variant == Variant::Chess960 { mv.to() } else { mv.destination() };
        Move { promotion: mv.promotion(), ..Move::plain(mv.from(), to) }
    }

    /// The legal move that this is in `position`.
    pub fn find(self, position: &Position) -> Option<chess::Move> {
        let found = position.find_move(self.from, self.to, self.promotion)?;
        (found.to() == self.to || position.variant() == Variant::Standard).then_some(found)
    }

    pub fn from_uci(text: &str) -> Option<Move> {
        let square = |name: &[u8]| square(name[0], name[1]);
        match text.as_bytes() {
            b"0000" => Some(Move::NULL),
            &[letter, b'@', file, rank] => {
                Some(Move::dropping(role(letter)?, square(&[file, rank])?))
            }
            bytes @ ([_, _, _, _] | [_, _, _, _, _]) => {
                let promotion =
                    bytes.get(4).map_or(Some(None), |&letter| role(letter).map(Some))?;
                let (from, to) = (square(bytes)?, square(&bytes[2..])?);
                (from != to).then_some(Move { promotion, ..Move::plain(from, to) })
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        let role = |role: Option<Role>| role.map_or(u8::MAX, |role| role as u8);
        u32::from_le_bytes([self.from as u8, self.to as u8, role(self.promotion), role(self.drop)])
    }

    #[inline(always)]
    pub fn from_bits(bits: u32) -> Move {
        let [from, to, promotion, drop] = bits.to_le_bytes().map(usize::from);
        let [promotion, drop] = [promotion, drop].map(|index| Role::ALL.get(index).copied());
        Move { from: Square::ALL[from % 64], to: Square::ALL[to % 64], promotion, drop }
    }
}

/// The role of a letter in either case.
pub fn role(letter: u8) -> Option<Role> {
    Role::from_letter(letter.to_ascii_uppercase().into())
}

pub fn square(file: u8, rank: u8) -> Option<Square> {
    let (file, rank) = (file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
    (file < 8 && rank < 8).then(|| Square::ALL[usize::from(8 * rank + file)])
}

/// UCI notation.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Move::NULL {
            return f.write_str("0000");
        }
        if let Some(role) = self.drop {
            return write!(f, "{}@{}", role.letter(), self.to);
        }
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |role| f.write_char(role.letter().to_ascii_lowercase()))
    }
}
