//! Reading a stream of JSON objects, one to a line.

use std::io::{BufRead, BufReader, Read};

use crate::Error;
use crate::client::describe;

/// A game of 300 moves takes 4 kB.
pub const MAX_BYTES: u64 = 1 << 20;

/// The lines of a stream, trimmed. Empty ones show that it is alive.
pub struct Lines {
    input: BufReader<Box<dyn Read + Send>>,
    server: String,
}

impl Lines {
    pub fn new(input: impl Read + Send + 'static, server: &str) -> Lines {
        Lines { input: BufReader::new(Box::new(input)), server: server.into() }
    }
}

impl Iterator for Lines {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Vec::new();
        Some(match self.input.by_ref().take(MAX_BYTES + 1).read_until(b'\n', &mut line) {
            Ok(0) => return None,
            Ok(length) if length as u64 > MAX_BYTES => Err(Error::LongLine),
            Ok(_) => Ok(String::from_utf8_lossy(&line).trim().into()),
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
