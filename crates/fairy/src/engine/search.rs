//! The state of one search: the path to the present node, and when to stop.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tabiya_chess::Color;
use tabiya_search::{Control, Depth, Limits, Score, TimeBudget, TranspositionTable};

use super::history::History;
use super::picker::{MovePicker, is_quiet};
use crate::board::{Board, Repeats, Visit, scramble};
use crate::evaluation::Evaluator;
use crate::rules::{Fate, Rules};
use crate::{Game, Move, Outcome};

pub(super) const MAX_PLY: usize = Depth::MAX.0 as usize;
/// Nodes between looks at the clock.
const CLOCK_INTERVAL: u64 = 128;
/// The first iteration may run this long past any limit, so that the move is not blind.
const GRACE_NODES: u64 = 2048;

/// An error in the evaluation that is always the same for the same position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Blur {
    width: i32,
    salt: u64,
}

impl Blur {
    pub fn new(width: i32, seed: u64) -> Blur {
        Blur { width, salt: if width == 0 { 0 } else { scramble(seed) } }
    }

    fn of(self, board: &Board) -> i32 {
        match self.width {
            0 => 0,
            width => (scramble(board.key() ^ self.salt) % (2 * width as u64 + 1)) as i32 - width,
        }
    }
}

/// What is kept for each half-move from the root.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// Lent out while the node is searched, to spare an allocation.
    pub picker: MovePicker,
    pub tried: Vec<Move>,
    pub best_line: Vec<Move>,
    pub killer: Option<Move>,
    pub evaluation: Option<Score>,
    /// The move being searched; `None` for a pass.
    pub played: Option<Move>,
    pub piece_to: usize,
    pub was_quiet: bool,
    /// How many nodes at this ply have lately reached beta.
    pub cutoffs: u32,
}

/// What all threads of a search are given.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub game: &'a Game,
    pub tt: &'a TranspositionTable,
    pub blur: Blur,
    pub limits: &'a Limits<Move>,
    pub budget: TimeBudget,
    /// The nodes of all threads, each up to its last look at the clock.
    pub total: &'a AtomicU64,
}

pub(super) struct Search<'a, 'c> {
    pub rules: &'a Rules,
    pub evaluator: &'a Evaluator,
    pub tt: &'a TranspositionTable,
    pub history: &'a mut History,
    pub limits: &'a Limits<Move>,
    pub budget: TimeBudget,
    pub control: &'a mut Control<'c, Move>,
    pub frames: Vec<Frame>,
    /// The game's positions, and then those of the path, up to the present node's.
    visits: Vec<Visit>,
    /// Whether a static evaluation says enough to prune by. Forced captures make it swing wildly.
    pub trusts_evaluation: bool,
    /// How far scores swing, in quarters of how far they do in chess. It scales the margins.
    pub volatility: i32,
    pub root_depth: Depth,
    /// This thread's, and the others' when it last looked.
    pub nodes: u64,
    pub others_nodes: u64,
    /// The search would have ended by now, had it not been pondering.
    pub stop_on_ponderhit: bool,
    total: &'a AtomicU64,
    pub deepest_ply: usize,
    pub has_result: bool,
    /// Once this is true, scores mean nothing and must not be stored.
    pub is_stopped: bool,
    blur: Blur,
}

pub(super) fn score_of(outcome: Outcome, turn: Color, ply: usize) -> Score {
    match outcome.winner {
        None => Score::DRAW,
        Some(winner) if winner == turn => Score::mate_in(ply),
        Some(_) => Score::mated_in(ply),
    }
}

impl<'a, 'c> Search<'a, 'c> {
    pub fn new(
        task: Task<'a>,
        history: &'a mut History,
        control: &'a mut Control<'c, Move>,
    ) -> Self {
        let Task { game, tt, blur, limits, budget, total } = task;
        let variant = game.position().variant();
        let rules = variant.rules();
        let is_sharp = rules.counts_checks || rules.drops.captures_to_hand || rules.blasts;
        Search {
            rules,
            evaluator: variant.evaluator(),
            tt,
            history,
            limits,
            budget,
            control,
            frames: vec![Frame::default(); MAX_PLY + 2],
            visits: game.positions().iter().map(|position| position.board.visit()).collect(),
            trusts_evaluation: !rules.must_capture
                && !rules.is_giveaway()
                && rules.stalemate != Fate::Win
                && !rules.connection.is_on()
                && limits.mate.is_none(),
            volatility: if is_sharp { 7 } else { 4 },
            root_depth: Depth::ZERO,
            nodes: 0,
            others_nodes: 0,
            stop_on_ponderhit: false,
            total,
            deepest_ply: 0,
            has_result: false,
            is_stopped: false,
            blur,
        }
    }

