//! Chess and Chess960 on the table.

use tabiya_chess::{Bitboard, File, Game, Move, Rank, Role, Square, attacks};
use tabiya_openings::Opening;

use super::{Cell, Diagram, Figure, Gesture, Kind, Tabletop};

impl From<Square> for Cell {
    fn from(square: Square) -> Cell {
        Cell { file: square.file().index() as u8, rank: square.rank().index() as u8 }
    }
}

impl From<Role> for Kind {
    fn from(role: Role) -> Kind {
        let name = match role {
            Role::Pawn => "pawn",
            Role::Knight => "knight",
            Role::Bishop => "bishop",
            Role::Rook => "rook",
            Role::Queen => "queen",
            Role::King => "king",
        };
        Kind::new(role.letter(), name, role.pawns() as i32)
    }
}

impl Tabletop for Game {
    fn kinds(&self) -> Vec<Kind> {
        Role::ALL.map(Kind::from).into()
    }

    fn reach(&self, from: Cell) -> Vec<Cell> {
        let position = self.position();
        let on_board = |square: Square| Some((square, position.piece_at(square)?));
        let Some((from, piece)) = from.to_string().parse().ok().and_then(on_board) else {
            return Vec::new();
        };
        let ahead = |steps: isize| from.offset(0, piece.color.pick(steps, -steps));
        let rooks = position.castling_rooks() & position.by_color(piece.color);
        let landing = |rook: Square| {
            let file = if rook.file() > from.file() { 6 } else { 2 };
            from.offset(file - from.file().index() as isize, 0)
        };
        let special: Vec<Option<Square>> = match piece.role {
            Role::Pawn => vec![ahead(1), ahead(2).filter(|_| ahead(-2).is_none())],
            Role::King => rooks.into_iter().flat_map(|rook| [Some(rook), landing(rook)]).collect(),
            _ => Vec::new(),
        };
        let attacked = attacks::of(piece, from, Bitboard::EMPTY).into_iter();
        attacked.chain(special.into_iter().flatten()).map(Cell::from).collect()
    }

    fn diagram(&self) -> Diagram {
        let position = self.position();
        let mut diagram = Diagram::new(File::ALL.len() as u8, Rank::ALL.len() as u8);
        diagram.pieces.extend(position.setup().pieces().map(|(square, piece)| {
            (square.into(), Figure { color: piece.color, kind: piece.role.into() })
        }));
        let king = Cell::from(position.king(position.turn()));
        diagram.checked.extend(position.is_check().then_some(king));
        diagram
    }

    fn gesture(&self, mv: Move) -> Gesture {
        Gesture {
            partner: mv.castling().map(|_| mv.to().into()),
            captured: self.position().captured(mv).map(Kind::from),
            promotion: mv.promotion().map(Kind::from),
            ..Gesture::new(mv.role().into(), mv.from().into(), mv.destination().into())
        }
    }

    fn opening(&self) -> Option<String> {
        Opening::of(self.position()).map(|opening| opening.to_string())
    }

    fn latest_opening(&self) -> Option<String> {
        Opening::of_game(self).map(|opening| opening.to_string())
    }
}
