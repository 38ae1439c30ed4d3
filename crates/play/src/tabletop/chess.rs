//! Chess and Chess960 on the table.

use tabiya_chess::{Color, File, Game, Move, Position, Rank, Role, Square, Variant};
use tabiya_openings::Opening;

use super::{Cell, Diagram, Figure, Gesture, Kind, Tabletop};
use crate::Fault;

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
    type Board = Position;

    fn starting_at(start: Position) -> Game {
        Game::new(start)
    }

    fn board(&self) -> &Position {
        self.position()
    }

    fn fen(&self) -> String {
        self.position().fen()
    }

    fn history(&self) -> (Option<String>, Vec<Move>) {
        ((*self.start() != Position::START).then(|| self.start().fen()), self.moves().to_vec())
    }

    fn uci_options(&self) -> Vec<(&'static str, String)> {
        let is_chess960 = self.start().variant() == Variant::Chess960;
        is_chess960.then(|| ("UCI_Chess960", "true".into())).into_iter().collect()
    }

    fn understand(&self, text: &str) -> Result<Move, Fault> {
        let position = self.position();
        // People leave out the shift key, and a lower-case b is read as a file first.
        let as_bishop = || position.parse_move(&format!("B{}", text.strip_prefix('b')?)).ok();
        let is_bishop = |mv: &Move| mv.role() == Role::Bishop;
        Ok(position.parse_move(text).or_else(|error| as_bishop().filter(is_bishop).ok_or(error))?)
    }

    fn advance(&mut self, mv: Move) {
        self.play(mv).expect("the move is legal");
    }

    fn retreat(&mut self) {
        self.undo();
    }

    fn conclusion(&self) -> Option<(Option<Color>, String)> {
        self.outcome().map(|outcome| (outcome.winner, outcome.reason.to_string()))
    }

    fn can_win(&self, side: Color) -> bool {
        self.position().has_mating_material(side)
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
