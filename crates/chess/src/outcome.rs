//! How games end.

use core::fmt;

use crate::Color;

/// Who won a finished game, and why it ended.
///
/// ```
/// use tabiya_chess::{Game, Position, Reason};
///
/// let game = Game::new(Position::from_fen("7k/5Q2/6K1/8/8/8/8/8 b - -")?);
/// let outcome = game.outcome().unwrap();
/// assert_eq!((outcome.winner, outcome.reason), (None, Reason::Stalemate));
/// assert_eq!(outcome.result(), "1/2-1/2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// What ended the game.
    pub reason: Reason,
}

/// What ended a game of chess or of a variant. A variant says who wins by each rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Reason {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// In a variant, a side has lost all of some kind of piece.
    Extinction,
    /// In a variant, a piece has reached the flag region.
    Flag,
    /// In a variant, a side has given its last check.
    CheckCount,
    /// In a variant, too many moves have passed without progress.
    MoveLimit,
    /// In a variant, the position has stood too often.
    Repetition,
    /// Neither side has the pieces to win.
    InsufficientMaterial,
    /// The position has stood three times.
    ThreefoldRepetition,
    /// The position has stood five times.
    FivefoldRepetition,
    /// Fifty moves each have passed without a capture or a pawn move.
    FiftyMoves,
    /// Seventy-five moves each have passed without a capture or a pawn move.
    SeventyFiveMoves,
    /// A side ran out of time. It is a draw if the other could not mate.
    Timeout,
    /// A side gave up.
    Resignation,
    /// A draw was offered and accepted.
    Agreement,
    /// In a variant, a side has lined up its pieces.
    Connection,
    /// In a variant that forbids it, a side has repeated the position by giving check.
    PerpetualCheck,
    /// In a variant, both sides have passed in turn.
    Passes,
}

impl Outcome {
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(&self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Checkmate => "checkmate",
            Reason::Stalemate => "stalemate",
            Reason::InsufficientMaterial => "insufficient material",
            Reason::ThreefoldRepetition => "threefold repetition",
            Reason::FivefoldRepetition => "fivefold repetition",
            Reason::FiftyMoves => "the fifty-move rule",
            Reason::SeventyFiveMoves => "the seventy-five-move rule",
            Reason::Timeout => "timeout",
            Reason::Resignation => "resignation",
            Reason::Agreement => "agreement",
            Reason::Extinction => "extinction",
            Reason::Flag => "reaching the goal",
            Reason::CheckCount => "the count of checks",
            Reason::MoveLimit => "the move limit",
            Reason::Repetition => "repetition",
            Reason::Connection => "connection",
            Reason::PerpetualCheck => "the ban on perpetual check",
            Reason::Passes => "two passes",
        })
    }
}

/// A sentence such as "White wins by checkmate".
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.reason) {
            (Some(winner), Reason::Timeout) => write!(f, "{winner} wins on time"),
            (Some(winner), reason) => write!(f, "{winner} wins by {reason}"),
            (None, Reason::Timeout) => f.write_str("Draw by timeout against insufficient material"),
            (None, reason) => write!(f, "Draw by {reason}"),
        }
    }
}
