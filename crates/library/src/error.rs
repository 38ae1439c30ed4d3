//! Why a library cannot do what it is asked.

use std::io;

/// A result with this crate's error.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a library cannot do what it is asked. Whatever failed has changed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is something else.
    #[error("it is not a Tabiya library, or its start is damaged; it is left as it is")]
    Foreign,
    /// A later release wrote it.
    #[error("the library has version {0}, which needs a later Tabiya")]
    TooNew(u32),
    /// Some of it does not read back as it was written.
    #[error("the library is damaged ({0}); it is left as it is, so restore it from a backup")]
    Damaged(String),
    /// There is no room.
    #[error("the disk is full; what was stored is safe, so make room and try again")]
    Full,
    /// Another program holds it for too long.
    #[error("another program keeps the library locked; try again")]
    Busy,
    /// The store failed in another way.
    #[error("{0}")]
    Store(String),
    /// A file or a thread failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The request cannot be met, for this reason.
    #[error("{0}")]
    Refused(String),
}

impl From<postcard::Error> for Error {
    fn from(_: postcard::Error) -> Error {
        Error::unreadable()
    }
}

impl Error {
    pub(crate) fn unreadable() -> Error {
        Error::Damaged("a record cannot be read".into())
    }

    pub(crate) fn refused(reason: impl ToString) -> Error {
        Error::Refused(reason.to_string())
    }
}
