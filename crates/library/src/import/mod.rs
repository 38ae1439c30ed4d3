//! Importing PGN. Each segment is one transaction, so a kill or a full disk leaves whole segments,
//! and the same import then skips them as duplicates.

#[cfg(feature = "file")]
mod parallel;

use std::collections::hash_map::Entry;
use std::io::Read;
use std::{fmt, mem};

use foldhash::HashMap;
use tabiya_chess::pgn::{self, RawGame, Reader};

use crate::catalog::{Catalog, FIRST_ITEM, checked_name};
use crate::digest::{Digest, Fault};
use crate::segment::{self, MAX_GAMES, Parts, Segment};
use crate::{Account, Error, GameId, Library, Result, Store, account};

/// The text of one segment, which bounds the memory that an import takes.
const MAX_BYTES: usize = 24 << 20;
/// Lichess sends some twenty games a second, so a fetch is stored more often.
const MAX_FETCHED: usize = 1_000;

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
    account: Option<Account>,
    /// Each game by its fingerprint. Those of this import have no id.
    known: HashMap<u64, Option<GameId>>,
    /// The segments from this one on are not yet among the known.
    next_segment: u32,
    batch: Batch,
    /// An unfinished game has come, from which the next fetch must start.
    is_held: bool,
    imported: Imported,
}

/// What one transaction stores.
#[derive(Debug, Default)]
struct Batch {
    games: Vec<Digest>,
    bytes: usize,
    /// Games that the library had before.
    known: Vec<GameId>,
    /// Where the account's next fetch starts.
    since: Option<i64>,
}

/// A game, with its time on the account's site.
type Arrival = std::result::Result<(Digest, Option<i64>), pgn::Error>;

impl Import {
    /// An import into the collection of this name, which is made if it is new.
    ///
    /// # Errors
    /// If no collection can have the name.
    pub fn new(collection: &str) -> Result<Import> {
        Ok(Import {
            collection: checked_name(collection)?.into(),
            account: None,
            known: HashMap::default(),
            next_segment: 0,
            batch: Batch::default(),
            is_held: false,
            imported: Imported::default(),
        })
    }

    /// Takes the input for an account's [new games](Library::paths_to_fetch). Unfinished games wait
    /// for a later fetch, and deleted ones are not brought back.
    #[must_use]
    pub fn from_account(self, account: Account) -> Import {
        Import { account: Some(account), ..self }
    }

    /// Imports an input in steps, on this thread.
    pub fn reading<R: Read>(self, input: R) -> Importing<R> {
        Importing { import: self, reader: Reader::new(input) }
    }

    /// What has been stored so far.
    pub fn imported(&self) -> Imported {
        self.imported
    }

    /// Learns the games that came in since it last looked.
    fn catch_up(&mut self, store: &dyn Store) -> Result<Catalog> {
        let catalog = Catalog::load(store)?;
        for (&number, &games) in catalog.segments.range(self.next_segment..) {
            for (index, fingerprint) in
                (Segment { store, number, games }).fingerprints()?.into_iter().enumerate()
            {
                self.known
                    .entry(fingerprint)
                    .or_default()
                    .get_or_insert(GameId::new(number, index));
            }
        }
        self.next_segment = catalog.next_segment;
        Ok(catalog)
    }

