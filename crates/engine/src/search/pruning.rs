//! Guesses that spare the search of a position.

use tabiya_chess::{Move, Position, Role, cpu::Cpu};
use tabiya_search::{Bound, Depth, Score, Window};

use super::history::PieceTo;
use super::mate_in_one::has_plain_mate;
use super::node::{Node, NodeKind, NonPv, Query};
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
        // A quiet move in the table shows that it took a search to hold this position.
        let applies = node.depth <= reverse_futility_max_depth()
            && lead >= 0
            && !node.tt_pv
            && !beta.is_loss()
            && node.tt_move.is_none_or(|mv| is_noisy(node.position, mv));
        let margin = self.reverse_futility_margin(node);
        let is_safe = applies
            && lead >= margin - reverse_futility_unthreatened()
            && (lead >= margin
                || !Threats::against_mover(self.cpu, node.position)
                    .is_threatened_by_lesser(node.position));
        is_safe.then(|| tempered(node.estimate, beta))
    }

    #[inline(always)]
    fn reverse_futility_margin(&self, node: &Node<'_>) -> i32 {
        let depth = node.depth.0;
        let has_opponent_worsened =
            self.stack.last_move_gain().is_some_and(|gain| gain < turn_value());
        reverse_futility_base()
            + reverse_futility_margin() * depth
            + reverse_futility_quadratic_quarters() * depth * depth / 4
            + node.uncertainty * reverse_futility_correction_percent() / 100
            + node.danger.scaled(
                reverse_futility_danger_percent()
                    + reverse_futility_danger_percent_per_depth() * depth,
            )
            + self.stack.here().history / reverse_futility_history_divisor()
            - reverse_futility_improving() * i32::from(node.is_improving)
            - reverse_futility_worsening() * i32::from(has_opponent_worsened)
    }

    /// Razoring: so far below alpha that only a capture or a mate could help, and none does.
    #[inline(always)]
    pub(super) fn razoring(&mut self, node: &Node<'_>) -> Option<Score> {
        let alpha = node.window.alpha;
        if node.depth > razoring_max_depth()
            || alpha.is_win()
            || node.estimate + razoring_base() + razoring_margin() * node.depth.0 > alpha
        {
            return None;
        }
        let score = self.quiescence::<NonPv>(node.position, node.window);
        if score > alpha {
            return None;
        }
        let mates = has_plain_mate(self.cpu, node.position);
        Some(if mates { Score::mate_in(self.stack.ply() + 1) } else { score })
    }

    /// Null move pruning: still above beta after passing the turn, so a real move would be too.
    /// That fails in zugzwang, so it is not tried with only pawns, and at high depths a search
    /// without passes must agree.
    #[inline(always)]
    pub(super) fn null_move(&mut self, node: &Node<'_>) -> Option<Score> {
        let (beta, ply) = (node.window.beta, self.stack.ply());
        let margin = null_move_margin() + node.danger.scaled(null_move_danger_percent())
            - null_move_margin_per_depth() * node.depth.0
            - null_move_improving() * i32::from(node.is_improving);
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
        let reduction = null_move_reduction() + null_move_reduction_per_depth() * node.depth.0;
        let depth = node.depth - reduction / reductions::PLY - for_lead;

        let child = self.make_move(node.position, Move::NULL);
        let score = -self.search::<NonPv>(&child, Query::new(-node.window, depth, false));
        self.stack.pop();
        if score < beta || self.stop_check.is_stopped() {
            return None;
        }
        let is_confirmed =
            node.depth < NULL_MOVE_VERIFY_DEPTH || self.verify_null_move(node, depth);
        // A mate that follows a pass proves no mate.
        is_confirmed.then_some(if score.is_win() { beta } else { score })
    }

    #[inline(always)]
    fn verify_null_move(&mut self, node: &Node<'_>, depth: Depth) -> bool {
        let resume_at =
            self.stack.ply() + 1 + depth.0.max(0) as usize * NULL_MOVE_VERIFY_PERCENT / 100;
        let outer = std::mem::replace(&mut self.null_moves_from, resume_at);
        let query = Query::new(Window::reaching(node.window.beta), depth, false);
        let score = self.search::<NonPv>(node.position, query);
        self.null_moves_from = outer;
        score >= node.window.beta
    }

    /// ProbCut: a capture beats beta by so much in a shallow search that it would in a full one too.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &Node<'_>) -> Option<Score> {
        let margin = probcut_margin() - probcut_improving() * i32::from(node.is_promising());
        let bar = node.window.beta + margin;
        let is_denied = node.tt_result.is_some_and(|(score, _)| score < bar);
        if node.depth < probcut_min_depth()
            || bar.is_decisive()
            || node.window.beta.is_decisive()
            || is_denied
        {
            return None;
        }
        let (window, depth) = (-Window::reaching(bar), node.depth - PROBCUT_REDUCTION);
        let mut picker = MovePicker::all(node.tt_move.filter(|&mv| is_noisy(node.position, mv)));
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
            if score >= bar && !self.stop_check.is_stopped() {
                self.store(
                    &Node { depth: depth + 1, ..*node },
                    Some(mv),
                    Some((score, Bound::Lower)),
                );
                return Some(if score.is_win() { score } else { score - margin });
            }
        }
        None
    }
}

/// TT fail-low pruning: a search one half-move shallower has fallen far short of alpha.
#[inline(always)]
pub fn tt_fail_low<N: NodeKind>(node: &Node<'_>) -> Option<Score> {
    let (score, alpha) = (node.tt_upper_bound()?, node.window.alpha);
    let applies = node.trusts_tt::<N>()
        && node.depth > 1
        && node.tt_depth >= node.depth - 1
        && !alpha.is_decisive();
    (applies && score + tt_fail_low_margin() <= alpha).then_some(alpha)
}

/// ProbCut from the table: a search a little shallower has beaten beta by a wide margin.
#[inline(always)]
pub fn tt_probcut<N: NodeKind>(node: &Node<'_>) -> Option<Score> {
    let (score, bound) = node.tt_result?;
    let bar = node.window.beta + tt_probcut_margin();
    let applies = !N::IS_PV
        && node.excluded.is_none()
        && bound != Bound::Upper
        && node.tt_depth >= node.depth - PROBCUT_REDUCTION
        && !score.is_decisive()
        && !node.window.beta.is_decisive();
    (applies && score >= bar).then_some(bar)
}

/// A lead over beta that rests on little search is only partly believed.
#[inline(always)]
pub fn tempered(score: Score, beta: Score) -> Score {
    scale_lead(score, beta, tempered_percent(), 100)
}

/// Fail-high blending: the shallower the search, the less of a lead over beta is believed.
#[inline(always)]
pub fn blended(node: &Node<'_>, score: Score) -> Score {
    scale_lead(score, node.window.beta, node.depth.0, node.depth.0 + 1)
}

#[inline(always)]
fn scale_lead(score: Score, beta: Score, numerator: i32, denominator: i32) -> Score {
    let is_guess = score > beta && !score.is_decisive() && !beta.is_decisive();
    if is_guess { beta + (score - beta) * numerator / denominator } else { score }
}

/// Whether the side to move has more than king and pawns.
#[inline(always)]
pub fn has_non_pawn_material(position: &Position) -> bool {
    (position.ours() - position.by_role(Role::Pawn)).several()
}
