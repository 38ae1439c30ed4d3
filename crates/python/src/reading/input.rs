//! Opening the files that readers read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use pyo3::prelude::*;
use tabiya_chess::compression::decompress;

use crate::errors::value_error;

/// A stream of decompressed bytes.
pub type Input = Box<dyn Read + Send>;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> PyResult<Input> {
    let open = || match path {
        _ if path == "-" => decompress(io::stdin()),
        #[cfg(unix)]
        _ if path.is_file() => decompress(OwnOffset { file: File::open(path)?, offset: 0 }),
        _ => decompress(File::open(path)?),
    };
    open().map_err(|error| {
        exception(io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display())))
    })
}

/// A file of the wrong kind is a `ValueError`, and anything else an `OSError` or Python's own.
pub fn exception(error: io::Error) -> PyErr {
    if error.kind() == io::ErrorKind::InvalidData { value_error(error) } else { error.into() }
}

/// An ordinary file with an offset of its own, since the system's is shared across a fork.
#[cfg(unix)]
struct OwnOffset {
    file: File,
    offset: u64,
}

#[cfg(unix)]
impl Read for OwnOffset {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = std::os::unix::fs::FileExt::read_at(&self.file, buffer, self.offset);
        read.inspect(|&length| self.offset += length as u64)
    }
}
