//! What a search has found.

use std::time::Duration;

use crate::{Bound, Score};

/// A move with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M> {
    /// The move and its continuation; empty if the side to move has no move.
    pub moves: Vec<M>,
    /// The score for the side to move.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The depth of the iteration that found it.
    pub depth: u32,
    /// The longest line that was looked at, in half-moves.
    pub selective_depth: u32,
    /// Wins, draws and losses in a thousand games, if they were asked for.
    pub chances: Option<[u32; 3]>,
}

impl<M> Line<M> {
    /// A line that rests on no search.
    pub fn new(moves: Vec<M>, score: Score) -> Self {
        Line { moves, score, bound: Bound::Exact, depth: 0, selective_depth: 0, chances: None }
    }

    /// What to give for this line from an interrupted iteration, after the one that last `finished`.
    /// If the moves tried so far are all mated, another may yet hold out, so the older score stands.
    #[must_use]
    pub fn salvage(self, finished: &Line<M>) -> Line<M>
    where
        M: Clone + PartialEq,
    {
        if !self.score.is_loss() {
            self
        } else if self.moves.first() == finished.moves.first() {
            finished.clone()
        } else {
            Line { moves: self.moves, ..*finished }
        }
    }

    /// The same line, with moves of another type.
    pub fn map<N>(&self, convert: impl Fn(M) -> N) -> Line<N>
    where
        M: Copy,
    {
        let Line { score, bound, depth, selective_depth, chances, .. } = *self;
        let moves = self.moves.iter().copied().map(convert).collect();
        Line { moves, score, bound, depth, selective_depth, chances }
    }
}

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Moves played, by all threads.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// How much of the hash table this search has written, in thousandths.
    pub hash_full: u32,
    /// Positions found in endgame tablebases.
    pub tablebase_hits: u64,
}

impl Statistics {
    /// Puts the figures together.
    pub fn new(nodes: u64, elapsed: Duration, hash_full: u32) -> Statistics {
        Statistics { nodes, elapsed, hash_full, tablebase_hits: 0 }
    }

    /// The speed.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// A result from a search that is still running.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a, M> {
    /// The line's place among those asked for, from 1 for the best.
    pub rank: usize,
    /// The line.
    pub line: &'a Line<M>,
    /// The work so far.
    pub statistics: Statistics,
}

impl<'a, M> Progress<'a, M> {
    /// Puts a report together.
    pub fn new(rank: usize, line: &'a Line<M>, statistics: Statistics) -> Self {
        Progress { rank, line, statistics }
    }
}

/// The result of a finished search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision<M> {
    /// The best lines, best first.
    pub lines: Vec<Line<M>>,
    /// The work done.
    pub statistics: Statistics,
}

impl<M: Copy> Decision<M> {
    /// Puts a result together.
    pub fn new(lines: Vec<Line<M>>, statistics: Statistics) -> Self {
        Decision { lines, statistics }
    }

    /// The move to play; none if the game is over.
    pub fn best_move(&self) -> Option<M> {
        self.lines.first()?.moves.first().copied()
    }

    /// The answer that is expected, on which to ponder.
    pub fn expected_reply(&self) -> Option<M> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The best line's score.
    pub fn score(&self) -> Score {
        self.lines.first().map_or(Score::DRAW, |line| line.score)
    }
}

/// A move chosen without a search.
impl<M: Copy> From<M> for Decision<M> {
    fn from(mv: M) -> Self {
        Decision::new(vec![Line::new(vec![mv], Score::DRAW)], Statistics::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interrupted_iteration_keeps_its_move_but_not_its_claim_to_be_mated() {
        let finished = Line::new(vec!['a', 'b'], Score::centipawns(-900));
        let salvaged = |mv: char, score: Score| Line::new(vec![mv], score).salvage(&finished);
        assert_eq!(salvaged('a', Score::mated_in(4)), finished);
        assert_eq!(salvaged('c', Score::mated_in(6)), Line::new(vec!['c'], finished.score));
        assert_eq!(salvaged('c', Score::mate_in(3)), Line::new(vec!['c'], Score::mate_in(3)));
    }
}
