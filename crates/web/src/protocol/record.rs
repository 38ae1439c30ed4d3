//! Games with their variations.

use super::{Rules, Side};

wire! {
    pub struct PgnText {
        pub pgn: String,
        /// Variants that its `Variant` tag may name.
        pub definitions: Option<String>,
        /// Definitions to fall back on, if the tag names none of those and no built-in variant.
        #[cfg_attr(test, ts(optional = nullable))]
        pub draft: Option<String>,
    }

    /// The games of a file.
    pub struct Listing {
        pub games: Vec<Listed>,
        /// Why some of the file is not listed.
        pub faults: Vec<String>,
    }

    pub struct Listed {
        pub tags: Vec<(String, String)>,
        pub pgn: String,
    }

    pub struct GameRecord {
        pub rules: Rules,
        pub fen: String,
        pub tags: Vec<(String, String)>,
        /// What is said before the first move.
        pub comment: String,
        /// Each comes after its parent. The first of a parent's moves is its main continuation.
        pub moves: Vec<RecordedMove>,
    }

    pub struct RecordedMove {
        /// The index of the move before, unless this one is played from the start.
        pub parent: Option<usize>,
        pub uci: String,
        pub san: String,
        pub side: Side,
        pub number: u32,
        pub notes: Notes,
    }

    pub struct Notes {
        pub introduction: String,
        pub comment: String,
        /// Each glyph's number, and its symbol.
        pub glyphs: Vec<(u8, String)>,
        /// In milliseconds.
        pub clock: Option<f64>,
        /// The argument of `[%eval]`.
        pub eval: Option<String>,
    }
}
