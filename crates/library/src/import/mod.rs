//! Importing PGN. Each segment is one transaction, so a kill or a full disk leaves whole segments,
//! and the same import then skips them as duplicates.

mod batch;
#[cfg(feature = "file")]
mod parallel;

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;
use std::sync::Arc;

use tabiya_chess::pgn::Reader;

use crate::account::Fetch;
use crate::catalog::{Catalog, FIRST_ITEM, checked_name};
use crate::segment::{Builder, Segment};
use crate::{Account, Error, GameId, Library, Result, Store, items};
use batch::{Batch, Indexed, Known};

/// What an import has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The games that the library did not have.
    pub added: usize,
    /// The games that it had. They are now in this collection too.
    pub duplicates: usize,
    /// The faults that were reported.
    pub errors: usize,
    /// Those of them that left something out.
    pub unread: usize,
}

/// Something wrong in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportFault {
    /// The game's number in its file, from 1.
    pub game: u64,
    /// The line, from 1.
    pub line: u64,
    /// What is wrong.
    pub reason: String,
    /// Whether the game is in the library all the same, with its text and its legal part.
    pub is_kept: bool,
}

impl fmt::Display for ImportFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = if self.is_kept { "; it is kept, and marked" } else { "" };
        let joint = if self.reason.starts_with("move ") { "," } else { ":" };
        write!(f, "game {}{joint} {}{fate}", self.game, self.reason)
    }
}

/// An import into one collection, from any number of inputs.
#[derive(Debug)]
pub struct Import {
    collection: String,
    fetch: Option<Fetch>,
    known: Arc<Known>,
    /// The segments from this one on are not yet among the known.
    next_segment: u32,
    /// An unfinished game has come, from which the next fetch must start.
    is_held: bool,
    /// Whether the library has been looked at.
    has_begun: bool,
    imported: Imported,
    unsupported: BTreeMap<String, usize>,
}

impl Import {
    /// An import into the collection of this name, which is made if it is new.
    ///
    /// # Errors
    /// If no collection can have the name.
    pub fn new(collection: &str) -> Result<Import> {
        Ok(Import {
            collection: checked_name(collection)?.into(),
            fetch: None,
            known: Arc::default(),
            next_segment: 0,
            is_held: false,
            has_begun: false,
            imported: Imported::default(),
            unsupported: BTreeMap::new(),
        })
    }

    /// Takes the input for an account's [new games](Library::paths_to_fetch). Unfinished games wait
    /// for a later fetch, and deleted ones are not brought back unless their whole collection is gone.
    #[must_use]
    pub fn from_account(self, account: Account) -> Import {
        Import { fetch: Some(Fetch::new(account)), ..self }
    }

    /// Imports an input in steps, on this thread.
    pub fn reading<R: Read>(self, input: R) -> Importing<R> {
        Importing { import: self, reader: Reader::new(input) }
    }

    /// What has been stored so far.
    pub fn imported(&self) -> Imported {
        self.imported
    }

    /// How many of the games are of each variant whose rules Tabiya does not have. They are kept as text.
    pub fn unsupported(&self) -> &BTreeMap<String, usize> {
        &self.unsupported
    }

    /// Learns the games that were stored since it last looked, by anyone.
    fn catch_up(&mut self, store: &dyn Store) -> Result<Catalog> {
        let catalog = Catalog::load(store)?;
        for (&number, &games) in catalog.segments.range(self.next_segment..) {
            self.known.learn(number, &Segment { store, number, games }.fingerprints()?);
        }
        if !self.has_begun {
            self.known.add(items::fingerprints(store, &catalog)?);
            // Without its collection, an account starts afresh.
            if let (Some(fetch), Some(_)) = (&mut self.fetch, catalog.spelling(&self.collection)) {
                fetch.load(store)?;
            }
            self.has_begun = true;
        }
        self.next_segment = catalog.next_segment;
        Ok(catalog)
    }

    fn commit(
        &mut self,
        library: &mut Library,
        batch: Indexed,
        report: impl FnMut(&ImportFault),
    ) -> Result<()> {
        batch.faults.iter().for_each(report);
        self.imported.errors += batch.faults.len();
        self.imported.unread += batch.faults.iter().filter(|fault| !fault.is_kept).count();
        let since = batch.since.filter(|_| !self.is_held);
        self.is_held |= batch.is_held;
        if batch.games > 0 || since.is_some() {
            let added = library.write(|store| self.store(store, &batch, since))?;
            self.imported.added += added;
            self.imported.duplicates += batch.games - added;
        }
        for variant in batch.unsupported {
            *self.unsupported.entry(variant).or_default() += 1;
        }
        Ok(())
    }

    /// Gives how many games were added.
    fn store(
        &mut self,
        store: &mut dyn Store,
        batch: &Indexed,
        since: Option<i64>,
    ) -> Result<usize> {
        let mut catalog = self.catch_up(store)?;
        let (mut held, mut ids) = (catalog.games(|_| true), batch.known.clone());
        if !batch.fingerprints.is_empty() {
            let number = catalog.next_segment;
            if number == GameId(FIRST_ITEM).segment() {
                return Err(Error::refused(
                    "the library can take no more imports; export it into a new one",
                ));
            }
            Segment::write(store, number, &batch.parts)?;
            catalog.segments.insert(number, batch.fingerprints.len());
            (catalog.next_segment, self.next_segment) = (number + 1, number + 1);
            // Some may have been stored while this batch was indexed. Those copies stay unused.
            ids.extend(self.known.learn(number, &batch.fingerprints));
        }
        if ids.iter().any(|id| id.0 < FIRST_ITEM && !catalog.segments.contains_key(&id.segment())) {
            return Err(Error::refused("the trash was emptied during the import; run it again"));
        }
        let added = ids.iter().filter(|id| held.insert(id.0)).count();
        catalog.collection(&self.collection).extend(ids.iter().map(|id| id.0));
        if let Some(fetch) = &mut self.fetch {
            fetch.save(store, &batch.fetched, since, &self.collection)?;
        }
        catalog.save(store).map(|()| added)
    }
}

/// An import that goes through its input in steps.
#[derive(Debug)]
pub struct Importing<R: Read> {
    import: Import,
    reader: Reader<R>,
}

impl<R: Read> Importing<R> {
    /// Stores the next games, and says whether there may be more.
    ///
    /// # Errors
    /// If the library fails. The import must then be started again.
    pub fn step(
        &mut self,
        library: &mut Library,
        report: impl FnMut(&ImportFault),
    ) -> Result<bool> {
        let Importing { import, reader } = self;
        library.read(|store| import.catch_up(store))?;
        let Some(batch) = Batch::read(reader, import.fetch.as_ref()) else { return Ok(false) };
        let indexed = batch.index(&import.known, &mut Builder::default());
        import.commit(library, indexed, report).map(|()| true)
    }

    /// The import, which tells what has been stored so far.
    pub fn import(&self) -> &Import {
        &self.import
    }
}
