//! Guesses that spare the search of a single move.

use tabiya_chess::cpu::Cpu;
use tabiya_search::{Depth, Score};

use super::moves::Candidate;
use super::node::Node;
use super::params::*;
use super::picker::MovePicker;
use super::{Searcher, reductions, see};

impl<C: Cpu> Searcher<'_, '_, C> {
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
            self.stack.here().threats.may_lose_mover(candidate.mv)
                && !see::see_at_least(self.cpu, node.position, candidate.mv, -loss)
        };
        if candidate.is_noisy {
            let allowance =
                noisy_see_margin() * node.depth.0 + candidate.history / noisy_see_history_divisor();
            return !picker.is_at_good_noisy() && loses_more_than(allowance.max(0));
        }
        let depth = reductions::lmr_depth(node, candidate);
        let rest_are_too =
            late_move_pruning(node, candidate) || futility_pruning(node, alpha, candidate, depth);
        let allowance = quiet_see_margin() * depth.0 * depth.0
            + candidate.history / quiet_see_history_divisor();
        let looks_hopeless =
            rest_are_too || history_pruning(node, candidate) || loses_more_than(allowance.max(0));
        if !looks_hopeless {
            return false;
        }
        // Combinations hang on checks, sacrifices among them, so these get the benefit of the doubt.
        if node.position.play_unchecked(candidate.mv).checkers_on(self.cpu).any() {
            return node.depth < sacrificial_check_min_depth() && loses_more_than(0);
        }
        if rest_are_too && node.depth >= LATE_CHECK_MIN_DEPTH {
            picker.skip_quiet_but_checks(self.cpu, node.position);
        } else if rest_are_too {
            picker.skip_quiet();
        }
        true
    }
}

/// Late move pruning (LMP): near the horizon, a quiet move this far down the order is hardly ever
/// the best.
#[inline(always)]
fn late_move_pruning(node: &Node<'_>, candidate: &Candidate) -> bool {
    let sixteenths = match node.is_promising() {
        true => late_move_improving_sixteenths(),
        false => late_move_worsening_sixteenths(),
    };
    16 * candidate.number > (late_move_base() + node.depth.0 * node.depth.0) * sixteenths
}

/// Futility pruning: so far below alpha that a quiet move will not make up for it.
#[inline(always)]
fn futility_pruning(node: &Node<'_>, alpha: Score, candidate: &Candidate, depth: Depth) -> bool {
    let hope = futility_base()
        + futility_margin() * depth.0
        + candidate.history / futility_history_divisor()
        + node.uncertainty * futility_correction_percent() / 100
        + node.danger.scaled(futility_danger_percent())
        + futility_no_tt_move() * i32::from(node.tt_move.is_none());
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
