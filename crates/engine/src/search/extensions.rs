//! Searching forced moves more deeply.

use std::ops::ControlFlow;

use tabiya_chess::{Move, cpu::Cpu};
use tabiya_search::{Bound, Depth, Score, Window};

use super::node::{Node, NodeKind, NonPv, Query};
use super::params::*;
use super::picker::is_noisy;
use super::{Searcher, see};

impl<C: Cpu> Searcher<'_, '_, C> {
    /// Singular extension: extends the TT's move if a shallow search of all others falls well short
    /// of it. If one of them reaches beta too, the node is settled (multi-cut), and its score is
    /// the `Break`.
    #[inline(always)]
    pub(super) fn singular_extension<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        mv: Move,
    ) -> ControlFlow<Score, i32> {
        let Some(tt_score) = self.singular_claim(node, mv) else {
            return ControlFlow::Continue(0);
        };
        let sixteenths = singular_margin_sixteenths()
            + singular_tt_pv_sixteenths() * i32::from(node.tt_pv && !N::IS_PV);
        let bar = tt_score - node.depth.0 * sixteenths / 16;
        let query = Query::new(Window::reaching(bar), Depth((node.depth.0 - 1) / 2), node.cut_node);
        let others = self.search::<NonPv>(node.position, Query { excluded: Some(mv), ..query });

        ControlFlow::Continue(if others < bar {
            self.singular_plies::<N>(node, mv, bar - others)
        } else if !N::IS_PV && bar >= node.window.beta {
            return ControlFlow::Break(bar);
        } else {
            // Negative extension: it has rivals, so one of them will probably cut off if it does not.
            match tt_score >= node.window.beta {
                true => -negative_extension_above_beta(),
                false => -negative_extension_cut_node() * i32::from(node.cut_node),
            }
        })
    }

    /// Double and triple extensions: the farther the other moves fall short, the more hangs on this
    /// one.
    #[inline(always)]
    fn singular_plies<N: NodeKind>(&self, node: &Node<'_>, mv: Move, shortfall: i32) -> i32 {
        let margin =
            if N::IS_PV { pv_double_extension_margin() } else { double_extension_margin() };
        if shortfall <= margin || self.stack.here().double_extensions >= MAX_DOUBLE_EXTENSIONS {
            return 1;
        }
        2 + i32::from(
            !N::IS_PV && shortfall > triple_extension_margin() && !is_noisy(node.position, mv),
        )
    }

    /// The score that the table credibly promises for `mv`.
    #[inline(always)]
    fn singular_claim(&self, node: &Node<'_>, mv: Move) -> Option<Score> {
        let (score, bound) = node.tt_result?;
        let is_credible = node.depth >= singular_min_depth()
            && node.tt_move == Some(mv)
            && node.excluded.is_none()
            && node.tt_depth >= node.depth - singular_depth_slack()
            && bound != Bound::Upper
            && !score.is_decisive();
        (is_credible && self.may_extend()).then_some(score)
    }

    /// Check extension: whether `mv`, just played, is a check that gives nothing away. Deeper in
    /// the tree, singular extensions judge forcing moves better.
    #[inline(always)]
    pub(super) fn deserves_check_extension(&self, node: &Node<'_>, mv: Move) -> bool {
        self.stack.here().in_check
            && node.depth <= check_extension_max_depth()
            && self.may_extend()
            && see::see_at_least(self.cpu, node.position, mv, 0)
    }

    /// PV extension: the best line does not drop into quiescence on a move that a deeper search has
    /// chosen.
    #[inline(always)]
    pub(super) fn deserves_pv_extension(&self, node: &Node<'_>, mv: Move) -> bool {
        node.depth == Depth::ONE
            && node.tt_move == Some(mv)
            && node.tt_depth > 1
            && self.root_depth >= PV_EXTENSION_MIN_DEPTH
            && self.may_extend()
    }

    /// Recapture extension: whether the move just played is the TT's, and takes back.
    #[inline(always)]
    pub(super) fn deserves_recapture_extension(&self, node: &Node<'_>, mv: Move) -> bool {
        let last = self.stack.back(1);
        node.tt_move == Some(mv) && last.noisy.is_some() && last.piece_to.lands_on(mv.to())
    }

    /// Stops endless forcing lines from swallowing the iteration.
    #[inline(always)]
    pub(super) fn may_extend(&self) -> bool {
        (self.stack.ply() as i32) < 2 * self.root_depth.0
    }
}
