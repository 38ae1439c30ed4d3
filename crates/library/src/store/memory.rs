//! Records in memory, which a browser mirrors to its own database.

use std::collections::BTreeMap;

use super::Store;
use crate::Result;

/// Records in memory. It notes which ones change, so that they can be kept elsewhere too.
#[derive(Debug, Default)]
pub struct MemoryStore {
    records: BTreeMap<String, Vec<u8>>,
    /// What the open transaction has replaced.
    undo: Vec<(String, Option<Vec<u8>>)>,
    changed: Vec<String>,
}

impl MemoryStore {
    /// Takes a record that was changed elsewhere, or with no bytes removes it.
    pub fn receive(&mut self, name: &str, bytes: Option<Vec<u8>>) -> Option<Vec<u8>> {
        match bytes {
            Some(bytes) => self.records.insert(name.into(), bytes),
            None => self.records.remove(name),
        }
    }

    /// The names of the records that were committed since the last call.
    pub fn take_changed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.changed)
    }
}

impl Store for MemoryStore {
    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.records.get(name).cloned())
    }

    fn names(&self, prefix: &str) -> Result<Vec<String>> {
        let later = self.records.range(prefix.to_string()..).map(|(name, _)| name);
        Ok(later.take_while(|name| name.starts_with(prefix)).cloned().collect())
    }

    fn put(&mut self, name: &str, bytes: Option<&[u8]>) -> Result<()> {
        let old = self.receive(name, bytes.map(Into::into));
        self.undo.push((name.into(), old));
        Ok(())
    }

    fn begin(&mut self, _: bool) -> Result<()> {
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        self.changed.extend(self.undo.drain(..).map(|(name, _)| name));
        Ok(())
    }

    fn roll_back(&mut self) {
        while let Some((name, old)) = self.undo.pop() {
            self.receive(&name, old);
        }
    }
}
