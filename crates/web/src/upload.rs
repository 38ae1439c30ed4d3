//! Importing a file that the page was given. It is too large for a message, so each back end has its
//! own way to bring the bytes.

use std::fmt;
use std::io::Read;

use tabiya_chess::compression::decompress;
use tabiya_library::{Import, ImportFault, Imported, Importing, Library};
use tabiya_play::Fault;

use crate::answers::library::checked;
use crate::protocol::{ImportReport, Upload};

const MAX_FAULTS: usize = 20;

/// An import that goes on in steps, so that other requests can be answered between them.
pub struct Uploading {
    import: Importing<Box<dyn Read + Send>>,
    notes: Notes,
}

impl Uploading {
    /// Starts on PGN, which may be compressed. `upload` is the JSON of an `Upload`.
    ///
    /// # Errors
    /// If either cannot be read.
    pub fn new(upload: &str, input: impl Read + Send + 'static) -> Result<Uploading, Fault> {
        let (import, notes) = begin(upload)?;
        Ok(Uploading { import: import.reading(decompress(input)?), notes })
    }

    /// Stores the next games. After the last, it gives the JSON of an `ImportReport`.
    ///
    /// # Errors
    /// If the library fails, or a file has no games.
    pub fn step(&mut self, library: &mut Library) -> Result<Option<String>, Fault> {
        let has_more = self.import.step(library, |fault| self.notes.add(fault))?;
        (!has_more).then(|| self.notes.report(self.import.import())).transpose()
    }
}

impl fmt::Debug for Uploading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Uploading").field(&self.import.import().imported()).finish()
    }
}

/// All the steps at once, on many threads.
#[cfg(feature = "server")]
pub fn run(
    library: &mut Library,
    upload: &str,
    input: impl Read + Send,
    threads: usize,
) -> Result<String, Fault> {
    let (mut import, mut notes) = begin(upload)?;
    import.run(library, decompress(input)?, threads, |fault| notes.add(fault))?;
    notes.report(&import)
}

fn begin(upload: &str) -> Result<(Import, Notes), Fault> {
    let Upload { collection, account } = serde_json::from_str(upload)?;
    let notes = Notes { faults: Vec::new(), is_fetch: account.is_some() };
    let import = Import::new(&collection)?;
    Ok(match account {
        Some(account) => (import.from_account(checked(&account)?), notes),
        None => (import, notes),
    })
}

/// What the report needs, beside the import's counts.
struct Notes {
    faults: Vec<String>,
    /// A site may well have no finished games to send.
    is_fetch: bool,
}

impl Notes {
    fn add(&mut self, fault: &ImportFault) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(format!("line {}: {fault}", fault.line));
        }
    }

    fn report(&self, import: &Import) -> Result<String, Fault> {
        if import.imported() == Imported::default() && !self.is_fetch {
            return Err(
                "there is no game here; the library takes PGN, plain or as .gz or .zst".into()
            );
        }
        let Imported { added, duplicates, errors, .. } = import.imported();
        let (faults, unsupported) = (self.faults.clone(), import.unsupported().clone());
        Ok(serde_json::json!(ImportReport { added, duplicates, errors, faults, unsupported })
            .to_string())
    }
}
