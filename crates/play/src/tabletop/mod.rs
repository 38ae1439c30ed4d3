//! What people see of a game, whatever its rules: a board of any size, with any kinds of piece.

mod chess;
mod diagram;
mod fairy;

use tabiya_chess::{Color, pgn};
use tabiya_fairy::{AnyGame, AnyMove};

pub use diagram::{Cell, Diagram, Figure, Gesture, Kind};

use crate::Rules;

/// What people see of a game. Each board says so for itself, and [`AnyGame`] for whichever it holds.
pub trait Tabletop: Rules {
    /// The pieces as they stand.
    fn diagram(&self) -> Diagram;

    /// What a legal move does on the board.
    fn gesture(&self, mv: Self::Move) -> Gesture;

    /// Every kind of piece that the rules have.
    fn kinds(&self) -> Vec<Kind>;

    /// Where a piece could go if nothing were in its way, and anything could be taken.
    fn reach(&self, from: Cell) -> Vec<Cell>;

    /// Where the side that waits might drop its piece of this letter on its turn.
    fn drop_reach(&self, letter: char) -> Vec<Cell> {
        let _ = letter;
        Vec::new()
    }

    /// Sentences that say how the game is won. Chess needs none.
    fn objectives(&self) -> Vec<String> {
        Vec::new()
    }

    /// What the board does not show of a side's progress, such as "2 checks to go".
    fn note(&self, side: Color) -> Option<String> {
        let _ = side;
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

impl Tabletop for AnyGame {
    fn diagram(&self) -> Diagram {
        match self {
            AnyGame::Chess(game) => game.diagram(),
            AnyGame::Fairy(game) => game.diagram(),
        }
    }

    fn gesture(&self, mv: AnyMove) -> Gesture {
        match self {
            AnyGame::Chess(game) => game.gesture(mv.chess().expect("the move is legal")),
            AnyGame::Fairy(game) => game.gesture(mv.fairy().expect("the move is legal")),
        }
    }

    fn kinds(&self) -> Vec<Kind> {
        match self {
            AnyGame::Chess(game) => game.kinds(),
            AnyGame::Fairy(game) => game.kinds(),
        }
    }

    fn reach(&self, from: Cell) -> Vec<Cell> {
        match self {
            AnyGame::Chess(game) => game.reach(from),
            AnyGame::Fairy(game) => game.reach(from),
        }
    }

    fn drop_reach(&self, letter: char) -> Vec<Cell> {
        self.fairy().map(|game| game.drop_reach(letter)).unwrap_or_default()
    }

    fn objectives(&self) -> Vec<String> {
        self.fairy().map(Tabletop::objectives).unwrap_or_default()
    }

    fn note(&self, side: Color) -> Option<String> {
        self.fairy()?.note(side)
    }

    fn opening(&self) -> Option<String> {
        self.chess()?.opening()
    }

    fn latest_opening(&self) -> Option<String> {
        self.chess()?.latest_opening()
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
