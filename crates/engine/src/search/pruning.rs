//! Guesses that spare the search of a position, or of a move.

use tabiya_chess::{Move, Position, Role, cpu::Cpu};
use tabiya_search::{Bound, Depth, Score, Window};

use super::history::Arrival;
use super::moves::Candidate;
use super::node::{Node, Query, Scout};
use super::params::*;
use super::picker::{Picker, is_noisy};
use super::threats::Threats;
use super::{Searcher, exchange, reductions};

impl<C: Cpu> Searcher<'_, '_, C> {
    /// So far above beta that the opponent is unlikely to bring us back under it in the moves left.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, node: &Node<'_>) -> Option<Score> {
        let (beta, lead) = (node.window.beta, node.estimate - node.window.beta);
        let applies = node.depth <= reverse_futility_max_depth()
            && lead >= 0
            && !node.was_principal
            && !beta.is_loss();
        let margin = reverse_futility_margin() * node.depth.0
            - reverse_futility_improving() * i32::from(node.is_improving);
        let is_safe = applies
            && lead >= margin - reverse_futility_unthreatened()
            && (lead >= margin
                || !Threats::against_mover(self.cpu, node.position).imperil_a_piece(node.position));
        is_safe.then(|| tempered(node.estimate, beta))
    }

    /// So far below alpha that only a capture could help, and none does.
    #[inline(always)]
    pub(super) fn razoring(&mut self, node: &Node<'_>) -> Option<Score> {
        let alpha = node.window.alpha;
        if node.depth > razoring_max_depth()
            || alpha.is_win()
            || node.estimate + razoring_margin() * node.depth.0 > alpha
        {
            return None;
        }
        let score = self.quiesce::<Scout>(node.position, node.window);
        (score <= alpha).then_some(score)
    }

    /// Still above beta after passing the turn, so a real move would be too. That fails in zugzwang,
    /// so it is not tried with only pawns, and at high depths a search without passes must agree.
    #[inline(always)]
    pub(super) fn null_move(&mut self, node: &Node<'_>) -> Option<Score> {
        let (beta, ply) = (node.window.beta, self.path.ply());
        let margin = null_move_margin() - null_move_margin_per_depth() * node.depth.0;
        let applies = node.depth >= null_move_min_depth()
            && node.expects_cutoff
            && node.estimate >= beta
            && node.evaluation >= beta + margin
            && !beta.is_loss()
            && self.path.here().arrival != Arrival::NONE
            && ply >= self.null_moves_from
            && has_officer(node.position);
        if !applies {
            return None;
        }
        let for_lead =
            ((node.estimate - beta) / null_move_lead_divisor()).min(null_move_max_lead_reduction());
        let depth = node.depth
            - null_move_reduction()
            - node.depth.0 / null_move_depth_divisor()
            - for_lead;

        let child = self.descend(node.position, Move::NULL);
        let score = -self.search::<Scout>(&child, Query::new(-node.window, depth, false));
        self.path.pop();
        if score < beta || self.watch.is_stopped() {
            return None;
        }
        let is_confirmed =
            node.depth < NULL_MOVE_VERIFY_DEPTH || self.holds_without_passing(node, depth);
        // A mate that follows a pass proves no mate.
        is_confirmed.then_some(if score.is_win() { beta } else { score })
    }

    #[inline(always)]
    fn holds_without_passing(&mut self, node: &Node<'_>, depth: Depth) -> bool {
        let resume_at = self.path.ply() + 1 + depth.0.max(0) as usize * 3 / 4;
        let outer = std::mem::replace(&mut self.null_moves_from, resume_at);
        let query = Query::new(Window::reaching(node.window.beta), depth, false);
        let score = self.search::<Scout>(node.position, query);
        self.null_moves_from = outer;
        score >= node.window.beta
    }

    /// ProbCut: a capture beats beta by so much in a shallow search that it would in a full one too.
    #[inline(always)]
    pub(super) fn probable_cutoff(&mut self, node: &Node<'_>) -> Option<Score> {
        let bar = node.window.beta + probcut_margin();
        let is_denied = node.table_result.is_some_and(|(score, _)| score < bar);
        if node.depth < probcut_min_depth()
            || bar.is_decisive()
            || node.window.beta.is_decisive()
            || is_denied
        {
            return None;
        }
        let (window, depth) = (-Window::reaching(bar), node.depth - PROBCUT_REDUCTION);
        let mut picker =
            Picker::all(node.table_move.filter(|&mv| is_noisy(node.position, mv)), None);
        picker.skip_quiet();
        picker.skip_bad_noisy();
        while let Some(mv) = picker.next(self.cpu, node.position, &self.path, self.history) {
            if !exchange::wins_at_least(self.cpu, node.position, mv, bar - node.evaluation) {
                continue;
            }
            let child = self.descend(node.position, mv);
            let mut score = -self.quiesce::<Scout>(&child, window);
            if score >= bar {
                score =
                    -self.search::<Scout>(&child, Query::new(window, depth, !node.expects_cutoff));
            }
            self.path.pop();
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

    /// Whether a move is too unpromising to play. It may tell the picker that the rest are, too.
    #[inline(always)]
    pub(super) fn is_hopeless(
        &self,
        node: &Node<'_>,
        alpha: Score,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        let loses_more_than = |loss: i32| {
            self.path.here().threats.bear_on(candidate.mv)
                && !exchange::wins_at_least(self.cpu, node.position, candidate.mv, -loss)
        };
        if candidate.is_noisy {
            return !picker.is_at_good_noisy()
                && loses_more_than(noisy_exchange_margin() * node.depth.0);
        }
        let depth = reductions::likely_depth(node, candidate);
        let rest_are_too = is_late(node, candidate) || is_futile(node, alpha, candidate, depth);
        let looks_hopeless = rest_are_too
            || has_bad_history(node, candidate)
            || loses_more_than(quiet_exchange_margin() * depth.0 * depth.0);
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

/// Near the horizon, a quiet move this far down the order is hardly ever the best.
#[inline(always)]
fn is_late(node: &Node<'_>, candidate: &Candidate) -> bool {
    candidate.number
        > (late_move_base() + node.depth.0 * node.depth.0) >> u32::from(!node.is_improving)
}

/// So far below alpha that a quiet move will not make up for it.
#[inline(always)]
fn is_futile(node: &Node<'_>, alpha: Score, candidate: &Candidate, depth: Depth) -> bool {
    let hope = futility_base()
        + futility_margin() * depth.0
        + candidate.history / futility_history_divisor();
    !node.in_check
        && depth <= futility_max_depth()
        && !alpha.is_win()
        && node.evaluation + hope <= alpha
}

/// The move has failed again and again elsewhere.
#[inline(always)]
fn has_bad_history(node: &Node<'_>, candidate: &Candidate) -> bool {
    node.depth <= history_pruning_max_depth()
        && candidate.history < -history_pruning_margin() * node.depth.0
}

/// Whether the side to move has more than king and pawns.
#[inline(always)]
pub fn has_officer(position: &Position) -> bool {
    (position.ours() - position.by_role(Role::Pawn)).several()
}
