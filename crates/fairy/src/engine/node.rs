//! Alpha-beta, with null windows after the first move.

use std::mem;

use tabiya_search::{Depth, Entry, Score, Window};

use super::ordering::take_best;
use super::search::{MAX_PLY, Search, score_of};
use crate::Move;
use crate::board::{Board, Scope};

/// Internal iterative reduction: without a move from the table, a node this deep is searched one
/// half-move less.
const UNKNOWN_NODE_DEPTH: i32 = 4;

/// What is known about a node before its moves are tried.
pub(super) struct Node<'b> {
    pub board: &'b Board,
    pub window: Window,
    pub depth: Depth,
    pub ply: usize,
    pub is_pv: bool,
    /// `None` in check.
    pub evaluation: Option<Score>,
    /// Whether the evaluation is better than at the same side's last turn.
    pub is_improving: bool,
}

impl Search<'_, '_> {
    pub fn search(
        &mut self,
        board: &Board,
        mut window: Window,
        mut depth: Depth,
        ply: usize,
    ) -> Score {
        debug_assert!(window.alpha < window.beta && ply <= MAX_PLY);
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiescence(board, window, Depth::ZERO, ply);
        }
        if let Some(score) = self.verdict(board, ply) {
            return score;
        }
        let is_pv = window.beta - window.alpha > 1;
        // No result from here can beat one that is already nearer.
        window.alpha = window.alpha.max(Score::mated_in(ply));
        window.beta = window.beta.min(Score::mate_in(ply));
        if window.alpha >= window.beta {
            return window.alpha;
        }
        let entry = self.tt.probe(self.key(), ply);
        if let Some(score) = tt_cutoff(entry, window, depth).filter(|_| !is_pv) {
            return score;
        }
        let tt_move = entry.map_or(0, |entry| entry.best_move);
        if tt_move == 0 && depth >= UNKNOWN_NODE_DEPTH && self.limits.mate.is_none() {
            depth = depth - 1;
        }
        let evaluation = (!board.is_check).then(|| self.evaluation_from(entry, board));
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].evaluation);
        self.frames[ply].evaluation = evaluation;
        self.frames[ply + 1].killer = None;
        let is_improving = evaluation > earlier;
        let node = Node { board, window, depth, ply, is_pv, evaluation, is_improving };
        if let Some(score) = self.reverse_futility(&node).or_else(|| self.null_move(&node)) {
            return score;
        }

        let mut ranked = self.ranked_moves(board, Scope::All, tt_move, ply);
        let (score, best_move) = match ranked.is_empty() {
            true => (score_of(board.without_moves(self.rules), board.turn, ply), None),
            false => self.try_moves(&node, &mut ranked),
        };
        self.frames[ply].ranked = ranked;
        self.remember(score, best_move, evaluation, window, depth, ply);
        score
    }

    pub fn evaluation_from(&self, entry: Option<Entry>, board: &Board) -> Score {
        entry.and_then(|entry| entry.evaluation).unwrap_or_else(|| self.evaluate(board))
    }

    /// The moves with their ranks, in the frame's list, which the caller gives back.
    pub fn ranked_moves(
        &mut self,
        board: &Board,
        scope: Scope,
        tt_move: u16,
        ply: usize,
    ) -> Vec<(i32, Move)> {
        let mut ranked = mem::take(&mut self.frames[ply].ranked);
        board.list_moves(self.rules, scope, &mut self.frames[ply].moves);
        self.rank(board, &self.frames[ply].moves, tt_move, ply, &mut ranked);
        ranked
    }

    pub fn remember(
        &self,
        score: Score,
        best_move: Option<Move>,
        evaluation: Option<Score>,
        window: Window,
        depth: Depth,
        ply: usize,
    ) {
        if !self.is_stopped {
            let (best_move, result) =
                (best_move.map_or(0, Move::digest), Some((score, window.bound(score))));
            let entry = Entry { best_move, result, evaluation, depth, tt_pv: false };
            self.tt.store(self.key(), ply, entry);
        }
    }

    /// The best score, and the move that gave it if that beat alpha.
    fn try_moves(&mut self, node: &Node<'_>, ranked: &mut [(i32, Move)]) -> (Score, Option<Move>) {
        let Node { board, ply, mut window, .. } = *node;
        let (mut best, mut best_move) = (-Score::INFINITE, None);
        // The moves that were searched gather at the front.
        let mut searched = 0;
        for index in 0..ranked.len() {
            let (rank, mv) = take_best(&mut ranked[index..]);
            let may_skip = !best.is_loss() && self.trusts_evaluation;
            if may_skip && self.is_pruned(node, window.alpha, mv, index) {
                continue;
            }
            ranked.swap(searched, index);
            searched += 1;

            let child = board.play(self.rules, mv);
            let depth = node.depth - 1 + self.extension(node, &child, mv, ranked.len());
            let null_window = (searched > 1).then(|| self.reduction(node, &child, mv, rank, index));
            self.enter(&child, Some(mv), ply);
            let score = self.search_child(&child, window, depth, null_window, ply);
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
                    self.learn(node, mv, &ranked[..searched - 1]);
                    break;
                }
            }
        }
        (best, best_move)
    }

    /// A move's score for the node at `ply`. With `null_window`, the move must first beat alpha at a
    /// depth reduced by so much, and then at full depth.
    pub fn search_child(
        &mut self,
        child: &Board,
        window: Window,
        depth: Depth,
        null_window: Option<i32>,
        ply: usize,
    ) -> Score {
        if let Some(reduction) = null_window {
            let narrow = Window::above(window.alpha);
            let mut score = -self.search(child, -narrow, depth - reduction, ply + 1);
            if score > window.alpha && reduction > 0 {
                score = -self.search(child, -narrow, depth, ply + 1);
            }
            if score <= window.alpha || narrow == window {
                return score;
            }
        }
        -self.search(child, -window, depth, ply + 1)
    }
}

pub(super) fn tt_cutoff(entry: Option<Entry>, window: Window, depth: Depth) -> Option<Score> {
    let (score, bound) = entry.filter(|entry| entry.depth >= depth)?.result?;
    bound.settles(score, window.beta).then_some(score)
}
