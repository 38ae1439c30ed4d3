//! Moves.

use std::fmt;

use tabiya_chess::{Color, Wing};

use crate::piece::Kind;
use crate::square::Square;

/// A move, as a [`Position`](crate::Position) gave it. It displays in UCI notation.
///
/// A promotion ends in the new piece's letter, or in `+` if it comes from `promotedPieceType`.
/// Castling is the king's move or, if that could be an ordinary move, the king taking its rook.
/// A drop is `N@f3`, and a pass names one square twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) class: Class,
    pub(crate) change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    Ordinary,
    EnPassant,
    Castle(Wing),
    /// From the hand to `to`, which `from` repeats.
    Drop(Kind),
    Pass,
}

/// What becomes of the piece that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    None,
    /// A pawn becomes the piece of its choice.
    Promotion(Kind),
    /// A piece takes its one promoted form, as in shogi.
    Upgrade(Kind),
}

impl Move {
    #[inline(always)]
    pub(crate) fn new(from: Square, to: Square, class: Class) -> Move {
        Move { from, to, class, change: Change::None }
    }

    /// The square that the piece leaves. In a drop or a pass it is [`to`](Move::to).
    pub fn from(self) -> Square {
        self.from
    }

    /// The second square of the UCI notation.
    pub fn to(self) -> Square {
        self.to
    }

    /// The lower-case letter of the piece that the mover becomes.
    pub fn promotion(self) -> Option<char> {
        self.new_kind().map(|kind| kind.letter(Color::Black))
    }

    /// The lower-case letter of the piece, if it comes from the hand.
    pub fn dropped(self) -> Option<char> {
        if let Class::Drop(kind) = self.class { Some(kind.letter(Color::Black)) } else { None }
    }

    /// Whether it only hands over the turn.
    pub fn is_pass(self) -> bool {
        self.class == Class::Pass
    }

    /// The wing, if the move is castling.
    pub fn castling(self) -> Option<Wing> {
        if let Class::Castle(wing) = self.class { Some(wing) } else { None }
    }

    #[inline(always)]
    pub(crate) fn new_kind(self) -> Option<Kind> {
        match self.change {
            Change::None => None,
            Change::Promotion(kind) | Change::Upgrade(kind) => Some(kind),
        }
    }

    /// Sixteen bits for the hash table. Promotions on one square may share them.
    #[inline(always)]
    pub(crate) fn digest(self) -> u16 {
        if let Class::Drop(kind) = self.class {
            // The numbers past the last square stand for the hand.
            return ((120 + kind.index() % 8) | self.to.index() << 7 | (kind.index() / 8) << 14)
                as u16;
        }
        let change = self.new_kind().map_or(0, |kind| 1 + kind.index() % 3);
        (self.from.index() | self.to.index() << 7 | change << 14) as u16
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Class::Drop(kind) = self.class {
            return write!(f, "{}@{}", kind.letter(Color::White), self.to);
        }
        write!(f, "{}{}", self.from, self.to)?;
        match self.change {
            Change::None => Ok(()),
            Change::Promotion(kind) => write!(f, "{}", kind.letter(Color::Black)),
            Change::Upgrade(_) => f.write_str("+"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
