//! A game as engines are told of it.

use tabiya_fairy::{AnyGame, AnyVariant};

use crate::{Error, Opening, Rules, Verdict};

/// A game in progress. Moves and positions pass in and out as text.
pub struct Board {
    pub game: AnyGame,
    fen: Option<String>,
    moves: Vec<String>,
}

impl Board {
    /// The board after an opening.
    pub fn new(rules: &Rules, opening: &Opening) -> Result<Board, Error> {
        let faulty = |problem: String| Error::Unit(format!("faulty opening: {problem}"));
        let set_up = rules.variant().set_up(opening.fen.as_deref());
        let (game, _) = set_up.map_err(|error| faulty(error.to_string()))?;
        if !rules.suits(&game) {
            return Err(faulty(format!("{} is Chess960, but the rules are standard", game.fen())));
        }
        let fen = match game.chess().filter(|_| game.variant() == AnyVariant::CHESS960) {
            Some(game) => Some(game.start().shredder_fen()),
            None => opening.fen.as_ref().map(|_| game.fen()),
        };
        let mut board = Board { game, fen, moves: Vec::new() };
        opening.moves.iter().try_for_each(|text| board.play(text)).map_err(faulty)?;
        Ok(board)
    }

    /// The start as engines are told it, or none for `startpos`.
    pub fn fen(&self) -> Option<&str> {
        self.fen.as_deref()
    }

    /// The moves since, in UCI notation.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    /// Plays a move in UCI notation, or says why it is illegal.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        let mv = self.game.parse_uci(text).map_err(|error| error.to_string())?;
        self.game.play(mv).map_err(|error| error.to_string())?;
        self.moves.push(self.game.uci(mv));
        Ok(())
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.moves.pop();
    }

    /// The result, if the rules have ended the game.
    pub fn verdict(&self) -> Option<Verdict> {
        self.game.outcome().map(Verdict::from)
    }
}
