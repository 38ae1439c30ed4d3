//! Lazy SMP: every thread searches the same position. They help each other through the
//! transposition table and the correction history, and vote on the move.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{process, thread};

use tabiya_chess::Move;
use tabiya_nnue::Network;
use tabiya_search::{Control, Decision, Line, STACK_BYTES, memory};

use crate::evaluator::Evaluator;
use crate::search::stop_check::{MainThread, StopCheck, Totals};
use crate::search::{Corrections, Task, ThreadResult, Worker};
use crate::voting;

/// More threads than the machine has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough free memory for {threads} threads")]
#[non_exhaustive]
pub struct TooManyThreads {
    /// How many were asked for.
    pub threads: usize,
}

/// The threads of one engine, and what they keep from search to search.
pub struct ThreadPool {
    /// It searches on the caller's thread.
    main: Worker,
    helpers: Option<Helpers>,
    corrections: Box<Corrections>,
}

/// Threads that sleep between searches, each with its worker.
struct Helpers {
    threads: rayon::ThreadPool,
    workers: Vec<Mutex<Worker>>,
    /// A process that is forked from this one has none of the threads.
    process: u32,
}

impl ThreadPool {
    /// One thread, which evaluates with a network or else by hand.
    pub fn new(network: Option<&Arc<Network>>) -> ThreadPool {
        let main = Worker::new(Evaluator::new(network));
        ThreadPool { main, helpers: None, corrections: bytemuck::zeroed_box() }
    }

    pub fn network(&self) -> Option<&Arc<Network>> {
        self.main.evaluator.network()
    }

    pub fn size(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, |helpers| helpers.workers.len())
    }

    /// Changes the number of threads, or else leaves it as it was. Fewer are never refused.
    pub fn resize(&mut self, threads: usize) -> Result<(), TooManyThreads> {
        self.helpers.take_if(|helpers| threads == 1 || helpers.process != process::id());
        if threads == self.size() {
            return Ok(());
        }
        match (Helpers::start(threads - 1, self.network()), &mut self.helpers) {
            (Some(started), helpers) => *helpers = Some(started),
            // With no room for a second pool, the first one's spare threads stay idle.
            (None, Some(old)) if threads <= old.workers.len() => old.workers.truncate(threads - 1),
            (None, _) => return Err(TooManyThreads { threads }),
        }
        Ok(())
    }

    pub fn forget(&mut self) {
        self.main.forget();
        bytemuck::write_zeroes(&mut *self.corrections);
        for worker in self.helpers.iter().flat_map(|helpers| &helpers.workers) {
            lock(worker).forget();
        }
    }

    pub fn search(&mut self, task: &Task<'_>, control: &mut Control<'_, Move>) -> Decision<Move> {
        let (totals, corrections) = (Totals::default(), &*self.corrections);
        if task.ranks.settles(task.candidates) {
            totals.count_tablebase_hit();
        }
        let main_thread =
            MainThread { control, deadline: task.budget.hard, node_limit: task.limits.nodes };
        let stop_check = StopCheck::new(&totals, Some(main_thread));
        let main_search = || self.main.search(task, corrections, stop_check);
        let lines = match self.helpers.as_ref().filter(|_| !task.is_solo) {
            Some(helpers) => helpers.search(task, corrections, &totals, main_search),
            None => main_search().lines,
        };
        let lines = lines.into_iter().map(|line| task.present(line)).collect();
        Decision::new(lines, totals.statistics(control.elapsed(), task.tt))
    }
}

impl Helpers {
    /// None if there is no room for them, or the system refuses one.
    fn start(count: usize, network: Option<&Arc<Network>>) -> Option<Helpers> {
        memory::check((count * Worker::BYTES) >> 20, 0).ok()?;
        memory::has_address_space(count, STACK_BYTES + Worker::BYTES).then_some(())?;
        let worker = |_| Mutex::new(Worker::new(Evaluator::new(network)));
        let workers = (0..count).map(worker).collect();
        Some(Helpers { threads: spawn(count)?, workers, process: process::id() })
    }

    /// Searches for as long as the main thread does.
    fn search(
        &self,
        task: &Task<'_>,
        corrections: &Corrections,
        totals: &Totals,
        main_search: impl FnOnce() -> ThreadResult,
    ) -> Vec<Line<Move>> {
        let results = Mutex::new(Vec::new());
        let main = self.threads.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| {
                let Some(mut worker) = self.workers.get(thread.index()).map(lock) else { return };
                let result = worker.search(task, corrections, StopCheck::new(totals, None));
                lock(&results).push(result);
            });
            let _ending = EndOnDrop(totals);
            main_search()
        });
        // A helper may not have reached the depth that was asked for.
        if task.lines > 1 || task.limits.depth.is_some_and(|depth| main.finished_depth >= depth) {
            return main.lines;
        }
        vec![voting::winner(&main, &lock(&results)).clone()]
    }
}

/// So many threads, if they leave room for the caller's own. Otherwise those that did start are
/// waited for, so that their stacks are free again.
fn spawn(count: usize) -> Option<rayon::ThreadPool> {
    let mut handles = Vec::new();
    let builder = rayon::ThreadPoolBuilder::new().num_threads(count).spawn_handler(|thread| {
        handles.push(thread::Builder::new().stack_size(STACK_BYTES).spawn(|| thread.run())?);
        Ok(())
    });
    let pool = builder.build().ok().filter(|pool| {
        // As a thread starts, the allocator reserves much address space for it.
        pool.broadcast(|_| ());
        memory::has_address_space(0, 0)
    });
    if pool.is_none() {
        handles.into_iter().for_each(|handle| _ = handle.join());
    }
    pool
}

/// A search that panicked leaves nothing behind that the next one relies on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops the helpers even if the listener panics, since the scope waits for them.
struct EndOnDrop<'a>(&'a Totals);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.end();
    }
}
