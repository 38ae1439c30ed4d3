//! How pieces move: from Betza notation to the tables that the generator reads.

pub(crate) mod betza;
mod diagram;
mod directions;
mod mover;
mod reach;
mod sketch;
pub(crate) mod worth;

use serde::Serialize;

pub use diagram::Mark;
pub(crate) use diagram::diagram;
pub(crate) use mover::{Mover, Movers};
pub use sketch::Sketch;

/// One way for a piece to move, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Movement {
    /// One step: files to the right and ranks forward.
    pub step: (i8, i8),
    /// The most steps in one move, or `None` for as many as the board allows.
    pub range: Option<u8>,
    /// What other pieces in the way do to it.
    pub manner: Manner,
    /// Whether it may end on an empty square.
    pub moves: bool,
    /// Whether it may end on an enemy piece.
    pub captures: bool,
    /// Whether it is only for a piece that stands where pawns take their double step.
    pub is_initial: bool,
}

/// What other pieces in the way do to a [`Movement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Manner {
    /// One step, over anything.
    Leap,
    /// Step after step, as far as the first piece.
    Ride,
    /// One step, which a piece on the way blocks. The way leads straight first, then diagonally.
    Lame,
    /// Over exactly one piece, and on as far as the next.
    Hop,
    /// Over exactly one piece, to the square just behind it.
    Grasshop,
}

/// No line on any board has more steps.
const LONGEST_LINE: u8 = crate::square::MAX_FILES - 1;

impl Movement {
    /// The files and ranks to each square on its line, nearest first.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = (i8, i8)> + use<> {
        let (files, ranks) = self.step;
        let steps = self.range.map_or(LONGEST_LINE, |range| range.min(LONGEST_LINE));
        (1..=steps as i8).map(move |count| (files * count, ranks * count))
    }

    /// The files and ranks to each square on which it would be blocked, if it were lame.
    pub(crate) fn legs(&self) -> impl Iterator<Item = (i8, i8)> + use<> {
        let (files, ranks) = self.step;
        let length = files.abs().max(ranks.abs());
        (1..length).map(move |done| {
            let part = |whole: i8| whole.signum() * (whole.abs() - (length - done)).max(0);
            (part(files), part(ranks))
        })
    }

    /// The steps that it takes before the first square that it can end on.
    pub(crate) fn run_up(&self) -> usize {
        usize::from(matches!(self.manner, Manner::Hop | Manner::Grasshop))
    }
}
