//! A node's static evaluation, and what follows from it.

use tabiya_chess::{Position, cpu::Cpu};
use tabiya_search::Score;

use super::node::Node;
use super::{Searcher, correction};
use crate::classical::endgame;
use crate::danger::Danger;

/// What the evaluator says of a position, before any correction.
pub type RawEvaluation = (Score, Danger);

impl<C: Cpu> Searcher<'_, '_, C> {
    #[inline(always)]
    pub(super) fn raw_evaluation(&mut self, position: &Position) -> RawEvaluation {
        (self.evaluator.evaluate(self.cpu, self.stack.ply(), position), self.evaluator.danger())
    }

    /// Stores a new evaluation at once, since a node that is pruned stores nothing else.
    #[inline(always)]
    pub(super) fn evaluate_and_store(&mut self, node: &mut Node<'_>) {
        let is_new = node.is_new();
        self.evaluate_node(node);
        if is_new && !node.in_check && node.excluded.is_none() {
            self.store(node, None, None);
        }
    }

    /// Fills in the node's evaluations. In check they would mean nothing.
    #[inline(always)]
    pub(super) fn evaluate_node(&mut self, node: &mut Node<'_>) {
        if node.in_check {
            (node.raw_evaluation, node.danger) = (None, Danger::USUAL);
            self.stack.here_mut().evaluation = None;
            return;
        }
        let (raw, danger) = match node.raw_evaluation {
            Some(raw) => (raw, node.danger),
            None => self.raw_evaluation(node.position),
        };
        debug_assert!(!raw.is_decisive(), "no evaluation claims a proof");
        (node.raw_evaluation, node.danger) = (Some(raw), danger);
        let correction = self.corrections.of(node.position, self.stack.here().correction_keys);
        let evaluation = correction::corrected(node.position, raw, correction);
        // A known draw gets no correction and no estimate from the TT. Both come from lines in which
        // the defender errs, and would give a lead to the side that cannot win.
        let turn = node.position.turn();
        let leader = if evaluation > Score::DRAW { turn } else { !turn };
        let is_known_draw = endgame::cannot_win(node.position, leader)
            || raw == Score::DRAW && endgame::is_unwinnable(node.position);
        (node.evaluation, node.uncertainty) =
            if is_known_draw { (Score::DRAW, 0) } else { (evaluation, correction.abs()) };
        node.estimate = match node.tt_result.filter(|_| !is_known_draw) {
            Some((score, bound))
                if !score.is_decisive() && bound.settles(score, node.evaluation) =>
            {
                score
            }
            _ => node.evaluation,
        };
        let earlier = self.stack.back(2).evaluation.or(self.stack.back(4).evaluation);
        node.is_improving = earlier.is_none_or(|earlier| node.evaluation > earlier);
        self.stack.here_mut().evaluation = Some(node.evaluation);
    }
}
