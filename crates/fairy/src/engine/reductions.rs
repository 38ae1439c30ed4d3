//! Searching unpromising moves less deeply, and forced ones more deeply.

use std::ops::ControlFlow;

use tabiya_search::{Bound, Depth, Score, Window};

use super::moves::Trial;
use super::node::{Node, Query};
use super::search::Search;
use crate::board::Board;

/// One half-move, in the units of reductions.
const PLY: i32 = 1024;
const REDUCTION_BASE: i32 = 700;
/// For the product of the binary logarithms of the depth and the move's number.
const REDUCTION_SLOPE: i32 = 205;
const HISTORY_DIVISOR: i32 = 16;
const SINGULAR_DEPTH: i32 = 5;
/// In centipawns for each half-move of depth.
const SINGULAR_MARGIN: i32 = 2;
const DOUBLE_EXTENSION_MARGIN: i32 = 25;

/// Eight times the binary logarithm, near enough.
fn logarithm(number: i32) -> i32 {
    (number.clamp(1, 128) as u64).pow(8).ilog2() as i32
}

fn base_reduction(node: &Node<'_>, trial: &Trial) -> i32 {
    REDUCTION_BASE + logarithm(node.depth.0) * logarithm(trial.number) * REDUCTION_SLOPE / 64
        - trial.history / HISTORY_DIVISOR
}

/// About how deeply a quiet move would be searched, for deciding whether to search it at all.
pub(super) fn lmr_depth(node: &Node<'_>, trial: &Trial) -> Depth {
    (node.depth - base_reduction(node, trial) / PLY).max(Depth::ZERO)
}

impl Search<'_, '_> {
    /// Late move reductions (LMR): the later a move comes, and the worse its history, the less deep it
    /// is first tried.
    pub fn late_move_reduction(&self, node: &Node<'_>, child: &Board, trial: &Trial) -> i32 {
        let is_exempt = self.limits.mate.is_some() || (self.rules.must_capture && !trial.is_quiet);
        if node.depth < 2 || trial.number <= 1 + i32::from(node.is_pv) || is_exempt {
            return 0;
        }
        let adjustments = [
            (node.cut_node, 1_000),
            (!node.is_improving, 700),
            (self.frames[node.ply + 1].cutoffs > 3, 900),
            (!trial.is_quiet, -950),
            (node.tt_pv, -900),
            (child.is_check, -1_200),
            (self.frames[node.ply].killer == Some(trial.mv), -800),
            (!self.trusts_evaluation, -1_000),
        ];
        let adjustment: i32 = adjustments.map(|(applies, by)| i32::from(applies) * by).iter().sum();
        ((base_reduction(node, trial) + adjustment) / PLY).max(0)
    }

    /// The half-moves to add for an only move, a singular one or a safe check. A `Break` is the node's
    /// score.
    pub fn extension(
        &mut self,
        node: &Node<'_>,
        child: &Board,
        trial: &Trial,
        choices: usize,
    ) -> ControlFlow<Score, i32> {
        if !self.may_extend(node.ply) {
            return ControlFlow::Continue(0);
        }
        if let Some(claim) =
            singular_claim(node, trial).filter(|_| choices > 1 && self.trusts_evaluation)
        {
            return self.singular_extension(node, trial, claim);
        }
        // Checks and their only answers could otherwise follow each other without end.
        let is_only_move = choices == 1 && !node.board.is_check && node.ply.is_multiple_of(2);
        let is_safe_check = child.is_check
            && node.depth < SINGULAR_DEPTH
            && self.see_at_least(node.board, trial.mv, 0);
        ControlFlow::Continue((is_only_move || is_safe_check).into())
    }

    /// Singular extension: extends the table's move if a shallow search of all others falls well short
    /// of it. If one of them reaches beta too, the node is settled (multi-cut).
    fn singular_extension(
        &mut self,
        node: &Node<'_>,
        trial: &Trial,
        claim: Score,
    ) -> ControlFlow<Score, i32> {
        let bar = claim - SINGULAR_MARGIN * node.depth.0 * self.volatility / 6;
        let query = Query::new(Window::reaching(bar), Depth((node.depth.0 - 1) / 2), node.cut_node);
        let others = self.search(node.board, Query { excluded: Some(trial.mv), ..query }, node.ply);
        ControlFlow::Continue(if others < bar {
            let may_double = !node.is_pv && node.depth < self.root_depth;
            1 + i32::from(
                may_double && others < bar - DOUBLE_EXTENSION_MARGIN * self.volatility / 4,
            )
        } else if !node.is_pv && bar >= node.window.beta {
            return ControlFlow::Break(bar);
        } else {
            -i32::from(claim >= node.window.beta || node.cut_node)
        })
    }

    /// Stops endless forcing lines from swallowing the iteration.
    pub fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root_depth.0
    }
}

/// The score that the table credibly promises for a move.
fn singular_claim(node: &Node<'_>, trial: &Trial) -> Option<Score> {
    let (score, bound) = node.entry.filter(|entry| entry.depth >= node.depth - 3)?.result?;
    let is_credible = node.depth >= SINGULAR_DEPTH
        && trial.is_tt_move
        && node.excluded.is_none()
        && bound != Bound::Upper
        && !score.is_decisive();
    is_credible.then_some(score)
}
