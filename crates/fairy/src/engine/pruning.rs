//! Guesses that spare the search of a position, or of a move. Margins are in centipawns.

use std::mem;

use tabiya_search::{Depth, Score, Window};

use super::moves::Trial;
use super::node::{Node, Query};
use super::picker::{MovePicker, Stage, is_quiet};
use super::reductions::lmr_depth;
use super::search::Search;
use crate::Move;
use crate::board::{Board, Scope};

const REVERSE_FUTILITY_DEPTH: i32 = 8;
const REVERSE_FUTILITY_MARGIN: i32 = 85;
const NULL_MOVE_DEPTH: i32 = 3;
const NULL_MOVE_REDUCTION: i32 = 4;
const NULL_MOVE_MARGIN: i32 = 130;
const NULL_MOVE_MARGIN_PER_DEPTH: i32 = 14;
const NULL_MOVE_LEAD_DIVISOR: i32 = 200;
const PROBCUT_DEPTH: i32 = 5;
const PROBCUT_MARGIN: i32 = 200;
const PROBCUT_REDUCTION: i32 = 4;
const LATE_MOVE_BASE: i32 = 8;
const FUTILITY_DEPTH: i32 = 7;
const FUTILITY_BASE: i32 = 110;
const FUTILITY_MARGIN: i32 = 100;
const FUTILITY_HISTORY_DIVISOR: i32 = 300;
const HISTORY_PRUNING_DEPTH: i32 = 4;
const HISTORY_PRUNING_MARGIN: i32 = 4_000;
const QUIET_SEE_MARGIN: i32 = 26;
const NOISY_SEE_MARGIN: i32 = 110;
const SACRIFICIAL_CHECK_DEPTH: i32 = 4;

impl Search<'_, '_> {
    /// A score for a node whose moves need not be searched in full.
    #[inline]
    pub fn prune_node(&mut self, node: &Node<'_>) -> Option<Score> {
        let may_prune = self.trusts_evaluation && !node.is_pv && node.excluded.is_none();
        let estimate = node.estimate().filter(|_| may_prune && !node.window.beta.is_decisive())?;
        (self.reverse_futility(node, estimate))
            .or_else(|| self.null_move(node, estimate))
            .or_else(|| self.probcut(node))
    }

    /// Reverse futility pruning: so far above beta that the moves that are left are unlikely to
    /// bring us back under it.
    fn reverse_futility(&self, node: &Node<'_>, estimate: Score) -> Option<Score> {
        let margin = REVERSE_FUTILITY_MARGIN * self.volatility * node.depth.0 / 4
            - REVERSE_FUTILITY_MARGIN * i32::from(node.is_improving) / 2;
        let (beta, lead) = (node.window.beta, estimate - node.window.beta);
        if node.depth > REVERSE_FUTILITY_DEPTH || node.tt_pv || lead < margin {
            return None;
        }
        if node.entry.is_none() {
            self.store(node, None, None);
        }
        Some(beta + lead / 2)
    }

    /// Null move pruning: still above beta after letting the opponent move twice.
    fn null_move(&mut self, node: &Node<'_>, estimate: Score) -> Option<Score> {
        let Node { board, window: Window { beta, .. }, depth, ply, .. } = *node;
        if estimate < beta
            || node.evaluation
                < Some(beta + NULL_MOVE_MARGIN - NULL_MOVE_MARGIN_PER_DEPTH * depth.0)
            || depth < NULL_MOVE_DEPTH
            || !node.cut_node
            || self.frames[ply - 1].played.is_none()
            || !self.evaluator.has_spare_moves(board, board.turn)
        {
            return None;
        }
        let reduction =
            NULL_MOVE_REDUCTION + depth.0 / 4 + ((estimate - beta) / NULL_MOVE_LEAD_DIVISOR).min(3);
        let child = board.pass();
        self.enter(board, &child, None, ply);
        let score =
            -self.search(&child, Query::new(-node.window, depth - reduction, false), ply + 1);
        self.leave();
        (score >= beta).then_some(if score.is_decisive() { beta } else { score })
    }

