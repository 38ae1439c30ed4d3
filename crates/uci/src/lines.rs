//! Splitting a stream into lines, in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest line that is read: room for a game of 100,000 half-moves.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// One line of the dialogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// The line without its ending. Bytes that are not UTF-8 are replaced.
    Text(String),
    /// A line past [`MAX_LINE_BYTES`], of which the rest is skipped.
    TooLong {
        /// Its first few bytes.
        start: String,
    },
}

/// The lines of a stream. It ends with the stream, or at the first failure to read.
#[derive(Debug)]
pub struct Lines<R> {
    input: R,
    inside_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads from `input`.
    pub fn new(input: R) -> Lines<R> {
        Lines { input, inside_long_line: false }
    }

    /// The next line, for a caller that must tell a failure from the end.
    ///
    /// # Errors
    /// If the stream cannot be read.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        if std::mem::take(&mut self.inside_long_line) {
            self.input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        self.input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            self.inside_long_line = true;
            return Ok(Some(Line::TooLong { start: String::from_utf8_lossy(&bytes[..64]).into() }));
        }
        let text = String::from_utf8_lossy(&bytes);
        Ok((!bytes.is_empty()).then(|| Line::Text(text.trim_end_matches(['\r', '\n']).into())))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.read().ok()?
    }
}
