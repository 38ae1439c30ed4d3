//! Searches and evaluations. Scores are White's.

use tabiya_chess::Color;
use tabiya_play::review::chances::bar_share;
use tabiya_search::Verdict;

use super::{Place, Side};

wire! {
    /// A search. With no limit it runs until it is stopped.
    pub struct Query {
        pub place: Place,
        pub lines: usize,
        #[cfg_attr(test, ts(optional))]
        pub depth: Option<u32>,
        #[cfg_attr(test, ts(optional))]
        pub nodes: Option<u32>,
        #[cfg_attr(test, ts(optional))]
        pub milliseconds: Option<u32>,
        /// Choose among these moves only.
        #[cfg_attr(test, ts(optional))]
        pub among: Option<Vec<String>>,
        /// Play at about this rating, in place of as well as possible.
        #[cfg_attr(test, ts(optional))]
        pub level: Option<u16>,
        /// Decides a level's random choices.
        #[cfg_attr(test, ts(optional))]
        pub seed: Option<u32>,
    }

    /// White's advantage. Exactly one of `centipawns` and `mate` is set.
    pub struct Score {
        pub centipawns: Option<i32>,
        /// White mates in so many moves; Black does if it is negative.
        pub mate: Option<i32>,
        /// White's winning chances in percent.
        pub chances: f64,
    }

    /// A move of a line.
    pub struct Step {
        pub uci: String,
        pub san: String,
        pub from: String,
        pub to: String,
        pub side: Side,
        pub number: u32,
    }

    pub struct Line {
        pub score: Score,
        pub depth: u32,
        pub moves: Vec<Step>,
    }

    pub struct Analysis {
        /// The best first. There is none if the side to move has no move.
        pub lines: Vec<Line>,
        pub nodes: f64,
        pub milliseconds: f64,
    }

    /// Asks what people of a rating would play.
    pub struct PredictQuery {
        pub place: Place,
        pub rating: u32,
    }

    pub struct LikelyMove {
        pub step: Step,
        pub probability: f32,
    }

    /// The static evaluation, in centipawns.
    pub struct Explanation {
        pub terms: Vec<Term>,
        pub total: i32,
        pub network: Option<i32>,
    }

    pub struct Term {
        pub name: String,
        pub white: i32,
        pub black: i32,
        pub net: i32,
    }
}

impl Score {
    /// The score that `side` has.
    pub fn of(side: Color, score: tabiya_search::Score) -> Score {
        let (sign, chances) = (side.pick(1, -1), bar_share(score));
        let (centipawns, mate) = match score.verdict() {
            Verdict::Centipawns(value) => (Some(sign * value), None),
            Verdict::Mate(moves) => (None, Some(sign * moves)),
        };
        Score { centipawns, mate, chances: side.pick(chances, 100.0 - chances) }
    }

    /// The score for the side to move.
    pub fn for_mover(&self, side: Color) -> tabiya_search::Score {
        let signed = |value: i32| value.saturating_mul(side.pick(1, -1));
        match self.mate {
            Some(moves) => tabiya_search::Score::mate_in_moves(signed(moves)),
            None => tabiya_search::Score::centipawns(signed(self.centipawns.unwrap_or(0))),
        }
    }
}
