//! Reading a file in the background, a little ahead of Python.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::{process, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tabiya_chess::pgn::{Error, RawGame, Reader, map_games};

use super::input::{self, Input};
use super::{Selection, Troubles};
use crate::arguments::cores;
use crate::errors::warn;
use crate::waiting::{guarded, receive};

/// What every reader in the background is told. `tabiya._selection` checks it.
#[derive(Debug, FromPyObject)]
pub struct Job {
    pub path: PathBuf,
    pub selection: Selection,
    /// Rows in a batch.
    pub size: usize,
    threads: Option<usize>,
    errors: String,
}

#[derive(Debug)]
enum News<T> {
    Batch(T),
    Warning(String),
    Failure(PyErr),
}

/// Python's end. Dropping it ends the reading.
#[derive(Debug)]
pub struct Feed<T> {
    news: Mutex<Receiver<News<T>>>,
    is_abandoned: Arc<AtomicBool>,
    process: u32,
}

/// The reading thread's end.
#[derive(Debug)]
pub struct Outlet<T> {
    news: SyncSender<News<T>>,
    is_abandoned: Arc<AtomicBool>,
    pub troubles: Troubles,
}

impl<T: Send + 'static> Feed<T> {
    /// Opens the file now, and has `read` go through it.
    pub fn start(
        py: Python<'_>,
        job: Job,
        read: impl FnOnce(&Job, Input, &mut Outlet<T>) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Feed<T>> {
        let troubles = Troubles::new(job.path.display().to_string(), &job.errors)?;
        let input = py.detach(|| input::open(&job.path))?;
        let ((sender, news), is_abandoned) = (mpsc::sync_channel(2), Arc::<AtomicBool>::default());
        let mut outlet = Outlet { news: sender, is_abandoned: is_abandoned.clone(), troubles };
        thread::Builder::new().spawn(move || {
            let result = guarded(|| read(&job, input, &mut outlet));
            let last = outlet.troubles.conclude();
            outlet.warn(last);
            outlet.warn(job.selection.unknown_tag(&outlet.troubles.source));
            result.unwrap_or_else(|error| outlet.tell(News::Failure(error)));
        })?;
        Ok(Feed { news: Mutex::new(news), is_abandoned, process: process::id() })
    }

    pub fn next(&self, py: Python<'_>) -> PyResult<Option<T>> {
        require_process(self.process)?;
        loop {
            match receive(py, &self.news)? {
                None => return Ok(None),
                Some(News::Batch(batch)) => return Ok(Some(batch)),
                Some(News::Warning(message)) => warn(py, message)?,
                Some(News::Failure(error)) => return Err(error),
            }
        }
    }
}

/// Refuses to read on in a child of the process that made the reader.
pub fn require_process(maker: u32) -> PyResult<()> {
    let message = "this reader does not survive a fork; make it in the process that uses it";
    if process::id() == maker { Ok(()) } else { Err(PyRuntimeError::new_err(message)) }
}

impl<T> Drop for Feed<T> {
    fn drop(&mut self) {
        self.is_abandoned.store(true, Relaxed);
    }
}

impl<T> Outlet<T> {
    /// Waits while Python has batches that it has not taken.
    pub fn send(&self, batch: T) {
        self.tell(News::Batch(batch));
    }

    pub fn warn(&self, message: Option<String>) {
        message.into_iter().for_each(|message| self.tell(News::Warning(message)));
    }

    fn tell(&self, news: News<T>) {
        // If nobody listens, the reading stops at its next look at `is_abandoned`.
        drop(self.news.send(news));
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Relaxed)
    }

    /// Does `work` on each game on many threads, and gives `accept` the results in the file's order.
    pub fn map_games<R: Send>(
        &mut self,
        input: Input,
        job: &Job,
        work: impl Fn(&RawGame<'_>) -> Result<R, Error> + Sync,
        mut accept: impl FnMut(&Outlet<T>, R) -> PyResult<()>,
    ) -> PyResult<()> {
        let (threads, mut failure) = (job.threads.unwrap_or_else(cores).max(1), None);
        let ended = map_games(Reader::new(input), threads, work, |result| {
            match result.map_err(|error| self.troubles.in_pgn(error)) {
                Ok(done) => failure = accept(self, done).err(),
                Err(Ok(warning)) => self.warn(warning),
                Err(Err(error)) => failure = Some(error),
            }
            let must_stop = failure.is_some() || self.is_abandoned();
            if must_stop { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
        });
        failure.map_or_else(|| Ok(ended?), Err)
    }
}
