//! A position with its history.

use tabiya_chess::{Color, MoveError};

use crate::board::Repeats;
use crate::{IllegalMove, Move, Outcome, Position, Reason};

/// A start position and the moves since, which is what repetitions are judged by.
///
/// ```
/// use tabiya_fairy::{Catalog, Game};
///
/// let mut game = Game::new(Catalog::built_in().variant("kingofthehill")?.start());
/// for text in ["e3", "a6", "Ke2", "a5", "Kd3", "a4", "Kd4"] {
///     game.play_text(text)?;
/// }
/// assert_eq!(game.outcome().unwrap().to_string(), "White wins by reaching the goal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game in which no move has been played.
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], moves: Vec::new() }
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position, from the first to the present one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move. A draw that could be claimed does not prevent it.
    ///
    /// # Errors
    /// If it is not legal; the game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.positions.push(self.position().play(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Plays a move written in any form that [`Position::parse_move`] reads.
    ///
    /// # Errors
    /// If the text is not exactly one legal move; the game is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        let mv = self.position().parse_move(text)?;
        self.play_legal(mv);
        Ok(mv)
    }

    pub(crate) fn play_legal(&mut self, mv: Move) {
        let Position { variant, board } = self.position();
        let board = board.play(variant.rules(), mv);
        self.positions.push(Position { variant: variant.clone(), board });
        self.moves.push(mv);
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.moves.pop().inspect(|_| self.positions.truncate(self.moves.len() + 1))
    }

    /// How often the present position has stood, from 1.
    pub fn repetitions(&self) -> usize {
        let key = self.position().key();
        self.positions.iter().filter(|position| position.key() == key).count()
    }

    /// How the game has ended. The n-move and n-fold rules apply without a claim.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        let rules = position.rules();
        let window = position.board.repetition_window(rules).saturating_add(1);
        let visits = self.positions.iter().rev().take(window).map(|it| it.board.visit());
        position.board.outcome(rules, Repeats::among(visits, rules.repetition.enough()))
    }

    /// The outcome if a side's flag falls now.
    pub fn outcome_on_time(&self, flagged: Color) -> Outcome {
        let position = self.position();
        let can_win = !position.board.cannot_win(position.rules(), !flagged);
        Outcome { winner: can_win.then_some(!flagged), reason: Reason::Timeout }
    }
}
