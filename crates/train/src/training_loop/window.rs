//! Reading the data that a candidate learns from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::folder::Name;
use super::{Error, Event, Host, Loop, schedule};
use crate::data::{Labels, ReadError, Record, Starts};
use crate::interchange::{Entry, Reader};
use crate::nnue::{Dataset, Finishing};

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Own,
    /// A file from elsewhere that has not been read in this run.
    Unchecked,
    /// One whose faults have been told.
    Checked,
}

impl<H: Host> Loop<H> {
    /// The most recent data, as far as the window reaches.
    pub(super) fn read_window(&self) -> Result<Dataset, Error> {
        let mut dataset = Dataset::new(schedule::labels(&self.settings, &self.ledger));
        let (mut room, capacity) =
            (schedule::window(&self.ledger), schedule::capacity(&self.settings));
        let files = (1..=self.ledger.current.number).rev().flat_map(|it| self.files_of(it));
        self.read_files(files, |source, entry| {
            dataset.add(source, entry);
            room = room.saturating_sub(entry.positions());
            room > 0 && (dataset.count() as u64) < capacity && !self.must_stop()
        })?;
        Ok(dataset)
    }

    /// The deep matches that are new to the best network, with each game's end as its label.
    pub(super) fn read_deep_matches(&self) -> Result<Dataset, Error> {
        let mut dataset = Dataset::new(Labels { lambda: 1.0, ..Labels::default() });
        self.read_games(self.ledger.fresh_deep_matches().map(Name::TestGames), |record| {
            dataset.add_game(record);
            (dataset.count() as u64) < schedule::capacity(&self.settings) && !self.must_stop()
        })?;
        Ok(dataset)
    }

    /// The games by which to finish the best network: the latest deep ones, and then its self-play.
    pub(super) fn read_finishing(&self) -> Result<Finishing, Error> {
        // Finishing keeps more about each position than training does.
        let (mut finishing, room) =
            (Finishing::default(), schedule::capacity(&self.settings) * 3 / 4);
        self.read_games(self.ledger.fresh_deep_matches().rev().map(Name::TestGames), |record| {
            finishing.add_deep(record);
            (finishing.work() as u64) < room && !self.must_stop()
        })?;
        self.read_games(self.ledger.searched_by_best().rev().map(Name::Games), |record| {
            finishing.add_shallow(record);
            (finishing.work() as u64) < room && !self.must_stop()
        })?;
        Ok(finishing)
    }

    /// Where playouts start: in the latest deep matches.
    pub(super) fn read_starts(&self) -> Result<Starts, Error> {
        let mut starts = Starts::default();
        self.read_games(
            schedule::parents_of_playouts(&self.ledger).map(Name::TestGames),
            |record| {
                starts.add(record);
                true
            },
        )?;
        Ok(starts)
    }

    /// Whether [`read_starts`](Self::read_starts) would find any.
    pub(super) fn has_starts(&self) -> Result<bool, Error> {
        let mut starts = Starts::default();
        let parents = schedule::parents_of_playouts(&self.ledger).map(Name::TestGames);
        self.read_games(parents, |record| {
            starts.add(record);
            starts.is_empty()
        })?;
        Ok(!starts.is_empty())
    }

    /// Gives `take` the games of those files that are still there, for as long as it wants more.
    fn read_games(
        &self,
        names: impl Iterator<Item = Name>,
        mut take: impl FnMut(&Record) -> bool,
    ) -> Result<(), Error> {
        self.read_files(self.own_files(names), |_, entry| match entry {
            Entry::Game(record) => take(record),
            _ => true,
        })
    }

    /// Gives `take` the files' entries, each with its file's number, for as long as it wants more.
    fn read_files(
        &self,
        files: impl Iterator<Item = (PathBuf, Origin)>,
        mut take: impl FnMut(usize, &Entry) -> bool,
    ) -> Result<(), Error> {
        let mut wants_more = true;
        for (number, (path, origin)) in files.enumerate() {
            read_entries(&path, origin, &self.host, |entry| {
                wants_more = take(number, entry);
                wants_more
            })?;
            if !wants_more {
                break;
            }
        }
        Ok(())
    }

    fn own_files(
        &self,
        names: impl Iterator<Item = Name>,
    ) -> impl Iterator<Item = (PathBuf, Origin)> {
        let kept = names.filter(|&name| self.folder.has(name));
        kept.map(|name| (self.folder.path(name), Origin::Own))
    }

    fn files_of(&self, generation: u32) -> impl Iterator<Item = (PathBuf, Origin)> {
        let own =
            self.own_files([Name::TestGames(generation), Name::Games(generation)].into_iter());
        let imports = self.settings.data.iter().zip(&self.ledger.imports);
        let imports = imports.filter(move |(_, import)| import.generation == generation);
        own.chain(imports.map(|(path, _)| (path.clone(), Origin::Checked)))
    }
}

/// Gives `take` a file's entries, for as long as it wants more.
pub fn read_entries(
    path: &Path,
    origin: Origin,
    host: &impl Host,
    mut take: impl FnMut(&Entry) -> bool,
) -> Result<(), Error> {
    host.tell(Event::Reading(path));
    let input: io::Result<Box<dyn Read + Send>> = match origin {
        Origin::Own => File::open(path).map(|file| Box::new(file) as _),
        Origin::Unchecked | Origin::Checked => host.open(path),
    };
    for entry in Reader::new(input.map_err(|cause| Error::Read(path.into(), cause.into()))?) {
        match entry {
            Ok(entry) if !take(&entry) => break,
            Ok(_) => {}
            Err(ReadError::NotData) if origin == Origin::Own => {
                host.tell(Event::Damage(path, &ReadError::NotGames));
            }
            Err(damage) if damage.is_partial() => {
                if origin != Origin::Checked {
                    host.tell(Event::Damage(path, &damage));
                }
            }
            Err(error) => return Err(Error::Read(path.into(), error.into())),
        }
    }
    Ok(())
}
