//! The search of one position, up to its moves.

use tabiya_search::{Bound, Depth, Entry, Score, Window};

use super::history::CorrectionKeys;
use super::search::{MAX_PLY, Search};
use crate::Move;
use crate::board::Board;

/// Internal iterative reduction: without a move from the table, a node this deep is searched one
/// half-move less.
const IIR_DEPTH: i32 = 4;
/// A position's entry in the TT survives a new bound that is this much shallower.
const TT_KEPT_DEPTH_LEAD: i32 = 4;

/// What a parent asks of a position.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub window: Window,
    pub depth: Depth,
    /// A cut node: the parent believes that some move here reaches beta.
    pub cut_node: bool,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Option<Move>,
}

impl Query {
    pub fn new(window: Window, depth: Depth, cut_node: bool) -> Query {
        Query { window, depth, cut_node, excluded: None }
    }
}

/// What is known about a node before its moves are tried.
pub(super) struct Node<'b> {
    pub board: &'b Board,
    pub window: Window,
    pub depth: Depth,
    pub ply: usize,
    pub is_pv: bool,
    pub cut_node: bool,
    pub excluded: Option<Move>,
    pub entry: Option<Entry>,
    /// It is on the best line, or once was.
    pub tt_pv: bool,
    /// As the table keeps it, and after correction. `None` in check.
    pub raw_evaluation: Option<Score>,
    pub evaluation: Option<Score>,
    pub correction_keys: CorrectionKeys,
    /// Whether the evaluation is better than at the same side's last turn.
    pub is_improving: bool,
}

impl Node<'_> {
    pub fn tt_move(&self) -> u16 {
        self.entry.map_or(0, |entry| entry.best_move)
    }

    pub fn tt_result(&self) -> Option<(Score, Bound)> {
        self.entry?.result
    }

    /// Transposition table cutoff: an earlier search, at least as deep, has answered the question.
    pub fn tt_cutoff(&self) -> Option<Score> {
        let (score, bound) = self.entry.filter(|entry| entry.depth >= self.depth)?.result?;
        let is_usable = !self.is_pv && self.excluded.is_none();
        (is_usable && bound.settles(score, self.window.beta)).then_some(score)
    }

    /// The evaluation, or the table's score where that knows better.
    pub fn estimate(&self) -> Option<Score> {
        let evaluation = self.evaluation?;
        let knows_better = |(score, bound): &(Score, Bound)| {
            !score.is_decisive() && bound.settles(*score, evaluation)
        };
        Some(self.tt_result().filter(knows_better).map_or(evaluation, |it| it.0))
    }
}

impl Search<'_, '_> {
    pub fn search(&mut self, board: &Board, mut query: Query, ply: usize) -> Score {
        debug_assert!(query.window.alpha < query.window.beta && ply <= MAX_PLY);
        if query.depth <= 0 || ply >= MAX_PLY {
            return self.quiescence(board, query.window, Depth::ZERO, ply);
        }
        if let Some(score) = self.verdict(board, ply) {
            return score;
        }
        query.depth = query.depth.min(Depth::MAX);
        let mut node = self.probe_tt(board, query, ply);
        // Mate distance pruning: no result from here can beat one that is already nearer.
        node.window.alpha = node.window.alpha.max(Score::mated_in(ply));
        node.window.beta = node.window.beta.min(Score::mate_in(ply));
        if node.window.alpha >= node.window.beta {
            return node.window.alpha;
        }
        if let Some(score) = node.tt_cutoff() {
            return score;
        }
        self.evaluate_node(&mut node);
        self.frames[ply].evaluation = node.evaluation;
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cutoffs = 0;
        if let Some(score) = self.prune_node(&node) {
            return score;
        }
        if node.tt_move() == 0 && node.depth >= IIR_DEPTH && self.limits.mate.is_none() {
            node.depth = node.depth - 1;
        }
        self.search_moves(&node)
    }

    #[inline(always)]
    pub fn probe_tt<'b>(&self, board: &'b Board, query: Query, ply: usize) -> Node<'b> {
        let Query { window, depth, cut_node, excluded } = query;
        let (entry, is_pv) = (self.tt.probe(self.key(), ply), !window.is_null());
        Node {
            board,
            window,
            depth,
            ply,
            is_pv,
            cut_node,
            excluded,
            entry,
            tt_pv: is_pv || entry.is_some_and(|entry| entry.tt_pv),
            raw_evaluation: None,
            evaluation: None,
            correction_keys: CorrectionKeys::default(),
            is_improving: false,
        }
    }

    /// In check, an evaluation would mean nothing.
    #[inline(always)]
    pub fn evaluate_node(&self, node: &mut Node<'_>) {
        if node.board.is_check {
            return;
        }
        node.correction_keys = self.correction_keys(node.board, node.ply);
        let correction = self.history.correction(node.correction_keys);
        let raw =
            node.entry.and_then(|it| it.evaluation).unwrap_or_else(|| self.evaluate(node.board));
        node.raw_evaluation = Some(raw);
        node.evaluation = Some(Score::centipawns(raw.value() + correction));
        let earlier =
            |back| node.ply.checked_sub(back).and_then(|ply: usize| self.frames[ply].evaluation);
        node.is_improving = node.evaluation > earlier(2).or_else(|| earlier(4))
            || node.evaluation >= Some(node.window.beta);
    }

    pub fn store(&self, node: &Node<'_>, best_move: Option<Move>, score: Option<Score>) {
        if !self.is_stopped && node.excluded.is_none() {
            let entry = Entry {
                best_move: best_move.map_or(0, Move::digest),
                result: score.map(|score| (score, node.window.bound(score))),
                evaluation: node.raw_evaluation,
                danger: 0,
                depth: if score.is_some() { node.depth } else { Depth::ZERO },
                tt_pv: node.tt_pv,
            };
            self.tt.store(self.key(), node.ply, entry, TT_KEPT_DEPTH_LEAD);
        }
    }
}
