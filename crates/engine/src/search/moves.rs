//! Trying a node's moves in turn.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::{Depth, Score, Window};

use super::Searcher;
use super::node::{Node, NodeKind, Principal, Query, Scout};
use super::params::*;
use super::picker::{Picker, is_noisy};
use super::pruning::has_officer;
use super::threats::Threats;

/// A move that is about to be tried.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_noisy: bool,
    pub history: i32,
}

/// How a node's moves have done so far.
pub struct Standing {
    /// The node's window, with alpha raised by each better move.
    pub window: Window,
    pub best_score: Score,
    /// The last move to raise alpha.
    pub best_move: Option<Move>,
    /// The first few moves that did not.
    pub failures: ArrayVec<Move, 32>,
}

impl Standing {
    #[inline(always)]
    pub fn new(window: Window) -> Standing {
        Standing {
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
    pub(super) fn search_moves<N: NodeKind>(&mut self, node: &Node<'_>) -> Score {
        self.path.here_mut().threats = Threats::against_mover(self.cpu, node.position);
        let mut picker = Picker::all(node.table_move, self.path.here().killer);
        let mut standing = Standing::new(node.window);
        let mut number = 0;
        while let Some(mv) = picker.next(self.cpu, node.position, &self.path, self.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(node.position, mv, number);
            // Nothing is skipped until some move avoids mate, so that mates are proven.
            let may_prune = !standing.best_score.is_loss() && has_officer(node.position);
            if may_prune && self.is_hopeless(node, standing.window.alpha, &candidate, &mut picker) {
                continue;
            }
            self.anticipate(node.position, picker.upcoming());
            let extension = match self.singular_extension::<N>(node, mv) {
                ControlFlow::Continue(extension) => extension,
                ControlFlow::Break(score) => return score,
            };
            let score = self.search_move::<N>(node, &standing, &candidate, extension);
            if self.watch.is_stopped() {
                return Score::DRAW;
            }
            if standing.record(mv, score) && N::IS_PRINCIPAL {
                self.path.extend_line(mv);
            }
            if standing.is_cutoff() {
                break;
            }
        }
        if number == 0 {
            return self.score_without_moves(node);
        }
        self.learn(node, &standing);
        standing.best_score
    }

    #[inline(always)]
    pub(super) fn candidate(&self, position: &Position, mv: Move, number: i32) -> Candidate {
        let is_noisy = is_noisy(position, mv);
        let history = match is_noisy {
            true => self.history.noisy(position, mv),
            false => self.history.quiet(self.path.context(0)).merit(self.quiet(position, mv)),
        };
        Candidate { mv, number, is_noisy, history }
    }

    /// Principal-variation search: the first move gets the whole window. The others are only asked
    /// whether they beat it, and are searched in full if they do.
    #[inline(always)]
    pub(super) fn search_move<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        standing: &Standing,
        candidate: &Candidate,
        mut extension: i32,
    ) -> Score {
        let quiet = (!candidate.is_noisy).then(|| self.quiet(node.position, candidate.mv));
        let child = self.descend(node.position, candidate.mv);
        self.path.here_mut().quiet = quiet;
        if self.deserves_check_extension(node, candidate.mv) {
            extension = 1;
        }
        self.path.here_mut().double_extensions += i32::from(extension > 1);
        let depth = node.depth - 1 + extension;

        let mut score = Score::INFINITE;
        if !N::IS_PRINCIPAL || candidate.number > 1 {
            let reduction = self.late_move_reduction::<N>(node, candidate);
            score = self.scout(node, standing, &child, depth, reduction);
        }
        if N::IS_PRINCIPAL && score > standing.window.alpha {
            score = -self.search::<Principal>(&child, Query::new(-standing.window, depth, false));
        }
        self.path.pop();
        score
    }

    /// Asks whether the move that led to `child` beats alpha: at reduced depth first, if it is late.
    #[inline(always)]
    fn scout(
        &mut self,
        node: &Node<'_>,
        standing: &Standing,
        child: &Position,
        mut depth: Depth,
        reduction: i32,
    ) -> Score {
        let alpha = standing.window.alpha;
        let window = -Window::above(alpha);
        let reduced = (depth - reduction).max(Depth::ONE);
        if reduced < depth {
            self.path.here_mut().reduction = depth.0 - reduced.0;
            let score = -self.search::<Scout>(child, Query::new(window, reduced, true));
            self.path.here_mut().reduction = 0;
            // A surprise is checked the more deeply, the greater it is.
            let lead = score - standing.best_score;
            depth = depth + i32::from(lead > deeper_research_margin())
                - i32::from(lead < shallower_research_margin());
            if score <= alpha || depth <= reduced {
                return score;
            }
        }
        -self.search::<Scout>(child, Query::new(window, depth, !node.expects_cutoff))
    }

    #[inline(always)]
    fn score_without_moves(&self, node: &Node<'_>) -> Score {
        match (node.excluded, node.in_check) {
            (Some(_), _) => node.window.alpha,
            (None, true) => Score::mated_in(self.path.ply()),
            (None, false) => Score::DRAW,
        }
    }
}
