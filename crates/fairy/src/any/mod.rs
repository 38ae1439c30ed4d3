//! The one seam between chess and variants. Each type here holds the one or the other.

/// The same expression for whichever board an enum holds.
macro_rules! either {
    ($value:expr, $inner:pat => $body:expr) => {
        match $value {
            Self::Chess($inner) => $body,
            Self::Fairy($inner) => $body,
        }
    };
}

mod game;
#[cfg(feature = "parallel")]
mod perft;
mod position;
mod variant;

pub use game::AnyGame;
pub use position::{AnyMove, AnyPosition};
pub use variant::AnyVariant;

/// A game with its variations, on either board.
pub type AnyTree = tabiya_chess::pgn::Tree<AnyPosition>;

/// Why a game cannot be set up, or a move played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnyError {
    /// The FEN is no position of chess.
    #[error(transparent)]
    ChessFen(#[from] tabiya_chess::FenError),
    /// The FEN is no position of the variant.
    #[error(transparent)]
    FairyFen(#[from] crate::FenError),
    /// The text is not exactly one legal move.
    #[error(transparent)]
    Move(#[from] tabiya_chess::MoveError),
    /// The move, given here in UCI notation, is not legal.
    #[error("{0} is not a legal move")]
    Illegal(String),
    /// A variant has no null move, only the passes that its rules allow.
    #[error("the variant's rules allow no pass here")]
    Pass,
}
