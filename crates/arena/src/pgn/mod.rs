//! Games as PGN, in the form that other match runners and rating tools know.

mod read;
mod write;

pub(crate) use read::{Recorded, located, recorded};
pub use write::{Detail, Notation, PgnStyle};

use crate::Ending;

/// The comment on each move of an opening.
const BOOK: &str = "book";

/// The values of the `Termination` tag, other than `normal`.
const TERMINATIONS: [(Ending, &str); 7] = [
    (Ending::AdjudicatedWin, "adjudication"),
    (Ending::AdjudicatedDraw, "adjudication"),
    (Ending::TimeForfeit, "time forfeit"),
    (Ending::IllegalMove, "illegal move"),
    (Ending::Crash, "abandoned"),
    (Ending::Hang, "stalled connection"),
    (Ending::Flood, "rules infraction"),
];