    pub fn evaluate(&self, board: &Board) -> Score {
        Score::centipawns(self.evaluator.evaluate(self.rules, board) + self.blur.of(board))
    }

    /// Steps from the node at `ply` to a child. [`leave`](Search::leave) steps back.
    #[inline]
    pub fn enter(&mut self, board: &Board, child: &Board, played: Option<Move>, ply: usize) {
        let visit = child.visit();
        self.tt.prefetch(visit.key);
        self.visits.push(visit);
        self.frames[ply].piece_to = played.map_or(0, |mv| self.piece_to(board, mv));
        self.frames[ply].was_quiet = played.is_some_and(|mv| is_quiet(board, mv));
        self.frames[ply].played = played;
        self.frames[ply + 1].best_line.clear();
        self.deepest_ply = self.deepest_ply.max(ply + 1);
        self.nodes += 1;
        if self.nodes.is_multiple_of(CLOCK_INTERVAL) {
            self.others_nodes =
                self.total.fetch_add(CLOCK_INTERVAL, Relaxed) + CLOCK_INTERVAL - self.nodes;
        }
        if self.has_result || self.nodes >= GRACE_NODES {
            self.is_stopped |= self.is_out_of_nodes()
                || (self.nodes.is_multiple_of(CLOCK_INTERVAL) && self.is_out_of_time());
        }
    }

    #[inline]
    pub fn leave(&mut self) {
        self.visits.pop();
    }

    /// The present node's key.
    pub fn key(&self) -> u64 {
        self.visits[self.visits.len() - 1].key
    }

    pub fn is_out_of_nodes(&self) -> bool {
        self.limits.nodes.is_some_and(|limit| self.nodes + self.others_nodes >= limit)
            && !self.control.signals().is_pondering()
    }

    pub fn is_out_of_time(&self) -> bool {
        let signals = self.control.signals();
        let is_late = self.budget.hard.is_some_and(|deadline| self.control.elapsed() >= deadline);
        signals.is_stopped() || ((is_late || self.stop_on_ponderhit) && !signals.is_pondering())
    }

    /// The score of a node where the game is over for a reason other than a lack of moves.
    pub fn verdict(&self, board: &Board, ply: usize) -> Option<Score> {
        let rules = self.rules;
        if let Some(outcome) = board.sudden_end(rules) {
            return Some(score_of(outcome, board.turn, ply));
        }
        let repeats = self.repeats(board, ply);
        let may_be_over =
            repeats.count > 1 || board.is_past_move_limit(rules) || board.is_dead(rules);
        let outcome = may_be_over.then(|| board.outcome(rules, repeats))??;
        Some(score_of(outcome, board.turn, ply))
    }

    /// How often the position counts as having stood. If repeating draws, then what could be
    /// repeated once within the search could be repeated often enough.
    fn repeats(&self, board: &Board, ply: usize) -> Repeats {
        let rules = self.rules;
        let since_pass = self.frames[..ply].iter().rev().position(|frame| frame.played.is_none());
        let reach =
            board.repetition_window(rules).min(since_pass.unwrap_or(usize::MAX)).saturating_add(1);
        let visits = || self.visits.iter().rev().copied().take(reach);
        match visits().step_by(2).skip(1).position(|visit| visit.key == self.key()) {
            None => Repeats::FIRST,
            Some(turns) if 2 * turns + 2 < ply && rules.repetition.fate == Fate::Draw => {
                Repeats::among(visits(), 2).endless()
            }
            Some(_) => Repeats::among(visits(), rules.repetition.enough()),
        }
    }

    /// Makes `mv` and its child's line the best line of the node at `ply`.
    pub fn extend_line(&mut self, mv: Move, ply: usize) {
        let (own, deeper) = self.frames.split_at_mut(ply + 1);
        let line = &mut own[ply].best_line;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&deeper[0].best_line);
    }
}
