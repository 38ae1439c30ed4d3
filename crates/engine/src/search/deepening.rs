//! Iterative deepening: searching one half-move deeper at a time, until a limit is met.

use tabiya_chess::{Move, cpu::Cpu};
use tabiya_search::{Bound, Depth, Line, Progress, Score, Verdict, Window};

use super::mate::MateSearch;
use super::params::*;
use super::root::{self, RootMove};
use super::time_manager::TimeManager;
use super::{Searcher, ThreadResult};

/// Scores that are only bounds are reported once the search is slow enough for someone to read them.
const NODES_BEFORE_BOUNDS: u64 = 2_000_000;
/// With `go mate N`, the ordinary search goes this far past the mate before the exhaustive one starts.
const MATE_DEPTH_SLACK: u32 = 10;

impl<C: Cpu> Searcher<'_, '_, C> {
    /// Runs the whole search.
    pub(super) fn deepen(mut self) -> ThreadResult {
        let root_move = |&mv: &Move| RootMove::new(mv, self.task.ranks.rank(mv));
        let mut moves: Vec<RootMove> = self.task.candidates.iter().map(root_move).collect();
        root::sort(&mut moves);
        let wanted = self.task.lines.min(moves.len());
        let mut time_manager = TimeManager::new(self.task.game.position());
        let (mut lines, mut finished_depth) = (Vec::new(), 0);
        let mut mate_search = MateSearch::FIRST;

        for depth in 1..=self.last_depth() {
            self.root_depth = Depth(depth);
            self.iterate(&mut moves, wanted);
            if self.stop_check.is_stopped() {
                // One line profits from half an iteration, but several would no longer compare.
                if wanted == 1 || lines.is_empty() {
                    let latest = &moves[0].line;
                    lines = vec![latest.clone().salvage(lines.first().unwrap_or(latest))];
                }
                break;
            }
            self.stop_check.finish_iteration();
            finished_depth = depth as u32;
            lines = moves[..wanted].iter().map(|root_move| root_move.line.clone()).collect();
            time_manager.observe(&lines[0], self.stack.here().evaluation);
            let is_last = depth == self.last_depth() || self.has_wanted_mate(&lines[0]);
            if is_last
                || self.stop_check.is_stopped()
                || self.is_time_to_move(&time_manager, &moves)
            {
                break;
            }
            lines.iter().enumerate().for_each(|(index, line)| self.report(index, line));
            self.look_for_mates(&mut mate_search);
        }

        if !self.has_wanted_mate(&lines[0])
            && let Some(mate) = self.prove_wanted_mate()
        {
            lines.retain(|line| line.moves[0] != mate.moves[0]);
            lines.insert(0, mate);
            lines.truncate(wanted);
        }
        self.stop_check.publish();
        ThreadResult { lines, finished_depth }
    }

