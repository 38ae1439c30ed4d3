//! Game review, as one unit of work for each move.

use super::{BySide, Place, Score, Step};

wire! {
    /// Asks for the finding on one half-move, which the page passes on unread.
    pub struct Examination {
        pub pgn: String,
        pub ply: usize,
    }

    pub struct Findings {
        pub pgn: String,
        pub findings: Vec<String>,
    }

    pub struct Report {
        /// The game with scores, marks, reasons and better lines.
        pub pgn: String,
        pub accuracy: BySide<Option<f64>>,
        /// White's winning chances at the start, and after each move.
        pub course: Vec<f64>,
        pub remarks: Vec<Remark>,
    }

    /// Asks how good a move would have been.
    pub struct Attempt {
        pub place: Place,
        pub uci: String,
    }

    /// What a review says of one move.
    pub struct Remark {
        #[cfg_attr(test, ts(type = r#""book" | "best" | "good" | "inaccuracy" | "mistake" | "blunder""#))]
        pub judgement: String,
        pub is_error: bool,
        /// Such as `??`.
        pub mark: Option<String>,
        /// It reads on from the move: "allows mate in 2".
        pub reason: Option<String>,
        pub score: Score,
        pub best: Vec<Step>,
    }
}
