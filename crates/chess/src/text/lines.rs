//! Splitting text into lines, in bounded memory.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::vec::Vec;

use super::{Decoder, decode};

/// The lines of a text file, whichever way they end.
///
/// ```
/// let mut lines = tabiya_chess::text::Lines::new("e4\r\nfar too long\re5".as_bytes(), 8);
/// assert_eq!(lines.next_line().unwrap()?.text.unwrap(), "e4");
/// assert_eq!(lines.next_line().unwrap()?.text, None);
/// assert_eq!(lines.next_line().unwrap()?.number, 3);
/// assert!(lines.next_line().is_none());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Lines<R> {
    input: BufReader<Decoder<R>>,
    most_bytes: usize,
    bytes: Vec<u8>,
    number: u64,
    after_carriage_return: bool,
    inside_long_line: bool,
    finished: bool,
}

/// One of the [`Lines`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    /// Without its ending. None if it is too long.
    pub text: Option<Cow<'a, str>>,
}

impl<R: Read> Lines<R> {
    /// Reads lines of up to `most_bytes` from `input`, which needs no buffering.
    pub fn new(input: R, most_bytes: usize) -> Lines<R> {
        Lines {
            input: BufReader::new(Decoder::new(input)),
            most_bytes,
            bytes: Vec::new(),
            number: 0,
            after_carriage_return: false,
            inside_long_line: false,
            finished: false,
        }
    }

    /// The next line. After a failure to read, there is none.
    pub fn next_line(&mut self) -> Option<io::Result<Line<'_>>> {
        while !self.finished {
            let is_rest = self.inside_long_line;
            if let Err(error) = self.fill() {
                self.finish();
                return Some(Err(error));
            }
            if !is_rest && (!self.finished || !self.bytes.is_empty()) {
                self.number += 1;
                let text = (self.bytes.len() <= self.most_bytes).then(|| decode(&self.bytes));
                return Some(Ok(Line { number: self.number, text }));
            }
        }
        None
    }

    /// Gives no more lines.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    /// Reads to the end of a line, or until it is known to be too long.
    fn fill(&mut self) -> io::Result<()> {
        self.bytes.clear();
        self.inside_long_line = false;
        while self.bytes.len() <= self.most_bytes {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                self.finish();
                return Ok(());
            }
            if core::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.map_or(buffer.len(), |end| end + 1);
            self.bytes.extend_from_slice(&buffer[..end.unwrap_or(taken)]);
            self.after_carriage_return = buffer[taken - 1] == b'\r';
            self.input.consume(taken);
            if end.is_some() {
                return Ok(());
            }
        }
        self.inside_long_line = true;
        Ok(())
    }
}
