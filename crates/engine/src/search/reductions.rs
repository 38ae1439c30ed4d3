//! Searching unpromising moves and positions less deeply.

use tabiya_chess::cpu::Cpu;
use tabiya_search::{Depth, Score};

use super::Searcher;
use super::moves::Candidate;
use super::node::{Node, NodeKind};
use super::params::*;
use super::picker::is_noisy;

/// One half-move, in the units of reductions.
pub const PLY: i32 = 1024;

/// Natural logarithms in 32nds. They are summed from integers, so every machine has the same.
static LOGARITHMS: [i32; 64] = {
    let mut table = [0; 64];
    let mut millionths = 0;
    let mut number = 2;
    while number < 64 {
        // ln n - ln (n - 1) is close to 1 / (n - 1/2).
        millionths += 2_000_000 / (2 * number as i32 - 1);
        table[number] = (millionths + 30_000) * 32 / 1_000_000;
        number += 1;
    }
    table
};

/// The later a move comes and the more depth is left, the more it is reduced, unless its history
/// speaks for it.
#[inline(always)]
fn base_reduction(node: &Node<'_>, candidate: &Candidate) -> i32 {
    let logarithm = |number: i32| LOGARITHMS[(number as usize).min(LOGARITHMS.len() - 1)];
    let for_history = match candidate.is_noisy {
        true => candidate.history / reduction_noisy_history_divisor(),
        false => candidate.history / reduction_history_divisor(),
    };
    reduction_base()
        + logarithm(node.depth.0) * logarithm(candidate.number) * reduction_slope() / (32 * 32)
        - for_history
}

/// What the node's place in the tree adds to the reductions of all its moves.
#[inline(always)]
fn node_reduction<N: NodeKind>(node: &Node<'_>) -> i32 {
    let is_all_node = !N::IS_PV && !node.cut_node;
    when(node.cut_node, reduction_cut_node())
        + when(node.cut_node && node.tt_move.is_none(), reduction_cut_node_no_tt_move())
        + when(is_all_node, reduction_all_node() / (node.depth.0 + 1))
        + when(!node.is_promising(), reduction_not_improving())
        - when(N::IS_PV, reduction_pv())
        - when(node.tt_pv, reduction_tt_pv())
        - when(node.tt_result.is_some() && node.tt_depth >= node.depth, reduction_deep_tt())
        - node.uncertainty * reduction_correction()
        - node.danger.scaled(reduction_danger_percent())
}

/// A quiet move is reduced further where a capture was best before, and the more it has to make up.
#[inline(always)]
fn quiet_reduction(node: &Node<'_>, alpha: Score) -> i32 {
    let prefers_capture = node.tt_move.is_some_and(|mv| is_noisy(node.position, mv));
    let [least, most] = REDUCTION_GAP_RANGE;
    when(prefers_capture, reduction_noisy_tt_move())
        + when(!node.in_check, (alpha - node.estimate).clamp(least, most) * reduction_below_alpha())
}

#[inline(always)]
fn when(applies: bool, amount: i32) -> i32 {
    i32::from(applies) * amount
}

/// About how deeply a quiet move would be searched, for deciding whether to search it at all.
#[inline(always)]
pub fn lmr_depth(node: &Node<'_>, candidate: &Candidate) -> Depth {
    let reduction = base_reduction(node, candidate)
        + lmr_depth_base()
        + when(!node.is_promising(), lmr_depth_not_improving())
        - when(node.tt_pv, lmr_depth_tt_pv());
    (node.depth - reduction / PLY).max(Depth::ZERO)
}

/// Internal iterative reduction (IIR): with no move from the TT, or a shallow one, the order will
/// be poor: a shallower search finds one cheaply. Where all moves are expected to fail, their order is
/// no matter.
#[inline(always)]
pub fn internal_iterative_reduction(node: &Node<'_>) -> Depth {
    let lacks_move = node.tt_move.is_none() || node.tt_depth + iir_depth_gap() <= node.depth;
    let applies = lacks_move && (node.cut_node || node.tt_pv) && node.depth >= iir_min_depth();
    node.depth - i32::from(applies)
}

/// Alpha reduction: once a move has raised alpha, the rest are less likely to matter.
#[inline(always)]
pub fn alpha_reduction(node: &Node<'_>, alpha: Score) -> Depth {
    node.depth - i32::from(node.depth >= alpha_reduction_min_depth() && !alpha.is_decisive())
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// Late move reductions (LMR): how many half-moves to take from the first search of a move that
    /// has just been played. The most promising get one more instead.
    #[inline(always)]
    pub(super) fn late_move_reduction<N: NodeKind>(
        &self,
        node: &Node<'_>,
        alpha: Score,
        candidate: &Candidate,
    ) -> i32 {
        if node.depth < REDUCTION_MIN_DEPTH || candidate.number == 1 {
            return 0;
        }
        // A root move's siblings have been refuted in earlier iterations.
        let are_siblings_refuted =
            self.stack.ply() == 1 || self.stack.here().cutoffs > reduction_many_cutoffs();
        let has_failed_low = node.tt_upper_bound().is_some_and(|score| score <= alpha);
        let reduction = base_reduction(node, candidate)
            + node_reduction::<N>(node)
            + if candidate.is_noisy { -reduction_noisy() } else { quiet_reduction(node, alpha) }
            + when(are_siblings_refuted, reduction_refuted_siblings())
            + when(node.tt_pv && has_failed_low, reduction_tt_pv_fail_low())
            - when(self.stack.here().in_check, reduction_check());
        let is_extended = reduction < -lmr_extension_margin() && self.may_extend();
        if is_extended { -1 } else { (reduction / PLY).max(0) }
    }

    /// Hindsight: a reduction was a guess about a move, and the evaluation after it may say that it
    /// was wrong.
    #[inline(always)]
    pub(super) fn hindsight_reduction<N: NodeKind>(&self, node: &Node<'_>) -> Depth {
        let reduction = self.stack.here().reduction;
        let applies = !N::IS_PV && reduction > 0 && node.excluded.is_none();
        match self.stack.last_move_gain().filter(|_| applies) {
            Some(gain) if gain > hindsight_gain() && reduction >= hindsight_min_reduction() => {
                node.depth + 1
            }
            Some(gain) if gain < -hindsight_double_loss() && node.depth > 2 => node.depth - 2,
            Some(gain) if gain < -hindsight_loss() && node.depth > 1 => node.depth - 1,
            _ => node.depth,
        }
    }
}
