//! The coach. Games are reviewed as any other, and their findings are handed in.

pub use tabiya_library::coach::{Exercise, Grade, Insights, Repertoire};

use super::Side;

wire! {
    pub struct Pupil {
        /// Blank for the player who is in most of the games.
        pub player: String,
        /// How many of their latest games the insights are about.
        pub games: usize,
    }

    pub struct Coaching {
        /// None if no player is known.
        pub insights: Option<Insights>,
        pub puzzles: Vec<Exercise>,
        pub repertoires: Vec<Repertoire>,
        /// The nodes that the pending games are to be examined with.
        pub nodes: u32,
    }

    pub struct Assessment {
        pub game: String,
        pub findings: Vec<String>,
    }

    pub struct Grading {
        pub card: String,
        pub grade: Grade,
        /// In milliseconds since 1970.
        pub now: f64,
    }

    /// Makes a game a repertoire, or no longer one.
    pub struct Drill {
        pub game: String,
        pub side: Side,
        pub is_drilled: bool,
    }
}
