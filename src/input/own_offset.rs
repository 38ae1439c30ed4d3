//! Reading a file that a forked process may read on too.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileExt;

/// An ordinary file with an offset of its own, since the system's is shared across a fork.
pub struct OwnOffset {
    pub file: File,
    pub offset: u64,
}

impl Read for OwnOffset {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read_at(buffer, self.offset).inspect(|&length| self.offset += length as u64)
    }
}
