//! A game that is to be reviewed.

use std::ops::Range;

use tabiya_chess::pgn::Tree;
use tabiya_chess::{Game, Move};

use crate::Fault;

/// A game that can be reviewed: its record, and the moves of its main line.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(super) record: Tree,
    pub(super) game: Game,
}

impl Subject {
    /// The most half-moves that are reviewed in one game.
    pub const MAX_PLIES: usize = 2_000;

    /// Takes a game's record.
    ///
    /// # Errors
    /// If its main line is beyond [`MAX_PLIES`](Subject::MAX_PLIES), or has a null move.
    pub fn new(record: Tree) -> Result<Subject, Fault> {
        let game = record.game_to(record.end());
        if game.moves().len() > Subject::MAX_PLIES {
            let most = Subject::MAX_PLIES;
            return Err(format!("it is longer than the {most} half-moves that are reviewed").into());
        }
        if game.moves().contains(&Move::NULL) {
            return Err("its main line has a null move, which cannot be judged".into());
        }
        Ok(Subject { record, game })
    }

    /// The record, as it was given.
    pub fn record(&self) -> &Tree {
        &self.record
    }

    /// The units of work: the index of each move.
    pub fn plies(&self) -> Range<usize> {
        0..self.game.moves().len()
    }

    /// The game up to the position in which a move was played.
    pub(super) fn before(&self, ply: usize) -> Game {
        let mut game = self.game.clone();
        while game.moves().len() > ply {
            game.undo();
        }
        game
    }
}
