//! Variants on the table.

use tabiya_chess::{Color, Role};
use tabiya_fairy::{Game, Move, PieceType, Position, Square};

use super::{Cell, Diagram, Figure, Gesture, Kind, Tabletop};

/// The names by which custom pieces with these moves are known.
const TRADITIONAL_NAMES: [(&[&str], &str); 7] = [
    (&["BN", "NB"], "archbishop"),
    (&["RN", "NR"], "chancellor"),
    (&["QN", "NQ"], "amazon"),
    (&["NN"], "nightrider"),
    (&["C", "L"], "camel"),
    (&["Z", "J"], "zebra"),
    (&["gQ"], "grasshopper"),
];

const PAWNS_IN_A_ROOK: f64 = 5.0;

impl From<Square> for Cell {
    fn from(square: Square) -> Cell {
        Cell { file: square.file(), rank: square.rank() }
    }
}

/// A custom piece without a traditional name is called after its letter, as in "piece s".
impl From<&PieceType> for Kind {
    fn from(piece: &PieceType) -> Kind {
        let letter = piece.letter().to_ascii_uppercase();
        let mut orthodox = Role::ALL.into_iter().map(Kind::from);
        if let Some(kind) = orthodox.find(|kind| kind.name == piece.name()) {
            return Kind { letter, ..kind };
        }
        let pawns = f64::from(piece.value()) * PAWNS_IN_A_ROOK / f64::from(PieceType::ROOK_VALUE);
        Kind::new(letter, name_of(piece), (pawns.round() as i32).max(1))
    }
}

fn name_of(piece: &PieceType) -> String {
    let traditional = TRADITIONAL_NAMES.iter().find(|(moves, _)| moves.contains(&piece.betza()));
    match (piece.name(), piece.letter(), traditional) {
        ("commoner", 'k', _) => "king".into(),
        (key, ..) if !piece.is_custom() => in_words(key),
        (_, 'd', Some((_, "archbishop"))) => "dragon".into(),
        (.., Some(&(_, name))) => name.into(),
        (_, letter, None) => format!("piece {}", letter.to_ascii_uppercase()),
    }
}

/// Turns `dragonHorse` into `dragon horse`.
fn in_words(key: &str) -> String {
    let spell = |it: char| it.is_uppercase().then_some(' ').into_iter().chain(it.to_lowercase());
    key.chars().flat_map(spell).collect()
}

fn kind(position: &Position, letter: char) -> Kind {
    position.variant().piece(letter).expect("the variant defines its pieces").into()
}

impl Tabletop for Game {
    fn kinds(&self) -> Vec<Kind> {
        self.position().variant().pieces().iter().map(Kind::from).collect()
    }

    fn reach(&self, from: Cell) -> Vec<Cell> {
        let (position, variant) = (self.position(), self.position().variant());
        let piece = Square::new(from.file, from.rank).and_then(|it| position.piece_at(it));
        let Some((color, kind)) = piece.and_then(|it| Some((it.color, variant.piece(it.letter)?)))
        else {
            return Vec::new();
        };
        let marks = kind.diagram(variant.files().max(variant.ranks()));
        let mut offsets: Vec<(i8, i8)> = marks.iter().map(|mark| mark.offset).collect();
        // The double step and castling are rules of the game, not moves of the piece.
        if kind.name() == "pawn" {
            offsets.push((0, 2));
        } else if kind.is_royal() {
            offsets.extend((2..variant.files() as i8).flat_map(|far| [(far, 0), (-far, 0)]));
        }
        let facing = if color == Color::White { 1 } else { -1 };
        let shifted = |(right, ahead): (i8, i8)| {
            let file = from.file.checked_add_signed(facing * right)?;
            let rank = from.rank.checked_add_signed(facing * ahead)?;
            (file < variant.files() && rank < variant.ranks()).then_some(Cell { file, rank })
        };
        offsets.into_iter().filter_map(shifted).collect()
    }

    fn drop_reach(&self, letter: char) -> Vec<Cell> {
        let (position, piece) = (self.position(), self.position().variant().piece(letter));
        piece.into_iter().flat_map(|piece| position.drop_reach(piece)).map(Cell::from).collect()
    }

    fn objectives(&self) -> Vec<String> {
        self.position().variant().objectives(|piece| Kind::from(piece).name.into())
    }

    fn diagram(&self) -> Diagram {
        let (position, variant) = (self.position(), self.position().variant());
        let mut diagram = Diagram::new(variant.files(), variant.ranks());
        diagram.counts_material = !variant.is_giveaway();
        let row = |rank| (0..variant.files()).filter_map(move |file| Square::new(file, rank));
        for square in (0..variant.ranks()).flat_map(row) {
            diagram.pieces.extend(position.piece_at(square).map(|piece| {
                (square.into(), Figure { color: piece.color, kind: kind(position, piece.letter) })
            }));
            if Color::ALL.into_iter().any(|side| variant.flag_region(side).any(|it| it == square)) {
                diagram.goals.push(square.into());
            }
        }
        for color in Color::ALL {
            for (piece, count) in position.hand(color) {
                diagram.in_hand.extend((0..count).map(|_| Figure { color, kind: piece.into() }));
            }
        }
        diagram.checked.extend(position.checked().into_iter().map(Cell::from));
        diagram
    }

    fn gesture(&self, mv: Move) -> Gesture {
        let position = self.position();
        let on_board = position.piece_at(mv.from()).map(|piece| piece.letter);
        let letter = mv.dropped().or(on_board).expect("the move is legal");
        let (from, to) = (mv.from().into(), position.destination(mv).into());
        Gesture {
            partner: position.castling_rook(mv).map(Cell::from),
            captured: position.captured(mv).map(|victim| kind(position, victim.letter)),
            promotion: mv.promotion().map(|letter| kind(position, letter)),
            is_drop: mv.dropped().is_some(),
            is_pass: mv.is_pass(),
            ..Gesture::new(kind(position, letter), from, to)
        }
    }

    fn note(&self, side: Color) -> Option<String> {
        match self.position().checks_left(side)? {
            0 => None,
            1 => Some("1 check to go".into()),
            checks => Some(format!("{checks} checks to go")),
        }
    }
}