    /// ProbCut: a capture beats beta by so much in a shallow search that it would in a full one too.
    fn probcut(&mut self, node: &Node<'_>) -> Option<Score> {
        let Node { board, ply, .. } = *node;
        let margin = PROBCUT_MARGIN * self.volatility / 4;
        let (bar, evaluation) = (node.window.beta + margin, node.evaluation?);
        let is_denied = node.tt_result().is_some_and(|(score, _)| score < bar);
        if node.depth < PROBCUT_DEPTH || bar.is_decisive() || is_denied {
            return None;
        }
        let (window, depth) = (-Window::reaching(bar), node.depth - PROBCUT_REDUCTION);
        let (mut picker, mut cutoff) = (mem::take(&mut self.frames[ply].picker), None);
        picker.start(self, board, Scope::Forcing, node.tt_move());
        while let Some(mv) =
            picker.next(self, board, ply).map(|it| it.mv).filter(|_| cutoff.is_none())
        {
            if is_quiet(board, mv) || !self.see_at_least(board, mv, bar - evaluation) {
                continue;
            }
            let child = board.play(self.rules, mv);
            self.enter(board, &child, Some(mv), ply);
            let mut score = -self.quiescence(&child, window, Depth::ZERO, ply + 1);
            if score >= bar {
                score = -self.search(&child, Query::new(window, depth, !node.cut_node), ply + 1);
            }
            self.leave();
            cutoff = (score >= bar).then_some((mv, score));
        }
        self.frames[ply].picker = picker;
        let (mv, score) = cutoff?;
        self.store(&Node { depth: depth + 1, ..*node }, Some(mv), Some(score));
        Some(if score.is_win() { score } else { score - margin })
    }

    /// Late move, futility, history and SEE pruning: a quiet move that is late, far behind or has often
    /// failed, or any that loses material. It may tell the picker that the rest are no better.
    #[inline]
    pub fn is_pruned(
        &self,
        node: &Node<'_>,
        alpha: Score,
        trial: &Trial,
        picker: &mut MovePicker,
    ) -> bool {
        let (board, mv) = (node.board, trial.mv);
        let loses_more_than = |loss: i32| !self.see_at_least(board, mv, -loss);
        if !trial.is_quiet {
            return picker.stage != Stage::GoodNoisy
                && loses_more_than(NOISY_SEE_MARGIN * node.depth.0)
                && !self.nears_goal(board, mv);
        }
        if trial.is_forcing {
            return node.depth < SACRIFICIAL_CHECK_DEPTH
                && loses_more_than(NOISY_SEE_MARGIN * (node.depth.0 - 1))
                && !self.nears_goal(board, mv);
        }
        let depth = lmr_depth(node, trial).0;
        let is_late = trial.number
            > (LATE_MOVE_BASE + node.depth.0 * node.depth.0) >> u32::from(!node.is_improving);
        let hope = (FUTILITY_BASE + FUTILITY_MARGIN * depth) * self.volatility / 4
            + trial.history / FUTILITY_HISTORY_DIVISOR;
        let is_futile = depth <= FUTILITY_DEPTH
            && !alpha.is_win()
            && node.evaluation.is_some_and(|it| it + hope <= alpha);
        if is_late || is_futile {
            picker.skip_quiet();
            return true;
        }
        (node.depth <= HISTORY_PRUNING_DEPTH
            && trial.history < -HISTORY_PRUNING_MARGIN * node.depth.0)
            || loses_more_than(QUIET_SEE_MARGIN * depth * depth)
    }

    /// Whether a move may win by the variant's own rules, whatever it costs.
    pub fn nears_goal(&self, board: &Board, mv: Move) -> bool {
        let rules = self.rules;
        rules.flag.region[board.turn.index()].contains(mv.to)
            || (rules.counts_checks && self.aims_at_king(board, mv))
            || (rules.extinction.fate.is_some()
                && board.victim(mv).is_some()
                && board.play(rules, mv).sudden_end(rules).is_some())
    }

    /// Whether the piece that moves gives check itself.
    fn aims_at_king(&self, board: &Board, mv: Move) -> bool {
        let mover = self.rules.mover(board.turn, board.moving_kind(self.rules, mv));
        board.king(self.rules, !board.turn).is_some_and(|king| {
            mover.posts(king).contains(mv.to)
                && mover.capture.reaches(mv.to, king, board.occupied() & !mv.from.bitboard())
        })
    }
}
