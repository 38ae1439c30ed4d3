//! What is kept of a game.

use std::fmt;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use tabiya_chess::{Color, Outcome, Reason};

/// A finished game. Its opening is in its [`Unit`](crate::Unit).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Game {
    /// The names of White and Black.
    pub players: [String; 2],
    /// The engines' moves, which follow the opening's.
    pub turns: Vec<Turn>,
    /// How it ended.
    pub verdict: Verdict,
    /// When it began.
    pub started: SystemTime,
}

/// An engine's move, with what the engine said of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// The move in UCI notation.
    pub uci: String,
    /// The time that it took.
    pub elapsed: Duration,
    /// The time on the engine's clock afterwards.
    pub time_left: Option<Duration>,
    /// The score in centipawns, from the mover's side, unless it is a mate.
    pub centipawns: Option<i32>,
    /// The moves until mate, which is negative if the mover is mated.
    pub mate: Option<i32>,
    /// The depth in half-moves.
    pub depth: Option<u32>,
    /// The longest line looked at.
    pub selective_depth: Option<u32>,
    /// The nodes searched.
    pub nodes: Option<u64>,
    /// The speed.
    pub nodes_per_second: Option<u64>,
    /// How full the hash table was, in thousandths.
    pub hash_full: Option<u32>,
    /// The positions found in tablebases.
    pub tablebase_hits: Option<u64>,
    /// The time that the engine counted itself.
    pub reported_time: Option<Duration>,
}

/// A game's result, and the reason for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// None for a draw.
    pub winner: Option<Color>,
    /// The kind of reason.
    pub ending: Ending,
    /// The side that committed a fault, if one did.
    pub culprit: Option<Color>,
    /// The reason as a sentence.
    pub reason: String,
}

/// The ways in which a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// Checkmate.
    Checkmate,
    /// Stalemate.
    Stalemate,
    /// Neither side can mate.
    InsufficientMaterial,
    /// The same position three times.
    Repetition,
    /// Fifty moves without a capture or a pawn move.
    FiftyMoves,
    /// A variant's limit on moves without progress.
    MoveLimit,
    /// A side has lost all of some kind of piece.
    Extinction,
    /// A piece has reached a variant's flag region.
    Goal,
    /// A side has given its last check.
    CheckCount,
    /// A side has lined up its pieces.
    Connection,
    /// The [`ResignRule`](crate::ResignRule).
    AdjudicatedWin,
    /// The [`DrawRule`](crate::DrawRule), or the limit on moves.
    AdjudicatedDraw,
    /// An engine overstepped its time.
    TimeForfeit,
    /// An engine gave an illegal move, or none.
    IllegalMove,
    /// An engine exited.
    Crash,
    /// An engine stopped answering.
    Hang,
    /// An engine printed without end.
    Flood,
    /// Anything else in a PGN file, such as a resignation or an agreed draw.
    Other,
}

impl Verdict {
    pub(crate) fn new(winner: Option<Color>, ending: Ending, reason: String) -> Verdict {
        Verdict { winner, ending, culprit: None, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(&self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }

    pub(crate) fn white_half_points(&self) -> usize {
        self.winner.map_or(1, |winner| winner.pick(2, 0))
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Verdict {
        let ending = match outcome.reason {
            Reason::Checkmate => Ending::Checkmate,
            Reason::Stalemate | Reason::Passes => Ending::Stalemate,
            Reason::InsufficientMaterial => Ending::InsufficientMaterial,
            Reason::ThreefoldRepetition | Reason::Repetition | Reason::PerpetualCheck => {
                Ending::Repetition
            }
            Reason::FiftyMoves => Ending::FiftyMoves,
            Reason::MoveLimit => Ending::MoveLimit,
            Reason::Extinction => Ending::Extinction,
            Reason::Flag => Ending::Goal,
            Reason::CheckCount => Ending::CheckCount,
            Reason::Connection => Ending::Connection,
            _ => Ending::Other,
        };
        Verdict::new(outcome.winner, ending, outcome.to_string())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::Repetition => "repetition",
            Ending::FiftyMoves => "fifty moves",
            Ending::MoveLimit => "move limit",
            Ending::Extinction => "extinction",
            Ending::Goal => "goal reached",
            Ending::CheckCount => "count of checks",
            Ending::Connection => "connection",
            Ending::AdjudicatedWin => "adjudicated win",
            Ending::AdjudicatedDraw => "adjudicated draw",
            Ending::TimeForfeit => "time forfeit",
            Ending::IllegalMove => "illegal move",
            Ending::Crash => "crash",
            Ending::Hang => "hang",
            Ending::Flood => "output flood",
            Ending::Other => "other",
        })
    }
}
