//! Searching a position as briefly as a person might.

use core::time::Duration;

use tabiya_chess::{Game, Move};
use tabiya_search::memory::OutOfMemory;
use tabiya_search::{Control, Limits, Line};

use super::book;
use super::inputs::{MoveInputs, Situation};
use crate::Engine;

/// For the one search that looks only for the best move.
const DEEP_NODES: u64 = 1_000;

/// Describes positions for a [`Model`](super::Model). What it sees does not depend on what it saw before.
#[derive(Debug)]
pub struct Observer(Engine);

/// A position's legal moves, as the model's inputs.
#[derive(Clone, Debug)]
pub struct Choices {
    /// In the order of the position's own list.
    pub moves: Vec<Move>,
    /// The rows that all moves share.
    pub(super) shared: Vec<u16>,
    pub(super) inputs: Vec<MoveInputs>,
    /// There are none past the opening.
    pub(super) book_keys: Vec<u32>,
}

/// What the searches found. Each list has the best line first.
pub struct Opinions {
    /// By the network alone, after one half-move, and after two with their captures.
    pub shallow: [Vec<Line<Move>>; 3],
    pub deep: Option<Line<Move>>,
}

impl Observer {
    /// An observer with the shipped network.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new() -> Result<Observer, OutOfMemory> {
        Engine::new(1).map(Observer)
    }

    /// Describes the moves of a game's current position. It takes about a millisecond.
    pub fn observe(&mut self, game: &Game) -> Choices {
        let moves = game.position().legal_moves().to_vec();
        self.0.new_game();
        let glance = self.0.best_by_network(game, &moves, usize::MAX);
        let mut search = |lines, limits| {
            self.0.settings.lines = lines;
            self.0.search(game, &limits, Control::new(&Duration::ZERO)).lines
        };
        let shallow =
            [glance, search(moves.len(), Limits::depth(1)), search(moves.len(), Limits::depth(2))];
        let opinions = Opinions { shallow, deep: search(1, Limits::nodes(DEEP_NODES)).pop() };
        let situation = Situation::new(game, &opinions);
        Choices {
            shared: situation.shared(),
            inputs: moves.iter().map(|&mv| situation.inputs(mv)).collect(),
            book_keys: book::keys(game.position(), &moves),
            moves,
        }
    }
}
