//! A search's links to the outside: the time, signals coming in and reports going out.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Progress;

/// Tells how long a search has run. A browser, which has no [`Instant`], supplies its own.
pub trait Clock {
    /// The time since the search was asked for.
    fn elapsed(&self) -> Duration;
}

impl Clock for Instant {
    fn elapsed(&self) -> Duration {
        Instant::elapsed(self)
    }
}

/// A clock that stands still, for a search that only nodes or depth bound.
impl Clock for Duration {
    fn elapsed(&self) -> Duration {
        *self
    }
}

/// Flags by which another thread steers a running search.
#[derive(Debug, Default)]
pub struct Signals {
    stop: AtomicBool,
    pondering: AtomicBool,
}

impl Signals {
    /// Flags with nothing set.
    pub const fn new() -> Signals {
        Signals { stop: AtomicBool::new(false), pondering: AtomicBool::new(false) }
    }

    /// Asks the search to give its answer now.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`stop`](Signals::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// The flag behind [`stop`](Signals::stop), for work that takes a plain one.
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    /// While pondering, time limits wait. Afterwards they count from the start of the search.
    pub fn set_pondering(&self, pondering: bool) {
        self.pondering.store(pondering, Relaxed);
    }

    /// Whether the search runs on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}

/// The clock, the signals and the listener of one search.
///
/// ```
/// use std::time::Instant;
/// use tabiya_search::{Control, Progress, Signals};
///
/// let (start, signals) = (Instant::now(), Signals::new());
/// let mut listener = |progress: &Progress<'_, u16>| println!("depth {}", progress.line.depth);
/// let control = Control::new(&start).with_signals(&signals).with_listener(&mut listener);
/// signals.stop();
/// assert!(control.signals().is_stopped());
/// ```
pub struct Control<'a, M> {
    clock: &'a dyn Clock,
    signals: Option<&'a Signals>,
    own_signals: Signals,
    listener: Option<&'a mut Listener<'a, M>>,
    /// Those of an earlier search for the same move, which reports count too.
    pub(crate) earlier_nodes: u64,
}

type Listener<'a, M> = dyn FnMut(&Progress<'_, M>) + 'a;

impl<'a, M> Control<'a, M> {
    /// A search that nobody stops or listens to.
    pub fn new(clock: &'a dyn Clock) -> Self {
        Control {
            clock,
            signals: None,
            own_signals: Signals::new(),
            listener: None,
            earlier_nodes: 0,
        }
    }

    /// Lets another thread steer the search.
    #[must_use]
    pub fn with_signals(self, signals: &'a Signals) -> Self {
        Control { signals: Some(signals), ..self }
    }

    /// Has `listener` called, on the searching thread, with each new result.
    #[must_use]
    pub fn with_listener(self, listener: &'a mut Listener<'a, M>) -> Self {
        Control { listener: Some(listener), ..self }
    }

    /// The time since the search was asked for.
    pub fn elapsed(&self) -> Duration {
        self.clock.elapsed()
    }

    /// The signals that the search must obey.
    pub fn signals(&self) -> &Signals {
        self.signals.unwrap_or(&self.own_signals)
    }

    /// Passes a result to the listener.
    pub fn report(&mut self, progress: &Progress<'_, M>) {
        if let Some(listener) = &mut self.listener {
            let mut statistics = progress.statistics;
            statistics.nodes += self.earlier_nodes;
            listener(&Progress::new(progress.rank, progress.line, statistics));
        }
    }

    /// Whether anyone hears reports, so that they are worth preparing.
    pub fn has_listener(&self) -> bool {
        self.listener.is_some()
    }

    /// Lends the clock and the signals to a search of another type of move, and passes its reports on.
    pub fn relay<N: Copy, T>(
        self,
        convert: impl Fn(N) -> M,
        search: impl FnOnce(Control<'_, N>) -> T,
    ) -> T {
        let lent = Control::new(self.clock).with_signals(self.signals.unwrap_or(&self.own_signals));
        let Some(listener) = self.listener else { return search(lent) };
        search(lent.with_listener(&mut |progress: &Progress<'_, N>| {
            listener(&Progress::new(
                progress.rank,
                &progress.line.map(&convert),
                progress.statistics,
            ));
        }))
    }

    /// The same clock and signals, for a search whose progress is nobody's business.
    pub fn without_listener(&self) -> Control<'_, M> {
        Control::new(self.clock).with_signals(self.signals())
    }
}

impl<M> fmt::Debug for Control<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("signals", self.signals()).finish_non_exhaustive()
    }
}
