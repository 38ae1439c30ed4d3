//! What can be wrong with a folder or a table.

use std::io;
use std::path::PathBuf;

/// Why tablebases cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// A folder cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// No folder has a table.
    #[error("there are no .rtbw files in it")]
    NoTables,
    /// The system refused the thread that verifies large sets.
    #[error("cannot start a thread to verify the tables: {0}")]
    Thread(io::Error),
}

/// Why a table is not used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It does not match its checksum, or is not the table that its name says.
    #[error("it is damaged or cut short; download it again, or remove it")]
    Damaged,
    /// It was written to or replaced after the set was opened.
    #[error("it changed while in use; open the tables again to verify it")]
    Changed,
    /// The system could not read it.
    #[error("{0}")]
    Unreadable(String),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault::Unreadable(error.to_string())
    }
}

/// A table that is not used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is left out: {fault}", path.display())]
#[non_exhaustive]
pub struct LeftOut {
    /// Its file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
}

/// Fails unless something holds that is true of every sound table.
pub(crate) fn ensure(holds: bool) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Damaged) }
}
