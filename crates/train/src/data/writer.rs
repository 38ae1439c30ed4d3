//! Adding games to a file.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::{ReadError, Reader, Record};

/// Games are forced to the disk this often, in case the power fails.
const SYNC_EVERY: Duration = Duration::from_secs(1);

/// An amount of self-play data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Whole games.
    pub games: u64,
    /// Their positions, each with a move and a score.
    pub positions: u64,
}

/// Appends games to a file, each in one write, so that a killed process loses no finished game.
#[derive(Debug)]
pub struct Writer {
    file: File,
    totals: Totals,
    /// For each series of seeds in the file, the number of its next game.
    next_numbers: HashMap<u32, u64>,
    synced: Instant,
}

impl Writer {
    /// Opens or creates a file, and locks it. `look` is shown its games and its damage, which is left
    /// alone.
    ///
    /// # Errors
    /// If the file cannot be used, holds something else, or is being written by another process.
    pub fn open(
        path: &Path,
        mut look: impl FnMut(Result<&Record, &ReadError>),
    ) -> Result<Writer, ReadError> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Windows' locks keep readers out as well, so there the file cannot be read while it grows.
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another process is adding games to it"),
            TryLockError::Error(error) => error,
        })?;
        let mut writer = Writer {
            file: file.try_clone()?,
            totals: Totals::default(),
            next_numbers: HashMap::new(),
            synced: Instant::now(),
        };
        for record in Reader::new(file) {
            match record {
                Ok(record) => {
                    look(Ok(&record));
                    writer.note(&record);
                }
                Err(damage @ ReadError::Damaged { .. }) => look(Err(&damage)),
                Err(error) => return Err(error),
            }
        }
        Ok(writer)
    }

    fn note(&mut self, record: &Record) {
        self.totals.games += 1;
        self.totals.positions += record.moves.len() as u64;
        let next = self.next_numbers.entry((record.seed >> 32) as u32).or_default();
        *next = (record.seed % (1 << 32) + 1).max(*next);
    }

    /// What the file holds.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// The first seed of `series` that comes after all those in the file. A seed's high half is its
    /// series, and its low half counts the games.
    pub fn next_seed(&self, series: u32) -> u64 {
        (u64::from(series) << 32).wrapping_add(self.next_numbers.get(&series).copied().unwrap_or(0))
    }

    /// Adds a game.
    ///
    /// # Errors
    /// If the game is too long, or cannot be written, as on a full disk. The file then stays as it was.
    pub fn append(&mut self, record: &Record) -> io::Result<()> {
        let bytes =
            record.encode().ok_or_else(|| io::Error::other("the game has too many moves"))?;
        let length = self.file.seek(SeekFrom::End(0))?;
        if let Err(error) = self.file.write_all(&bytes) {
            // If this fails too, readers pass over the stump.
            let _ = self.file.set_len(length);
            return Err(error);
        }
        self.note(record);
        if self.synced.elapsed() >= SYNC_EVERY {
            self.sync()?;
        }
        Ok(())
    }

    /// Waits until the games are on the disk.
    ///
    /// # Errors
    /// If they cannot be written after all.
    pub fn sync(&mut self) -> io::Result<()> {
        self.synced = Instant::now();
        self.file.sync_data()
    }
}
