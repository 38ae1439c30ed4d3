//! Searching one position of a game.

use core::time::Duration;

use tabiya_chess::{Game, Move};
use tabiya_engine::Engine;
use tabiya_search::memory::OutOfMemory;
use tabiya_search::{Control, Limits, Line};

use super::finding::Comparison;
use super::{Finding, Subject};

/// Enough for searches of a few million nodes, and quick to clear for each position.
const HASH_MEGABYTES: usize = 8;
/// A move that seems to lose this many points is searched again, before anyone is blamed for it.
const SUSPICIOUS_LOSS: f64 = 3.0;
/// How many times the usual nodes that second look gets.
const SECOND_LOOK: u64 = 2;

/// Searches positions for a review. What it finds does not depend on what it searched before.
#[derive(Debug)]
pub struct Examiner {
    engine: Engine,
    nodes: u64,
    spent: u64,
}

impl Examiner {
    /// The nodes for each search, unless a review is to be quicker or deeper.
    pub const DEFAULT_NODES: u64 = 100_000;

    /// An examiner that gives each search about so many nodes. A position takes two searches, and
    /// two longer ones if its move looks like an error.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(nodes: u64) -> Result<Examiner, OutOfMemory> {
        Ok(Examiner { engine: Engine::new(HASH_MEGABYTES)?, nodes, spent: 0 })
    }

    /// Compares one move of a game with the best of the others.
    ///
    /// # Panics
    /// If `ply` is not one of the subject's [`plies`](Subject::plies).
    pub fn examine(&mut self, subject: &Subject, ply: usize) -> Finding {
        let (game, mv) = (subject.before(ply), subject.game.moves()[ply]);
        self.engine.new_game();
        self.spent = 0;
        let mut comparison = self.compare(&game, mv, self.nodes);
        if comparison.loss() >= SUSPICIOUS_LOSS {
            comparison = self.compare(&game, mv, self.nodes.saturating_mul(SECOND_LOOK));
        }
        Finding::new(game.position(), &comparison, self.spent)
    }

    /// Both searches start from the same position and share a table, so their scores compare.
    fn compare(&mut self, game: &Game, mv: Move, nodes: u64) -> Comparison {
        let mut others = game.position().legal_moves().to_vec();
        others.retain(|&other| other != mv);
        let rival = (!others.is_empty()).then(|| self.search(game, others, nodes));
        Comparison { played: self.search(game, vec![mv], nodes), rival }
    }

    fn search(&mut self, game: &Game, moves: Vec<Move>, nodes: u64) -> Line<Move> {
        // Most searches end with a whole iteration, whose line is complete.
        let mut limits = Limits::nodes(nodes.saturating_mul(3));
        (limits.soft_nodes, limits.moves) = (Some(nodes - nodes / 4), moves);
        let mut decision = self.engine.search(game, &limits, Control::new(&Duration::ZERO));
        self.spent += decision.statistics.nodes;
        decision.lines.swap_remove(0)
    }
}
