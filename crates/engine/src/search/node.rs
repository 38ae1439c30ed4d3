//! The search of one position.

use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::{Bound, Depth, Entry, Score, Window};

use super::params::*;
use super::{MAX_PLY, Searcher, pruning, reductions, tt_key};
use crate::classical::endgame;
use crate::danger::Danger;
use crate::tablebases;

/// Whether a node may lie on the best line. Knowing it at compile time keeps the rest lean.
pub trait NodeKind {
    const IS_PV: bool;
}

/// A PV node: a node whose exact score and line are wanted.
pub struct Pv;

/// A non-PV node: a node of which it is asked only whether its score reaches beta.
pub struct NonPv;

impl NodeKind for Pv {
    const IS_PV: bool = true;
}

impl NodeKind for NonPv {
    const IS_PV: bool = false;
}

/// What a parent asks of a position.
#[derive(Clone, Copy)]
pub struct Query {
    pub window: Window,
    pub depth: Depth,
    /// A cut node: the parent believes that some move here reaches beta.
    pub cut_node: bool,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Option<Move>,
}

impl Query {
    #[inline(always)]
    pub fn new(window: Window, depth: Depth, cut_node: bool) -> Query {
        Query { window, depth, cut_node, excluded: None }
    }
}

/// A position with all that is known before its moves are tried.
pub struct Node<'p> {
    pub position: &'p Position,
    pub window: Window,
    pub depth: Depth,
    pub cut_node: bool,
    pub excluded: Option<Move>,
    pub in_check: bool,
    pub tt_move: Option<Move>,
    pub tt_result: Option<(Score, Bound)>,
    pub tt_depth: Depth,
    /// It is on the best line, or once was.
    pub tt_pv: bool,
    /// The static evaluation as the table keeps it; none in check.
    pub raw_evaluation: Option<Score>,
    /// Known with the raw evaluation.
    pub danger: Danger,
    /// The static evaluation after correction; minus infinity in check.
    pub evaluation: Score,
    /// The size of that correction. A large one shows that the evaluation is unsure here.
    pub uncertainty: i32,
    /// The evaluation, or the TT's score where that knows better.
    pub estimate: Score,
    /// The evaluation is higher than on this side's last turn.
    pub is_improving: bool,
}

