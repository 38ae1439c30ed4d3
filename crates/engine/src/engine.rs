//! The one entry through which everything asks for a move.

use std::fmt;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;
use tabiya_chess::{Game, Move};
use tabiya_nnue::Accumulators;
use tabiya_search::memory::OutOfMemory;
use tabiya_search::{
    Control, Decision, Limits, Line, Progress, Score, Statistics, TimeBudget, TranspositionTable,
};

use crate::bishop_knight::Solution;
use crate::people::Observer;
use crate::root_ranks::RootRanks;
use crate::search::Task;
use crate::tablebases::Prober;
use crate::threads::ThreadPool;
use crate::{Method, Settings, TooManyThreads, fifty_moves, neural};

/// A chess engine. It remembers earlier searches until [`new_game`](Engine::new_game).
pub struct Engine {
    /// The settings for the next search.
    pub settings: Settings,
    pub(crate) tt: TranspositionTable,
    /// None until the settings are first needed.
    pub(crate) threads: Option<ThreadPool>,
    bishop_knight: Option<Solution>,
    /// For the levels.
    pub(crate) observer: Option<Box<Observer>>,
}

impl Engine {
    /// The hash table's size unless another is asked for, in megabytes.
    pub const DEFAULT_HASH: usize = 16;

    /// An engine with default settings, and a hash table of so many megabytes.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(hash_megabytes: usize) -> Result<Engine, OutOfMemory> {
        Ok(Engine {
            settings: Settings::default(),
            tt: TranspositionTable::new(hash_megabytes)?,
            threads: None,
            bishop_knight: None,
            observer: None,
        })
    }

    /// Replaces the hash table with an empty one of so many megabytes.
    ///
    /// # Errors
    /// If there is not enough memory; the old table is then kept.
    pub fn resize_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        self.tt.resize(megabytes)
    }

    /// Forgets all that earlier searches found, so that the next behaves as a new engine's would.
    pub fn new_game(&mut self) {
        self.tt.clear();
        self.threads.iter_mut().for_each(ThreadPool::forget);
        _ = self.prepare();
    }

    /// Chooses a move in the game's current position. The last reports to the listener are the
    /// lines that are returned.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits<Move>,
        mut control: Control<'_, Move>,
    ) -> Decision<Move> {
        let mut candidates = game.position().legal_moves();
        if candidates.iter().any(|mv| limits.moves.contains(mv)) {
            candidates.retain(|mv| limits.moves.contains(&mv));
        }
        let decision = match (candidates.choose(&mut self.random_for(game)), self.settings.method) {
            (None, _) => game_over(game),
            // It has no score to report.
            (Some(&mv), Method::Random) => return Decision::from(mv),
            (Some(_), Method::Neural) => {
                let lines = self.best_by_network(game, &candidates, self.settings.lines.max(1));
                Decision::new(lines, Statistics::new(candidates.len() as u64, control.elapsed(), 0))
            }
            (Some(_), _) => match self.settings.level {
                Some(level) => self.play_at(level, game, &candidates, limits, &control),
                None => self.think(game, &candidates, limits, &mut control),
            },
        };
        for (index, line) in decision.lines.iter().enumerate() {
            control.report(&Progress::new(index + 1, line, decision.statistics));
        }
        decision
    }

    /// The best `count` moves by the network alone. Chance decides between equal ones.
    pub(crate) fn best_by_network(
        &self,
        game: &Game,
        candidates: &[Move],
        count: usize,
    ) -> Vec<Line<Move>> {
        let mut candidates = candidates.to_vec();
        candidates.shuffle(&mut self.random_for(game));
        let mut accumulators = Accumulators::new(self.settings.network.clone(), 1);
        neural::best_lines(&mut accumulators, game, &candidates, count)
    }

    fn think(
        &mut self,
        game: &Game,
        candidates: &[Move],
        limits: &Limits<Move>,
        control: &mut Control<'_, Move>,
    ) -> Decision<Move> {
        _ = self.prepare();
        self.tt.start_search();
        let mut task = task(&self.settings, &self.tt, game, candidates, limits);
        let prober = Prober::new(&self.settings).filter(|_| limits.mate.is_none());
        let mut ranks = prober.and_then(|it| it.rank_root(game, candidates)).unwrap_or_default();
        if !ranks.settles(candidates)
            && let Some(quickest) = quickest_mates(&mut self.bishop_knight, &task, control)
        {
            ranks.prefer(candidates, &quickest);
        }
        let contenders = ranks.contenders(candidates, task.lines);
        (task.ranks, task.candidates) = (&ranks, &contenders);
        // With the results known, the search is left to find a mate.
        task.tablebases = prober.filter(|_| !ranks.settles(&contenders));
        let threads = self.threads.as_mut().expect("they have been prepared");
        fifty_moves::search(threads, &task, task.lines, control)
    }

    /// Starts the threads for the present settings, which the next search would otherwise do
    /// on its own time.
    ///
    /// # Errors
    /// If more threads are asked for than fit in memory. [`Settings::threads`] then goes back to
    /// what it was.
    pub fn prepare(&mut self) -> Result<(), TooManyThreads> {
        let Settings { method, network: chosen, threads: wanted, .. } = &mut self.settings;
        let network = Some(&*chosen).filter(|_| *method != Method::Classical);
        // What was learnt under another evaluation would mislead this one.
        if self.threads.take_if(|threads| threads.network() != network).is_some() {
            self.tt.clear();
        }
        let threads = self.threads.get_or_insert_with(|| ThreadPool::new(network));
        if let Some(equal) = threads.network() {
            // Two copies of a network would be compared byte by byte before every move.
            chosen.clone_from(equal);
        }
        let outcome = threads.resize((*wanted).clamp(1, Settings::MAX_THREADS));
        *wanted = threads.size();
        outcome
    }

    /// Random numbers that depend on the seed and the game alone, not on earlier calls.
    pub(crate) fn random_for(&self, game: &Game) -> Pcg64 {
        let moment = game.position().key().wrapping_add(game.moves().len() as u64);
        Pcg64::seed_from_u64(moment ^ self.settings.seed.rotate_left(32))
    }
}

