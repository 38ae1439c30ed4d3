//! The rules by which the mock judges moves.

use tabiya_chess::{Color, Reason};
use tabiya_fairy::{AnyGame, AnyMove, AnyVariant, Catalog};
use tabiya_play::tabletop::Tabletop;

pub struct Board(AnyGame);

impl Board {
    pub fn new(variant: &str, fen: Option<&str>) -> Board {
        let name = match variant {
            "threeCheck" => "3check",
            // The bot must leave this game before any move.
            "duck" => "chess",
            // A king that starts on d1 castles as in Chess960.
            _ if fen.is_some_and(|fen| fen.contains("/R2K")) => "chess960",
            name => name,
        };
        Board(AnyVariant::named(&Catalog::built_in(), name).unwrap().set_up(fen).unwrap().0)
    }

    /// As Lichess writes it, with castling as the king taking its rook.
    fn spell(&self, mv: AnyMove) -> String {
        let text = self.0.uci(mv);
        self.0.gesture(mv).partner.map_or(text.clone(), |rook| format!("{}{rook}", &text[..2]))
    }

    pub fn side_to_move(&self) -> Color {
        self.0.turn()
    }

    pub fn moves(&self) -> Vec<String> {
        self.0.legal_moves().into_iter().map(|mv| self.spell(mv)).collect()
    }

    /// Plays a move if it is legal, and gives Lichess's spelling of it.
    pub fn try_move(&mut self, text: &str) -> Option<String> {
        let is_meant = |&mv: &AnyMove| self.0.uci(mv) == text || self.spell(mv) == text;
        let mv = self.0.legal_moves().into_iter().find(is_meant)?;
        let spelt = self.spell(mv);
        self.0.play(mv).ok().map(|()| spelt)
    }

    pub fn take_back(&mut self) {
        self.0.undo();
    }

    /// The winner and Lichess's status, if the rules have ended the game.
    pub fn end(&self) -> Option<(Option<Color>, &'static str)> {
        self.0.outcome().map(|outcome| match (outcome.winner, outcome.reason) {
            (winner, Reason::Checkmate) => (winner, "mate"),
            (winner @ Some(_), _) => (winner, "variantEnd"),
            (None, Reason::Stalemate) => (None, "stalemate"),
            (None, _) => (None, "draw"),
        })
    }
}
