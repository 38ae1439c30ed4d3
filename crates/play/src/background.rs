//! The one way to think in the background.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{io, panic};

use tabiya_search::{STACK_BYTES, Signals};

/// A search on a thread of its own. Dropping this tells it to stop, and does not wait for that.
#[derive(Debug)]
pub struct Background<T> {
    signals: Arc<Signals>,
    thread: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Background<T> {
    /// Starts `work`, which should obey the signals that it is given.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn start(
        is_pondering: bool,
        work: impl FnOnce(&Signals) -> T + Send + 'static,
    ) -> io::Result<Background<T>> {
        let signals = Arc::new(Signals::new());
        signals.set_pondering(is_pondering);
        let theirs = signals.clone();
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&theirs))?;
        Ok(Background { signals, thread: Some(thread) })
    }

    /// What steers it.
    pub fn signals(&self) -> &Signals {
        &self.signals
    }

    /// Whether [`finish`](Background::finish) would not wait.
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Tells it to stop, and waits for its result. Its panic goes on here.
    pub fn finish(mut self) -> T {
        self.signals.stop();
        let thread = self.thread.take().expect("only this takes it");
        thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.signals.stop();
    }
}