impl Node<'_> {
    /// Whether the TT knows nothing of it. To be asked before it is evaluated.
    #[inline(always)]
    pub fn is_new(&self) -> bool {
        self.raw_evaluation.is_none() && self.tt_result.is_none()
    }

    /// It is improving, or has no need to, since the evaluation reaches beta.
    #[inline(always)]
    pub fn is_promising(&self) -> bool {
        self.is_improving || self.evaluation >= self.window.beta
    }

    /// Whether the TT may answer in place of a search. The best line is always searched afresh, so
    /// that it is whole and knows of repetitions.
    #[inline(always)]
    pub fn trusts_tt<N: NodeKind>(&self) -> bool {
        !N::IS_PV
            && self.excluded.is_none()
            && self.position.halfmove_clock() < TT_MAX_HALFMOVE_CLOCK
    }

    /// The TT's score, unless the true one may be higher.
    #[inline(always)]
    pub fn tt_upper_bound(&self) -> Option<Score> {
        self.tt_result.filter(|&(_, bound)| bound != Bound::Lower).map(|(score, _)| score)
    }
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// The position's score if it lies inside the window, and otherwise a bound beyond that edge.
    #[inline(always)]
    pub(super) fn search<N: NodeKind>(&mut self, position: &Position, query: Query) -> Score {
        if query.depth <= 0 {
            return self.quiescence::<N>(position, query.window);
        }
        debug_assert!(!(N::IS_PV && query.cut_node));
        let ply = self.stack.ply();
        let score = self.cpu.enter(
            #[inline(always)]
            || self.search_node::<N>(position, query),
        );
        debug_assert_eq!(self.stack.ply(), ply, "every move is taken back");
        debug_assert!(Window::FULL.contains(score));
        score
    }

    #[inline(always)]
    fn search_node<N: NodeKind>(&mut self, position: &Position, query: Query) -> Score {
        if let Some(score) = self.end_of_line::<N>(position, query) {
            return score;
        }
        let mut node = self.probe_tt::<N>(position, query);
        if let Some(score) = self.tt_cutoff::<N>(&node) {
            self.learn_from_tt_cutoff(&node, score);
            return score;
        }
        if let Some(score) = pruning::tt_fail_low::<N>(&node) {
            return score;
        }
        if let Some(score) = self.tablebase_cutoff(&node) {
            return score;
        }
        self.prefetch_child(position, node.tt_move);
        self.evaluate_and_store(&mut node);
        self.stack.forget_children();
        self.update_history_by_eval(&node);
        node.depth = self.hindsight_reduction::<N>(&node);

        if !N::IS_PV && !node.in_check && node.excluded.is_none() {
            if let Some(score) = self.reverse_futility(&node) {
                return score;
            }
            if let Some(score) = self.razoring(&node) {
                return score;
            }
            if let Some(score) = self.null_move(&node) {
                return score;
            }
            if let Some(score) = self.probcut(&node) {
                return score;
            }
        }
        node.depth = reductions::internal_iterative_reduction(&node);
        if let Some(score) = pruning::tt_probcut::<N>(&node) {
            return score;
        }
        self.search_moves::<N>(&mut node)
    }

    /// Settles a node that needs no search: a certain draw, or one too far off to matter.
    #[inline(always)]
    pub(super) fn end_of_line<N: NodeKind>(
        &mut self,
        position: &Position,
        Query { window, excluded, .. }: Query,
    ) -> Option<Score> {
        let ply = self.stack.ply();
        debug_assert!(ply <= MAX_PLY);
        debug_assert!(-Score::INFINITE <= window.alpha && window.beta <= Score::INFINITE);
        debug_assert!(if N::IS_PV { window.alpha < window.beta } else { window.is_null() });
        debug_assert_eq!(self.stack.here().in_check, position.is_check());
        if N::IS_PV {
            self.stack.clear_line();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if position.halfmove_clock() >= 100 {
            return Some(if position.is_checkmate() { Score::mated_in(ply) } else { Score::DRAW });
        }
        if self.stack.is_repetition() || endgame::is_certain_draw(position) {
            return Some(Score::DRAW);
        }
        if window.beta <= Score::DRAW
            && excluded.is_none()
            && self.stack.has_upcoming_repetition(position)
        {
            return Some(Score::DRAW);
        }
        // Pruning would now and then pass over the one step that keeps the king in its corner.
        if window.alpha >= Score::DRAW && endgame::faces_fortress(position, position.turn())
            || window.beta <= Score::DRAW && endgame::faces_fortress(position, !position.turn())
        {
            return Some(Score::DRAW);
        }
        if ply >= MAX_PLY {
            return Some(self.evaluator.evaluate(self.cpu, ply, position));
        }
        // Mate distance pruning: a shorter mate is already known than any that could come of this
        // position.
        if Score::mate_in(ply + 1) <= window.alpha {
            return Some(window.alpha);
        }
        (Score::mated_in(ply) >= window.beta).then_some(window.beta)
    }

    /// Opens a node with what the table knows of it.
    #[inline(always)]
    pub(super) fn probe_tt<'p, N: NodeKind>(
        &self,
        position: &'p Position,
        query: Query,
    ) -> Node<'p> {
        let entry = self.tt.probe(tt_key::of(position), self.stack.ply());
        Node {
            position,
            window: query.window,
            depth: query.depth.min(Depth::MAX),
            cut_node: query.cut_node,
            excluded: query.excluded,
            in_check: self.stack.here().in_check,
            tt_move: entry.and_then(|entry| Move::from_bits(entry.best_move)),
            tt_result: entry.and_then(|entry| entry.result),
            tt_depth: entry.map_or(Depth::ZERO, |entry| entry.depth),
            tt_pv: N::IS_PV || entry.is_some_and(|entry| entry.tt_pv),
            raw_evaluation: entry.and_then(|entry| entry.evaluation),
            danger: entry.map_or(Danger::USUAL, |entry| Danger(entry.danger)),
            evaluation: -Score::INFINITE,
            uncertainty: 0,
            estimate: -Score::INFINITE,
            is_improving: false,
        }
    }

    /// Transposition table cutoff: an earlier search, at least as deep, has answered the question.
    #[inline(always)]
    pub(super) fn tt_cutoff<N: NodeKind>(&self, node: &Node<'_>) -> Option<Score> {
        let (score, bound) = node.tt_result?;
        // A fail-high is never searched again by the parent, so it needs a half-move to spare.
        let spare = i32::from(node.depth > 0 && score >= node.window.beta);
        let is_usable = node.trusts_tt::<N>() && node.tt_depth >= node.depth + spare;
        (is_usable && bound.settles(score, node.window.beta)).then_some(score)
    }

    /// Tablebase probe: the result is known, and goes into the hash table to spare the next probe.
    #[inline(always)]
    fn tablebase_cutoff(&self, node: &Node<'_>) -> Option<Score> {
        let prober = self.task.tablebases.as_ref().filter(|_| node.excluded.is_none())?;
        let wdl = prober.probe(node.position, node.depth)?;
        self.stop_check.totals.count_tablebase_hit();
        let (score, bound) = tablebases::score(wdl, self.stack.ply());
        // A window among the mates needs the distance, which only the search can find.
        let Window { alpha, beta } = node.window;
        let needs_distance = match bound {
            Bound::Lower => alpha.is_win() && alpha.is_mate(),
            Bound::Upper => beta.is_loss() && beta.is_mate(),
            Bound::Exact => false,
        };
        if needs_distance {
            return None;
        }
        let depth = node.depth + TABLEBASE_DEPTH_BONUS;
        self.store(&Node { depth, ..*node }, None, Some((score, bound)));
        Some(score)
    }

    #[inline(always)]
    pub(super) fn store(
        &self,
        node: &Node<'_>,
        best_move: Option<Move>,
        result: Option<(Score, Bound)>,
    ) {
        debug_assert!(
            node.excluded.is_none(),
            "a search without one move says nothing of the position"
        );
        debug_assert!(best_move.is_none_or(|mv| node.position.is_legal(mv)));
        let entry = Entry {
            best_move: best_move.map_or(0, Move::to_bits),
            result,
            evaluation: node.raw_evaluation,
            danger: node.danger.0,
            depth: if result.is_some() { node.depth } else { Depth::ZERO },
            tt_pv: node.tt_pv,
        };
        let key = tt_key::of(node.position);
        self.tt.store(key, self.stack.ply(), entry, tt_kept_depth_lead());
    }
}
