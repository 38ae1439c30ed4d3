//! The search of one position.

use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::{Bound, Depth, Entry, Score, Window};

use super::correction::Likeness;
use super::params::*;
use super::{MAX_PLY, Searcher, reductions};
use crate::classical::endgame;
use crate::tablebases;

/// Whether a node may lie on the best line. Knowing it at compile time keeps the rest lean.
pub trait NodeKind {
    const IS_PRINCIPAL: bool;
}

/// A node whose exact score and line are wanted.
pub struct Principal;

/// A node of which it is asked only whether its score reaches beta.
pub struct Scout;

impl NodeKind for Principal {
    const IS_PRINCIPAL: bool = true;
}

impl NodeKind for Scout {
    const IS_PRINCIPAL: bool = false;
}

/// What a parent asks of a position.
#[derive(Clone, Copy)]
pub struct Query {
    pub window: Window,
    pub depth: Depth,
    /// The parent believes that some move here reaches beta.
    pub expects_cutoff: bool,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Option<Move>,
}

impl Query {
    #[inline(always)]
    pub fn new(window: Window, depth: Depth, expects_cutoff: bool) -> Query {
        Query { window, depth, expects_cutoff, excluded: None }
    }
}

/// A position with all that is known before its moves are tried.
pub struct Node<'p> {
    pub position: &'p Position,
    pub window: Window,
    pub depth: Depth,
    pub expects_cutoff: bool,
    pub excluded: Option<Move>,
    pub in_check: bool,
    pub table_move: Option<Move>,
    pub table_result: Option<(Score, Bound)>,
    pub table_depth: Depth,
    /// It is on the best line, or once was.
    pub was_principal: bool,
    /// The static evaluation as the table keeps it; none in check.
    pub raw_evaluation: Option<Score>,
    /// The static evaluation after correction; minus infinity in check.
    pub evaluation: Score,
    /// The evaluation, or the table's score where that knows better.
    pub estimate: Score,
    /// The evaluation is higher than on this side's last turn, or already reaches beta.
    pub is_improving: bool,
    pub likeness: Likeness,
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// The position's score if it lies inside the window, and otherwise a bound beyond that edge.
    #[inline(always)]
    pub(super) fn search<N: NodeKind>(&mut self, position: &Position, query: Query) -> Score {
        if query.depth <= 0 {
            return self.quiesce::<N>(position, query.window);
        }
        self.cpu.enter(
            #[inline(always)]
            || self.search_node::<N>(position, query),
        )
    }

    #[inline(always)]
    fn search_node<N: NodeKind>(&mut self, position: &Position, query: Query) -> Score {
        if let Some(score) = self.end_of_line::<N>(position, query.window) {
            return score;
        }
        let mut node = self.look_up::<N>(position, query);
        if let Some(score) = self.table_cutoff::<N>(&node) {
            return score;
        }
        if let Some(score) = self.tablebase_cutoff(&node) {
            return score;
        }
        self.anticipate(position, node.table_move.or(self.path.here().killer));
        self.assess(&mut node);
        self.path.forget_children();
        self.weigh_arrival(&node);
        node.depth = self.revise_reduction::<N>(&node);

        if !N::IS_PRINCIPAL && !node.in_check && node.excluded.is_none() {
            if let Some(score) = self.reverse_futility(&node) {
                return score;
            }
            if let Some(score) = self.razoring(&node) {
                return score;
            }
            if let Some(score) = self.null_move(&node) {
                return score;
            }
            if let Some(score) = self.probable_cutoff(&node) {
                return score;
            }
        }
        node.depth = reductions::reduce_unknown(&node);
        self.search_moves::<N>(&node)
    }

    /// Settles a node that needs no search: a certain draw, or one too far off to matter.
    #[inline(always)]
    pub(super) fn end_of_line<N: NodeKind>(
        &mut self,
        position: &Position,
        window: Window,
    ) -> Option<Score> {
        let ply = self.path.ply();
        if N::IS_PRINCIPAL {
            self.path.clear_line();
            self.farthest_ply = self.farthest_ply.max(ply);
        }
        if position.halfmove_clock() >= 100 {
            return Some(if position.is_checkmate() { Score::mated_in(ply) } else { Score::DRAW });
        }
        if self.path.is_repetition()
            || position.is_insufficient_material()
            || endgame::is_certain_fortress(position)
        {
            return Some(Score::DRAW);
        }
        if ply >= MAX_PLY {
            return Some(self.evaluator.evaluate(self.cpu, ply, position));
        }
        // A shorter mate is already known than any that could come of this position.
        if Score::mate_in(ply + 1) <= window.alpha {
            return Some(window.alpha);
        }
        (Score::mated_in(ply) >= window.beta).then_some(window.beta)
    }

    /// Opens a node with what the table knows of it.
    #[inline(always)]
    pub(super) fn look_up<'p, N: NodeKind>(
        &self,
        position: &'p Position,
        query: Query,
    ) -> Node<'p> {
        let entry = self.table.probe(position.key(), self.path.ply());
        Node {
            position,
            window: query.window,
            depth: query.depth.min(Depth::MAX),
            expects_cutoff: query.expects_cutoff,
            excluded: query.excluded,
            in_check: self.path.here().in_check,
            table_move: entry.and_then(|entry| Move::from_bits(entry.best_move)),
            table_result: entry.and_then(|entry| entry.result),
            table_depth: entry.map_or(Depth::ZERO, |entry| entry.depth),
            was_principal: N::IS_PRINCIPAL || entry.is_some_and(|entry| entry.was_principal),
            raw_evaluation: entry.and_then(|entry| entry.evaluation),
            evaluation: -Score::INFINITE,
            estimate: -Score::INFINITE,
            is_improving: false,
            likeness: Likeness::default(),
        }
    }

    /// An earlier search, at least as deep, has answered the question. The best line is always
    /// searched afresh, so that it is whole and knows of repetitions.
    #[inline(always)]
    pub(super) fn table_cutoff<N: NodeKind>(&self, node: &Node<'_>) -> Option<Score> {
        let (score, bound) = node.table_result?;
        let is_usable = !N::IS_PRINCIPAL
            && node.excluded.is_none()
            && node.table_depth >= node.depth
            && node.position.halfmove_clock() < TABLE_MAX_HALFMOVE_CLOCK;
        (is_usable && bound.settles(score, node.window.beta)).then_some(score)
    }

    /// Tablebase probe: the result is known, and goes into the hash table to spare the next probe.
    #[inline(always)]
    fn tablebase_cutoff(&self, node: &Node<'_>) -> Option<Score> {
        let prober = self.task.tablebases.as_ref().filter(|_| node.excluded.is_none())?;
        let wdl = prober.probe(node.position, node.depth)?;
        self.watch.totals.count_tablebase_hit();
        let (score, bound) = tablebases::score(wdl, self.path.ply());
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

    /// Fills in the node's evaluations. In check they would mean nothing.
    #[inline(always)]
    pub(super) fn assess(&mut self, node: &mut Node<'_>) {
        if node.in_check {
            node.raw_evaluation = None;
            self.path.here_mut().evaluation = None;
            return;
        }
        node.likeness = Likeness::of(node.position, self.path.context(0));
        self.corrections.prefetch(node.likeness);
        let raw = match node.raw_evaluation {
            Some(raw) => raw,
            None => self.evaluator.evaluate(self.cpu, self.path.ply(), node.position),
        };
        node.raw_evaluation = Some(raw);
        // Corrections and shallow scores come from lines in which the defender strays, and would
        // build on each other.
        let is_known_draw = raw == Score::DRAW && endgame::is_unwinnable(node.position);
        node.evaluation = match is_known_draw {
            true => raw,
            false => self.corrections.apply(node.position, node.likeness, raw),
        };
        node.estimate = match node.table_result.filter(|_| !is_known_draw) {
            Some((score, bound))
                if !score.is_decisive() && bound.settles(score, node.evaluation) =>
            {
                score
            }
            _ => node.evaluation,
        };
        let earlier = self.path.back(2).evaluation.or(self.path.back(4).evaluation);
        node.is_improving = earlier.is_none_or(|earlier| node.evaluation > earlier)
            || node.evaluation >= node.window.beta;
        self.path.here_mut().evaluation = Some(node.evaluation);
    }

    #[inline(always)]
    pub(super) fn store(
        &self,
        node: &Node<'_>,
        best_move: Option<Move>,
        result: Option<(Score, Bound)>,
    ) {
        let entry = Entry {
            best_move: best_move.map_or(0, Move::to_bits),
            result,
            evaluation: node.raw_evaluation,
            depth: if result.is_some() { node.depth } else { Depth::ZERO },
            was_principal: node.was_principal,
        };
        self.table.store(node.position.key(), self.path.ply(), entry);
    }
}
