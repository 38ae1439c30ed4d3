//! Playing out captures at the horizon, so that no position is evaluated in mid-exchange.

use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::{Bound, Depth, Score, Window};

use super::moves::Standing;
use super::node::{Node, NodeKind, Query};
use super::params::*;
use super::picker::{Picker, is_noisy};
use super::pruning::tempered;
use super::threats::Threats;
use super::{Searcher, exchange};

impl<C: Cpu> Searcher<'_, '_, C> {
    #[inline(always)]
    pub(super) fn quiesce<N: NodeKind>(&mut self, position: &Position, window: Window) -> Score {
        self.cpu.enter(
            #[inline(always)]
            || self.quiesce_node::<N>(position, window),
        )
    }

    #[inline(always)]
    fn quiesce_node<N: NodeKind>(&mut self, position: &Position, window: Window) -> Score {
        if let Some(score) = self.end_of_line::<N>(position, window) {
            return score;
        }
        let mut node = self.look_up::<N>(position, Query::new(window, Depth::ZERO, false));
        if let Some(score) = self.table_cutoff::<N>(&node) {
            return score;
        }
        let was_known = node.raw_evaluation.is_some();
        self.assess(&mut node);

        // Nobody is forced to capture, so the evaluation is the least that the position is worth.
        if node.estimate >= window.beta {
            if !was_known {
                self.store(&node, None, None);
            }
            return if N::IS_PRINCIPAL {
                node.estimate
            } else {
                tempered(node.estimate, window.beta)
            };
        }
        self.search_captures::<N>(&node)
    }

    /// Tries the captures that do not lose material. In check it tries anything, until one move
    /// shows that it is not mate.
    #[inline(always)]
    fn search_captures<N: NodeKind>(&mut self, node: &Node<'_>) -> Score {
        let mut standing =
            Standing::new(Window { alpha: node.window.alpha.max(node.estimate), ..node.window });
        standing.best_score = node.estimate.max(Score::mated_in(self.path.ply()));
        let table_move = node.table_move.filter(|&mv| node.in_check || is_noisy(node.position, mv));
        let mut picker = Picker::all(table_move, None);
        if node.in_check {
            self.path.here_mut().threats = Threats::NONE;
        }
        let mut searched = 0;
        while !standing.is_cutoff() {
            if !standing.best_score.is_loss() {
                picker.skip_quiet();
                picker.skip_bad_noisy();
                if searched >= quiescence_max_moves() {
                    break;
                }
            }
            let Some(mv) = picker.next(self.cpu, node.position, &self.path, self.history) else {
                break;
            };
            if let Some(ceiling) = self.futile_capture(node, standing.window.alpha, mv) {
                standing.best_score = standing.best_score.max(ceiling);
                continue;
            }
            searched += 1;
            let child = self.descend(node.position, mv);
            let score = -self.quiesce::<N>(&child, -standing.window);
            self.path.pop();
            if self.watch.is_stopped() {
                return Score::DRAW;
            }
            if standing.record(mv, score) && N::IS_PRINCIPAL {
                self.path.extend_line(mv);
            }
        }
        if !N::IS_PRINCIPAL {
            standing.best_score = tempered(standing.best_score, node.window.beta);
        }
        let bound = if standing.is_cutoff() { Bound::Lower } else { Bound::Upper };
        self.store(node, standing.best_move, Some((standing.best_score, bound)));
        standing.best_score
    }

    /// Far below alpha, an even trade will not help. Returns the most that it could be worth.
    #[inline(always)]
    fn futile_capture(&self, node: &Node<'_>, alpha: Score, mv: Move) -> Option<Score> {
        let ceiling = node.evaluation + quiescence_futility_margin();
        let is_futile = !node.in_check
            && ceiling <= alpha
            && !exchange::wins_at_least(self.cpu, node.position, mv, 1);
        is_futile.then_some(ceiling)
    }
}
