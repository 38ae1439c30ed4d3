//! Data from elsewhere: checking it, and knowing it again in a later run.

use std::path::Path;

use super::ledger::{Import, Ledger, Phase};
use super::window::{Origin, read_entries};
use super::{Error, Host};

/// Reads a file from elsewhere once, so that its faults are told at the start.
pub fn check(path: &Path, host: &impl Host) -> Result<Import, Error> {
    let (mut hasher, mut positions) = (crc32fast::Hasher::new(), 0);
    read_entries(path, Origin::Unchecked, host, |entry| {
        hasher.update(entry.marks().map(u64::to_le_bytes).as_flattened());
        positions += entry.positions();
        !host.is_interrupted()
    })?;
    let import = Import { checksum: hasher.finalize(), positions, generation: 0 };
    if host.is_interrupted() { Err(Error::Interrupted) } else { Ok(import) }
}

/// Notes this run's files. Those that the last run had too keep their age.
pub fn note(ledger: &mut Ledger, mut imports: Vec<Import>) {
    // A candidate that is being tested has done its learning.
    let is_late = matches!(ledger.phase, Phase::Testing { .. });
    for import in &mut imports {
        let known = ledger.imports.iter().find(|it| it.checksum == import.checksum);
        import.generation =
            known.map_or(ledger.current.number + u32::from(is_late), |it| it.generation);
    }
    ledger.imports = imports;
}
