//! Guesses that spare the search of a position, or of a move.

use tabiya_chess::{Move, Position, Role, cpu::Cpu};
use tabiya_search::{Bound, Depth, Score, Window};

use super::history::PieceTo;
use super::moves::Candidate;
use super::node::{Node, NonPv, Query};
use super::params::*;
use super::picker::{MovePicker, is_noisy};
use super::threats::Threats;
use super::{Searcher, reductions, see};

impl<C: Cpu> Searcher<'_, '_, C> {
    /// Reverse futility pruning: so far above beta that the opponent is unlikely to bring us back
    /// under it in the moves left.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, node: &Node<'_>) -> Option<Score> {
        let (beta, lead) = (node.window.beta, node.estimate - node.window.beta);
        let applies = node.depth <= reverse_futility_max_depth()
            && lead >= 0
            && !node.tt_pv
            && !beta.is_loss();
        let margin = reverse_futility_margin() * node.depth.0
            - reverse_futility_improving() * i32::from(node.is_improving);
        let is_safe = applies
            && lead >= margin - reverse_futility_unthreatened()
            && (lead >= margin
                || !Threats::against_mover(self.cpu, node.position)
                    .include_lesser_attacker(node.position));
        is_safe.then(|| tempered(node.estimate, beta))
    }

    /// Razoring: so far below alpha that only a capture could help, and none does.
    #[inline(always)]
    pub(super) fn razoring(&mut self, node: &Node<'_>) -> Option<Score> {
        let alpha = node.window.alpha;
        if node.depth > razoring_max_depth()
            || alpha.is_win()
            || node.estimate + razoring_margin() * node.depth.0 > alpha
        {
            return None;
        }
        let score = self.quiescence::<NonPv>(node.position, node.window);
        (score <= alpha).then_some(score)
    }

    /// Null move pruning: still above beta after passing the turn, so a real move would be too.
    /// That fails in zugzwang, so it is not tried with only pawns, and at high depths a search
    /// without passes must agree.
    #[inline(always)]
    pub(super) fn null_move(&mut self, node: &Node<'_>) -> Option<Score> {
        let (beta, ply) = (node.window.beta, self.stack.ply());
        let margin = null_move_margin() - null_move_margin_per_depth() * node.depth.0;
        let applies = node.depth >= null_move_min_depth()
            && node.cut_node
            && node.estimate >= beta
            && node.evaluation >= beta + margin
            && !beta.is_loss()
            && self.stack.here().piece_to != PieceTo::NONE
            && ply >= self.null_moves_from
            && has_non_pawn_material(node.position);
        if !applies {
            return None;
        }
        let for_lead =
            ((node.estimate - beta) / null_move_lead_divisor()).min(null_move_max_lead_reduction());
        let depth = node.depth
            - null_move_reduction()
            - node.depth.0 / null_move_depth_divisor()
            - for_lead;

        let child = self.make_move(node.position, Move::NULL);
        let score = -self.search::<NonPv>(&child, Query::new(-node.window, depth, false));
        self.stack.pop();
        if score < beta || self.watch.is_stopped() {
            return None;
        }
        let is_confirmed =
            node.depth < NULL_MOVE_VERIFY_DEPTH || self.verify_null_move(node, depth);
        // A mate that follows a pass proves no mate.
        is_confirmed.then_some(if score.is_win() { beta } else { score })
    }

    #[inline(always)]
    fn verify_null_move(&mut self, node: &Node<'_>, depth: Depth) -> bool {
        let resume_at = self.stack.ply() + 1 + depth.0.max(0) as usize * 3 / 4;
        let outer = std::mem::replace(&mut self.null_moves_from, resume_at);
        let query = Query::new(Window::reaching(node.window.beta), depth, false);
        let score = self.search::<NonPv>(node.position, query);
        self.null_moves_from = outer;
        score >= node.window.beta
    }

    /// ProbCut: a capture beats beta by so much in a shallow search that it would in a full one too.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &Node<'_>) -> Option<Score> {
        let bar = node.window.beta + probcut_margin();
        let is_denied = node.tt_result.is_some_and(|(score, _)| score < bar);
        if node.depth < probcut_min_depth()
            || bar.is_decisive()
            || node.window.beta.is_decisive()
            || is_denied
        {
            return None;
        }
        let (window, depth) = (-Window::reaching(bar), node.depth - PROBCUT_REDUCTION);
        let mut picker =
            MovePicker::all(node.tt_move.filter(|&mv| is_noisy(node.position, mv)), None);
        picker.skip_quiet();
        picker.skip_bad_noisy();
        while let Some(mv) = picker.next(self.cpu, node.position, &self.stack, self.history) {
            if !see::see_at_least(self.cpu, node.position, mv, bar - node.evaluation) {
                continue;
            }
            let child = self.make_move(node.position, mv);
            let mut score = -self.quiescence::<NonPv>(&child, window);
            if score >= bar {
                score = -self.search::<NonPv>(&child, Query::new(window, depth, !node.cut_node));
            }
            self.stack.pop();
            if score >= bar && !self.watch.is_stopped() {
                self.store(
                    &Node { depth: depth + 1, ..*node },
                    Some(mv),
                    Some((score, Bound::Lower)),
                );
                return Some(if score.is_win() { score } else { score - probcut_margin() });
            }
        }
        None
    }

    /// Whether a move is too unpromising to play, by its place, the evaluation, its history or its SEE.
    /// It may tell the picker that the rest are, too.
    #[inline(always)]
    pub(super) fn is_pruned(
        &self,
        node: &Node<'_>,
        alpha: Score,
        candidate: &Candidate,
        picker: &mut MovePicker,
    ) -> bool {
        let loses_more_than = |loss: i32| {
            self.stack.here().threats.bear_on(candidate.mv)
                && !see::see_at_least(self.cpu, node.position, candidate.mv, -loss)
        };
        if candidate.is_noisy {
            return !picker.is_at_good_noisy()
                && loses_more_than(noisy_see_margin() * node.depth.0);
        }
        let depth = reductions::lmr_depth(node, candidate);
        let rest_are_too =
            late_move_pruning(node, candidate) || futility_pruning(node, alpha, candidate, depth);
        let looks_hopeless = rest_are_too
            || history_pruning(node, candidate)
            || loses_more_than(quiet_see_margin() * depth.0 * depth.0);
        if !looks_hopeless {
            return false;
        }
        // Combinations hang on checks, sacrifices among them, so these get the benefit of the doubt.
        if node.position.play_unchecked(candidate.mv).checkers_on(self.cpu).any() {
            return node.depth < sacrificial_check_min_depth() && loses_more_than(0);
        }
        if rest_are_too {
            picker.skip_quiet();
        }
        true
    }
}

