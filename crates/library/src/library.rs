//! The library, and its transactions.

use std::any::Any;

use crate::catalog::Catalog;
use crate::items::{self, ItemIndex};
use crate::segment::Segment;
use crate::store::VERSION;
use crate::{Error, Result, Store};

/// Holds the format's version, and a count of the writes.
const STATE: &str = "state";

/// A person's games, analyses and drafts. Several programs may have one open at once.
///
/// Every method fails if the store does or is damaged, and then changes nothing.
#[derive(Debug)]
pub struct Library {
    store: Box<dyn AnyStore>,
    item_index: ItemIndex,
}

trait AnyStore: Store + Any {}
impl<S: Store + Any> AnyStore for S {}

impl Library {
    /// The library that a store holds, which may be empty.
    pub fn new(store: impl Store + 'static) -> Library {
        Library { store: Box::new(store), item_index: ItemIndex::default() }
    }

    /// Opens a file, or makes one that only this user can read.
    ///
    /// # Errors
    /// If the file is something else, or from a later release.
    #[cfg(feature = "file")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Library> {
        crate::store::SqliteStore::open(path.as_ref()).map(Library::new)
    }

    /// The store, if it is of this type.
    pub fn store_mut<S: Store + 'static>(&mut self) -> Option<&mut S> {
        (&mut *self.store as &mut dyn Any).downcast_mut()
    }

    /// A number that grows with every write, by any program.
    pub fn changes(&mut self) -> Result<u64> {
        self.read(changes)
    }

    /// Reads every record that the games and items need, and so finds any damage. It gives their
    /// number.
    pub fn verify(&mut self) -> Result<usize> {
        let names = self.read(|store| {
            store.verify()?;
            let catalog = Catalog::load(store)?;
            let mut names = items::record_names(store, &catalog)?;
            names.extend(
                catalog
                    .segments
                    .iter()
                    .flat_map(|(&number, &games)| Segment::record_names(number, games)),
            );
            Ok(names)
        })?;
        // In short transactions, so that others can write meanwhile.
        for some in names.chunks(1_000) {
            self.read(|store| some.iter().try_for_each(|name| store.require(name).map(drop)))?;
        }
        Ok(names.len())
    }

    pub(crate) fn read<T>(&mut self, work: impl FnOnce(&dyn Store) -> Result<T>) -> Result<T> {
        transact(&mut *self.store, false, |store| work(store))
    }

    /// [`read`](Library::read), with the items indexed as games.
    pub(crate) fn search<T>(
        &mut self,
        work: impl FnOnce(&dyn Store, &ItemIndex) -> Result<T>,
    ) -> Result<T> {
        transact(&mut *self.store, false, |store| {
            self.item_index.refresh(store, changes(store)?)?;
            work(store, &self.item_index)
        })
    }

    pub(crate) fn write<T>(&mut self, work: impl FnOnce(&mut dyn Store) -> Result<T>) -> Result<T> {
        transact(&mut *self.store, true, |store| {
            store.save(STATE, &(VERSION, changes(store)? + 1))?;
            work(store)
        })
    }
}

fn transact<T>(
    store: &mut dyn Store,
    writes: bool,
    work: impl FnOnce(&mut dyn Store) -> Result<T>,
) -> Result<T> {
    store.begin(writes)?;
    let done =
        changes(store).and_then(|_| work(store)).and_then(|done| store.commit().map(|()| done));
    done.inspect_err(|_| store.roll_back())
}

fn changes(store: &dyn Store) -> Result<u64> {
    match store.load(STATE)?.unwrap_or((VERSION, 0)) {
        (VERSION, changes) => Ok(changes),
        (version, _) => Err(Error::TooNew(version)),
    }
}