    /// Takes the next game, and gives the batch if that is now full.
    fn accept(&mut self, arrival: Arrival, report: &mut impl FnMut(&ImportFault)) -> Option<Batch> {
        let mut tell = |fault: &Fault, is_kept: bool| {
            self.imported.errors += 1;
            self.imported.unread += usize::from(!is_kept);
            report(&ImportFault {
                game: fault.game,
                line: fault.line,
                reason: fault.reason(),
                is_kept,
            });
        };
        let (game, time) = match arrival {
            Ok(arrival) => arrival,
            Err(pgn::Error { fault: pgn::Fault::StrayText(_), .. }) => return None,
            Err(error) => {
                tell(&error.into(), false);
                return None;
            }
        };
        if self.account.is_some() {
            self.batch.since = time.filter(|_| !self.is_held).or(self.batch.since);
            if !account::is_finished(&game.text) {
                self.is_held = true;
                return None;
            }
        }
        game.fault.iter().for_each(|fault| tell(fault, true));
        match self.known.entry(game.fingerprint) {
            Entry::Occupied(known) => match *known.get() {
                Some(id) => self.batch.known.push(id),
                None => self.imported.duplicates += 1,
            },
            Entry::Vacant(new) => {
                new.insert(None);
                self.batch.bytes += game.text.len();
                self.batch.games.push(game);
            }
        }
        let most = if self.account.is_some() { MAX_FETCHED } else { MAX_GAMES };
        (self.batch.games.len() >= most || self.batch.bytes >= MAX_BYTES)
            .then(|| mem::take(&mut self.batch))
    }

    fn commit(&mut self, library: &mut Library, built: Built) -> Result<()> {
        if built.fingerprints.is_empty() && built.known.is_empty() && built.since.is_none() {
            return Ok(());
        }
        let (added, duplicates) = library.write(|store| self.store(store, built))?;
        self.imported.added += added;
        self.imported.duplicates += duplicates;
        Ok(())
    }

    /// Gives how many games were added, and how many were duplicates.
    fn store(&mut self, store: &mut dyn Store, built: Built) -> Result<(usize, usize)> {
        let mut catalog = self.catch_up(store)?;
        let (mut held, mut ids) = (catalog.games(|_| true), built.known);
        if ids.iter().any(|id| !catalog.segments.contains_key(&id.segment())) {
            return Err(Error::refused("the trash was emptied during the import; run it again"));
        }
        let offered = ids.len() + built.fingerprints.len();
        ids.retain(|id| self.account.is_none() || held.contains(id.0));
        if !built.fingerprints.is_empty() {
            let number = catalog.next_segment;
            if number == GameId(FIRST_ITEM).segment() {
                return Err(Error::refused(
                    "the library has had all the imports that it can take; export it into a new one",
                ));
            }
            Segment::write(store, number, &built.parts)?;
            catalog.segments.insert(number, built.fingerprints.len());
            (catalog.next_segment, self.next_segment) = (number + 1, number + 1);
            // Another import may have brought some of them meanwhile.
            let id = |(index, fingerprint)| {
                self.known[fingerprint].unwrap_or(GameId::new(number, index))
            };
            ids.extend(built.fingerprints.iter().enumerate().map(id));
        }
        let added = ids.iter().filter(|id| held.insert(id.0)).count();
        catalog.collection(&self.collection).extend(ids.iter().map(|id| id.0));
        if let (Some(account), Some(since)) = (&self.account, built.since) {
            store.save(&account.record(), &since)?;
        }
        catalog.save(store).map(|()| (added, offered - added))
    }
}

fn digest(game: &RawGame<'_>, account: Option<&Account>) -> (Digest, Option<i64>) {
    (Digest::new(game), account.and_then(|account| account.time_of(game)))
}

/// A batch with its indexes made.
struct Built {
    parts: Parts,
    fingerprints: Vec<u64>,
    known: Vec<GameId>,
    since: Option<i64>,
}

impl Batch {
    fn build(self) -> Built {
        let Batch { games, known, since, .. } = self;
        let fingerprints = games.iter().map(|game| game.fingerprint).collect();
        Built { parts: segment::build(&games), fingerprints, known, since }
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
        mut report: impl FnMut(&ImportFault),
    ) -> Result<bool> {
        let Importing { import, reader } = self;
        library.read(|store| import.catch_up(store))?;
        while let Some(game) = reader.next_game() {
            let arrival = game.map(|game| digest(&game, import.account.as_ref()));
            if let Some(batch) = import.accept(arrival, &mut report) {
                return import.commit(library, batch.build()).map(|()| true);
            }
        }
        let last = mem::take(&mut import.batch).build();
        import.commit(library, last).map(|()| false)
    }

    /// What has been stored so far.
    pub fn imported(&self) -> Imported {
        self.import.imported
    }
}
