//! What a board holds, and the ways to reach it.

use std::cell::RefCell;

use pyo3::prelude::*;
use pyo3::types::PyList;
use tabiya_chess::{self as chess, Game, Position};

use super::{BaseBoard, Board};
use crate::diagram::{Diagram, Move};
use crate::errors::fen_error;

#[derive(Debug)]
pub struct History {
    pub now: Diagram,
    /// Each move, with the diagram before it.
    pub past: Vec<(Diagram, Move)>,
    /// `board.move_stack`, which is made when first asked for, and then kept in step.
    pub move_stack: Option<Py<PyList>>,
}

impl History {
    pub fn new(now: Diagram) -> History {
        History { now, past: Vec::new(), move_stack: None }
    }

    /// Plays a move, and returns it as this board writes it.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) -> Move {
        let written = self.now.as_written(mv, self.now.chess960);
        self.past.push((self.now, written));
        self.now.play(mv);
        written
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Move> {
        let (before, mv) = self.past.pop()?;
        self.now = Diagram { chess960: self.now.chess960, ..before };
        Some(mv)
    }

    pub fn root(&self) -> Diagram {
        Diagram { chess960: self.now.chess960, ..self.past.first().map_or(self.now, |it| it.0) }
    }

    /// How often a position has stood on the board, now included.
    pub fn occurrences(&self, position: &Diagram) -> usize {
        let all = self.past.iter().map(|(before, _)| before).chain([&self.now]);
        all.filter(|it| it.occupied == position.occupied && it.is_same_position(position)).count()
    }

    /// The game that led here or, if no legal game did, one that starts here.
    fn game(&self) -> Result<Game, String> {
        let position = self.now.position()?;
        let replayed = self.root().position().ok().and_then(|root| {
            self.past.iter().try_fold(Game::new(root), |mut game, &(_, mv)| {
                let played = match mv {
                    Move::NULL => game.play_null(),
                    _ => game.play(mv.find(game.position())?),
                };
                played.ok().map(|()| game)
            })
        });
        Ok(replayed
            .filter(|game| {
                game.position().key() == position.key()
                    && game.position().halfmove_clock() == position.halfmove_clock()
            })
            .unwrap_or(position.into()))
    }
}

impl From<&Game> for History {
    fn from(game: &Game) -> History {
        let mut history = History::new(game.start().into());
        let convert = |&mv: &chess::Move| Move::of(mv, game.start().variant());
        for mv in game.moves().iter().map(convert) {
            history.push(mv);
        }
        history
    }
}

/// A board of either class. No borrow lasts beyond a call, so Python code may run between them.
pub trait Held<'py> {
    fn base(&self) -> &Bound<'py, BaseBoard>;

    #[inline(always)]
    fn history<'a>(&'a self) -> &'a RefCell<History>
    where
        'py: 'a,
    {
        self.base().get().0.get(self.base().py())
    }

    #[inline(always)]
    fn now(&self) -> Diagram {
        self.history().borrow().now
    }

    /// Changes the diagram, and keeps the moves.
    #[inline(always)]
    fn edit<T>(&self, change: impl FnOnce(&mut Diagram) -> T) -> T {
        change(&mut self.history().borrow_mut().now)
    }

    /// Changes the diagram, and forgets the moves.
    fn restart(&self, change: impl FnOnce(&mut Diagram)) -> PyResult<()> {
        self.edit(change);
        self.history().borrow_mut().past.clear();
        self.live_stack().map_or(Ok(()), |list| list.del_slice(0, list.len()))
    }

    /// `move_stack`, if anyone has asked for it.
    fn live_stack(&self) -> Option<Bound<'py, PyList>> {
        self.history().borrow().move_stack.as_ref().map(|list| list.bind(self.base().py()).clone())
    }

    /// Raises `InvalidFenError` if the board cannot be played.
    fn position(&self) -> PyResult<Position> {
        self.now().position().map_err(fen_error)
    }

    /// Raises `InvalidFenError` if the board cannot be played.
    fn game(&self) -> PyResult<Game> {
        self.history().borrow().game().map_err(fen_error)
    }
}

impl<'py> Held<'py> for Bound<'py, BaseBoard> {
    #[inline(always)]
    fn base(&self) -> &Bound<'py, BaseBoard> {
        self
    }
}

impl<'py> Held<'py> for Bound<'py, Board> {
    #[inline(always)]
    fn base(&self) -> &Bound<'py, BaseBoard> {
        self.as_super()
    }
}
