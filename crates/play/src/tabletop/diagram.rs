//! Squares, pieces and moves, as a front end draws them.

use std::borrow::Cow;
use std::fmt;

use tabiya_chess::Color;

/// A square of a board of any size. It displays as `e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, from 0 on White's left.
    pub file: u8,
    /// The row, from 0 on White's side.
    pub rank: u8,
}

impl Cell {
    /// The letter of its file.
    pub fn file_letter(self) -> char {
        char::from(b'a'.saturating_add(self.file))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), u16::from(self.rank) + 1)
    }
}

/// A kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// Its letter, in upper case.
    pub letter: char,
    /// Its name, in lower case. Front ends choose a drawing by it, since variants reuse letters.
    pub name: Cow<'static, str>,
    /// Its worth in pawns, as people count material.
    pub value: i32,
}

impl Kind {
    /// Puts a kind together.
    pub fn new(letter: char, name: impl Into<Cow<'static, str>>, value: i32) -> Kind {
        Kind { letter, name: name.into(), value }
    }
}

/// A piece on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub kind: Kind,
}

/// A position, as it is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The board's width.
    pub files: u8,
    /// The board's height.
    pub ranks: u8,
    /// Every piece, with its square.
    pub pieces: Vec<(Cell, Figure)>,
    /// The squares of pieces that are in check.
    pub checked: Vec<Cell>,
    /// The squares that either side wins by reaching.
    pub goals: Vec<Cell>,
    /// Every piece in hand, with each side's most valuable first.
    pub in_hand: Vec<Figure>,
    /// Whether more material is a lead. In antichess it is not.
    pub counts_material: bool,
}

impl Diagram {
    /// An empty board.
    pub fn new(files: u8, ranks: u8) -> Diagram {
        Diagram {
            files,
            ranks,
            pieces: Vec::new(),
            checked: Vec::new(),
            goals: Vec::new(),
            in_hand: Vec::new(),
            counts_material: true,
        }
    }

    /// The piece on a square.
    pub fn at(&self, cell: Cell) -> Option<&Figure> {
        self.pieces.iter().find(|(place, _)| *place == cell).map(|(_, figure)| figure)
    }

    /// What a side has in hand, the most valuable first.
    pub fn hand(&self, side: Color) -> impl Iterator<Item = &Kind> {
        self.in_hand.iter().filter(move |figure| figure.color == side).map(|figure| &figure.kind)
    }

    /// By how many pawns a side is ahead in material. It is 0 where material is no lead.
    pub fn lead(&self, side: Color) -> i32 {
        if !self.counts_material {
            return 0;
        }
        let signed =
            |figure: &Figure| figure.kind.value * if figure.color == side { 1 } else { -1 };
        self.pieces.iter().map(|(_, figure)| figure).chain(&self.in_hand).map(signed).sum()
    }
}

/// What a move does on the board. It displays in words, such as "knight from f3 takes pawn on e5".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gesture {
    /// The piece that moves.
    pub piece: Kind,
    /// Where it starts. In a drop or a pass, that is where it lands.
    pub from: Cell,
    /// Where it lands.
    pub to: Cell,
    /// In castling, the rook's square. Pointing there also means this move.
    pub partner: Option<Cell>,
    /// What it takes.
    pub captured: Option<Kind>,
    /// What it becomes.
    pub promotion: Option<Kind>,
    /// Whether it comes from the hand.
    pub is_drop: bool,
    /// Whether nothing moves.
    pub is_pass: bool,
}

impl Gesture {
    /// A move that takes nothing and changes nothing.
    pub fn new(piece: Kind, from: Cell, to: Cell) -> Gesture {
        Gesture {
            piece,
            from,
            to,
            partner: None,
            captured: None,
            promotion: None,
            is_drop: false,
            is_pass: false,
        }
    }
}

impl fmt::Display for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Gesture { piece, from, to, .. } = self;
        match (&self.captured, self.partner) {
            _ if self.is_pass => f.write_str("passes"),
            _ if self.is_drop => write!(f, "{} dropped on {to}", piece.name),
            (_, Some(rook)) if rook.file > from.file => f.write_str("castles short"),
            (_, Some(_)) => f.write_str("castles long"),
            (Some(victim), _) => {
                write!(f, "{} from {from} takes {} on {to}", piece.name, victim.name)
            }
            (None, _) => write!(f, "{} from {from} to {to}", piece.name),
        }?;
        self.promotion.iter().try_for_each(|kind| write!(f, ", promoting to {}", kind.name))
    }
}
