//! Perft on many threads, with an optional shared table.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::table::PerftCache;
use crate::{Move, Position};

/// Subtrees this shallow take about a millisecond, and are counted by the thread that holds them.
const UNSPLIT_DEPTH: u32 = 4;
/// Below this depth, counting again is cheaper than a look-up that misses the cache.
const SHALLOWEST_STORED: u32 = 2;

/// The means that [`divide_in_parallel`] may use.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The number of threads; 0 means one for each core.
    pub threads: usize,
    /// The size of the table of subtree counts; 0 means none.
    pub hash_megabytes: usize,
    /// Called from any thread with each further share of the work that is done. The shares add up
    /// to 1.
    pub progress: Option<&'a (dyn Fn(f64) + Sync)>,
    /// Ends the count early once it is set.
    pub stop: Option<&'a AtomicBool>,
}

impl core::fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Options")
            .field("threads", &self.threads)
            .field("hash_megabytes", &self.hash_megabytes)
            .finish_non_exhaustive()
    }
}

/// Why [`divide_in_parallel`] has no counts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParallelError {
    /// There is not this many megabytes of memory.
    #[error("cannot allocate a table of {0} MB")]
    Memory(usize),
    /// The system refused to start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The stop flag was set.
    #[error("the count was stopped")]
    Stopped,
}

/// Gives what [`divide`](super::divide) does. Idle threads steal small subtrees from busy ones.
///
/// # Errors
/// If the memory or the threads cannot be had, or the count is stopped.
pub fn divide_in_parallel(
    position: &Position,
    depth: u32,
    options: Options<'_>,
) -> Result<Vec<(Move, u64)>, ParallelError> {
    let Some(below) = depth.checked_sub(1) else { return Ok(Vec::new()) };
    let table = match options.hash_megabytes {
        0 => None,
        megabytes => Some(PerftCache::new(megabytes).ok_or(ParallelError::Memory(megabytes))?),
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(options.threads)
        .build()
        .map_err(|error| ParallelError::Threads(error.to_string()))?;

    let counter = Counter { table, options };
    let moves = position.legal_moves();
    let share = 1.0 / moves.len() as f64;
    let count_after = |&mv| (mv, counter.split(&position.play_unchecked(mv), below, share));
    let counts = pool.install(|| moves.par_iter().with_max_len(1).map(count_after).collect());
    if counter.is_stopped() { Err(ParallelError::Stopped) } else { Ok(counts) }
}

struct Counter<'a> {
    table: Option<PerftCache>,
    options: Options<'a>,
}

impl Counter<'_> {
    fn is_stopped(&self) -> bool {
        self.options.stop.is_some_and(|stop| stop.load(Relaxed))
    }

    /// Counts a subtree that is `share` of the whole job, offering its parts to other threads.
    fn split(&self, position: &Position, depth: u32, share: f64) -> u64 {
        let mut unreported = share;
        let count = self.remembered(position, depth, || {
            if self.is_stopped() {
                return 0;
            }
            if depth <= UNSPLIT_DEPTH {
                return self.count_children(position, depth);
            }
            let moves = position.legal_moves();
            let part = share / moves.len() as f64;
            unreported = if moves.is_empty() { share } else { 0.0 };
            let count_after = |&mv| self.split(&position.play_unchecked(mv), depth - 1, part);
            moves.par_iter().with_max_len(1).map(count_after).sum()
        });
        if let Some(progress) = self.options.progress {
            progress(unreported);
        }
        count
    }

    fn count_children(&self, position: &Position, depth: u32) -> u64 {
        if self.table.is_none() || depth <= SHALLOWEST_STORED {
            return super::count(position, depth);
        }
        let count_after = |&mv| {
            let child = position.play_unchecked(mv);
            self.remembered(&child, depth - 1, || self.count_children(&child, depth - 1))
        };
        position.legal_moves().iter().map(count_after).sum()
    }

    fn remembered(&self, position: &Position, depth: u32, count: impl FnOnce() -> u64) -> u64 {
        let Some(table) = self.table.as_ref().filter(|_| depth >= SHALLOWEST_STORED) else {
            return count();
        };
        table.get(position.key(), depth).unwrap_or_else(|| {
            let count = count();
            table.insert(position.key(), depth, count);
            count
        })
    }
}
