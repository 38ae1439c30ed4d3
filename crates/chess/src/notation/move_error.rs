//! Why text is not a legal move.

use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::{Role, Square, Wing};

/// Why text is not a legal move.
///
/// ```
/// use tabiya_chess::{MoveError, Position};
///
/// assert!(matches!(Position::START.parse_move("hello"), Err(MoveError::Invalid { .. })));
/// assert!(matches!(Position::START.parse_move("e5"), Err(MoveError::Illegal { .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The text is no move in any position.
    #[error("{text:?} is not a move")]
    Invalid {
        /// The text, shortened if it was long.
        text: String,
    },
    /// The text is a move, but not a legal one here.
    #[error("{text:?} is illegal: {reason}")]
    Illegal {
        /// The text, shortened if it was long.
        text: String,
        /// The rule that forbids it.
        reason: IllegalReason,
    },
    /// The text fits more than one legal move.
    #[error("{text:?} is ambiguous: {}", candidates.join(" or "))]
    Ambiguous {
        /// The text, shortened if it was long.
        text: String,
        /// The moves that it fits, in SAN.
        candidates: Vec<String>,
    },
}

/// The rule that forbids a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalReason {
    /// The side to move has no piece on this square.
    NoPieceOn(Square),
    /// No piece of this role moves to this square.
    OutOfReach(Role, Square),
    /// The piece on this square shields its king.
    Pinned(Role, Square),
    /// The king would be in check afterwards.
    KingInCheck,
    /// A pawn reaches the last rank, but no new piece is named.
    PromotionMissing,
    /// A new piece is named, but it cannot be had by this move.
    PromotionImpossible,
    /// The right to castle on this wing is gone.
    NoCastlingRight(Wing),
    /// A piece stands in the way of castling, or the king's path is attacked.
    CastlingObstructed,
    /// The move is a pass.
    Null,
    /// A rule of a game other than chess, in words.
    Other(&'static str),
}

impl fmt::Display for IllegalReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPieceOn(square) => write!(f, "the side to move has no piece on {square}"),
            Self::OutOfReach(role, square) => write!(f, "no {role} can move to {square}"),
            Self::Pinned(role, square) => write!(f, "the {role} on {square} is pinned"),
            Self::KingInCheck => f.write_str("the king would be in check"),
            Self::PromotionMissing => f.write_str("name the piece that the pawn becomes"),
            Self::PromotionImpossible => f.write_str("that promotion is not possible"),
            Self::NoCastlingRight(Wing::King) => f.write_str("there is no right to castle short"),
            Self::NoCastlingRight(Wing::Queen) => f.write_str("there is no right to castle long"),
            Self::CastlingObstructed => f.write_str("the way to castle is blocked or attacked"),
            Self::Null => f.write_str("the side to move may not pass"),
            Self::Other(rule) => f.write_str(rule),
        }
    }
}
