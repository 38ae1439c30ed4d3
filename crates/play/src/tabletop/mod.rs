//! What people see of a game, whatever its rules: a board of any size, with any kinds of piece.

mod chess;
mod diagram;
mod fairy;

use tabiya_chess::{Color, pgn};

pub use diagram::{Cell, Diagram, Figure, Gesture, Kind};

use crate::{Fault, Rules};

/// Rules under which people can play. [`Game`](tabiya_chess::Game) has those of chess and Chess960,
/// and [`tabiya_fairy::Game`] those of any variant.
pub trait Tabletop: Rules {
    /// One position, as PGN sees it.
    type Board: pgn::Board<Move = Self::Move>;

    /// A game with no moves yet.
    fn starting_at(start: Self::Board) -> Self;

    /// The current position.
    fn board(&self) -> &Self::Board;

    /// The current position as FEN.
    fn fen(&self) -> String;

    /// The FEN of the start, unless that is the usual one, and the moves played since.
    fn history(&self) -> (Option<String>, Vec<Self::Move>);

    /// The UCI options, with their values, that make an engine follow these rules.
    fn uci_options(&self) -> Vec<(&'static str, String)>;

    /// The legal move that a person means, in any notation.
    ///
    /// # Errors
    /// If there is none, or several. The message names the rule or the candidates.
    fn understand(&self, text: &str) -> Result<Self::Move, Fault>;

    /// Plays one of the [legal moves](Rules::legal_moves).
    fn advance(&mut self, mv: Self::Move);

    /// Takes back the last move, if there is one.
    fn retreat(&mut self);

    /// If the rules have ended the game: the winner, if any, and a cause such as "checkmate".
    fn conclusion(&self) -> Option<(Option<Color>, String)>;

    /// Whether a side could still win, and so wins if the other runs out of time.
    fn can_win(&self, side: Color) -> bool;

    /// The pieces as they stand.
    fn diagram(&self) -> Diagram;

    /// What a legal move does on the board.
    fn gesture(&self, mv: Self::Move) -> Gesture;

    /// What the board does not show of a side's progress, such as "2 checks to go".
    fn note(&self, side: Color) -> Option<String> {
        let _ = side;
        None
    }

    /// The variant, unless the game is chess or Chess960.
    fn variant(&self) -> Option<&tabiya_fairy::Variant> {
        None
    }

    /// The name of exactly this position, if it is a known opening.
    fn opening(&self) -> Option<String> {
        None
    }

    /// The name of the last position that had one.
    fn latest_opening(&self) -> Option<String> {
        None
    }
}

/// Moves in standard notation with their numbers, such as `12... Nf6 13. e5`. It ends before the
/// first move that is not legal.
pub fn numbered_line<B: pgn::Board>(start: &B, moves: &[B::Move]) -> String {
    let (mut board, mut text) = (start.clone(), String::new());
    for &mv in moves {
        if !board.allows(mv) {
            break;
        }
        if text.is_empty() || board.turn() == Color::White {
            text += &format!("{}{} ", board.move_number(), board.turn().pick(".", "..."));
        }
        board.write_move(mv, &mut text);
        text.push(' ');
        board.advance(mv);
    }
    text.trim_end().into()
}
