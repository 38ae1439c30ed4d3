//! The rules by which the mock judges moves.

use tabiya_chess::{Color, Game};
use tabiya_fairy::Catalog;
use tabiya_play::Rules;
use tabiya_play::tabletop::Tabletop;

pub trait Board: Send {
    fn side_to_move(&self) -> Color;
    /// As Lichess writes them, with castling as the king taking its rook.
    fn moves(&self) -> Vec<String>;
    /// Plays a move if it is legal, and gives Lichess's spelling of it.
    fn try_move(&mut self, text: &str) -> Option<String>;
    fn take_back(&mut self);
    /// The winner and Lichess's status, if the rules have ended the game.
    fn end(&self) -> Option<(Option<Color>, &'static str)>;
}

pub fn board(variant: &str, fen: Option<&str>) -> Box<dyn Board> {
    let name = match variant {
        "kingOfTheHill" => "kingofthehill",
        "threeCheck" => "3check",
        "antichess" => "antichess",
        // A king that starts on d1 castles as in Chess960.
        _ => {
            let is_standard = variant != "chess960" && fen.is_none_or(|fen| !fen.contains("/R2K"));
            return Box::new(Game::set_up(fen, !is_standard).unwrap().0);
        }
    };
    let variant = Catalog::built_in().variant(name).unwrap();
    let start = fen.map_or_else(|| variant.start(), |fen| variant.read_fen(fen).unwrap().position);
    Box::new(tabiya_fairy::Game::new(start))
}

fn spell<R: Tabletop>(game: &R, mv: R::Move) -> String {
    let text = game.write_move(mv);
    match game.gesture(mv).partner {
        Some(rook) => format!("{}{}{}", &text[..2], char::from(b'a' + rook.file), rook.rank + 1),
        None => text,
    }
}

impl<R: Tabletop> Board for R {
    fn side_to_move(&self) -> Color {
        self.turn()
    }

    fn moves(&self) -> Vec<String> {
        self.legal_moves().into_iter().map(|mv| spell(self, mv)).collect()
    }

    fn try_move(&mut self, text: &str) -> Option<String> {
        let is_meant = |&mv: &R::Move| self.write_move(mv) == text || spell(self, mv) == text;
        let mv = self.legal_moves().into_iter().find(is_meant)?;
        let spelt = spell(self, mv);
        self.advance(mv);
        Some(spelt)
    }

    fn take_back(&mut self) {
        self.retreat();
    }

    fn end(&self) -> Option<(Option<Color>, &'static str)> {
        self.conclusion().map(|(winner, cause)| match (winner, &*cause) {
            (_, "checkmate") => (winner, "mate"),
            (Some(_), _) => (winner, "variantEnd"),
            (None, "stalemate") => (None, "stalemate"),
            (None, _) => (None, "draw"),
        })
    }
}
