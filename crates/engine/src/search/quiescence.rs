//! Quiescence search: playing out captures at the horizon, so that no position is evaluated in
//! mid-exchange.

use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::{Bound, Depth, Score, Window};

use super::evaluation::RawEvaluation;
use super::moves::BestSoFar;
use super::node::{Node, NodeKind, Query};
use super::params::*;
use super::picker::{MovePicker, is_noisy};
use super::pruning::tempered;
use super::threats::Threats;
use super::{Searcher, see};

impl<C: Cpu> Searcher<'_, '_, C> {
    #[inline(always)]
    pub(super) fn quiescence<N: NodeKind>(&mut self, position: &Position, window: Window) -> Score {
        self.quiescence_with::<N>(position, window, None)
    }

    #[inline(always)]
    fn quiescence_with<N: NodeKind>(
        &mut self,
        position: &Position,
        window: Window,
        evaluation: Option<RawEvaluation>,
    ) -> Score {
        self.cpu.enter(
            #[inline(always)]
            || self.quiescence_node::<N>(position, window, evaluation),
        )
    }

    #[inline(always)]
    fn quiescence_node<N: NodeKind>(
        &mut self,
        position: &Position,
        window: Window,
        evaluation: Option<RawEvaluation>,
    ) -> Score {
        let query = Query::new(window, Depth::ZERO, false);
        if let Some(score) = self.end_of_line::<N>(position, query) {
            return score;
        }
        let mut node = self.probe_tt::<N>(position, query);
        if let Some(score) = self.tt_cutoff::<N>(&node) {
            return score;
        }
        let is_new = node.is_new();
        if let Some((raw, danger)) = evaluation.filter(|_| node.raw_evaluation.is_none()) {
            (node.raw_evaluation, node.danger) = (Some(raw), danger);
        }
        self.evaluate_node(&mut node);

        // Stand pat: nobody is forced to capture, so the evaluation is the least that the position
        // is worth.
        if node.estimate >= window.beta {
            if is_new {
                self.store(&node, None, None);
            }
            return if N::IS_PV { node.estimate } else { tempered(node.estimate, window.beta) };
        }
        self.search_captures::<N>(&node)
    }

    /// Tries the captures that lose little or nothing. In check it tries anything, until one move
    /// shows that it is not mate.
    #[inline(always)]
    fn search_captures<N: NodeKind>(&mut self, node: &Node<'_>) -> Score {
        let mut best =
            BestSoFar::new(Window { alpha: node.window.alpha.max(node.estimate), ..node.window });
        best.best_score = node.estimate.max(Score::mated_in(self.stack.ply()));
        let tt_move = node.tt_move.filter(|&mv| node.in_check || is_noisy(node.position, mv));
        let mut picker = MovePicker::all(tt_move);
        picker.allow_loss(quiescence_see_slack());
        if node.in_check {
            // The history files a king's evasions under an attacked origin.
            let king = node.position.king(node.position.turn()).bitboard();
            self.stack.here_mut().threats = Threats { all: king, ..Threats::NONE };
        }
        let mut searched = 0;
        while !best.is_cutoff() {
            if !best.best_score.is_loss() {
                picker.skip_quiet();
                picker.skip_bad_noisy();
                if searched >= quiescence_max_moves() {
                    break;
                }
            }
            let Some(mv) = picker.next(self.cpu, node.position, &self.stack, self.history) else {
                break;
            };
            if let Some(ceiling) = self.futile_capture(node, best.window.alpha, mv) {
                best.best_score = best.best_score.max(ceiling);
                continue;
            }
            searched += 1;
            let child = self.make_move(node.position, mv);
            // The table seldom knows a new position's child, which is evaluated while its entry loads.
            let is_eager = node.tt_result.is_none() && !self.stack.here().in_check;
            let evaluation = if is_eager { Some(self.raw_evaluation(&child)) } else { None };
            let score = -self.quiescence_with::<N>(&child, -best.window, evaluation);
            self.stack.pop();
            if self.stop_check.is_stopped() {
                return Score::DRAW;
            }
            if best.record(mv, score) && N::IS_PV {
                self.stack.extend_line(mv);
            }
        }
        if !N::IS_PV {
            best.best_score = tempered(best.best_score, node.window.beta);
        }
        let bound = if best.is_cutoff() { Bound::Lower } else { Bound::Upper };
        self.store(node, best.best_move, Some((best.best_score, bound)));
        best.best_score
    }

    /// Futility pruning: far below alpha, an even trade will not help. Returns the most that it could be worth.
    #[inline(always)]
    fn futile_capture(&self, node: &Node<'_>, alpha: Score, mv: Move) -> Option<Score> {
        let ceiling = node.evaluation + quiescence_futility_margin();
        let is_futile = !node.in_check
            && ceiling <= alpha
            && !see::see_at_least(self.cpu, node.position, mv, 1);
        is_futile.then_some(ceiling)
    }
}
