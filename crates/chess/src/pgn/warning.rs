//! What is odd about a game that could still be read.

use alloc::string::String;
use core::fmt;

use super::GameResult;
use crate::Repair;

/// Something odd in a game that was read all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The game's number in its file, from 1.
    pub game: u64,
    /// The line in the file, from 1.
    pub line: u64,
    /// What is odd.
    pub concern: Concern,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: game {}: {}", self.line, self.game, self.concern)
    }
}

/// What a [`Warning`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Concern {
    /// The `FEN` tag was repaired.
    Fen(Repair),
    /// The `SetUp` or `Variant` tag calls for a `FEN` tag. Without one, the usual start is taken.
    MissingFen,
    /// The text is not UTF-8, and its code page is in doubt.
    Encoding {
        /// A word as it was read.
        read: String,
        /// The word in the other code page.
        other: String,
        /// The name of that code page.
        encoding: &'static str,
    },
    /// The tag of this name has two values, of which the last is kept.
    RepeatedTag(String),
    /// The `Result` tag, which is kept, differs from the result after the moves.
    Results {
        /// The tag's value.
        tag: String,
        /// The result after the moves.
        movetext: GameResult,
    },
    /// A move number is out of step, as when a pair of moves has been lost.
    MoveNumber {
        /// The number in the text.
        found: u32,
        /// The number that was due.
        expected: u32,
    },
    /// A comment holds a `{` that it does not close, as when a lost `}` has made moves part of it.
    BraceInComment,
    /// The game ends in a `;` comment with moves in it, as when `;` was typed between moves.
    MovesInComment,
    /// The input ends before the game's result, as when a download was cut short.
    NoResultAtEnd,
}

impl fmt::Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fen(repair) => write!(f, "FEN tag: {repair}"),
            Self::MissingFen => f.write_str(
                "the tags call for a FEN tag, but there is none; the usual start is taken",
            ),
            Self::Encoding { read, other, encoding } => {
                write!(f, "the text is not UTF-8, and {read:?} would be {other:?} in {encoding}")
            }
            Self::RepeatedTag(name) => write!(f, "the {name} tag has two values; the last is kept"),
            Self::Results { tag, movetext } => {
                write!(
                    f,
                    "the moves end in {movetext} but the Result tag, which is kept, is {tag:?}"
                )
            }
            Self::MoveNumber { found, expected } => {
                write!(f, "move {expected} is numbered {found}; moves may be missing")
            }
            Self::BraceInComment => f.write_str("a comment holds a \"{\"; a \"}\" may be missing"),
            Self::MovesInComment => {
                f.write_str("the moves after \";\" are a comment, and are not played")
            }
            Self::NoResultAtEnd => {
                f.write_str("the input ends without a result; the game may be cut short")
            }
        }
    }
}
