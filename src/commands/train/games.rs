//! Reading training data for a command that learns from it.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;
use tabiya_train::data::{self, ReadError, Record};
use tabiya_train::interchange::{self, Entry};

use crate::input::{self, Input};
use crate::terminal;

/// A file's faults after so many are only counted.
const MOST_WARNINGS: u64 = 20;

/// Gives `take` each self-play game with the number of its file, until it breaks off that file.
/// Damage is reported and passed over.
pub fn read(
    files: &[PathBuf],
    take: impl FnMut(usize, &Record) -> ControlFlow<()>,
) -> anyhow::Result<()> {
    read_with(files, data::Reader::new, take)
}

/// The same for files in any format.
pub fn read_any(
    files: &[PathBuf],
    take: impl FnMut(usize, &Entry) -> ControlFlow<()>,
) -> anyhow::Result<()> {
    read_with(files, interchange::Reader::new, take)
}

fn read_with<T, R: Iterator<Item = Result<T, ReadError>>>(
    files: &[PathBuf],
    reader: impl Fn(Input) -> R,
    mut take: impl FnMut(usize, &T) -> ControlFlow<()>,
) -> anyhow::Result<()> {
    let (status, mut faults) = (terminal::status_line(), Faults::default());
    for (number, path) in distinct(files) {
        status.set_message(terminal::plain(&format!("Reading {}", path.display())));
        for entry in reader(input::open(path)?) {
            match entry {
                Ok(entry) if take(number, &entry).is_break() => break,
                Ok(_) => {}
                Err(damage) if damage.is_partial() => status.suspend(|| faults.warn(path, &damage)),
                Err(error) => return Err(error).context(format!("cannot read {}", path.display())),
            }
        }
        status.suspend(|| faults.sum_up());
    }
    status.finish_and_clear();
    Ok(())
}

/// The files with their numbers, but for those that are named a second time.
pub fn distinct(files: &[PathBuf]) -> impl Iterator<Item = (usize, &PathBuf)> {
    let mut seen = HashSet::new();
    files.iter().enumerate().filter(move |&(_, path)| {
        let is_new = seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
        if !is_new {
            terminal::warning(format_args!("{} is named twice, and read once", path.display()));
        }
        is_new
    })
}

/// Warnings about files, of which one bad file could otherwise give millions.
#[derive(Debug, Default)]
pub struct Faults(HashMap<PathBuf, u64>);

impl Faults {
    pub fn warn(&mut self, path: &Path, damage: &ReadError) {
        let count = self.0.entry(path.into()).or_default();
        *count += 1;
        if *count <= MOST_WARNINGS {
            terminal::warning(format_args!("{}: {damage}", path.display()));
        }
    }

    /// Tells of those that were only counted, and starts afresh.
    pub fn sum_up(&mut self) {
        for (path, count) in self.0.drain().filter(|&(_, count)| count > MOST_WARNINGS) {
            terminal::warning(format_args!(
                "{}: {count} faults in all were passed over",
                path.display()
            ));
        }
    }
}
