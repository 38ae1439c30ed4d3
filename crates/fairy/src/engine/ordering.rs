//! Guessing which moves are best, so that they are tried first.

use super::node::Node;
use super::search::Search;
use crate::board::Board;
use crate::moves::{Change, Move};
use crate::piece::Kind;

pub(super) const HISTORY_LIMIT: i32 = 8192;
const HINT_RANK: i32 = 1 << 30;
const CAPTURE_RANK: i32 = 1 << 24;
const KILLER_RANK: i32 = 1 << 20;

const SQUARES: usize = 128;
/// Answers are filed under a hash of the move before, of this many values.
const CONTEXTS: usize = 1 << 18;

/// How often quiet moves have refuted their nodes.
pub(super) struct History {
    /// By colour, origin and target.
    by_squares: Vec<i16>,
    /// By the opponent's last move, the piece and its target.
    by_context: Vec<i16>,
}

impl History {
    pub fn new() -> History {
        History { by_squares: vec![0; 2 * SQUARES * SQUARES], by_context: vec![0; CONTEXTS] }
    }
}

#[inline(always)]
pub(super) fn is_quiet(board: &Board, mv: Move) -> bool {
    mv.change == Change::None && board.victim(mv).is_none()
}

/// Brings the highest rank to the front. Most nodes need only a few moves, so a full sort is waste.
#[inline]
pub(super) fn take_best(ranked: &mut [(i32, Move)]) -> (i32, Move) {
    let best = (0..ranked.len()).rev().max_by_key(|&index| ranked[index].0).unwrap_or(0);
    ranked.swap(0, best);
    ranked[0]
}

impl Search<'_, '_> {
    /// Fills `ranked`. First comes `tt_move`, then captures that do not lose,
    /// the killer, quiet moves by their history, and last the captures that lose.
    pub fn rank(
        &self,
        board: &Board,
        moves: &[Move],
        tt_move: u16,
        ply: usize,
        ranked: &mut Vec<(i32, Move)>,
    ) {
        let context = self.context(board, ply);
        let rank = |mv: Move| {
            if tt_move != 0 && mv.digest() == tt_move {
                HINT_RANK + self.gain(board, mv)
            } else if !is_quiet(board, mv) {
                let attacker = self.evaluator.worth(board.moving_kind(self.rules, mv));
                let is_sound = self.rules.must_capture || self.see_at_least(board, mv, -50);
                (if is_sound { CAPTURE_RANK } else { -CAPTURE_RANK }) + 16 * self.gain(board, mv)
                    - attacker
            } else if self.frames[ply].killer == Some(mv) {
                KILLER_RANK
            } else {
                let (squares, answer) = self.history_slots(board, mv, context);
                i32::from(self.history.by_squares[squares])
                    + i32::from(self.history.by_context[answer])
            }
        };
        ranked.clear();
        ranked.extend(moves.iter().map(|&mv| (rank(mv), mv)));
    }

    /// Credits the move that refuted a node, at the cost of those tried before it.
    pub fn learn(&mut self, node: &Node<'_>, refutation: Move, failures: &[(i32, Move)]) {
        let board = node.board;
        if !is_quiet(board, refutation) {
            return;
        }
        self.frames[node.ply].killer = Some(refutation);
        let (context, bonus) = (self.context(board, node.ply), (140 * node.depth.0 - 80).min(1400));
        let failures =
            failures.iter().filter(|&&(_, mv)| is_quiet(board, mv)).map(|&(_, mv)| (mv, -bonus));
        for (mv, change) in failures.chain([(refutation, bonus)]) {
            let (squares, answer) = self.history_slots(board, mv, context);
            for value in
                [&mut self.history.by_squares[squares], &mut self.history.by_context[answer]]
            {
                // Shrinking the old value keeps it within the limit, and lets recent results count
                // more.
                *value += (change - i32::from(*value) * change.abs() / HISTORY_LIMIT) as i16;
            }
        }
    }

    fn context(&self, board: &Board, ply: usize) -> usize {
        let last = ply.checked_sub(1).and_then(|ply| self.frames[ply].played);
        let piece = |mv: Move| board.token_on(mv.to).original().index();
        let number = last.map_or(0, |mv| 1 + piece(mv) * SQUARES + mv.to.index());
        (2 * number + board.turn.index()) * (Kind::COUNT * SQUARES + 1)
    }

    #[inline(always)]
    fn history_slots(&self, board: &Board, mv: Move, context: usize) -> (usize, usize) {
        let squares = (board.turn.index() * SQUARES + mv.from.index()) * SQUARES + mv.to.index();
        let piece = board.moving_kind(self.rules, mv).index();
        (squares, (context + piece * SQUARES + mv.to.index()) % CONTEXTS)
    }
}
