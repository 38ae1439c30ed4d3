//! Variant definitions, while they are being written.

use tabiya_fairy as fairy;
use tabiya_fairy::self_play::Sample;

use super::{Kind, Rules, Scene, Side};

wire! {
    pub struct Draft {
        /// Without any, the variant is a built-in one.
        pub definitions: Option<String>,
        /// The variant to show, if there is such a one.
        pub variant: Option<String>,
        /// The names that stood beside it. If it is gone, a name that is new is taken for its own,
        /// and otherwise the first variant is shown.
        #[cfg_attr(test, ts(optional = nullable))]
        pub others: Option<Vec<String>>,
    }

    pub struct Design {
        pub names: Vec<String>,
        /// The variant that the rest is about.
        pub variant: Option<String>,
        pub errors: Vec<Complaint>,
        pub warnings: Vec<Complaint>,
        /// The variant alone, without the rest of the text. It has these, and a start, unless it is
        /// faulty.
        pub rules: Option<Rules>,
        pub start: Option<Scene>,
        pub pieces: Vec<Portrait>,
    }

    pub struct Complaint {
        /// From 1, as is the column.
        pub line: usize,
        pub column: Option<usize>,
        /// How many characters from the column on are at fault; 0 if something is missing there.
        pub length: usize,
        pub text: String,
    }

    pub struct FaultyVariant {
        pub name: String,
        pub error: Complaint,
    }

    pub struct Portrait {
        pub kind: Kind,
        pub betza: String,
        /// In pawns.
        pub value: Option<f64>,
        pub marks: Vec<Mark>,
        /// Its moves, if it is a custom piece that a sketch can hold.
        pub strides: Option<Vec<Stride>>,
    }

    #[derive(Copy, PartialEq, Eq)]
    pub enum Manner {
        Leap,
        Ride,
        Lame,
        Hop,
        Grasshop,
    }

    /// What a piece can do on a square near it.
    pub struct Mark {
        pub right: i8,
        pub ahead: i8,
        pub moves: bool,
        pub captures: bool,
        pub manner: Manner,
        /// Whether only a piece on its first squares gets there.
        pub is_initial: bool,
    }

    /// The first step of a move, and how a piece moves and captures by it.
    pub struct Stride {
        pub right: i8,
        pub ahead: i8,
        pub moves: Option<Manner>,
        pub captures: Option<Manner>,
    }

    /// A piece that is being made by clicking its squares.
    pub struct Sketch {
        pub definitions: String,
        pub variant: String,
        pub letter: String,
        /// The letter of the pieces whose squares it takes at the start.
        pub replaces: Option<char>,
        pub strides: Vec<Stride>,
    }

    pub struct Sketched {
        pub betza: String,
        pub marks: Vec<Mark>,
        /// In pawns.
        pub value: Option<f64>,
        /// The text with the piece in it, unless there is a problem.
        pub definitions: Option<String>,
        pub problem: Option<String>,
    }

    /// Asks for one game of the engine against itself.
    pub struct SelfPlay {
        pub rules: Rules,
        /// For each move.
        pub nodes: u32,
        /// From 0. Each number gives another game.
        pub number: u32,
    }

    /// The page only hands it back.
    pub struct PlayedGame {
        #[cfg_attr(test, ts(type = "unknown"))]
        pub sample: Sample,
    }

    /// What such games say of a variant. The results are those of the side that moves first.
    pub struct Fairness {
        pub first: Side,
        pub wins: u32,
        pub draws: u32,
        pub losses: u32,
        /// From 0 to 1, as is the draw rate.
        pub score: Interval,
        pub draw_rate: Interval,
        pub moves: Interval,
        pub endings: String,
    }

    /// An estimate with its 95% interval.
    pub struct Interval {
        pub value: f64,
        pub low: f64,
        pub high: f64,
    }
}

impl From<fairy::Manner> for Manner {
    fn from(manner: fairy::Manner) -> Manner {
        match manner {
            fairy::Manner::Ride => Manner::Ride,
            fairy::Manner::Lame => Manner::Lame,
            fairy::Manner::Hop => Manner::Hop,
            fairy::Manner::Grasshop => Manner::Grasshop,
            _ => Manner::Leap,
        }
    }
}

impl From<Manner> for fairy::Manner {
    fn from(manner: Manner) -> fairy::Manner {
        match manner {
            Manner::Leap => fairy::Manner::Leap,
            Manner::Ride => fairy::Manner::Ride,
            Manner::Lame => fairy::Manner::Lame,
            Manner::Hop => fairy::Manner::Hop,
            Manner::Grasshop => fairy::Manner::Grasshop,
        }
    }
}
