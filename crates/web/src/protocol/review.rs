//! Game review, as one unit of work for each move.

use super::{BySide, Place, Score, Step};

wire! {
    /// Asks for the finding on one half-move, which the page passes on unread.
    #[cfg_attr(test, ts(optional_fields = nullable))]
    pub struct Examination {
        pub pgn: String,
        pub ply: usize,
        pub effort: Option<u8>,
        /// For the first search; 100,000 by default.
        pub nodes: Option<u32>,
    }

    /// A half-move to examine. Before there are any findings, each is one.
    pub struct Doubt {
        pub ply: usize,
        pub effort: u8,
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

    /// What an attempt comes to.
    pub struct Ruling {
        /// Why it is wrong, in words that read on from the move.
        pub fault: Option<String>,
        /// The moves that remain after a right one, the opponent's first.
        pub rest: Vec<String>,
    }

    /// Asks whether a move is as good as the first of a solution.
    pub struct Attempt {
        pub place: Place,
        pub solution: Vec<String>,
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
        /// Whether the reason is about the best move. A stored review may lack this.
        #[cfg_attr(test, ts(optional = nullable))]
        pub is_missed: Option<bool>,
        /// The tactic's moves and attacks. A stored review may lack these.
        #[cfg_attr(test, ts(optional = nullable))]
        pub arrows: Option<Vec<(String, String)>>,
        /// For an error, the best line to the end of its tactic. A stored review may lack it.
        #[cfg_attr(test, ts(optional = nullable))]
        pub solution: Option<Vec<String>>,
        /// For an error, a sentence on how many people would make it. A stored review may lack it.
        #[cfg_attr(test, ts(optional = nullable))]
        pub likelihood: Option<String>,
    }
}
