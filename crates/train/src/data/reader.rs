//! Reading games, past any damage.

use std::io::{self, Read};

use super::record::{MAGIC, PREFIX_BYTES, Record, VERSION};
use crate::interchange::Place;

const CHUNK_BYTES: usize = 1 << 20;

/// Why a [`Reader`] has no game to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed, and reading has ended.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Some bytes are not a game. Reading goes on after them.
    #[error("{length} bytes at offset {offset} are damaged or cut short")]
    Damaged {
        /// Where they start.
        offset: u64,
        /// How many they are.
        length: u64,
    },
    /// A decompressor could not go on, and reading has ended. The games before are good.
    #[error("nothing can be read after offset {offset} of the unpacked games: {cause}")]
    BrokenOff {
        /// How far it came.
        offset: u64,
        /// Its complaint.
        cause: io::Error,
    },
    /// The first megabyte holds no game, and reading has ended.
    #[error("this is not a file of self-play games")]
    NotGames,
    /// It holds no kind of training data, and reading has ended.
    #[error(
        "this is neither self-play games, nor bulletformat, nor lines of `fen | score | result`"
    )]
    NotData,
    /// Its scores are from the wrong side, and reading has ended.
    #[error("its scores are those of the side to move; turn them round where that is Black")]
    MoversScores,
    /// It has faults, and nothing else.
    #[error("it has no usable position")]
    Unusable,
    /// A single position is faulty. Reading goes on after it.
    #[error("{place}: {fault}")]
    Entry {
        /// Where it is.
        place: Place,
        /// What is wrong with it.
        fault: String,
    },
    /// The file is from a later release, and reading has ended.
    #[error("the games have format version {0}; this release reads version {VERSION}")]
    Version(u8),
}

impl ReadError {
    /// Whether it spoils only a part of the file, and the rest is fit for use.
    pub fn is_partial(&self) -> bool {
        matches!(
            self,
            ReadError::Damaged { .. } | ReadError::BrokenOff { .. } | ReadError::Entry { .. }
        )
    }
}

/// Streams the games of a file.
#[derive(Debug)]
pub struct Reader<R> {
    input: R,
    buffer: Vec<u8>,
    /// How much of the buffer has been dealt with.
    used: usize,
    /// The place in the file of the first byte that has not.
    offset: u64,
    /// Why the input ended early, to be told after the games that it gave.
    breakage: Option<io::Error>,
    has_failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffering.
    pub fn new(input: R) -> Reader<R> {
        Reader { input, buffer: Vec::new(), used: 0, offset: 0, breakage: None, has_failed: false }
    }

    /// The next `length` bytes, or fewer at the end of the input.
    fn peek(&mut self, length: usize) -> io::Result<&[u8]> {
        if self.buffer.len() - self.used < length && self.breakage.is_none() {
            let wanted = length.max(CHUNK_BYTES) as u64;
            match self.input.by_ref().take(wanted).read_to_end(&mut self.buffer) {
                Ok(0) => {}
                Ok(_) => drop(self.buffer.drain(..std::mem::take(&mut self.used))),
                Err(error) if error.raw_os_error().is_some() => return Err(error),
                Err(error) => self.breakage = Some(error),
            }
        }
        let rest = &self.buffer[self.used..];
        Ok(&rest[..length.min(rest.len())])
    }

    fn advance(&mut self, length: usize) {
        self.used += length;
        self.offset += length as u64;
    }

    /// The game that starts at the next byte, with its length.
    fn peek_record(&mut self) -> io::Result<Option<(Record, usize)>> {
        let prefix = self.peek(PREFIX_BYTES)?.first_chunk();
        let Some(prefix) =
            prefix.filter(|prefix| prefix.starts_with(MAGIC) && prefix[3] == VERSION)
        else {
            return Ok(None);
        };
        let length = Record::length(prefix);
        Ok(Record::decode(self.peek(length)?).map(|record| (record, length)))
    }

    fn read(&mut self) -> Result<Option<Record>, ReadError> {
        if let Some((record, length)) = self.peek_record()? {
            self.advance(length);
            return Ok(Some(record));
        }
        let (offset, start) = (self.offset, self.peek(PREFIX_BYTES)?.to_vec());
        if start.is_empty() {
            return self
                .breakage
                .take()
                .map_or(Ok(None), |cause| Err(ReadError::BrokenOff { offset, cause }));
        }
        let at_start = offset == 0;
        let give_up_at = if at_start { CHUNK_BYTES as u64 } else { u64::MAX };
        while self.offset < give_up_at && !self.peek(1)?.is_empty() {
            self.advance(1);
            if self.peek_record()?.is_some() {
                return Err(ReadError::Damaged { offset, length: self.offset - offset });
            }
        }
        Err(match start.strip_prefix(MAGIC) {
            Some(&[version, ..]) if version > VERSION && at_start => ReadError::Version(version),
            None if at_start && !MAGIC.starts_with(&start) => ReadError::NotGames,
            _ => ReadError::Damaged { offset, length: self.offset - offset },
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let result = self.read();
        self.has_failed = !matches!(result, Ok(_) | Err(ReadError::Damaged { .. }));
        result.transpose()
    }
}
