//! One thread's alpha-beta search.
//!
//! [`deepening`] drives [`root`], which calls [`node`]. A node asks [`pruning`] whether it can be
//! settled at once, and otherwise goes through [`moves`], down to [`quiescence`].

mod correction;
mod deepening;
mod evaluation;
mod extensions;
mod history;
mod learning;
mod mate;
mod mate_in_one;
mod move_pruning;
mod moves;
mod node;
mod params;
mod picker;
mod pruning;
mod quiescence;
mod quiet_bonuses;
mod reductions;
mod root;
mod scored_moves;
pub(crate) mod see;
mod stack;
pub(crate) mod stop_check;
mod threats;
mod time_manager;
mod tt_key;
pub(crate) mod tunable;

use tabiya_chess::cpu::{Cpu, SmallTables};
use tabiya_chess::{Game, Move, Position, with_cpu};
use tabiya_search::{Bound, Depth, Limits, Line, TimeBudget, TranspositionTable};

pub(crate) use correction::Corrections;
use history::{History, PieceTo};
use stack::SearchStack;
use stop_check::StopCheck;

use crate::evaluator::Evaluator;
use crate::root_ranks::RootRanks;
use crate::tablebases::{self, Prober};
use crate::{Wdl, WinModel};

/// No node lies farther from the root.
pub(crate) const MAX_PLY: usize = Depth::MAX.0 as usize;

/// What every thread of one search is asked to do.
pub(crate) struct Task<'a> {
    pub game: &'a Game,
    /// The moves to choose among; at least one.
    pub candidates: &'a [Move],
    pub limits: &'a Limits<Move>,
    pub budget: TimeBudget,
    /// How many lines to find.
    pub lines: usize,
    pub tt: &'a TranspositionTable,
    /// The helper threads take no part, so that the result is repeatable.
    pub is_solo: bool,
    pub ranks: &'a RootRanks,
    /// The tablebases to consult inside the search.
    pub tablebases: Option<Prober<'a>>,
    pub shows_chances: bool,
}

impl Task<'_> {
    /// A line as the caller gets it.
    pub fn present(&self, mut line: Line<Move>) -> Line<Move> {
        let result = self.ranks.result(line.moves[0]);
        if let Some(result) = result.filter(|_| !line.score.is_mate()) {
            (line.score, line.bound) = (tablebases::score(result, 0).0, Bound::Exact);
        }
        line.chances = self.shows_chances.then(|| match result {
            Some(Wdl::BlessedLoss | Wdl::Draw | Wdl::CursedWin) => [0, 1000, 0],
            _ if self.draws_at_once(line.moves[0]) => [0, 1000, 0],
            _ => WinModel::SHIPPED.thousandths(self.game.position(), line.score),
        });
        line
    }

    fn draws_at_once(&self, mv: Move) -> bool {
        let mut game = self.game.clone();
        game.play(mv).is_ok() && game.outcome().is_some_and(|it| it.winner.is_none())
    }
}

/// What one thread has found.
pub(crate) struct ThreadResult {
    /// The best first; at least one.
    pub lines: Vec<Line<Move>>,
    /// The depth of its last whole iteration.
    pub finished_depth: u32,
}

/// What one thread keeps from search to search.
pub(crate) struct Worker {
    history: Box<History>,
    pub evaluator: Evaluator,
}

impl Worker {
    /// About the memory that one takes, with a megabyte for its evaluator.
    pub const BYTES: usize = size_of::<History>() + (1 << 20);

    pub fn new(evaluator: Evaluator) -> Worker {
        let mut worker = Worker { history: bytemuck::zeroed_box(), evaluator };
        // Memory counts as taken only once it is written, and the next check for room must see it.
        std::hint::black_box(&mut worker).forget();
        worker
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.history);
    }

    /// Searches until `stop_check` or the task's limits say stop.
    pub fn search<'a>(
        &'a mut self,
        task: &'a Task<'a>,
        corrections: &'a Corrections,
        stop_check: StopCheck<'a, '_>,
    ) -> ThreadResult {
        self.evaluator.set_root(task.game.position());
        self.history.age();
        with_cpu!(
            |cpu| Searcher::new(SmallTables(cpu), self, task, corrections, stop_check).deepen()
        )
    }
}

struct Searcher<'a, 'c, C> {
    cpu: C,
    task: &'a Task<'a>,
    tt: &'a TranspositionTable,
    history: &'a mut History,
    corrections: &'a Corrections,
    evaluator: &'a mut Evaluator,
    stop_check: StopCheck<'a, 'c>,
    stack: SearchStack,
    /// The depth of the current iteration.
    root_depth: Depth,
    /// The farthest ply that the current iteration has reached.
    selective_depth: usize,
    /// Null moves are off before this ply, while the result of one is verified.
    null_moves_from: usize,
}

impl<'a, 'c, C: Cpu> Searcher<'a, 'c, C> {
    fn new(
        cpu: C,
        worker: &'a mut Worker,
        task: &'a Task<'a>,
        corrections: &'a Corrections,
        stop_check: StopCheck<'a, 'c>,
    ) -> Self {
        Searcher {
            cpu,
            task,
            tt: task.tt,
            history: &mut worker.history,
            corrections,
            evaluator: &mut worker.evaluator,
            stop_check,
            stack: SearchStack::new(task.game),
            root_depth: Depth::ZERO,
            selective_depth: 0,
            null_moves_from: 0,
        }
    }

    /// Plays a move and steps down to the new position. `self.stack.pop()` steps back.
    #[inline(always)]
    fn make_move(&mut self, position: &Position, mv: Move) -> Position {
        debug_assert!(if mv == Move::NULL { !position.is_check() } else { position.is_legal(mv) });
        let child = position.play_unchecked(mv);
        self.tt.prefetch(tt_key::of(&child));
        self.evaluator.follow(self.stack.ply(), position, mv);
        let piece_to =
            if mv == Move::NULL { PieceTo::NONE } else { PieceTo::as_context(position, mv) };
        self.stack.push(piece_to, &child, child.checkers_on(self.cpu).any());
        self.corrections.prefetch(self.stack.here().correction_keys);
        self.stop_check.count_node();
        child
    }

    /// Starts loading the TT's entry for the position after a move that may be played soon.
    #[inline(always)]
    fn prefetch_child(&self, position: &Position, mv: Option<Move>) {
        if let Some(mv) = mv {
            self.tt.prefetch(tt_key::likely_after(position, mv));
        }
    }
}
