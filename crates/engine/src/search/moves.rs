//! Trying a node's moves in turn.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::{Depth, Score, Window};

use super::history::Noisy;
use super::node::{Node, NodeKind, NonPv, Pv, Query};
use super::params::*;
use super::picker::{MovePicker, is_noisy};
use super::pruning::{blended, has_non_pawn_material};
use super::threats::Threats;
use super::{Searcher, reductions};

/// A move that is about to be tried.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_noisy: bool,
    pub history: i32,
}

/// How a node's moves have done so far.
pub struct BestSoFar {
    /// The node's window, with alpha raised by each better move.
    pub window: Window,
    pub best_score: Score,
    /// The last move to raise alpha.
    pub best_move: Option<Move>,
    /// The first few moves that did not.
    pub failures: ArrayVec<Move, 32>,
}

impl BestSoFar {
    #[inline(always)]
    pub fn new(window: Window) -> BestSoFar {
        BestSoFar {
            window,
            best_score: -Score::INFINITE,
            best_move: None,
            failures: ArrayVec::new(),
        }
    }

    /// Notes a move's score, and returns whether it raised alpha.
    #[inline(always)]
    pub fn record(&mut self, mv: Move, score: Score) -> bool {
        self.best_score = self.best_score.max(score);
        if score <= self.window.alpha {
            let _ = self.failures.try_push(mv);
            return false;
        }
        self.window.alpha = score;
        self.best_move = Some(mv);
        true
    }

    #[inline(always)]
    pub fn is_cutoff(&self) -> bool {
        self.best_score >= self.window.beta
    }
}

impl<C: Cpu> Searcher<'_, '_, C> {
    #[inline(always)]
    pub(super) fn search_moves<N: NodeKind>(&mut self, node: &mut Node<'_>) -> Score {
        self.stack.here_mut().threats = Threats::against_mover(self.cpu, node.position);
        let mut picker = MovePicker::all(node.tt_move);
        let mut best = BestSoFar::new(node.window);
        let mut number = 0;
        while let Some(mv) = picker.next(self.cpu, node.position, &self.stack, self.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(node.position, mv, number);
            // Nothing is skipped until some move avoids mate, so that mates are proven.
            let may_prune = !best.best_score.is_loss() && has_non_pawn_material(node.position);
            if may_prune && self.is_pruned(node, best.window.alpha, &candidate, &mut picker) {
                continue;
            }
            self.prefetch_child(node.position, picker.upcoming());
            let extension = match self.singular_extension::<N>(node, mv) {
                ControlFlow::Continue(extension) => extension,
                ControlFlow::Break(score) => return score,
            };
            let score = self.search_move::<N>(node, &best, &candidate, extension);
            if self.stop_check.is_stopped() {
                return Score::DRAW;
            }
            let improves_line = best.record(mv, score) && N::IS_PV;
            if improves_line {
                self.stack.extend_line(mv);
            }
            if best.is_cutoff() {
                break;
            }
            if improves_line {
                node.depth = reductions::alpha_reduction(node, score);
            }
        }
        if number == 0 {
            return self.score_without_moves(node);
        }
        best.best_score = blended(node, best.best_score);
        self.learn(node, &best);
        best.best_score
    }

    #[inline(always)]
    pub(super) fn candidate(&self, position: &Position, mv: Move, number: i32) -> Candidate {
        let is_noisy = is_noisy(position, mv);
        let history = match is_noisy {
            true => self.history.noisy(position, mv),
            false => self.history.quiet(self.stack.context(0)).score(self.quiet(position, mv)),
        };
        Candidate { mv, number, is_noisy, history }
    }

    /// Principal variation search (PVS): the first move gets the whole window. The others are only
    /// asked whether they beat it, and are searched in full if they do.
    #[inline(always)]
    pub(super) fn search_move<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        best: &BestSoFar,
        candidate: &Candidate,
        mut extension: i32,
    ) -> Score {
        debug_assert!((-3..=3).contains(&extension) && candidate.number >= 1);
        let quiet = (!candidate.is_noisy).then(|| self.quiet(node.position, candidate.mv));
        let child = self.make_move(node.position, candidate.mv);
        let frame = self.stack.here_mut();
        frame.quiet = quiet;
        frame.noisy = candidate.is_noisy.then(|| Noisy::new(node.position, candidate.mv));
        (frame.move_number, frame.history) = (candidate.number, candidate.history);
        if self.deserves_check_extension(node, candidate.mv)
            || N::IS_PV && self.deserves_pv_extension(node, candidate.mv)
            || N::IS_PV && self.deserves_recapture_extension(node, candidate.mv)
        {
            extension = extension.max(1);
        }
        self.stack.here_mut().double_extensions += i32::from(extension > 1);
        let depth = node.depth - 1 + extension;

        let mut score = Score::INFINITE;
        if !N::IS_PV || candidate.number > 1 {
            let reduction = self.late_move_reduction::<N>(node, best.window.alpha, candidate);
            score = self.null_window_search(node, best, &child, depth, reduction);
        }
        if N::IS_PV && score > best.window.alpha {
            score = -self.search::<Pv>(&child, Query::new(-best.window, depth, false));
        }
        self.stack.pop();
        score
    }

    /// Asks whether the move that led to `child` beats alpha: at reduced depth first, if it is late.
    #[inline(always)]
    fn null_window_search(
        &mut self,
        node: &Node<'_>,
        best: &BestSoFar,
        child: &Position,
        mut depth: Depth,
        reduction: i32,
    ) -> Score {
        let alpha = best.window.alpha;
        let window = -Window::above(alpha);
        let reduced = (depth - reduction).max(Depth::ONE);
        let is_reduced = reduced < depth;
        depth = depth - reduction.min(0);
        if is_reduced {
            self.stack.here_mut().reduction = depth.0 - reduced.0;
            let score = -self.search::<NonPv>(child, Query::new(window, reduced, true));
            self.stack.here_mut().reduction = 0;
            // A surprise is checked the more deeply, the greater it is.
            let lead = score - best.best_score;
            depth = depth + i32::from(lead > deeper_research_margin())
                - i32::from(lead < shallower_research_margin());
            if score <= alpha || depth <= reduced {
                return score;
            }
            // A narrow lead often melts halfway to the full depth, which is much cheaper to see.
            if lead < halfway_research_margin() && depth >= reduced + HALFWAY_RESEARCH_MIN_GAP {
                let halfway = Depth((depth.0 + reduced.0) / 2);
                let score = -self.search::<NonPv>(child, Query::new(window, halfway, true));
                if score <= alpha {
                    return score;
                }
            }
        }
        let score = -self.search::<NonPv>(child, Query::new(window, depth, !node.cut_node));
        if is_reduced {
            self.learn_from_research(depth, score > alpha);
        }
        score
    }

    #[inline(always)]
    fn score_without_moves(&self, node: &Node<'_>) -> Score {
        debug_assert_eq!(node.position.count_moves(), node.excluded.is_some().into());
        match (node.excluded, node.in_check) {
            (Some(_), _) => node.window.alpha,
            (None, true) => Score::mated_in(self.stack.ply()),
            (None, false) => Score::DRAW,
        }
    }
}
