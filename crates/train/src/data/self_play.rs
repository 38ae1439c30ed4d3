//! The engine against itself, on many threads.

use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use cpu_time::ThreadTime;
use tabiya_chess::Color;
use tabiya_engine::{Network, STACK_BYTES};

use super::{Players, Record, Starts};

/// Games that may wait while the disk is busy.
const BACKLOG: usize = 256;
const POLL_EVERY: Duration = Duration::from_millis(100);

/// Who plays. With that, a game is decided by its seed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelfPlay {
    /// The network to search over, or none for the hand-written evaluation.
    pub network: Option<Arc<Network>>,
    /// Nodes for each move, after which the search finishes its iteration.
    pub nodes: u64,
    /// Who takes one side, in a match. Seeds 2*n* and 2*n* + 1 then share their opening.
    pub challenger: Option<Challenger>,
    /// If there are any, a network without a challenger makes [`BestFirst`](tabiya_engine::BestFirst)
    /// playouts from them, and `nodes` does not apply.
    pub starts: Arc<Starts>,
}

/// The other player in a match.
#[derive(Clone, Debug)]
pub struct Challenger {
    /// Its network.
    pub network: Arc<Network>,
    /// Its nodes for each move.
    pub nodes: u64,
}

/// A game, and what it cost.
#[derive(Clone, Debug)]
pub struct Played {
    /// The game.
    pub record: Record,
    /// The CPU time of the thread that played it.
    pub time: Duration,
}

/// The shipped network, at 100 nodes a move.
impl Default for SelfPlay {
    fn default() -> SelfPlay {
        SelfPlay {
            network: Some(Network::shipped()),
            nodes: SelfPlay::NODES,
            challenger: None,
            starts: Arc::default(),
        }
    }
}

impl SelfPlay {
    /// The nodes for each move, unless others are asked for.
    pub const NODES: u64 = 100;

    /// The side that a challenger plays in the game with a seed.
    pub fn challengers_color(seed: u64) -> Color {
        if seed.is_multiple_of(2) { Color::White } else { Color::Black }
    }

    /// Plays the seeds from `first_seed` on, and gives `take` each game as it ends, until it breaks.
    ///
    /// # Errors
    /// If the threads or their memory cannot be had.
    pub fn run<T>(
        &self,
        threads: usize,
        first_seed: u64,
        mut take: impl FnMut(Played) -> ControlFlow<T>,
    ) -> io::Result<T> {
        let take = |game: Option<_>| game.map_or(ControlFlow::Continue(()), &mut take);
        self.run_polling(threads, first_seed, take)
    }

    /// The same, but while no game ends, `take` is often given none, so that it can break in time.
    pub(crate) fn run_polling<T>(
        &self,
        threads: usize,
        first_seed: u64,
        take: impl FnMut(Option<Played>) -> ControlFlow<T>,
    ) -> io::Result<T> {
        let (next_seed, is_over) = (&AtomicU64::new(first_seed), &AtomicBool::new(false));
        thread::scope(|scope| {
            let (sender, games) = mpsc::sync_channel(BACKLOG);
            for _ in 0..threads {
                let mut players = Players::new(self).map_err(io::Error::other)?;
                let sender = sender.clone();
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let seed = || next_seed.fetch_add(1, Relaxed);
                    while let Some(game) = players.play_timed(seed(), || is_over.load(Relaxed))
                        && sender.send(game).is_ok()
                    {}
                })?;
            }
            drop(sender);
            let next = || match games.recv_timeout(POLL_EVERY) {
                Err(mpsc::RecvTimeoutError::Disconnected) => None,
                game => Some(game.ok()),
            };
            let result = std::iter::from_fn(next).try_for_each(take).break_value();
            is_over.store(true, Relaxed);
            result.ok_or_else(|| io::Error::other("no thread is left to play"))
        })
    }
}

impl Players {
    /// [`play_unless`](Players::play_unless), with the time that it took.
    pub fn play_timed(&mut self, seed: u64, is_unwanted: impl Fn() -> bool) -> Option<Played> {
        let start = ThreadTime::now();
        self.play_unless(seed, is_unwanted).map(|record| Played { record, time: start.elapsed() })
    }
}
