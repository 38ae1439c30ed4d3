//! Iterative deepening, at the root.

use std::cmp::Reverse;

use tabiya_search::{Decision, Depth, Line, Progress, Score, Statistics, Verdict, Window};

use super::search::Search;
use crate::Move;
use crate::board::Board;

/// From this depth on, an iteration first tries a window round the last score.
const ASPIRATION_DEPTH: u32 = 5;
const ASPIRATION_MARGIN: i32 = 25;
/// From this depth on, moves after the first few are tried one half-move less deep.
const REDUCTION_DEPTH: u32 = 3;
const UNREDUCED_MOVES: usize = 4;
/// How much of the soft time limit is used, in percent, by the iterations that the best move has stood.
const TIME_BY_STABILITY: [u32; 5] = [160, 120, 95, 80, 65];

impl Search<'_, '_> {
    /// Searches ever deeper until a limit is met. There must be a candidate.
    pub fn deepen(mut self, board: &Board, candidates: &[Move], wanted: usize) -> Decision<Move> {
        let mut ranked = Vec::new();
        self.rank(board, candidates, 0, 0, &mut ranked);
        ranked.sort_by_key(|&(rank, _)| Reverse(rank));
        let evaluation = self.evaluate(board);
        self.frames[0].evaluation = Some(evaluation);
        let mut lines: Vec<_> =
            ranked.iter().map(|&(_, mv)| Line::new(vec![mv], evaluation)).collect();
        let wanted = wanted.min(lines.len());

        let (mut stability, mut finished) = (0, lines[..wanted].to_vec());
        for depth in 1..Depth::MAX.0 as u32 {
            let favourite = lines[0].moves[0];
            for first in 0..wanted {
                self.find_best(board, &mut lines[first..], depth);
            }
            if self.is_stopped {
                break;
            }
            lines[..wanted].sort_by_key(|line| Reverse(line.score));
            finished.clone_from_slice(&lines[..wanted]);
            self.has_result = true;
            stability = if lines[0].moves[0] == favourite { stability + 1 } else { 0 };
            if self.is_done(&lines, wanted, stability) {
                break;
            }
            let statistics = self.statistics();
            for (line, rank) in finished.iter().zip(1..) {
                self.control.report(&Progress::new(rank, line, statistics));
            }
        }
        // An interrupted iteration may have found a better move, but it cannot rank several.
        if wanted == 1 {
            finished[0] = lines.swap_remove(0).salvage(&finished[0]);
        }
        Decision::new(finished, self.statistics())
    }

    fn statistics(&self) -> Statistics {
        Statistics::new(self.nodes, self.control.elapsed(), self.tt.fullness())
    }

    fn is_done(&self, lines: &[Line<Move>], wanted: usize, stability: usize) -> bool {
        let (best, limits) = (&lines[0], self.limits);
        let mate_in = match best.score.verdict() {
            Verdict::Mate(moves) => Some(moves),
            Verdict::Centipawns(_) => None,
        };
        let has_answer = limits.mate.is_some_and(|most| {
            mate_in.is_some_and(|moves| moves > 0 && moves.unsigned_abs() <= most)
                || best.depth >= most.saturating_mul(2)
        });
        if has_answer || limits.depth.is_some_and(|depth| best.depth >= depth) {
            return true;
        }
        let is_proven =
            wanted == 1 && mate_in.is_some_and(|it| best.depth > 4 * it.unsigned_abs() + 4);
        let percent = TIME_BY_STABILITY[stability.min(TIME_BY_STABILITY.len() - 1)];
        let has_had_its_share = self.budget.soft.is_some_and(|soft| {
            lines.len() == 1 || self.control.elapsed() >= (soft / 100).saturating_mul(percent)
        });
        let is_enough = has_had_its_share
            || limits.soft_nodes.is_some_and(|limit| self.nodes >= limit)
            || (is_proven && limits.depth.is_none() && !limits.is_unbounded());
        (is_enough && !self.control.signals().is_pondering())
            || self.is_out_of_nodes()
            || self.is_out_of_time()
    }

    /// Brings the best of `lines` to the front, widening the window until its score is inside.
    fn find_best(&mut self, board: &Board, lines: &mut [Line<Move>], depth: u32) {
        let mut margin = ASPIRATION_MARGIN;
        let mut window = Window::FULL;
        if depth >= ASPIRATION_DEPTH && !lines[0].score.is_decisive() {
            window = Window { alpha: lines[0].score - margin, beta: lines[0].score + margin };
        }
        while !self.is_stopped {
            let score = self.search_root(board, lines, window, depth);
            margin = margin.saturating_mul(2).min(Score::INFINITE.value());
            if score <= window.alpha {
                window.alpha = (score - margin).max(Window::FULL.alpha);
            } else if score >= window.beta {
                window.beta = (score + margin).min(Window::FULL.beta);
            } else {
                return;
            }
        }
    }

    /// A line is replaced only by a finished search, so stopping at any time leaves a sound one first.
    fn search_root(
        &mut self,
        board: &Board,
        lines: &mut [Line<Move>],
        mut window: Window,
        depth: u32,
    ) -> Score {
        let mut best = -Score::INFINITE;
        for index in 0..lines.len() {
            let mv = lines[index].moves[0];
            let child = board.play(self.rules, mv);
            let is_late =
                depth >= REDUCTION_DEPTH && index >= UNREDUCED_MOVES && self.trusts_evaluation;
            let reduction = i32::from(is_late && board.victim(mv).is_none() && !child.is_check);
            self.enter(&child, Some(mv), 0);
            let null_window = (index > 0).then_some(reduction);
            let score = self.search_child(&child, window, Depth(depth as i32 - 1), null_window, 0);
            self.leave();
            if self.is_stopped {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                self.extend_line(mv, 0);
                let mut line = Line::new(self.frames[0].best_line.clone(), score);
                (line.bound, line.depth) = (window.bound(score), depth);
                line.selective_depth = self.deepest_ply as u32;
                lines[index] = line;
                lines[..=index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
                window.alpha = score;
            }
        }
        best
    }
}
