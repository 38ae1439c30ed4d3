//! Reading a stream of JSON objects, one to a line.

use std::io::{BufReader, Read};

use tabiya_uci::Line;

use crate::Error;
use crate::client::describe;

/// A game of 300 moves takes 4 kB.
pub const MAX_BYTES: u64 = tabiya_uci::MAX_LINE_BYTES as u64;

/// The lines of a stream, trimmed. Empty ones show that it is alive.
pub struct Lines {
    lines: tabiya_uci::Lines<BufReader<Box<dyn Read + Send>>>,
    server: String,
}

impl Lines {
    pub fn new(input: impl Read + Send + 'static, server: &str) -> Lines {
        Lines {
            lines: tabiya_uci::Lines::new(BufReader::new(Box::new(input))),
            server: server.into(),
        }
    }
}

impl Iterator for Lines {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.lines.read().transpose()? {
            Ok(Line::Text(text)) => Ok(text.trim().into()),
            Ok(Line::TooLong { .. }) => Err(Error::LongLine),
            Err(error) => {
                Err(Error::BrokenOff { server: self.server.clone(), cause: describe(error.into()) })
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_line_is_refused() {
        let mut lines = Lines::new(b"{}\r\n\n".chain(std::io::repeat(b'x')), "");
        assert_eq!([lines.next().unwrap().unwrap(), lines.next().unwrap().unwrap()], ["{}", ""]);
        assert!(matches!(lines.next(), Some(Err(Error::LongLine))));
    }
}