/// With bishop and knight and no tablebase, the candidates that mate soonest, if there is time to
/// work them out.
fn quickest_mates(
    solution: &mut Option<Solution>,
    task: &Task<'_>,
    control: &Control<'_, Move>,
) -> Option<Vec<Move>> {
    let position = task.game.position();
    if !Solution::applies(position) {
        return None;
    }
    let has_time = || {
        let is_early = task.budget.hard.is_none_or(|hard| control.elapsed() < hard / 2);
        is_early && !control.signals().is_stopped()
    };
    solution.get_or_insert_with(Solution::new).quickest(position, task.candidates, has_time)
}

/// A search without tablebases.
pub(crate) fn task<'a>(
    settings: &Settings,
    tt: &'a TranspositionTable,
    game: &'a Game,
    candidates: &'a [Move],
    limits: &'a Limits<Move>,
) -> Task<'a> {
    Task {
        game,
        candidates,
        limits,
        budget: TimeBudget::new(limits, settings.move_overhead),
        lines: settings.lines.max(1),
        tt,
        is_solo: false,
        ranks: RootRanks::NONE,
        tablebases: None,
        shows_chances: settings.shows_chances,
    }
}

fn game_over(game: &Game) -> Decision<Move> {
    let score = if game.position().is_check() { Score::mated_in(0) } else { Score::DRAW };
    Decision::new(vec![Line::new(Vec::new(), score)], Statistics::default())
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("settings", &self.settings)
            .field("tt", &self.tt)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use tabiya_chess::Position;
    use tabiya_search::Bound;

    use super::*;
    use crate::Tablebases;

    #[test]
    fn tablebase_probe_is_stored_in_the_hash_table() {
        let mut engine = Engine::new(1).unwrap();
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../syzygy/tests/tables");
        engine.settings.tablebases = Some(Tablebases::open(folder).unwrap());
        let mut game = Game::new(Position::from_fen("8/8/8/8/2k4r/8/8/1K5R w - -").unwrap());
        engine.search(&game, &Limits::depth(2), Control::new(&Instant::now()));

        game.play_text("Rxh4+").unwrap();
        let entry = engine.tt.probe(game.position().key(), 0).unwrap();
        assert_eq!(entry.result, Some((-Score::tablebase_win_in(0), Bound::Upper)));
        assert!(entry.depth > 2);
    }
}
