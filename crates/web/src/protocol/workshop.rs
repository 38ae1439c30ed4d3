//! Variant definitions, while they are being written.

use super::{Kind, Rules, Scene};

wire! {
    pub struct Draft {
        /// Without any, the variant is a built-in one.
        pub definitions: Option<String>,
        /// The variant to show, if there is such a one; otherwise the first is.
        pub variant: Option<String>,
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
        pub text: String,
    }

    pub struct Portrait {
        pub kind: Kind,
        pub betza: String,
        /// In pawns.
        pub value: Option<f64>,
        pub marks: Vec<Mark>,
    }

    /// What a piece can do on a square near it.
    pub struct Mark {
        pub right: i8,
        pub ahead: i8,
        pub moves: bool,
        pub captures: bool,
        #[cfg_attr(test, ts(type = r#""leap" | "ride" | "lame" | "hop" | "grasshop""#))]
        pub manner: String,
        /// Whether only a piece on its first squares gets there.
        pub is_initial: bool,
    }
}
