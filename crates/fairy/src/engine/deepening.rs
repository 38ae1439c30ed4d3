//! Iterative deepening, at the root.

use std::cmp::Reverse;

use tabiya_search::{Decision, Depth, Line, Progress, Score, Statistics, Verdict, Window};

use super::node::Query;
use super::picker::MovePicker;
use super::search::Search;
use crate::Move;
use crate::board::{Board, Scope};

/// From this depth on, an iteration first tries a window round the last score.
const ASPIRATION_DEPTH: i32 = 5;
const ASPIRATION_MARGIN: i32 = 20;
/// From this depth on, quiet moves after the first few are reduced.
const REDUCTION_DEPTH: i32 = 3;
const UNREDUCED_MOVES: usize = 3;
/// After so many moves and from this depth on, they are reduced twice as much.
const VERY_LATE_MOVES: usize = 8;
const VERY_LATE_DEPTH: i32 = 7;
/// How much of the soft time limit is used, in percent, by the iterations that the best move has stood.
const TIME_BY_STABILITY: [u32; 5] = [170, 125, 105, 90, 80];
/// The same if the best move took none of the nodes, and how much less if it took all.
const TIME_EFFORT_BASE: u32 = 205;
const TIME_EFFORT_SLOPE: u64 = 145;

/// The nodes of an iteration that went to the best move so far, and to all.
#[derive(Clone, Copy, Default)]
struct Effort {
    best: u64,
    all: u64,
}

/// The share of the soft limit to use: more if the best move keeps changing, its rivals take much work
/// to refute, or the score has fallen by some centipawns.
fn time_percent(stability: usize, effort: Effort, fall: i32) -> u32 {
    let by_effort = TIME_EFFORT_BASE - (TIME_EFFORT_SLOPE * effort.best / effort.all.max(1)) as u32;
    let by_fall = 100 + fall.clamp(0, 50).unsigned_abs();
    TIME_BY_STABILITY[stability.min(TIME_BY_STABILITY.len() - 1)] * by_effort * by_fall / 10_000
}

impl Search<'_, '_> {
    /// Searches ever deeper until a limit is met. There must be a candidate.
    pub fn deepen(mut self, board: &Board, candidates: &[Move], wanted: usize) -> Decision<Move> {
        let evaluation = self.evaluate(board);
        self.frames[0].evaluation = Some(evaluation);
        let (mut picker, mut lines) = (MovePicker::default(), Vec::new());
        picker.start(&self, board, Scope::All, 0);
        picker.moves.retain(|mv| candidates.contains(mv));
        while let Some(candidate) = picker.next(&self, board, 0) {
            lines.push(Line::new(vec![candidate.mv], evaluation));
        }
        let wanted = wanted.min(lines.len());

        let (mut stability, mut finished) = (0, lines[..wanted].to_vec());
        for depth in 1..Depth::MAX.0 as u32 {
            let (favourite, before) = (lines[0].moves[0], lines[0].score);
            self.root_depth = Depth(depth as i32);
            let mut effort = Effort::default();
            for first in 0..wanted {
                self.find_best(board, &mut lines[first..], &mut effort);
            }
            if self.is_stopped {
                break;
            }
            lines[..wanted].sort_by_key(|line| Reverse(line.score));
            finished.clone_from_slice(&lines[..wanted]);
            self.has_result = true;
            stability = if lines[0].moves[0] == favourite { stability + 1 } else { 0 };
            let percent = time_percent(stability, effort, before - lines[0].score);
            if self.is_done(&lines, wanted, percent) {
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
        Statistics::new(self.nodes + self.others_nodes, self.control.elapsed(), self.tt.fullness())
    }

    fn is_done(&mut self, lines: &[Line<Move>], wanted: usize, percent: u32) -> bool {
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
        let has_had_its_share = self.budget.soft.is_some_and(|soft| {
            lines.len() == 1 || self.control.elapsed() >= (soft / 100).saturating_mul(percent)
        });
        self.stop_on_ponderhit = has_had_its_share
            || limits.soft_nodes.is_some_and(|limit| self.nodes >= limit)
            || (is_proven && limits.depth.is_none() && !limits.is_unbounded());
        self.is_out_of_nodes() || self.is_out_of_time()
    }

    /// Brings the best of `lines` to the front, widening the window until its score is inside.
    fn find_best(&mut self, board: &Board, lines: &mut [Line<Move>], effort: &mut Effort) {
        let mut margin = ASPIRATION_MARGIN * self.volatility / 4;
        let (mut window, mut fail_highs) = (Window::FULL, 0);
        if self.root_depth >= ASPIRATION_DEPTH && !lines[0].score.is_decisive() {
            window = Window { alpha: lines[0].score - margin, beta: lines[0].score + margin };
        }
        while !self.is_stopped {
            // A move that keeps beating the window needs less depth to be believed.
            let score =
                self.search_root(board, lines, window, self.root_depth - fail_highs, effort);
            margin = (margin + margin / 2).min(Score::INFINITE.value());
            if score <= window.alpha {
                (window.alpha, fail_highs) = ((score - margin).max(Window::FULL.alpha), 0);
            } else if score >= window.beta {
                window.beta = (score + margin).min(Window::FULL.beta);
                let is_exact = score.is_decisive() || self.limits.mate.is_some();
                fail_highs = if is_exact { 0 } else { (fail_highs + 1).min(3) };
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
        depth: Depth,
        effort: &mut Effort,
    ) -> Score {
        let mut best = -Score::INFINITE;
        for index in 0..lines.len() {
            let mv = lines[index].moves[0];
            let child = board.play(self.rules, mv);
            let is_late =
                depth >= REDUCTION_DEPTH && index >= UNREDUCED_MOVES && self.trusts_evaluation;
            let is_reduced = is_late && board.victim(mv).is_none() && !child.is_check;
            let reduction = i32::from(is_reduced)
                * (1 + i32::from(index >= VERY_LATE_MOVES && depth >= VERY_LATE_DEPTH));
            let (query, before) = (Query::new(window, depth - 1, false), self.nodes);
            self.enter(board, &child, Some(mv), 0);
            let score = self.search_child(&child, query, (index > 0).then_some(reduction), best, 0);
            self.leave();
            if self.is_stopped {
                break;
            }
            best = best.max(score);
            effort.all += self.nodes - before;
            if index == 0 || score > window.alpha {
                effort.best = self.nodes - before + if index == 0 { effort.best } else { 0 };
            }
            if score > window.alpha {
                self.extend_line(mv, 0);
                let mut line = Line::new(self.frames[0].best_line.clone(), score);
                (line.bound, line.depth) = (window.bound(score), self.root_depth.0 as u32);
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
