//! Counting nodes, and noticing when to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use tabiya_chess::Move;
use tabiya_search::{Control, Statistics, TranspositionTable};

/// Nodes between looks at the clock: a fraction of a millisecond.
const INTERVAL: u64 = 512;
/// The first iteration may run this long past any limit, so that the move is not blind.
const GRACE_NODES: u64 = 4_096;

/// What all threads of one search write to.
#[derive(Default)]
pub struct Totals {
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
    is_over: AtomicBool,
}

impl Totals {
    pub fn statistics(&self, elapsed: Duration, tt: &TranspositionTable) -> Statistics {
        let mut statistics = Statistics::new(self.nodes.load(Relaxed), elapsed, tt.fullness());
        statistics.tablebase_hits = self.tablebase_hits.load(Relaxed);
        statistics
    }

    pub fn count_tablebase_hit(&self) {
        self.tablebase_hits.fetch_add(1, Relaxed);
    }

    /// Tells every thread to stop.
    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }
}

/// The duties of the main thread alone.
pub struct MainThread<'a, 'c> {
    pub control: &'a mut Control<'c, Move>,
    pub deadline: Option<Duration>,
    pub node_limit: Option<u64>,
}

pub struct StopCheck<'a, 'c> {
    pub totals: &'a Totals,
    pub main_thread: Option<MainThread<'a, 'c>>,
    nodes: u64,
    published: u64,
    next_check: u64,
    has_result: bool,
    /// The search would have ended by now, had it not been pondering.
    pub stop_on_ponderhit: bool,
    is_stopped: bool,
}

impl<'a, 'c> StopCheck<'a, 'c> {
    pub fn new(totals: &'a Totals, main_thread: Option<MainThread<'a, 'c>>) -> Self {
        StopCheck {
            totals,
            main_thread,
            nodes: 0,
            published: 0,
            next_check: 1,
            has_result: false,
            stop_on_ponderhit: false,
            is_stopped: false,
        }
    }

    /// This thread's nodes.
    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Once this is true, scores mean nothing and must not be stored.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check_limits();
        }
    }

    /// Ends the grace of the first iteration.
    pub fn finish_iteration(&mut self) {
        self.has_result = true;
        self.check_limits();
    }

    /// Adds this thread's latest nodes to the total, and returns that.
    pub fn publish(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.totals.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    fn check_limits(&mut self) {
        let total = self.publish();
        self.next_check = self.nodes + INTERVAL;
        if let Some(MainThread { control, deadline, node_limit }) = &self.main_thread {
            let nodes_left = node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(total));
            self.next_check = self.nodes + nodes_left.clamp(1, INTERVAL);
            let is_late = self.stop_on_ponderhit
                || deadline.is_some_and(|deadline| control.elapsed() >= deadline);
            let is_spent = (is_late || nodes_left == 0) && !control.signals().is_pondering();
            if (is_spent || control.signals().is_stopped())
                && (self.has_result || self.nodes >= GRACE_NODES)
            {
                self.totals.end();
            }
        }
        self.is_stopped = self.totals.is_over.load(Relaxed);
    }
}
