//! Importing on many threads: each indexes one batch, and this one reads and stores them in order.

use std::collections::VecDeque;
use std::io::Read;
use std::{panic, thread};

use tabiya_chess::pgn::Reader;

use super::batch::Batch;
use super::{Import, ImportFault};
use crate::segment::Builder;
use crate::{Library, Result};

/// Each takes up to 100 MB, and one reader cannot feed more.
const MAX_THREADS: usize = 6;

impl Import {
    /// Imports a whole input, on up to so many threads.
    ///
    /// # Errors
    /// If the library fails. The import must then be started again.
    pub fn run(
        &mut self,
        library: &mut Library,
        input: impl Read,
        threads: usize,
        mut report: impl FnMut(&ImportFault),
    ) -> Result<()> {
        library.read(|store| self.catch_up(store))?;
        // One batch more keeps the cores busy while the disk is waited for. A slow download is
        // stored as it comes.
        let backlog =
            if self.fetch.is_some() || threads < 2 { 0 } else { threads.min(MAX_THREADS) + 1 };
        let (mut reader, mut working, mut idle) =
            (Reader::new(input), VecDeque::new(), Vec::<Builder>::new());
        loop {
            let batch = Batch::read(&mut reader, self.fetch.as_ref());
            let backlog = if batch.is_some() { backlog } else { 0 };
            let has_ended = batch.is_none();
            if let Some(batch) = batch {
                let (known, mut builder) = (self.known.clone(), idle.pop().unwrap_or_default());
                working.push_back(
                    thread::Builder::new()
                        .spawn(move || (batch.index(&known, &mut builder), builder))?,
                );
            }
            while working.len() > backlog
                && let Some(worker) = working.pop_front()
            {
                let (indexed, builder) =
                    worker.join().unwrap_or_else(|it| panic::resume_unwind(it));
                idle.push(builder);
                self.commit(library, indexed, &mut report)?;
            }
            if has_ended {
                return Ok(());
            }
        }
    }
}
