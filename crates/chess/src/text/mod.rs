//! Text files as people save them: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
//!
//! `encoding_rs` would do this too, but its tables of other encodings add 150 kB to the web page.

mod lines;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::{fmt, vec::Vec};

pub use lines::{Line, Lines};

/// The bytes from 0x80 to 0x9f. All others have the same numbers in Windows-1252 as in Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Turns UTF-16 into UTF-8 and drops a byte-order mark. Other bytes pass unchanged, because a file
/// may mix UTF-8 with Windows-1252: give each piece of text to [`decode`].
pub struct Decoder<R> {
    input: R,
    /// None until there are enough bytes to tell.
    encoding: Option<Encoding>,
    undecoded: Vec<u8>,
    ready: VecDeque<u8>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl<R: Read> Decoder<R> {
    /// Wraps `input`, reading nothing yet.
    pub fn new(input: R) -> Decoder<R> {
        Decoder { input, encoding: None, undecoded: Vec::new(), ready: VecDeque::new() }
    }

    fn encoding(&mut self) -> io::Result<Encoding> {
        if let Some(encoding) = self.encoding {
            return Ok(encoding);
        }
        let start = &mut self.undecoded;
        self.input.by_ref().take(4 - start.len() as u64).read_to_end(start)?;
        let [little, big] = [u16::from_le_bytes, u16::from_be_bytes].map(Encoding::Utf16);
        let (encoding, mark) = match start[..] {
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Bytes, 3),
            [0xff, 0xfe, ..] => (little, 2),
            [0xfe, 0xff, ..] => (big, 2),
            // Chess files start with ASCII, so UTF-16 shows itself even without a mark.
            [1..=0x7f, 0, 1..=0x7f, 0] => (little, 0),
            [0, 1..=0x7f, 0, 1..=0x7f] => (big, 0),
            _ => (Encoding::Bytes, 0),
        };
        start.drain(..mark);
        if matches!(encoding, Encoding::Bytes) {
            self.ready.extend(start.drain(..));
        }
        Ok(*self.encoding.insert(encoding))
    }

    /// Reads until a character is ready, or the input ends.
    fn transcode(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
        let mut chunk = [0; 4096];
        while self.ready.is_empty() {
            let count = self.input.read(&mut chunk)?;
            self.undecoded.extend(&chunk[..count]);
            let (mut pairs, _) = self.undecoded.as_chunks();
            if let [earlier @ .., last] = pairs
                && count > 0
                && (0xd800..0xdc00).contains(&unit(*last))
            {
                // The second half of this character is still to come.
                pairs = earlier;
            }
            for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
                let letter = letter.unwrap_or(char::REPLACEMENT_CHARACTER);
                self.ready.extend(letter.encode_utf8(&mut [0; 4]).bytes());
            }
            self.undecoded.drain(..2 * pairs.len());
            if count == 0 {
                self.ready.extend(self.undecoded.drain(..).flat_map(|_| "\u{fffd}".bytes()));
                break;
            }
        }
        Ok(())
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.encoding()? {
            Encoding::Bytes if self.ready.is_empty() => return self.input.read(buffer),
            Encoding::Bytes => {}
            Encoding::Utf16(unit) => self.transcode(unit)?,
        }
        self.ready.read(buffer)
    }
}

impl<R> fmt::Debug for Decoder<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").finish_non_exhaustive()
    }
}

/// Reads bytes as UTF-8 if they are that, and otherwise as Windows-1252, which includes Latin-1.
///
/// ```
/// assert_eq!(tabiya_chess::text::decode(b"R\xe9ti"), "Réti");
/// assert_eq!(tabiya_chess::text::decode("Réti".as_bytes()), "Réti");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let letter = |&byte: &u8| match byte {
        0x80..=0x9f => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).unwrap_or_default(),
        _ => char::from(byte),
    };
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => Cow::Owned(bytes.iter().map(letter).collect()),
    }
}

#[cfg(test)]
mod tests {
    use std::string::String;

    use super::*;

    /// Times out once, and is empty afterwards.
    struct Hiccup(bool);

    impl Read for Hiccup {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if std::mem::take(&mut self.0) { Err(io::ErrorKind::TimedOut.into()) } else { Ok(0) }
        }
    }

    #[test]
    fn every_byte_of_windows_1252_is_read_as_browsers_read_it() {
        let bytes: Vec<u8> = (0..=255).collect();
        assert_eq!(decode(&bytes), encoding_rs::WINDOWS_1252.decode(&bytes).0);
    }

    #[test]
    fn utf16_may_arrive_cut_anywhere_and_broken_characters_are_marked() {
        let units = "\u{feff}e4 🩒 é".encode_utf16().chain([0xdc00, 0x21, 0xd800]);
        let bytes: Vec<u8> = units.flat_map(u16::to_be_bytes).chain([0]).collect();
        for cut in 0..bytes.len() {
            let text = io::read_to_string(Decoder::new(bytes[..cut].chain(&bytes[cut..])));
            assert_eq!(text.unwrap(), "e4 🩒 é\u{fffd}!\u{fffd}\u{fffd}");
        }
    }

    #[test]
    fn failure_among_the_first_bytes_loses_no_text() {
        let mut decoder = Decoder::new(b"1\0".chain(Hiccup(true)).chain(&b".\0e\x004\0"[..]));
        let mut text = String::new();
        assert!(decoder.read_to_string(&mut text).is_err());
        decoder.read_to_string(&mut text).unwrap();
        assert_eq!(text, "1.e4");
    }
}
