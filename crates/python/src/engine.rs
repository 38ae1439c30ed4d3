//! The engine in process, under `tabiya.engine.Engine`.

use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use tabiya_chess::{self as chess, Position};
use tabiya_engine::{Control, Limits, Line, Signals, Statistics, TimeLeft, Verdict};
use tabiya_play::{Player, Tabiya};

use crate::board::{Board, Held};
use crate::diagram::Move;
use crate::errors::{require_legal, value_error, warn};
use crate::waiting::interruptible;

/// The same player as behind `tabiya`'s UCI, with the same options.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct Searcher(Mutex<Tabiya>);

/// The fields of `tabiya.engine.Limit`. Times are in seconds.
#[derive(Debug, Default, FromPyObject, IntoPyObject)]
pub struct Limit {
    time: Option<f64>,
    depth: Option<u32>,
    nodes: Option<u64>,
    mate: Option<u32>,
    white_clock: Option<f64>,
    black_clock: Option<f64>,
    white_inc: Option<f64>,
    black_inc: Option<f64>,
    remaining_moves: Option<u32>,
}

impl Limit {
    fn for_search(&self, position: &Position) -> PyResult<Limits<chess::Move>> {
        let duration = |seconds: Option<f64>| {
            seconds.map(Duration::try_from_secs_f64).transpose().map_err(value_error)
        };
        let turn = position.turn();
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.mate) = (self.depth, self.nodes, self.mate);
        limits.move_time = duration(self.time)?;
        if let Some(remaining) = duration(turn.pick(self.white_clock, self.black_clock))? {
            let increment = duration(turn.pick(self.white_inc, self.black_inc))?;
            let mut clock = TimeLeft::new(remaining, increment.unwrap_or_default());
            clock.moves_to_go = self.remaining_moves;
            limits.time_left = Some(clock);
        }
        if limits.is_unbounded() {
            return Err(value_error(format_args!(
                "the limit needs a time, depth, nodes, mate or {turn}'s clock"
            )));
        }
        Ok(limits)
    }

    /// What a search is told, which has only the mover's clock.
    pub fn of(limits: &Limits<chess::Move>, position: &Position) -> Limit {
        let (depth, nodes, mate) = (limits.depth, limits.nodes, limits.mate);
        let time = limits.move_time.map(|time| time.as_secs_f64());
        let mut limit = Limit { time, depth, nodes, mate, ..Limit::default() };
        if let Some(clock) = limits.time_left {
            let own = (Some(clock.remaining.as_secs_f64()), Some(clock.increment.as_secs_f64()));
            (limit.white_clock, limit.white_inc) = position.turn().pick(own, (None, None));
            (limit.black_clock, limit.black_inc) = position.turn().pick((None, None), own);
            limit.remaining_moves = clock.moves_to_go;
        }
        limit
    }
}

/// One line of a finished search. The score is for the side to move.
#[derive(Debug, IntoPyObject)]
struct Finding {
    pv: Vec<Move>,
    centipawns: Option<i32>,
    mate: Option<i32>,
    depth: u32,
    seldepth: u32,
    nodes: u64,
    nps: u64,
    time: f64,
    hashfull: u32,
    tbhits: u64,
}

impl Finding {
    fn new(line: &Line<chess::Move>, work: Statistics, position: &Position) -> Finding {
        let (centipawns, mate) = match line.score.verdict() {
            Verdict::Centipawns(value) => (Some(value), None),
            Verdict::Mate(moves) => (None, Some(moves)),
        };
        Finding {
            pv: line.moves.iter().map(|&mv| Move::of(mv, position.variant())).collect(),
            centipawns,
            mate,
            depth: line.depth,
            seldepth: line.selective_depth,
            nodes: work.nodes,
            nps: work.nodes_per_second(),
            time: work.elapsed.as_secs_f64(),
            hashfull: work.hash_full,
            tbhits: work.tablebase_hits,
        }
    }
}

impl Searcher {
    /// Waiting for the lock could not be interrupted, so a second user is refused.
    fn claim(&self) -> PyResult<MutexGuard<'_, Tabiya>> {
        match self.0.try_lock() {
            Ok(player) => Ok(player),
            Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => Err(PyRuntimeError::new_err(
                "the engine is busy on another thread; give each thread an engine of its own",
            )),
        }
    }
}

fn set_option(player: &mut Tabiya, name: &str, value: &str) -> PyResult<()> {
    let options = player.options();
    let Some(option) = options.iter().find(|option| option.is_named(name)) else {
        let names: Vec<&str> = options.iter().map(|option| &*option.name).collect();
        let names = names.join(", ");
        return Err(value_error(format_args!("there is no option \"{name:.80}\"; try {names}")));
    };
    player.set_option(&option.name, option.read(value).map_err(value_error)?).map_err(value_error)
}

#[pymethods]
impl Searcher {
    #[new]
    fn new() -> PyResult<Searcher> {
        let player = Tabiya::new(0).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        Ok(Searcher(Mutex::new(player)))
    }

    /// Sets a UCI option.
    fn set_option(&self, py: Python<'_>, name: &str, value: &str) -> PyResult<()> {
        let warnings = py.detach(|| {
            let mut player = self.claim()?;
            set_option(&mut player, name, value).map(|()| player.take_warnings())
        })?;
        warnings.iter().try_for_each(|warning| warn(py, warning))
    }

    /// Forgets earlier searches.
    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.claim().map(|mut player| player.new_game()))
    }

    /// The best `lines` among `root_moves`, or among all moves if there are none.
    fn search(
        &self,
        board: &Bound<'_, Board>,
        limit: Limit,
        lines: i64,
        root_moves: Vec<Move>,
    ) -> PyResult<Vec<Finding>> {
        // A copy, so that other threads may use the board meanwhile.
        let game = board.game()?;
        let (position, signals) = (game.position(), Signals::new());
        let mut limits = limit.for_search(position)?;
        limits.moves =
            root_moves.iter().map(|&mv| require_legal(position, mv)).collect::<PyResult<_>>()?;
        let search = || {
            let (start, mut player) = (Instant::now(), self.claim()?);
            set_option(&mut player, "MultiPV", &lines.to_string())?;
            Ok(player.choose(&game, &limits, Control::new(&start).with_signals(&signals)))
        };
        let decision = interruptible(board.py(), || signals.stop(), search)?;
        let describe = |line| Finding::new(line, decision.statistics, position);
        Ok(decision.lines.iter().map(describe).collect())
    }
}
