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
    faults: Vec<String>,
}

impl Uploading {
    /// Starts on PGN, which may be compressed. `upload` is the JSON of an `Upload`.
    ///
    /// # Errors
    /// If either cannot be read.
    pub fn new(upload: &str, input: impl Read + Send + 'static) -> Result<Uploading, Fault> {
        Ok(Uploading { import: begin(upload)?.reading(decompress(input)?), faults: Vec::new() })
    }

    /// Stores the next games. After the last, it gives the JSON of an `ImportReport`.
    ///
    /// # Errors
    /// If the library fails.
    pub fn step(&mut self, library: &mut Library) -> Result<Option<String>, Fault> {
        let has_more = self.import.step(library, |fault| note(fault, &mut self.faults))?;
        Ok((!has_more).then(|| report(self.import.imported(), self.faults.clone())))
    }
}

impl fmt::Debug for Uploading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Uploading").field(&self.import.imported()).finish()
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
    let (mut import, mut faults) = (begin(upload)?, Vec::new());
    import.run(library, decompress(input)?, threads, |fault| note(fault, &mut faults))?;
    Ok(report(import.imported(), faults))
}

fn begin(upload: &str) -> Result<Import, Fault> {
    let Upload { collection, account } = serde_json::from_str(upload)?;
    let import = Import::new(&collection)?;
    Ok(match account {
        Some(account) => import.from_account(checked(&account)?),
        None => import,
    })
}

fn note(fault: &ImportFault, faults: &mut Vec<String>) {
    faults.extend((faults.len() < MAX_FAULTS).then(|| format!("line {}: {fault}", fault.line)));
}

fn report(Imported { added, duplicates, errors, .. }: Imported, faults: Vec<String>) -> String {
    serde_json::json!(ImportReport { added, duplicates, errors, faults }).to_string()
}
