//! The search of the position on the board, which keeps a line for each of its best moves.

use std::cmp::Reverse;

use tabiya_chess::{Move, cpu::Cpu};
use tabiya_search::{Bound, Depth, Line, Score, Window};

use super::moves::BestSoFar;
use super::node::{Pv, Query};
use super::picker::MovePicker;
use super::threats::Threats;
use super::{Searcher, tt_key};
use crate::root_ranks::Rank;

pub struct RootMove {
    /// The latest line that starts with this move; its depth is 0 until there is one.
    pub line: Line<Move>,
    pub rank: Rank,
    /// The nodes spent on it in all iterations.
    pub nodes: u64,
    /// Its scores as the best move, averaged with most weight on the latest.
    average_score: Option<Score>,
}

impl RootMove {
    pub fn new(mv: Move, rank: Rank) -> RootMove {
        RootMove { line: Line::new(vec![mv], Score::DRAW), rank, nodes: 0, average_score: None }
    }

    pub fn mv(&self) -> Move {
        self.line.moves[0]
    }

    /// Takes the latest score into the average, which is the best guess at the next.
    pub fn update_average_score(&mut self) -> Score {
        *self.average_score.insert(running_average(self.average_score, self.line.score))
    }
}

/// Halfway from the average so far to the latest score. A proven result is no evaluation, and half
/// of one means nothing.
pub fn running_average(average: Option<Score>, latest: Score) -> Score {
    let average = average.filter(|it| !it.is_decisive() && !latest.is_decisive());
    average.map_or(latest, |it| latest + (it - latest) / 2)
}

/// Orders moves whose lines come from one iteration.
pub fn sort(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| Reverse((root_move.rank, root_move.line.score)));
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
        self.cpu.enter(
            #[inline(always)]
            || self.search_root_moves(moves, window, depth),
        )
    }

    #[inline(always)]
    fn search_root_moves(&mut self, moves: &mut [RootMove], window: Window, depth: Depth) -> Score {
        let position = self.task.game.position();
        let mut node = self.probe_tt::<Pv>(position, Query::new(window, depth, false));
        self.evaluate_node(&mut node);
        if moves[0].line.depth > 0 {
            node.tt_move = Some(moves[0].mv());
        }

        self.stack.here_mut().threats = Threats::against_mover(self.cpu, position);
        let mut picker = MovePicker::all(node.tt_move);
        let mut best = BestSoFar::new(window);
        let mut number = 0;
        while !best.is_cutoff()
            && let Some(mv) = picker.next(self.cpu, position, &self.stack, self.history)
        {
            let Some(place) = moves.iter().position(|root_move| root_move.mv() == mv) else {
                continue;
            };
            number += 1;
            let nodes_before = self.stop_check.nodes();
            let score =
                self.search_move::<Pv>(&node, &best, &self.candidate(position, mv, number), 0);
            moves[place].nodes += self.stop_check.nodes() - nodes_before;
            if self.stop_check.is_stopped() {
                return Score::DRAW;
            }
            if best.record(mv, score) {
                self.stack.extend_line(mv);
                self.write_line(&mut moves[place].line, score, window);
                moves[..=place].rotate_right(1);
            }
        }
        if window.bound(best.best_score) == Bound::Exact {
            moves[0].line.bound = Bound::Exact;
        }
        // With moves left out, the score is not the position's.
        if moves.len() == position.count_moves() {
            self.learn(&node, &best);
        }
        best.best_score
    }

    fn reply_from_tt(&self, mv: Move) -> Option<Move> {
        let after = self.task.game.position().play_unchecked(mv);
        Move::from_bits(self.tt.probe(tt_key::of(&after), 1)?.best_move)
            .filter(|&reply| after.is_legal(reply))
    }

    fn write_line(&self, line: &mut Line<Move>, score: Score, window: Window) {
        // A move that beats the window comes back with no line; its earlier one is the best guess.
        if score < window.beta || self.stack.line().len() > 1 {
            line.moves.clear();
            line.moves.extend_from_slice(self.stack.line());
        } else if line.moves.len() == 1 {
            line.moves.extend(self.reply_from_tt(line.moves[0]));
        }
        line.score = score;
        // Being mated is not proven while other moves remain.
        line.bound = if score.is_loss() { Bound::Lower } else { window.bound(score) };
        line.depth = self.root_depth.0 as u32;
        line.selective_depth = self.selective_depth as u32;
    }
}

#[cfg(test)]
mod tests {
    use tabiya_chess::Position;

    use super::*;

    #[test]
    fn average_score_favours_the_latest_and_never_mixes_with_a_mate() {
        let mut root_move = RootMove::new(Position::START.legal_moves()[0], Rank::default());
        let (cp, mate) = (Score::centipawns, Score::mate_in);
        let averages = [cp(40), cp(0), cp(100), mate(5), cp(300)].map(|score| {
            root_move.line.score = score;
            root_move.update_average_score()
        });
        assert_eq!(averages, [cp(40), cp(20), cp(60), mate(5), cp(300)]);
    }
}
