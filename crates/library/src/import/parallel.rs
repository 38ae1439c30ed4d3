//! Importing on many threads: some replay games, and others index the batches that are full.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::{mem, panic, thread};

use tabiya_chess::pgn::{Reader, map_games};

use super::{Import, ImportFault, digest};
use crate::{Library, Result};

/// Each batch that is being indexed takes about 80 MB.
const MAX_BUILDERS: usize = 6;

impl Import {
    /// Imports a whole input, on so many threads.
    ///
    /// # Errors
    /// If the library fails. The import must then be started again.
    pub fn run(
        &mut self,
        library: &mut Library,
        input: impl Read + Send,
        threads: usize,
        mut report: impl FnMut(&ImportFault),
    ) -> Result<()> {
        library.read(|store| self.catch_up(store))?;
        let account = self.account.clone();
        // A slow download is stored as it comes, and not a batch later.
        let builders = if account.is_some() { 0 } else { (threads / 2).min(MAX_BUILDERS) };
        thread::scope(|scope| {
            let mut building = VecDeque::new();
            let mut advance =
                |import: &mut Import, batch: super::Batch, backlog: usize| -> Result<()> {
                    building
                        .push_back(thread::Builder::new().spawn_scoped(scope, || batch.build())?);
                    while building.len() > backlog
                        && let Some(builder) = building.pop_front()
                    {
                        import.commit(
                            library,
                            builder.join().unwrap_or_else(|it| panic::resume_unwind(it)),
                        )?;
                    }
                    Ok(())
                };
            let read = map_games(
                Reader::new(input),
                threads,
                |game| Ok(digest(game, account.as_ref())),
                |arrival| {
                    let batch = self.accept(arrival, &mut report);
                    batch
                        .map_or(Ok(()), |batch| advance(self, batch, builders))
                        .map_err(io::Error::other)
                },
            );
            read.map_err(|error| error.downcast().unwrap_or_else(crate::Error::Io))?;
            let last = mem::take(&mut self.batch);
            advance(self, last, 0)
        })
    }
}
