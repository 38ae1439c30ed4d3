//! What the search remembers of moves that refuted their nodes, and of the evaluation's errors.

use tabiya_chess::Color;
use tabiya_search::{Depth, Score};

use super::node::Node;
use super::picker::is_quiet;
use super::search::Search;
use crate::Move;
use crate::board::{Board, scramble};
use crate::rules::Role;
use crate::square::Bitboard;

const HISTORY_LIMIT: i32 = 16_000;
const CORRECTION_LIMIT: i32 = 8_192;
/// The sum of the corrections, over this, is in centipawns.
const CORRECTION_DIVISOR: i32 = 130;
/// So many half-moves back are the moves that continuation histories go by.
const CONTINUATIONS: [usize; 3] = [1, 2, 4];

const BUTTERFLY_SLOTS: usize = 1 << 15;
/// A table for every piece and square after every other would take hundreds of megabytes, nearly all
/// of it unused. So each context has a hashed start in one table.
const CONTEXT_SLOTS: usize = 1 << 19;
const CORRECTION_SLOTS: usize = 1 << 16;

pub(super) struct History {
    /// By colour, origin and target.
    butterfly: Vec<i16>,
    /// Continuation and capture histories.
    by_context: Vec<i16>,
    corrections: Vec<i16>,
}

/// Where the continuation histories of a node start.
pub(super) type Contexts = [usize; CONTINUATIONS.len()];

/// The slots that correct a node's evaluation.
pub(super) type CorrectionKeys = [usize; 4];

impl History {
    pub fn new() -> History {
        History {
            butterfly: vec![0; BUTTERFLY_SLOTS],
            by_context: vec![0; CONTEXT_SLOTS],
            corrections: vec![0; CORRECTION_SLOTS],
        }
    }

    /// Correction history: what searches found to be wrong with the evaluation of similar positions.
    pub fn correction(&self, keys: CorrectionKeys) -> i32 {
        keys.iter().map(|&slot| i32::from(self.corrections[slot])).sum::<i32>() / CORRECTION_DIVISOR
    }

    pub fn learn_correction(&mut self, keys: CorrectionKeys, error: i32, depth: Depth) {
        let step = (error * depth.0).clamp(-CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);
        for slot in keys {
            nudge(&mut self.corrections[slot], step, CORRECTION_LIMIT);
        }
    }
}

/// Shrinking the old value keeps it within the limit, and lets recent results count more.
#[inline(always)]
fn nudge(value: &mut i16, change: i32, limit: i32) {
    *value += (change - i32::from(*value) * change.abs() / limit) as i16;
}

#[inline(always)]
fn butterfly_slot(board: &Board, mv: Move) -> usize {
    board.turn.index() << 14 | usize::from(mv.digest() & 0x3fff)
}

impl Search<'_, '_> {
    /// A number for a move's side, piece and target, which is never 0.
    #[inline(always)]
    pub fn piece_to(&self, board: &Board, mv: Move) -> usize {
        let piece = 4 * board.moving_kind(self.rules, mv).index()
            + 2 * usize::from(mv.dropped().is_some())
            + board.turn.index();
        1 + (piece << 7 | mv.to.index())
    }

    fn earlier_piece_to(&self, ply: usize, back: usize) -> usize {
        ply.checked_sub(back).map_or(0, |ply| self.frames[ply].piece_to)
    }

    #[inline]
    pub fn contexts(&self, ply: usize) -> Contexts {
        CONTINUATIONS.map(|back| {
            scramble((self.earlier_piece_to(ply, back) << 3 | back) as u64) as u32 as usize
                % CONTEXT_SLOTS
        })
    }

    #[inline(always)]
    pub fn quiet_history(&self, board: &Board, mv: Move, contexts: Contexts) -> i32 {
        let (history, piece_to) = (&*self.history, self.piece_to(board, mv));
        let [reply, follow_up, plan] =
            contexts.map(|it| i32::from(history.by_context[(it + piece_to) % CONTEXT_SLOTS]));
        i32::from(history.butterfly[butterfly_slot(board, mv)]) + reply + follow_up + plan / 2
    }

    #[inline(always)]
    pub fn capture_history(&self, board: &Board, mv: Move) -> i32 {
        self.history.by_context[self.capture_slot(board, mv)].into()
    }

    #[inline(always)]
    fn capture_slot(&self, board: &Board, mv: Move) -> usize {
        let victim = board.victim(mv).map_or(0, |it| 1 + board.kind_on(self.rules, it).index());
        ((victim << 14) + self.piece_to(board, mv)) % CONTEXT_SLOTS
    }

    /// Credits the move that refuted a node, at the cost of those tried before it.
    pub fn learn(&mut self, node: &Node<'_>, refutation: Move, failures: &[Move]) {
        let (board, bonus) = (node.board, (300 * node.depth.0 - 130).min(2_200));
        let (contexts, was_quiet) = (self.contexts(node.ply), is_quiet(board, refutation));
        if was_quiet {
            self.frames[node.ply].killer = Some(refutation);
        }
        for (&mv, change) in failures.iter().map(|mv| (mv, -bonus)).chain([(&refutation, bonus)]) {
            if !is_quiet(board, mv) {
                let slot = self.capture_slot(board, mv);
                nudge(&mut self.history.by_context[slot], change, HISTORY_LIMIT);
            } else if was_quiet {
                nudge(
                    &mut self.history.butterfly[butterfly_slot(board, mv)],
                    change,
                    HISTORY_LIMIT,
                );
                self.continue_with(contexts, self.piece_to(board, mv), change);
            }
        }
    }

    /// Credits the quiet move that led to a node in which every move failed.
    pub fn learn_from_fail_low(&mut self, node: &Node<'_>, best: Score) {
        let Some(parent) = node.ply.checked_sub(1).filter(|&it| self.frames[it].was_quiet) else {
            return;
        };
        let is_surprise = node.evaluation.is_some_and(|it| best + 80 < it);
        let bonus = (60 * node.depth.0).min(500) * (1 + 2 * i32::from(is_surprise)) / 2;
        self.continue_with(self.contexts(parent), self.frames[parent].piece_to, bonus);
    }

    fn continue_with(&mut self, contexts: Contexts, piece_to: usize, change: i32) {
        for context in contexts {
            let slot = (context + piece_to) % CONTEXT_SLOTS;
            nudge(&mut self.history.by_context[slot], change, HISTORY_LIMIT);
        }
    }

    /// By the pawns, by each side's other pieces, and by the last two moves.
    #[inline]
    pub fn correction_keys(&self, board: &Board, ply: usize) -> CorrectionKeys {
        let fold = |Bitboard(bits)| bits as u64 ^ scramble((bits >> 64) as u64);
        let pawns =
            Color::ALL.map(|it| board.pieces_among(it, self.rules.kinds(Role::PromotingPawn, it)));
        let keys = [
            fold(pawns[0]) ^ scramble(fold(pawns[1])),
            fold(board.side(Color::White) ^ pawns[0]),
            !fold(board.side(Color::Black) ^ pawns[1]),
            (self.earlier_piece_to(ply, 1) << 16 | self.earlier_piece_to(ply, 2)) as u64,
        ];
        keys.map(|key| (scramble(key) >> 48) as usize ^ board.turn.index())
    }
}
