//! Choosing a move in any variant.

mod deepening;
mod history;
mod level;
mod moves;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod reductions;
mod search;
mod see;
mod threads;

use std::sync::atomic::AtomicU64;
use std::{fmt, time::Duration};

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use tabiya_search::memory::OutOfMemory;
use tabiya_search::{
    Control, Decision, Limits, Line, Progress, Signals, Statistics, TieBreak, TimeBudget,
    TranspositionTable,
};

use crate::board::{Repeats, scramble};
use crate::{Game, Move, Reason, Variant};
use history::History;
pub use level::Level;
use search::{Blur, Search, Task};

/// The settings of an [`Engine`] that may change from one search to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How many of the best moves get a line and a score.
    pub lines: usize,
    /// How many threads search. With more than one, results do not repeat. A level uses one.
    pub threads: usize,
    /// The time that each move loses outside the search, to pipes or networks.
    pub move_overhead: Duration,
    /// How well it plays; `None` is as well as it can.
    pub level: Option<Level>,
    /// The most centipawns by which positions are misjudged on purpose, so that games differ.
    pub variety: u16,
    /// Decides every random choice, together with the game.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Settings {
        let move_overhead = Duration::from_millis(10);
        Settings { lines: 1, threads: 1, move_overhead, level: None, variety: 0, seed: 0 }
    }
}

/// An engine for any variant. It remembers earlier searches until
/// [`new_game`](Engine::new_game), or until it is given another variant.
pub struct Engine {
    /// The settings for the next search.
    pub settings: Settings,
    tt: TranspositionTable,
    /// One for each thread.
    histories: Vec<History>,
    /// What the stored scores are good for.
    basis: Option<(Variant, Blur)>,
}

impl Engine {
    /// An engine with default settings, and a hash table of so many megabytes.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(hash_megabytes: usize) -> Result<Engine, OutOfMemory> {
        let tt = TranspositionTable::new(hash_megabytes)?;
        Ok(Engine { settings: Settings::default(), tt, histories: Vec::new(), basis: None })
    }

    /// Replaces the hash table with an empty one of so many megabytes.
    ///
    /// # Errors
    /// If there is not enough memory; the old table is then kept.
    pub fn resize_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        self.tt.resize(megabytes)
    }

    /// Forgets all that earlier searches found.
    pub fn new_game(&mut self) {
        if self.basis.take().is_some() {
            self.tt.clear();
            self.histories.clear();
        }
    }

    /// Chooses a move in the game's present position. If there is none, the one line has no moves,
    /// and the score of the result. The last reports to the listener are the lines returned.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits<Move>,
        mut control: Control<'_, Move>,
    ) -> Decision<Move> {
        let candidates = self.candidates(game, limits);
        let decision = match game.position().outcome().filter(|_| candidates.is_empty()) {
            Some(outcome) => {
                let score = search::score_of(outcome, game.position().turn(), 0);
                Decision::new(vec![Line::new(Vec::new(), score)], Statistics::default())
            }
            None => self.think(game, candidates, limits, &mut control),
        };
        for (line, rank) in decision.lines.iter().zip(1..) {
            control.report(&Progress::new(rank, line, decision.statistics));
        }
        decision
    }

    /// The moves to choose among. A low level now and then looks at only one.
    fn candidates(&self, game: &Game, limits: &Limits<Move>) -> Vec<Move> {
        let mut moves = game.position().legal_moves();
        if limits.moves.iter().any(|mv| moves.contains(mv)) {
            moves.retain(|mv| limits.moves.contains(mv));
        }
        let moment = game.position().key() ^ game.moves().len() as u64;
        let mut dice = Pcg64::seed_from_u64(scramble(self.settings.seed) ^ moment);
        if self.settings.level.is_some_and(|level| dice.random_ratio(level.lapses(), 1000)) {
            return moves.choose(&mut dice).copied().into_iter().collect();
        }
        moves
    }

    /// Forgets what is of no use under these rules and this blur.
    fn prepare(&mut self, variant: &Variant, blur: Blur, threads: usize) {
        let basis = Some((variant.clone(), blur));
        if self.basis != basis {
            self.new_game();
            self.basis = basis;
        }
        self.tt.start_search();
        self.histories.resize_with(threads, History::new);
    }

    fn think(
        &mut self,
        game: &Game,
        candidates: Vec<Move>,
        limits: &Limits<Move>,
        control: &mut Control<'_, Move>,
    ) -> Decision<Move> {
        let Settings { lines, threads, move_overhead, level, variety, seed } = self.settings;
        let blur = Blur::new(level.map_or(0, Level::blur).max(variety.into()), seed);
        self.prepare(
            game.position().variant(),
            blur,
            if level.is_some() { 1 } else { threads.max(1) },
        );
        let (history, helpers) = self.histories.split_first_mut().expect("there is a thread");
        let mut limits = limits.clone();
        limits.nodes = limits.nodes.into_iter().chain(level.map(Level::nodes)).min();
        let budget = TimeBudget::new(&limits, move_overhead);
        let (position, lines) = (game.position(), lines.max(1));
        let (rules, board) = (position.rules(), &position.board);
        let draws = |mv| {
            let outcome = board.play(rules, mv).outcome(rules, Repeats::FIRST);
            outcome.is_some_and(|outcome| outcome.reason == Reason::MoveLimit)
        };
        let rank = |moves: &[Move], limits: &Limits<Move>, budget| {
            let mut reset = position.clone();
            reset.board.clock = 0;
            // The main table is full of draws by the clock, which its keys know nothing of.
            let (game, scratch) = (Game::new(reset), TranspositionTable::new(2).ok());
            let tt = scratch.as_ref().unwrap_or(&self.tt);
            let control = &mut control.without_listener();
            let task = Task { game: &game, tt, blur, limits, budget, total: &AtomicU64::new(0) };
            Search::new(task, history, control).deepen(&game.position().board, moves, lines)
        };
        let tie_break = TieBreak::run(&candidates, draws, (&limits, budget), rank);
        let (candidates, limits) =
            tie_break.as_ref().map_or((&candidates, &limits), |it| (&it.candidates, &it.limits));
        let task = Task { game, tt: &self.tt, blur, limits, budget, total: &AtomicU64::new(0) };
        let help = |history: &mut History, signals: &Signals| {
            let mut control = Control::new(&Duration::ZERO).with_signals(signals);
            Search::new(task, history, &mut control).deepen(board, candidates, lines);
        };
        let mut search = |control: &mut Control<'_, Move>| {
            threads::with_helpers(helpers, help, || {
                Search::new(task, history, control).deepen(board, candidates, lines)
            })
        };
        match &tie_break {
            Some(tie_break) => tie_break.finish(control, board.is_past_move_limit(rules), search),
            None => search(control),
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("settings", &self.settings).finish_non_exhaustive()
    }
}
