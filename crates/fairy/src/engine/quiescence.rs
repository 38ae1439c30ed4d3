//! Quiescence search: playing out captures at the horizon, so that the evaluation sees a quiet
//! position.

use tabiya_search::{Depth, Score, Window};

use super::node::tt_cutoff;
use super::ordering::{is_quiet, take_best};
use super::search::{MAX_PLY, Search, score_of};
use crate::Move;
use crate::board::{Board, Scope};

/// A capture must bring the evaluation within this of alpha, in centipawns.
const DELTA_MARGIN: i32 = 180;
/// Past this depth only the likeliest capture is tried. Powerful pieces, or a duty to capture,
/// would otherwise make the tree explode.
const NARROWING_DEPTH: i32 = -6;

impl Search<'_, '_> {
    /// `depth` counts down from zero.
    pub fn quiescence(&mut self, board: &Board, window: Window, depth: Depth, ply: usize) -> Score {
        if let Some(score) = self.verdict(board, ply) {
            return score;
        }
        if ply >= MAX_PLY {
            return self.evaluate(board);
        }
        let entry = self.tt.probe(self.key(), ply);
        let is_pv = window.beta - window.alpha > 1;
        if let Some(score) = tt_cutoff(entry, window, Depth::ZERO).filter(|_| !is_pv) {
            return score;
        }
        let rules = self.rules;
        let evaluation = (!board.is_check).then(|| self.evaluation_from(entry, board));
        if let Some(enough) = evaluation.filter(|&it| it >= window.beta && self.trusts_evaluation) {
            return enough;
        }
        let scope =
            if board.is_check || !self.trusts_evaluation { Scope::All } else { Scope::Forcing };
        let mut ranked = self.ranked_moves(board, scope, entry.map_or(0, |it| it.best_move), ply);
        let (score, best_move) = match ranked.first() {
            None if scope == Scope::All => {
                (score_of(board.without_moves(rules), board.turn, ply), None)
            }
            first => {
                let is_forced =
                    rules.must_capture && first.is_some_and(|it| board.victim(it.1).is_some());
                let stand_pat = evaluation.filter(|_| !is_forced);
                self.try_captures(board, &mut ranked, stand_pat, window, depth, ply)
            }
        };
        self.frames[ply].ranked = ranked;
        self.remember(score, best_move, evaluation, window, Depth::ZERO, ply);
        score
    }

    /// `stand_pat` is the score for declining them all, if the side to move may.
    fn try_captures(
        &mut self,
        board: &Board,
        ranked: &mut [(i32, Move)],
        stand_pat: Option<Score>,
        mut window: Window,
        depth: Depth,
        ply: usize,
    ) -> (Score, Option<Move>) {
        let (mut best, mut best_move) = (stand_pat.unwrap_or(-Score::INFINITE), None);
        for index in 0..ranked.len() {
            window.alpha = window.alpha.max(best);
            if best >= window.beta {
                break;
            }
            let (_, mv) = take_best(&mut ranked[index..]);
            if !best.is_loss() && self.is_idle(board, mv, stand_pat, window.alpha) {
                continue;
            }
            let child = board.play(self.rules, mv);
            self.enter(&child, Some(mv), ply);
            let score = -self.quiescence(&child, -window, depth - 1, ply + 1);
            self.leave();
            best = best.max(score);
            if score > window.alpha {
                best_move = Some(mv);
                self.extend_line(mv, ply);
            }
            if self.is_stopped || (depth <= NARROWING_DEPTH && !best.is_loss()) {
                break;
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
