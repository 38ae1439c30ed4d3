//! The engine against itself.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Instant;

use tabiya_chess::{Color, Game};
use tabiya_engine::{
    Control, Engine, Limits, Method, Network, OutOfMemory, STACK_BYTES, openings::random_opening,
};

use super::{Record, Writer};

/// A small table stays in the processor's cache, and holds such short searches.
const HASH_MEGABYTES: usize = 1;
/// An iteration that runs this many times past the node limit is cut short.
const MOST_OVERRUN: u64 = 20;
/// A game is won once both sides have agreed on such a lead, in centipawns, for so many moves.
const WINNING_LEAD: (i16, usize) = (1_500, 6);
/// A game is drawn once the score has stayed so small for so many moves, but not before move 40.
const DEAD_DRAW: (i16, usize) = (6, 16);
const EARLIEST_DRAW: usize = 80;

/// An amount of self-play data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Whole games.
    pub games: u64,
    /// Their positions, each with a move and a score.
    pub positions: u64,
}

/// Plays the game that `seed` and `nodes` decide, given an engine with one thread.
pub fn play(engine: &mut Engine, seed: u64, nodes: u64) -> Record {
    play_unless(engine, seed, nodes, || false).expect("nothing breaks the game off")
}

/// Like [`play`], but gives up if `is_unwanted`, which is asked before each move.
pub fn play_unless(
    engine: &mut Engine,
    seed: u64,
    nodes: u64,
    is_unwanted: impl Fn() -> bool,
) -> Option<Record> {
    let clock = Instant::now();
    let mut limits = Limits::nodes(nodes.saturating_mul(MOST_OVERRUN));
    limits.soft_nodes = Some(nodes);
    let mut game = Game::new(random_opening(engine, seed, &clock));
    let mut moves = Vec::new();
    let winner = loop {
        if let Some(winner) =
            game.outcome().map(|outcome| outcome.winner).or_else(|| adjudicate(&game, &moves))
        {
            break winner;
        }
        if is_unwanted() {
            return None;
        }
        let decision = engine.search(&game, &limits, Control::new(&clock));
        let mv = decision.best_move().expect("a game with no outcome has a move");
        game.play(mv).expect("the engine plays legal moves");
        moves.push((mv, decision.score().value() as i16));
    };
    Some(Record { seed, start: *game.start(), moves, winner })
}

/// The winner, or none for a draw, if the scores leave no doubt.
fn adjudicate<M>(game: &Game, moves: &[(M, i16)]) -> Option<Option<Color>> {
    let last_mover = !game.position().turn();
    let lasted = |count: usize, test: &dyn Fn(i16) -> bool| {
        let for_last_mover = moves
            .iter()
            .rev()
            .zip([1, -1].into_iter().cycle())
            .map(|((_, score), sign)| score * sign);
        for_last_mover.take(count).take_while(|&score| test(score)).count() == count
    };
    if lasted(WINNING_LEAD.1, &|score| score >= WINNING_LEAD.0) {
        return Some(Some(last_mover));
    }
    (moves.len() >= EARLIEST_DRAW && lasted(DEAD_DRAW.1, &|score| score.abs() <= DEAD_DRAW.0))
        .then_some(None)
}

/// A run of self-play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generation {
    /// The network to search over, or none for the hand-written evaluation.
    pub network: Option<Arc<Network>>,
    /// The series of seeds to draw on; see [`Writer::next_seed`].
    pub series: u32,
    /// Nodes for each move, after which the search finishes its iteration.
    pub nodes: u64,
    /// Games played at once.
    pub threads: usize,
    /// The run ends when the file holds this many positions.
    pub positions: u64,
}

impl Generation {
    /// A run with the shipped network, on one thread, at 1,500 nodes a move, that never ends.
    pub fn new(series: u32) -> Generation {
        let network = Some(Network::shipped());
        Generation { network, series, nodes: 1_500, threads: 1, positions: u64::MAX }
    }

    /// An engine with which [`play`] gives this run's games.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn engine(&self) -> Result<Engine, OutOfMemory> {
        let mut engine = Engine::new(HASH_MEGABYTES)?;
        match &self.network {
            Some(network) => engine.settings.network = network.clone(),
            None => engine.settings.method = Method::Classical,
        }
        Ok(engine)
    }

    /// Adds games to `writer`, and tells `on_game` the file's totals after each.
    ///
    /// # Errors
    /// If a game cannot be written, or the threads or their memory cannot be had.
    pub fn run(&self, writer: &mut Writer, mut on_game: impl FnMut(Totals)) -> io::Result<()> {
        let next_seed = &AtomicU64::new(writer.next_seed(self.series));
        thread::scope(|scope| {
            // The players stop when they find the receiver gone.
            let (sender, records) = mpsc::sync_channel(self.threads);
            for _ in 0..self.threads {
                let (sender, mut engine) =
                    (sender.clone(), self.engine().map_err(io::Error::other)?);
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    while sender
                        .send(play(&mut engine, next_seed.fetch_add(1, Relaxed), self.nodes))
                        .is_ok()
                    {}
                })?;
            }
            drop(sender);
            while writer.totals().positions < self.positions
                && let Ok(record) = records.recv()
            {
                writer.append(&record)?;
                on_game(writer.totals());
            }
            Ok(())
        })
    }
}
