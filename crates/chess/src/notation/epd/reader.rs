//! EPD files, a line at a time.

use std::io::{self, Read};

use super::{Epd, EpdError, MAX_LINE_BYTES};
use crate::notation::is_blank;
use crate::{Variant, text};

/// Streams the records of an EPD file, each with its line number.
///
/// It reads any encoding that [`text`] does, and any line ending. Blank lines are skipped, and so
/// are comments that start with `#`, `%`, `;` or `//`. A faulty line does not stop it, unless the
/// line is overlong.
///
/// ```
/// use tabiya_chess::{Variant, epd::Reader};
///
/// let file = "# kings\r\n4k3/8/8/8/8/8/8/4K3 w - -\r\nnonsense\r\n";
/// let records: Vec<_> = Reader::new(file.as_bytes(), Variant::Standard).collect();
/// assert!(matches!(records[..], [Ok((2, _)), Err(_)]));
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    lines: text::Lines<R>,
    variant: Variant,
}

/// Why a [`Reader`] has no record to give.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The input failed, and reading has ended.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line is faulty.
    #[error("line {line}: {fault}")]
    Line {
        /// The line's number, from 1.
        line: u64,
        /// What is wrong with it.
        fault: EpdError,
    },
}

impl<R: Read> Reader<R> {
    /// Reads positions of `variant` from `input`, which needs no buffering.
    pub fn new(input: R, variant: Variant) -> Reader<R> {
        Reader { lines: text::Lines::new(input, MAX_LINE_BYTES), variant }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<(u64, Epd), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (line, text) = match self.lines.next_line()? {
                Ok(text::Line { number, text: Some(text) }) => (number, text),
                Ok(text::Line { number: line, text: None }) => {
                    self.lines.finish();
                    return Some(Err(ReadError::Line { line, fault: EpdError::TooLong }));
                }
                Err(error) => return Some(Err(error.into())),
            };
            let text = text.trim_matches(is_blank);
            if !text.is_empty() && !text.starts_with(['#', '%', ';']) && !text.starts_with("//") {
                let record = Epd::read(text, self.variant);
                return Some(
                    record.map(|epd| (line, epd)).map_err(|fault| ReadError::Line { line, fault }),
                );
            }
        }
    }
}
