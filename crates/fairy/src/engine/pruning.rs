//! Spending less on lines that are unlikely to matter, and more on forced ones. Margins are in
//! centipawns.

use tabiya_search::{Score, Window};

use super::node::Node;
use super::ordering::{HISTORY_LIMIT, is_quiet};
use super::search::Search;
use crate::Move;
use crate::board::Board;

const REVERSE_FUTILITY_DEPTH: i32 = 7;
const REVERSE_FUTILITY_MARGIN: i32 = 90;
const NULL_MOVE_DEPTH: i32 = 3;
const NULL_MOVE_REDUCTION: i32 = 3;
const SKIPPING_DEPTH: i32 = 7;
const FUTILITY_MARGIN: i32 = 110;
const QUIET_LOSS_MARGIN: i32 = 60;
const CAPTURE_LOSS_MARGIN: i32 = 100;
const REDUCTION_DEPTH: i32 = 3;

impl Search<'_, '_> {
    /// The evaluation, if the node may be cut short on its word.
    fn trusted_evaluation(&self, node: &Node<'_>) -> Option<Score> {
        let may_prune = self.trusts_evaluation && !node.is_pv && !node.window.beta.is_decisive();
        node.evaluation.filter(|_| may_prune)
    }

    /// Reverse futility pruning: so far above beta that the moves that are left are unlikely to
    /// bring us back under it.
    pub fn reverse_futility(&self, node: &Node<'_>) -> Option<Score> {
        let margin =
            REVERSE_FUTILITY_MARGIN * (2 * node.depth.0 - i32::from(node.is_improving)) / 2;
        let is_safe = |&evaluation: &Score| evaluation - margin >= node.window.beta;
        self.trusted_evaluation(node)
            .filter(is_safe)
            .filter(|_| node.depth <= REVERSE_FUTILITY_DEPTH)
    }

    /// Null move pruning: still above beta after letting the opponent move twice.
    pub fn null_move(&mut self, node: &Node<'_>) -> Option<Score> {
        let Node { board, window: Window { beta, .. }, depth, ply, .. } = *node;
        let lead = self.trusted_evaluation(node)? - beta;
        if lead < 0
            || depth < NULL_MOVE_DEPTH
            || self.frames[ply - 1].played.is_none()
            || !self.evaluator.has_spare_moves(self.rules, board, board.turn)
        {
            return None;
        }
        let reduction = NULL_MOVE_REDUCTION + depth.0 / 3 + (lead / 200).min(2);
        let child = board.pass();
        self.enter(&child, None, ply);
        let score = -self.search(&child, -Window::reaching(beta), depth - reduction, ply + 1);
        self.leave();
        (score >= beta).then_some(if score.is_decisive() { beta } else { score })
    }

    /// SEE, late move and futility pruning: a move that loses material, or a quiet one that is late
    /// or far behind.
    pub fn is_pruned(&self, node: &Node<'_>, alpha: Score, mv: Move, index: usize) -> bool {
        let (board, depth) = (node.board, node.depth.0);
        let Some(evaluation) = node.evaluation.filter(|_| depth <= SKIPPING_DEPTH) else {
            return false;
        };
        if self.nears_goal(board, mv) {
            return false;
        }
        if !is_quiet(board, mv) {
            return !self.see_at_least(board, mv, -CAPTURE_LOSS_MARGIN * depth);
        }
        let is_late = index as i32 >= (5 + depth * depth) * (2 + i32::from(node.is_improving)) / 2;
        let is_behind = evaluation + FUTILITY_MARGIN * (depth + 1) <= alpha;
        ((is_late || is_behind) && !self.aims_at_king(board, mv))
            || !self.see_at_least(board, mv, -QUIET_LOSS_MARGIN * depth)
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

    /// A safe check, or an only move, costs no depth.
    pub fn extension(&self, node: &Node<'_>, child: &Board, mv: Move, choices: usize) -> i32 {
        // Checks and their only answers could otherwise follow each other without end.
        let is_only_move = choices == 1 && !node.board.is_check && node.ply.is_multiple_of(2);
        let is_near_root = node.ply as i32 <= 2 * node.depth.0 + 8;
        i32::from(
            is_near_root
                && (is_only_move || (child.is_check && self.see_at_least(node.board, mv, 0))),
        )
    }

    /// Late move reductions (LMR): the later a quiet move comes, and the worse its history, the
    /// less deep it is first tried.
    pub fn reduction(
        &self,
        node: &Node<'_>,
        child: &Board,
        mv: Move,
        rank: i32,
        index: usize,
    ) -> i32 {
        if node.depth < REDUCTION_DEPTH || index < 2 || self.limits.mate.is_some() {
            return 0;
        }
        if !is_quiet(node.board, mv) {
            return i32::from(rank < 0);
        }
        // Four times the binary logarithm, near enough.
        let log = |number: u32| u64::from(number).pow(4).ilog2() as i32;
        let reduction = (60 + log(node.depth.0 as u32) * log(index.min(64) as u32)) / 72
            + i32::from(!node.is_improving)
            - i32::from(node.is_pv)
            - i32::from(child.is_check)
            - rank.clamp(-2 * HISTORY_LIMIT, 2 * HISTORY_LIMIT) / (HISTORY_LIMIT * 2 / 3);
        reduction.clamp(0, node.depth.0 - 2)
    }
}
