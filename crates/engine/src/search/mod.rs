//! One thread's alpha-beta search.
//!
//! [`deepening`] drives [`root`], which calls [`node`]. A node asks [`pruning`] whether it can be
//! settled at once, and otherwise goes through [`moves`], down to [`quiescence`].

mod correction;
mod deepening;
mod extensions;
mod history;
mod learning;
mod mate;
mod moves;
mod node;
mod params;
mod picker;
mod pruning;
mod quiescence;
mod ranking;
mod reductions;
mod root;
pub(crate) mod see;
mod stack;
mod threats;
mod time_manager;
pub(crate) mod tunable;
pub(crate) mod watch;

use tabiya_chess::cpu::{Cpu, SmallTables};
use tabiya_chess::{Game, Move, Position, with_cpu};
use tabiya_search::{Bound, Depth, Limits, Line, TimeBudget, TranspositionTable};

use correction::Corrections;
use history::{History, PieceTo};
use stack::SearchStack;
use watch::Watch;

use crate::evaluator::Evaluator;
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
    /// What the tablebases say of the position; the candidates all keep that result.
    pub known_result: Option<Wdl>,
    /// The tablebases to consult inside the search.
    pub tablebases: Option<Prober<'a>>,
    pub shows_chances: bool,
}

impl Task<'_> {
    /// A line as the caller gets it.
    pub fn present(&self, mut line: Line<Move>) -> Line<Move> {
        if let Some(result) = self.known_result.filter(|_| !line.score.is_mate()) {
            (line.score, line.bound) = (tablebases::score(result, 0).0, Bound::Exact);
        }
        line.chances = self.shows_chances.then(|| match self.known_result {
            Some(Wdl::BlessedLoss | Wdl::Draw | Wdl::CursedWin) => [0, 1000, 0],
            _ => WinModel::SHIPPED.thousandths(self.game.position(), line.score),
        });
        line
    }
}

/// What one thread keeps from search to search.
pub(crate) struct Worker {
    history: Box<History>,
    corrections: Box<Corrections>,
    pub evaluator: Evaluator,
}

impl Worker {
    /// About the memory that one takes, with a megabyte for its evaluator.
    pub const BYTES: usize = size_of::<History>() + size_of::<Corrections>() + (1 << 20);

    pub fn new(evaluator: Evaluator) -> Worker {
        let (history, corrections) = (bytemuck::zeroed_box(), bytemuck::zeroed_box());
        let mut worker = Worker { history, corrections, evaluator };
        // Memory counts as taken only once it is written, and the next check for room must see it.
        std::hint::black_box(&mut worker).forget();
        worker
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.corrections);
    }

    /// Searches until `watch` or the task's limits say stop, and returns the best lines.
    pub fn search<'a>(&'a mut self, task: &'a Task<'a>, watch: Watch<'a, '_>) -> Vec<Line<Move>> {
        self.evaluator.set_root(task.game.position());
        with_cpu!(|cpu| Searcher::new(SmallTables(cpu), self, task, watch).deepen())
    }
}

struct Searcher<'a, 'c, C> {
    cpu: C,
    task: &'a Task<'a>,
    tt: &'a TranspositionTable,
    history: &'a mut History,
    corrections: &'a mut Corrections,
    evaluator: &'a mut Evaluator,
    watch: Watch<'a, 'c>,
    stack: SearchStack,
    /// The depth of the current iteration.
    root_depth: Depth,
    /// The farthest ply that the current iteration has reached.
    selective_depth: usize,
    /// Null moves are off before this ply, while the result of one is verified.
    null_moves_from: usize,
}

impl<'a, 'c, C: Cpu> Searcher<'a, 'c, C> {
    fn new(cpu: C, worker: &'a mut Worker, task: &'a Task<'a>, watch: Watch<'a, 'c>) -> Self {
        Searcher {
            cpu,
            task,
            tt: task.tt,
            history: &mut worker.history,
            corrections: &mut worker.corrections,
            evaluator: &mut worker.evaluator,
            watch,
            stack: SearchStack::new(task.game),
            root_depth: Depth::ZERO,
            selective_depth: 0,
            null_moves_from: 0,
        }
    }

    /// Plays a move and steps down to the new position. `self.path.pop()` steps back.
    #[inline(always)]
    fn make_move(&mut self, position: &Position, mv: Move) -> Position {
        debug_assert!(if mv == Move::NULL { !position.is_check() } else { position.is_legal(mv) });
        let child = position.play_unchecked(mv);
        self.tt.prefetch(child.key());
        self.evaluator.follow(self.stack.ply(), position, mv);
        let piece_to = if mv == Move::NULL { PieceTo::NONE } else { PieceTo::new(position, mv) };
        self.stack.push(piece_to, &child, child.checkers_on(self.cpu).any());
        self.watch.count_node();
        child
    }

    /// Starts loading the TT's entry for the position after a move that may be played soon.
    #[inline(always)]
    fn prefetch_child(&self, position: &Position, mv: Option<Move>) {
        if let Some(mv) = mv {
            self.tt.prefetch(position.likely_key_after(mv));
        }
    }
}
