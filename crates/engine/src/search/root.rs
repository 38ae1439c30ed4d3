//! The search of the position on the board, which keeps a line for each of its best moves.

use std::cmp::Reverse;

use tabiya_chess::{Move, cpu::Cpu};
use tabiya_search::{Bound, Depth, Line, Score, Window};

use super::Searcher;
use super::moves::Standing;
use super::node::{Principal, Query};
use super::picker::Picker;
use super::threats::Threats;

pub struct RootMove {
    /// The latest line that starts with this move; its depth is 0 until there is one.
    pub line: Line<Move>,
    /// The nodes spent on it in all iterations.
    pub nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move) -> RootMove {
        RootMove { line: Line::new(vec![mv], Score::DRAW), nodes: 0 }
    }

    pub fn mv(&self) -> Move {
        self.line.moves[0]
    }
}

/// Orders moves whose lines come from one iteration.
pub fn sort(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| Reverse(root_move.line.score));
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// Searches `moves`, and brings the best to the front. Each improvement is written down at
    /// once, so that an iteration cut short is not lost.
    pub(super) fn search_root(
        &mut self,
        moves: &mut [RootMove],
        window: Window,
        depth: Depth,
    ) -> Score {
        let position = self.task.game.position();
        let mut node = self.look_up::<Principal>(position, Query::new(window, depth, false));
        self.assess(&mut node);
        if moves[0].line.depth > 0 {
            node.table_move = Some(moves[0].mv());
        }

        self.path.here_mut().threats = Threats::against_mover(self.cpu, position);
        let mut picker = Picker::all(node.table_move, None);
        let mut standing = Standing::new(window);
        let mut number = 0;
        while !standing.is_cutoff()
            && let Some(mv) = picker.next(self.cpu, position, &self.path, self.history)
        {
            let Some(place) = moves.iter().position(|root_move| root_move.mv() == mv) else {
                continue;
            };
            number += 1;
            let nodes_before = self.watch.nodes();
            let score = self.search_move::<Principal>(
                &node,
                &standing,
                &self.candidate(position, mv, number),
                0,
            );
            moves[place].nodes += self.watch.nodes() - nodes_before;
            if self.watch.is_stopped() {
                return Score::DRAW;
            }
            if standing.record(mv, score) {
                self.path.extend_line(mv);
                self.write_line(&mut moves[place].line, score, window);
                moves[..=place].rotate_right(1);
            }
        }
        if window.bound(standing.best_score) == Bound::Exact {
            moves[0].line.bound = Bound::Exact;
        }
        // With moves left out, the score is not the position's.
        if moves.len() == position.count_moves() {
            self.learn(&node, &standing);
        }
        standing.best_score
    }

    fn reply_from_table(&self, mv: Move) -> Option<Move> {
        let after = self.task.game.position().play_unchecked(mv);
        Move::from_bits(self.table.probe(after.key(), 1)?.best_move)
            .filter(|&reply| after.is_legal(reply))
    }

    fn write_line(&self, line: &mut Line<Move>, score: Score, window: Window) {
        // A move that beats the window comes back with no line; its earlier one is the best guess.
        if score < window.beta || self.path.line().len() > 1 {
            line.moves.clear();
            line.moves.extend_from_slice(self.path.line());
        } else if line.moves.len() == 1 {
            line.moves.extend(self.reply_from_table(line.moves[0]));
        }
        line.score = score;
        // Being mated is not proven while other moves remain.
        line.bound = if score.is_loss() { Bound::Lower } else { window.bound(score) };
        line.depth = self.root_depth.0 as u32;
        line.selective_depth = self.farthest_ply as u32;
    }
}
