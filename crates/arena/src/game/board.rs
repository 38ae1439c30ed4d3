//! All that the referee needs of the rules. Moves and positions pass in and out as text.

use tabiya_chess::{Color, Game, Position, Variant};
use tabiya_fairy as fairy;

use super::{Laws, Notes};
use crate::{Error, Opening, Rules, Verdict};

/// Reading a position may turn it into Chess960, which engines play only when they are told to.
pub fn suits(start: &Position, variant: Variant) -> bool {
    variant == Variant::Chess960 || start.variant() == Variant::Standard
}

/// A game in progress.
pub struct Board {
    game: Box<dyn Laws>,
    fen: Option<String>,
    moves: Vec<String>,
}

impl Board {
    /// The board after an opening.
    pub fn new(rules: &Rules, opening: &Opening) -> Result<Board, Error> {
        let faulty = |problem: String| Error::Unit(format!("faulty opening: {problem}"));
        let fen = opening.fen.as_deref();
        let mut board = match rules {
            Rules::Standard => Board::of_chess(Variant::Standard, fen),
            Rules::Chess960 => Board::of_chess(Variant::Chess960, fen),
            Rules::Variant(variant) => Board::of_variant(variant.rules(), fen),
        }
        .map_err(faulty)?;
        opening.moves.iter().try_for_each(|text| board.play(text)).map_err(faulty)?;
        Ok(board)
    }

    fn of_chess(variant: Variant, given: Option<&str>) -> Result<Board, String> {
        let fen = given.map_or_else(|| Position::START.fen(), Into::into);
        let start = Position::read_fen(&fen, variant).map_err(|error| error.to_string())?.position;
        if !suits(&start, variant) {
            return Err(format!("{fen} is Chess960, but the rules are standard"));
        }
        let fen = match variant {
            Variant::Standard => given.map(|_| start.fen()),
            Variant::Chess960 => Some(start.shredder_fen()),
        };
        Ok(Board { game: Box::new(Game::new(start)), fen, moves: Vec::new() })
    }

    fn of_variant(variant: &fairy::Variant, given: Option<&str>) -> Result<Board, String> {
        let read = given.map(|fen| variant.read_fen(fen)).transpose();
        let given = read.map_err(|error| error.to_string())?.map(|read| read.position);
        let fen = given.as_ref().map(fairy::Position::fen);
        let game = fairy::Game::new(given.unwrap_or_else(|| variant.start()));
        Ok(Board { game: Box::new(game), fen, moves: Vec::new() })
    }

    /// The start as engines are told it, or none for `startpos`.
    pub fn fen(&self) -> Option<&str> {
        self.fen.as_deref()
    }

    /// The moves since, in UCI notation.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    pub fn turn(&self) -> Color {
        self.game.turn()
    }

    /// None in a variant.
    pub fn chess_position(&self) -> Option<&Position> {
        self.game.chess_position()
    }

    pub fn move_number(&self) -> u32 {
        self.game.move_number()
    }

    /// Plays a move in UCI notation, or says why it is illegal.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        self.moves.push(self.game.play_uci(text)?);
        Ok(())
    }

    pub fn undo(&mut self) {
        self.game.take_back();
        self.moves.pop();
    }

    pub fn has_just_progressed(&self) -> bool {
        self.game.has_just_progressed()
    }

    pub fn can_win_on_time(&self, color: Color) -> bool {
        self.game.can_win_on_time(color)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.game.verdict()
    }

    pub fn pgn(&self, notes: &Notes) -> String {
        self.game.pgn(notes)
    }
}