/// A lead over beta that rests on little search is only half believed.
#[inline(always)]
pub fn tempered(score: Score, beta: Score) -> Score {
    let is_guess = score > beta && !score.is_decisive() && !beta.is_decisive();
    if is_guess { beta + (score - beta) / 2 } else { score }
}

/// Late move pruning (LMP): near the horizon, a quiet move this far down the order is hardly ever
/// the best.
#[inline(always)]
fn late_move_pruning(node: &Node<'_>, candidate: &Candidate) -> bool {
    candidate.number
        > (late_move_base() + node.depth.0 * node.depth.0) >> u32::from(!node.is_improving)
}

/// Futility pruning: so far below alpha that a quiet move will not make up for it.
#[inline(always)]
fn futility_pruning(node: &Node<'_>, alpha: Score, candidate: &Candidate, depth: Depth) -> bool {
    let hope = futility_base()
        + futility_margin() * depth.0
        + candidate.history / futility_history_divisor();
    !node.in_check
        && depth <= futility_max_depth()
        && !alpha.is_win()
        && node.evaluation + hope <= alpha
}

/// History pruning: the move has failed again and again elsewhere.
#[inline(always)]
fn history_pruning(node: &Node<'_>, candidate: &Candidate) -> bool {
    node.depth <= history_pruning_max_depth()
        && candidate.history < -history_pruning_margin() * node.depth.0
}

/// Whether the side to move has more than king and pawns.
#[inline(always)]
pub fn has_non_pawn_material(position: &Position) -> bool {
    (position.ours() - position.by_role(Role::Pawn)).several()
}
