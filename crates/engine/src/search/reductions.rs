//! Searching unpromising moves and positions less deeply.

use tabiya_chess::cpu::Cpu;
use tabiya_search::Depth;

use super::Searcher;
use super::moves::Candidate;
use super::node::{Node, NodeKind};
use super::params::*;
use super::picker::is_noisy;

/// One half-move, in the units of reductions.
const PLY: i32 = 1024;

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
fn by_lateness(node: &Node<'_>, candidate: &Candidate) -> i32 {
    let logarithm = |number: i32| LOGARITHMS[(number as usize).min(LOGARITHMS.len() - 1)];
    reduction_base()
        + logarithm(node.depth.0) * logarithm(candidate.number) * reduction_slope() / (32 * 32)
        - candidate.history / reduction_history_divisor()
}

/// About how deeply a quiet move would be searched, for deciding whether to search it at all.
#[inline(always)]
pub fn likely_depth(node: &Node<'_>, candidate: &Candidate) -> Depth {
    (node.depth - by_lateness(node, candidate) / PLY).max(Depth::ZERO)
}

/// With no move from the table, the order will be poor: a shallower search finds one cheaply.
#[inline(always)]
pub fn reduce_unknown(node: &Node<'_>) -> Depth {
    node.depth - i32::from(node.table_move.is_none() && node.depth >= unknown_node_min_depth())
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// How many half-moves to take from the first search of a move that has just been played.
    #[inline(always)]
    pub(super) fn late_move_reduction<N: NodeKind>(
        &self,
        node: &Node<'_>,
        candidate: &Candidate,
    ) -> i32 {
        if node.depth < REDUCTION_MIN_DEPTH || candidate.number <= 1 + i32::from(N::IS_PRINCIPAL) {
            return 0;
        }
        let when = |applies: bool, amount: i32| i32::from(applies) * amount;
        let prefers_capture = node.table_move.is_some_and(|mv| is_noisy(node.position, mv));
        let reduction = by_lateness(node, candidate)
            + when(node.expects_cutoff, reduction_expected_cutoff())
            + when(!node.is_improving, reduction_not_improving())
            + when(prefers_capture && !candidate.is_noisy, reduction_noisy_table_move())
            + when(
                self.path.here().cutoffs > reduction_many_cutoffs(),
                reduction_refuted_siblings(),
            )
            - when(candidate.is_noisy, reduction_noisy())
            - when(node.was_principal, reduction_principal())
            - when(self.path.here().in_check, reduction_check())
            - when(self.path.back(1).killer == Some(candidate.mv), reduction_killer());
        (reduction / PLY).max(0)
    }

    /// A reduction was a guess about a move, and the evaluation after it may say that it was wrong.
    #[inline(always)]
    pub(super) fn revise_reduction<N: NodeKind>(&self, node: &Node<'_>) -> Depth {
        let reduction = self.path.here().reduction;
        let applies = !N::IS_PRINCIPAL && reduction > 0 && node.excluded.is_none();
        match self.path.last_move_gain().filter(|_| applies) {
            Some(gain) if gain > hindsight_gain() && reduction >= hindsight_min_reduction() => {
                node.depth + 1
            }
            Some(gain) if gain < -hindsight_loss() && node.depth > 1 => node.depth - 1,
            _ => node.depth,
        }
    }
}
