//! When a game may be cut short.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

/// The rules that end a game early.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Adjudication {
    /// Ends games that both engines think level.
    pub draw: Option<DrawRule>,
    /// Ends games that an engine thinks lost.
    pub resign: Option<ResignRule>,
    /// A game is drawn after this many moves by each engine, which leaves out the opening.
    pub max_moves: Option<NonZeroU32>,
    /// Ends games whose result is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tablebases: Option<TablebaseRule>,
}

/// The result that Syzygy tables give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TablebaseRule {
    /// Parted as in `PATH`.
    pub folders: String,
    /// Only with at most so many pieces, kings included.
    pub max_pieces: Option<NonZeroU32>,
    /// Whether a win counts that the fifty-move rule would prevent.
    pub ignores_fifty_moves: bool,
    /// Whether it ends won games.
    pub wins: bool,
    /// Whether it ends drawn ones.
    pub draws: bool,
}

/// A draw once both engines' scores have stayed near zero, with no capture or pawn move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DrawRule {
    /// Only once the position's move number is past this.
    pub after_move: u32,
    /// For this many moves in a row by each side.
    pub moves: NonZeroU32,
    /// At most this many centipawns from zero.
    pub score: u32,
}

/// A loss once an engine's own score has stayed low.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ResignRule {
    /// For this many of its moves in a row.
    pub moves: NonZeroU32,
    /// At least this many centipawns below zero.
    pub score: u32,
    /// Whether the opponent's scores must agree.
    pub two_sided: bool,
}

impl Adjudication {
    /// The limit on moves where none is set, since a variant may have no rule that ends every game.
    pub const MOVES_OF_A_VARIANT: u32 = 1_000;
}

impl TablebaseRule {
    /// Every result that the tables in some folders have.
    pub fn new(folders: impl Into<String>) -> TablebaseRule {
        let folders = folders.into();
        TablebaseRule {
            folders,
            max_pieces: None,
            ignores_fifty_moves: false,
            wins: true,
            draws: true,
        }
    }
}

impl DrawRule {
    /// A draw after so many `moves` within `score` of zero, however early in the game.
    pub fn new(moves: NonZeroU32, score: u32) -> DrawRule {
        DrawRule { after_move: 0, moves, score }
    }
}

impl ResignRule {
    /// A loss after so many `moves` at least `score` behind, whatever the opponent thinks.
    pub fn new(moves: NonZeroU32, score: u32) -> ResignRule {
        ResignRule { moves, score, two_sided: false }
    }
}
