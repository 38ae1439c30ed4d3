//! Learning from how a node's moves did.

use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::{Bound, Depth, Score};

use super::Searcher;
use super::history::{History, Noisy, PieceTo, Quiet};
use super::moves::BestSoFar;
use super::node::Node;
use super::params::*;
use super::picker::is_noisy;

impl<C: Cpu> Searcher<'_, '_, C> {
    /// Passes a finished node's result to the histories and the table.
    #[inline(always)]
    pub(super) fn learn(&mut self, node: &Node<'_>, best: &BestSoFar) {
        let (score, bound) = (best.best_score, node.window.bound(best.best_score));
        if let (Some(mv), Bound::Lower) = (best.best_move, bound) {
            self.reward_cutoff(node, mv, best);
        }
        if node.excluded.is_some() {
            return;
        }
        if bound == Bound::Upper {
            self.reward_previous_move(node);
        }
        self.store(node, best.best_move, Some((score, bound)));

        // The evaluation is not to blame for what a capture wins.
        let is_positional =
            !node.in_check && best.best_move.is_none_or(|mv| !is_noisy(node.position, mv));
        if is_positional && !score.is_decisive() && bound.settles(score, node.evaluation) {
            self.corrections.learn(
                node.position,
                self.stack.here().correction_keys,
                node.depth,
                score - node.evaluation,
            );
        }
    }

    /// Credits the move that cut off, and debits those that were tried before it in vain. A clear or
    /// an unexpected cutoff counts as a deeper one.
    #[inline(always)]
    fn reward_cutoff(&mut self, node: &Node<'_>, cutoff: Move, best: &BestSoFar) {
        let (position, context) = (node.position, self.stack.context(0));
        let is_clear = best.best_score - node.window.beta > history_lead_margin();
        let is_unexpected = !node.in_check && node.evaluation <= node.window.alpha;
        let bonus = History::bonus(node.depth + i32::from(is_clear) + i32::from(is_unexpected));
        self.stack.here_mut().cutoffs += 1;
        let best_is_quiet = !is_noisy(position, cutoff);
        if best_is_quiet {
            // A late cutoff shows that the order was wrong.
            let for_lateness = best.failures.len().min(LATE_CUTOFF_MAX_FAILURES) as i32;
            let bonus = bonus + history_bonus_per_failure() * for_lateness;
            self.history.reward_quiet(context, self.quiet(position, cutoff), bonus);
        } else {
            self.history.reward_noisy(Noisy::new(position, cutoff), bonus);
        }
        let penalty = bonus * history_penalty_percent() / 100;
        for (place, &mv) in (0..).zip(&best.failures) {
            // The later a move was tried, the less it was expected to cut off.
            let halving = history_penalty_halving_place();
            let penalty = penalty * halving / (halving + place);
            if is_noisy(position, mv) {
                self.history.reward_noisy(Noisy::new(position, mv), -penalty);
            } else if best_is_quiet {
                self.history.reward_quiet(context, self.quiet(position, mv), -penalty);
            }
        }
    }

    /// Nothing here reached alpha, so the move that led here was good, the more so if it was
    /// expected to be refuted.
    #[inline(always)]
    fn reward_previous_move(&mut self, node: &Node<'_>) {
        if let Some(noisy) = self.stack.here().noisy {
            self.history.reward_noisy(noisy, previous_capture_bonus());
        }
        if let Some(quiet) = self.stack.here().quiet {
            let percent = if node.cut_node {
                previous_move_surprise_percent()
            } else {
                previous_move_percent()
            };
            self.history.reward_quiet(
                self.stack.context(1),
                quiet,
                History::bonus(node.depth) * percent / 100,
            );
        }
    }

    /// A cutoff by the table counts less than one by search: for its move, and against the
    /// move that led here, if that was ranked high.
    #[inline(always)]
    pub(super) fn learn_from_tt_cutoff(&mut self, node: &Node<'_>, score: Score) {
        if score < node.window.beta {
            return;
        }
        let bonus = History::bonus(node.depth) / INDIRECT_BONUS_DIVISOR;
        if let Some(mv) = node.tt_move.filter(|&mv| !is_noisy(node.position, mv)) {
            let piece_to = PieceTo::new(node.position, mv);
            self.history.reward_continuations(self.stack.context(0), piece_to, bonus);
        }
        if self.stack.here().move_number <= early_move_max_number() {
            self.reward_previous_continuations(-bonus);
        }
    }

    /// The move that led here beat alpha at a reduced depth, and has been searched again to `depth`.
    #[inline(always)]
    pub(super) fn learn_from_research(&mut self, depth: Depth, has_held: bool) {
        let bonus = History::bonus(depth) / INDIRECT_BONUS_DIVISOR;
        self.reward_previous_continuations(if has_held { bonus } else { -bonus });
    }

    #[inline(always)]
    fn reward_previous_continuations(&mut self, bonus: i32) {
        if let Some(quiet) = self.stack.here().quiet {
            self.history.reward_continuations(self.stack.context(1), quiet.piece_to, bonus);
        }
    }

    /// Credits the move that led here with what it did to the evaluation.
    #[inline(always)]
    pub(super) fn update_history_by_eval(&mut self, node: &Node<'_>) {
        if let Some((quiet, gain)) = self.stack.here().quiet.zip(self.stack.last_move_gain())
            && node.excluded.is_none()
        {
            let step = (gain * previous_move_gain_weight())
                .clamp(-previous_move_max_step(), previous_move_max_step());
            self.history.reward_butterfly(quiet, step);
            self.reward_previous_continuations(step / previous_move_continuation_divisor());
        }
    }

    #[inline(always)]
    pub(super) fn quiet(&self, position: &Position, mv: Move) -> Quiet {
        Quiet::new(position, self.stack.here().threats.all, mv)
    }
}
