//! Trying a node's moves: alpha-beta, with null windows after the first.

use std::mem;
use std::ops::ControlFlow;

use tabiya_search::{Bound, Depth, Score, Window};

use super::node::{Node, Query};
use super::picker::{MovePicker, Stage, is_quiet};
use super::search::{Search, score_of};
use crate::Move;
use crate::board::{Board, Scope};

/// After a reduced search beats the best score by more than the one, or by less than the other, the
/// next is a half-move deeper or shallower.
const DEEPER_MARGIN: i32 = 60;
const SHALLOWER_MARGIN: i32 = 8;

/// A move whose turn has come.
pub(super) struct Trial {
    pub mv: Move,
    /// From 1.
    pub number: i32,
    pub is_quiet: bool,
    pub is_forcing: bool,
    pub is_tt_move: bool,
    pub history: i32,
}

impl Search<'_, '_> {
    pub fn search_moves(&mut self, node: &Node<'_>) -> Score {
        let Node { board, ply, .. } = *node;
        let mut picker = mem::take(&mut self.frames[ply].picker);
        let mut tried = mem::take(&mut self.frames[ply].tried);
        picker.start(self, board, Scope::All, node.tt_move());
        tried.clear();
        let (score, best_move) = match picker.moves.is_empty() {
            true => (score_of(board.without_moves(self.rules), board.turn, ply), None),
            false => self.try_moves(node, &mut picker, &mut tried),
        };
        (self.frames[ply].picker, self.frames[ply].tried) = (picker, tried);
        if !self.is_stopped && node.excluded.is_none() {
            self.review_evaluation(node, score, best_move);
            if score <= node.window.alpha {
                self.learn_from_fail_low(node, score);
            }
        }
        self.store(node, best_move, Some(score));
        score
    }

    /// The best score, and the move that gave it if that beat alpha.
    fn try_moves(
        &mut self,
        node: &Node<'_>,
        picker: &mut MovePicker,
        tried: &mut Vec<Move>,
    ) -> (Score, Option<Move>) {
        let Node { board, ply, mut window, .. } = *node;
        let (choices, contexts) = (picker.moves.len(), self.contexts(ply));
        let (mut best, mut best_move, mut number) = (-Score::INFINITE, None, 0);
        while let Some(candidate) = picker.next(self, board, ply) {
            let (mv, is_quiet) = (candidate.mv, is_quiet(board, candidate.mv));
            if node.excluded == Some(mv) {
                continue;
            }
            number += 1;
            let history = match is_quiet {
                true => self.quiet_history(board, mv, contexts),
                false => self.capture_history(board, mv),
            };
            let (is_forcing, is_tt_move) = (candidate.is_forcing, picker.stage == Stage::TtMove);
            let trial = Trial { mv, number, is_quiet, is_forcing, is_tt_move, history };
            let may_skip = !best.is_loss() && self.trusts_evaluation;
            if may_skip && self.is_pruned(node, window.alpha, &trial, picker) {
                continue;
            }
            let child = board.play(self.rules, mv);
            let depth = match self.extension(node, &child, &trial, choices) {
                ControlFlow::Continue(extension) => node.depth - 1 + extension,
                ControlFlow::Break(score) => return (score, Some(mv)),
            };
            let reduction = (number > 1).then(|| self.late_move_reduction(node, &child, &trial));
            self.enter(board, &child, Some(mv), ply);
            let query = Query::new(window, depth, node.cut_node);
            let score = self.search_child(&child, query, reduction, best, ply);
            self.leave();
            if self.is_stopped {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
                if node.is_pv {
                    self.extend_line(mv, ply);
                }
                if score >= window.beta {
                    self.frames[ply].cutoffs += 1;
                    self.learn(node, mv, tried);
                    break;
                }
            }
            tried.push(mv);
        }
        (if number == 0 { window.alpha } else { best }, best_move)
    }

    /// A move's score for the node at `ply`, whose window and kind are in `query`. With a `reduction`,
    /// the move must first beat alpha in a null window, at a depth reduced by so much.
    pub fn search_child(
        &mut self,
        child: &Board,
        query: Query,
        reduction: Option<i32>,
        best: Score,
        ply: usize,
    ) -> Score {
        let Query { window, mut depth, cut_node, .. } = query;
        let Some(reduction) = reduction else {
            let query = Query::new(-window, depth, window.is_null() && !cut_node);
            return -self.search(child, query, ply + 1);
        };
        let (narrow, reduced) =
            (-Window::above(window.alpha), (depth - reduction).max(depth.min(Depth::ONE)));
        let mut score =
            -self.search(child, Query::new(narrow, reduced, reduced < depth || !cut_node), ply + 1);
        if score > window.alpha && reduced < depth {
            depth = depth + i32::from(score - best > DEEPER_MARGIN && self.may_extend(ply))
                - i32::from(score - best < SHALLOWER_MARGIN);
            if depth > reduced {
                score = -self.search(child, Query::new(narrow, depth, !cut_node), ply + 1);
            }
        }
        if score <= window.alpha || window.is_null() {
            return score;
        }
        -self.search(child, Query::new(-window, depth, false), ply + 1)
    }

    /// Learns a correction, if the score shows the evaluation to be wrong and no capture explains that.
    fn review_evaluation(&mut self, node: &Node<'_>, score: Score, best_move: Option<Move>) {
        let Some(evaluation) = node.evaluation.filter(|_| self.trusts_evaluation) else { return };
        let is_telling = match node.window.bound(score) {
            Bound::Lower => score > evaluation,
            Bound::Upper => score < evaluation,
            Bound::Exact => true,
        };
        if is_telling && !score.is_decisive() && best_move.is_none_or(|mv| is_quiet(node.board, mv))
        {
            self.history.learn_correction(node.correction_keys, score - evaluation, node.depth);
        }
    }
}
