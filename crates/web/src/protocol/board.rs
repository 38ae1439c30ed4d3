//! Positions and moves. Squares are named as in `e4`.

use tabiya_chess::Color;
use tabiya_play::tabletop;

wire! {
    /// `standard`, `chess960`, or the name of a variant.
    #[derive(PartialEq, Eq)]
    pub struct Rules {
        pub variant: String,
        /// The text of the file that defines it, unless it is built in.
        #[cfg_attr(test, ts(optional = nullable))]
        pub definitions: Option<String>,
    }

    /// A position, with the moves that led to it.
    pub struct Place {
        pub rules: Rules,
        /// The start, unless that is the usual one.
        #[cfg_attr(test, ts(optional = nullable))]
        pub fen: Option<String>,
        /// In UCI notation.
        pub moves: Vec<String>,
    }

    pub struct TypedMove {
        pub place: Place,
        pub text: String,
    }

    #[derive(Copy, PartialEq, Eq)]
    pub enum Side {
        White,
        Black,
    }

    pub struct BySide<T> {
        pub white: T,
        pub black: T,
    }

    pub struct Kind {
        /// In upper case.
        pub letter: char,
        /// What chooses the drawing.
        pub name: String,
    }

    pub struct Piece {
        pub square: String,
        pub side: Side,
        pub kind: Kind,
    }

    /// A legal move.
    pub struct Choice {
        pub uci: String,
        pub san: String,
        /// As a screen reader should say it.
        pub words: String,
        /// A square, or a place in the hand such as `N@`, or `pass`.
        pub from: String,
        pub to: String,
        /// In castling, the rook's square.
        pub partner: Option<String>,
        pub promotion: Option<Kind>,
        pub is_capture: bool,
    }

    pub struct Standing {
        /// What this side took, the most valuable first.
        pub captured: Vec<Kind>,
        /// What it may drop, the most valuable first.
        pub hand: Vec<Kind>,
        /// In pawns.
        pub lead: i32,
        /// Such as the checks that it must still give.
        pub note: Option<String>,
    }

    pub struct Ending {
        pub winner: Option<Side>,
        pub text: String,
    }

    /// All that the page shows of one position.
    pub struct Scene {
        pub fen: String,
        pub files: u8,
        pub ranks: u8,
        /// Every kind of piece under these rules.
        pub kinds: Vec<Kind>,
        /// How the game is won, in sentences. Chess has none.
        pub objectives: Vec<String>,
        /// Whether these rules shuffle the start, so that the king may castle from any file.
        pub is_shuffled: bool,
        pub pieces: Vec<Piece>,
        pub checked: Vec<String>,
        /// Squares that win the game for the piece that reaches them.
        pub goals: Vec<String>,
        pub turn: Side,
        pub number: u32,
        pub choices: Vec<Choice>,
        pub last: Option<Choice>,
        pub ending: Option<Ending>,
        pub opening: Option<String>,
        pub standings: BySide<Standing>,
        /// What was mended in the FEN.
        pub repairs: Vec<String>,
    }
}

impl<T> BySide<T> {
    pub fn new(of: impl FnMut(Color) -> T) -> BySide<T> {
        let [white, black] = Color::ALL.map(of);
        BySide { white, black }
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        color.pick(Side::White, Side::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        if side == Side::White { Color::White } else { Color::Black }
    }
}

impl From<tabletop::Kind> for Kind {
    fn from(kind: tabletop::Kind) -> Kind {
        Kind { letter: kind.letter, name: kind.name.into() }
    }
}