    fn last_depth(&self) -> i32 {
        let limits = self.task.limits;
        let for_mate =
            limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(MATE_DEPTH_SLACK));
        limits.depth.or(for_mate).unwrap_or(u32::MAX).clamp(1, Depth::MAX.0 as u32 - 1) as i32
    }

    fn has_wanted_mate(&self, line: &Line<Move>) -> bool {
        let Verdict::Mate(moves @ 1..) = line.score.verdict() else { return false };
        self.task.limits.mate.is_some_and(|wanted| moves as u32 <= wanted)
    }

    /// Finds the best move, then the best of the rest, until there are `wanted`.
    fn iterate(&mut self, moves: &mut [RootMove], wanted: usize) {
        for index in 0..wanted {
            self.selective_depth = 0;
            let peers_end = moves.partition_point(|it| it.rank >= moves[index].rank);
            self.aspiration_search(index, &mut moves[index..peers_end]);
            if self.stop_check.is_stopped() {
                return;
            }
            root::sort(&mut moves[..=index]);
        }
    }

    /// Aspiration window: searches a narrow window around the recent scores, and widens it
    /// whenever the score falls outside.
    fn aspiration_search(&mut self, index: usize, moves: &mut [RootMove]) {
        let mut width = aspiration_width();
        let mut window = match (moves[0].line.depth > 0).then(|| moves[0].update_average_score()) {
            Some(average) if self.root_depth >= ASPIRATION_MIN_DEPTH => around(average, width),
            _ => Window::FULL,
        };
        // A move that keeps beating the window needs its score, not its full depth.
        let mut reduction = 0;
        loop {
            let score =
                self.search_root(moves, window, (self.root_depth - reduction).max(Depth::ONE));
            let bound = window.bound(score);
            if self.stop_check.is_stopped() || bound == Bound::Exact {
                return;
            }
            self.report_bound(index, &moves[0].line, score, bound);
            width += width * aspiration_growth_percent() / 100;
            if bound == Bound::Upper {
                window = Window { alpha: around(score, width).alpha, beta: lowered_beta(window) };
                reduction = 0;
                self.stop_check.stop_on_ponderhit = false;
            } else {
                window.beta = around(score, width).beta;
                reduction = if score.is_decisive() {
                    0
                } else {
                    (reduction + 1).min(aspiration_max_reduction())
                };
            }
        }
    }

    fn is_time_to_move(&mut self, time_manager: &TimeManager, moves: &[RootMove]) -> bool {
        if self.task.limits.soft_nodes.is_some_and(|nodes| self.stop_check.nodes() >= nodes) {
            return true;
        }
        let (Some(main_thread), Some(soft)) = (&self.stop_check.main_thread, self.task.budget.soft)
        else {
            return false;
        };
        let is_due = main_thread.control.elapsed() >= time_manager.stretch(soft, moves);
        self.stop_check.stop_on_ponderhit = is_due;
        is_due && !main_thread.control.signals().is_pondering()
    }

    fn report_bound(&mut self, index: usize, line: &Line<Move>, score: Score, bound: Bound) {
        if self.stop_check.nodes() >= NODES_BEFORE_BOUNDS && !is_unproven_mate(score, bound) {
            let mut line = line.clone();
            (line.score, line.bound, line.depth) = (score, bound, self.root_depth.0 as u32);
            self.report(index, &line);
        }
    }

    fn report(&mut self, index: usize, line: &Line<Move>) {
        self.stop_check.publish();

        if let Some(main_thread) = &mut self.stop_check.main_thread
            && main_thread.control.has_listener()
        {
            let statistics =
                self.stop_check.totals.statistics(main_thread.control.elapsed(), self.tt);
            let line = self.task.present(line.clone());
            main_thread.control.report(&Progress::new(index + 1, &line, statistics));
        }
    }
}

/// A window about a score. No edge lies between the likely evaluations and the proven results, since
/// pruning returns scores near the edges, and such a score would mean nothing.
fn around(score: Score, width: i32) -> Window {
    let limit = Score::centipawns(ASPIRATION_LIMIT);
    let upper_edge = |edge: Score| match edge {
        _ if edge.is_decisive() => edge.min(Score::INFINITE),
        _ if edge > limit => Score::INFINITE,
        _ => edge.max(-limit),
    };
    Window { alpha: -upper_edge(-score + width), beta: upper_edge(score + width) }
}

/// After a fail-low, beta comes halfway down to alpha, if the two are of one kind.
fn lowered_beta(Window { alpha, beta }: Window) -> Score {
    let is_alike = (alpha.is_win(), alpha.is_loss()) == (beta.is_win(), beta.is_loss());
    if is_alike { alpha + (beta - alpha + 1) / 2 } else { beta }
}

/// Whether a score names a mate or a tablebase win that may lie farther off, or not exist.
fn is_unproven_mate(score: Score, bound: Bound) -> bool {
    bound == Bound::Lower && score.is_loss() || bound == Bound::Upper && score.is_win()
}
