//! Quiescence search: playing out captures at the horizon, so that the evaluation sees a quiet
//! position.

use std::mem;

use tabiya_search::{Depth, Score, Window};

use super::node::{Node, Query};
use super::picker::{MovePicker, is_quiet};
use super::search::{MAX_PLY, Search, score_of};
use crate::Move;
use crate::board::{Board, Scope};

/// A capture must bring the evaluation within this of alpha, in centipawns.
const DELTA_MARGIN: i32 = 180;
/// Past this depth only the likeliest capture is tried. Powerful pieces, or a duty to capture,
/// would otherwise make the tree explode.
const NARROWING_DEPTH: i32 = -6;
/// Where captures are not forced, no more than these are searched.
const MOST_CAPTURES: usize = 3;

impl Search<'_, '_> {
    /// `depth` counts down from zero.
    pub fn quiescence(&mut self, board: &Board, window: Window, depth: Depth, ply: usize) -> Score {
        if let Some(score) = self.verdict(board, ply) {
            return score;
        }
        if ply >= MAX_PLY {
            return self.evaluate(board);
        }
        let mut node = self.probe_tt(board, Query::new(window, Depth::ZERO, false), ply);
        if let Some(score) = node.tt_cutoff() {
            return score;
        }
        self.evaluate_node(&mut node);
        if let Some(enough) =
            node.estimate().filter(|&it| it >= window.beta && self.trusts_evaluation)
        {
            if node.entry.is_none() {
                self.store(&node, None, None);
            }
            return enough;
        }
        let scope =
            if board.is_check || !self.trusts_evaluation { Scope::All } else { Scope::Forcing };
        let mut picker = mem::take(&mut self.frames[ply].picker);
        picker.start(self, board, scope, node.tt_move());
        let (score, best_move) = match picker.moves.is_empty() && scope == Scope::All {
            true => (score_of(board.without_moves(self.rules), board.turn, ply), None),
            false => self.try_captures(&node, &mut picker, depth),
        };
        self.frames[ply].picker = picker;
        self.store(&node, best_move, Some(score));
        score
    }

    fn try_captures(
        &mut self,
        node: &Node<'_>,
        picker: &mut MovePicker,
        depth: Depth,
    ) -> (Score, Option<Move>) {
        let Node { board, mut window, ply, .. } = *node;
        let is_forced = self.rules.must_capture
            && picker.moves.first().is_some_and(|&mv| board.victim(mv).is_some());
        // The score for declining them all, if the side to move may.
        let stand_pat = node.estimate().filter(|_| !is_forced);
        let (mut best, mut best_move) = (stand_pat.unwrap_or(-Score::INFINITE), None);
        let mut left = match self.trusts_evaluation {
            _ if depth <= NARROWING_DEPTH => 1,
            true => MOST_CAPTURES,
            false => usize::MAX,
        };
        while best < window.beta && !self.is_stopped && (left > 0 || best.is_loss()) {
            window.alpha = window.alpha.max(best);
            if !best.is_loss() {
                picker.skip_quiet();
            }
            let Some(mv) = picker.next(self, board, ply).map(|it| it.mv) else { break };
            if !best.is_loss() && self.is_idle(board, mv, stand_pat, window.alpha) {
                continue;
            }
            let child = board.play(self.rules, mv);
            self.enter(board, &child, Some(mv), ply);
            let score = -self.quiescence(&child, -window, depth - 1, ply + 1);
            self.leave();
            (best, left) = (best.max(score), left.saturating_sub(1));
            if score > window.alpha {
                best_move = Some(mv);
                self.extend_line(mv, ply);
            }
        }
        (best, best_move)
    }

    fn is_idle(&self, board: &Board, mv: Move, stand_pat: Option<Score>, alpha: Score) -> bool {
        if is_quiet(board, mv) {
            return true;
        }
        let Some(stand_pat) = stand_pat.filter(|_| !self.nears_goal(board, mv)) else {
            return false;
        };
        // A piece that changes hands counts twice.
        let swing = self.gain(board, mv) * (1 + i32::from(self.rules.drops.captures_to_hand));
        self.rules.is_giveaway()
            || stand_pat + swing + DELTA_MARGIN <= alpha
            || !self.see_at_least(board, mv, 0)
    }
}
