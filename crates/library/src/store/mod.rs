//! Where a library's records are kept.

mod memory;
#[cfg(feature = "file")]
mod sqlite;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use memory::MemoryStore;
#[cfg(feature = "file")]
pub use sqlite::SqliteStore;

use crate::{Error, Result};

/// The version of the records' names and contents.
pub const VERSION: u32 = 1;

/// Named records, changed in transactions. Each method fails if the medium does.
#[allow(clippy::missing_errors_doc)]
pub trait Store: Debug + Send {
    /// A record's bytes.
    fn get(&self, name: &str) -> Result<Option<Vec<u8>>>;
    /// The names that start with `prefix`, in order.
    fn names(&self, prefix: &str) -> Result<Vec<String>>;
    /// Writes a record, or with no bytes removes it.
    fn put(&mut self, name: &str, bytes: Option<&[u8]>) -> Result<()>;
    /// From now on no one else's change is seen, and if this one `writes`, none is made.
    fn begin(&mut self, writes: bool) -> Result<()>;
    /// Makes the transaction's changes last.
    fn commit(&mut self) -> Result<()>;
    /// Undoes them.
    fn roll_back(&mut self);
    /// Checks its own structure, apart from the records' bytes.
    fn verify(&self) -> Result<()> {
        Ok(())
    }
}

impl dyn Store + '_ {
    /// A record that others refer to.
    pub(crate) fn require(&self, name: &str) -> Result<Vec<u8>> {
        self.get(name)?.ok_or_else(|| Error::Damaged(format!("the record {name} is missing")))
    }

    pub(crate) fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.get(name)?.map(|bytes| postcard::from_bytes(&bytes)).transpose()?)
    }

    pub(crate) fn save(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        self.put(name, Some(&encode(value)))
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every record has a known length")
}
