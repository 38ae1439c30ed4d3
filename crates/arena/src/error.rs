//! Why a contest cannot start or go on.

use std::io;
use std::path::{Path, PathBuf};

use tabiya_uci::client::ClientError;

/// Why a contest cannot start or go on. An engine's fault in a game is a result, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings contradict each other, or one is out of range.
    #[error("{0}")]
    Settings(String),
    /// An engine is missing, or cannot play as it is asked to.
    #[error("engine {name:?} {problem}")]
    #[non_exhaustive]
    Engine {
        /// Its name, or else its command.
        name: String,
        /// What is wrong, as the rest of a sentence.
        problem: String,
    },
    /// A file cannot be read or written, or its contents are of no use.
    #[error("{}: {problem}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong, with the line if there is one.
        problem: String,
    },
    /// A unit cannot be played, or a result belongs to another contest.
    #[error("{0}")]
    Unit(String),
    /// The system has no more threads to give.
    #[error("cannot start a thread for a game: {0}")]
    Thread(io::Error),
    /// The host's [`Interrupt`](crate::Interrupt) was raised.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn file(path: &Path, problem: impl ToString) -> Error {
        Error::File { path: path.into(), problem: problem.to_string() }
    }

    pub(crate) fn engine(engine: &crate::Engine, problem: impl ToString) -> Error {
        Error::Engine { name: engine.label().into(), problem: problem.to_string() }
    }

    pub(crate) fn client(engine: &crate::Engine, error: ClientError) -> Error {
        match error {
            ClientError::Interrupted => Error::Interrupted,
            error => Error::engine(engine, error),
        }
    }
}

/// Refuses settings of which `holds` is false.
pub(crate) fn require(holds: bool, problem: impl ToString) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Settings(problem.to_string())) }
}
