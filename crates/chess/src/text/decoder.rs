//! Transcoding a stream.

use std::io::{self, Chain, Cursor, Read};
use std::{boxed::Box, fmt, vec::Vec};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

type Transcoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Turns UTF-16 into UTF-8 and drops a byte-order mark. Other bytes pass unchanged, because a file
/// may mix UTF-8 with a code page: give the text to [`decode`](super::decode).
pub struct Decoder<R> {
    /// The input and its first bytes, until the transcoder takes them over.
    unopened: Option<(R, Vec<u8>)>,
    transcoder: Option<Box<Transcoder<R>>>,
    encoding: Option<&'static Encoding>,
}

impl<R: Read> Decoder<R> {
    /// Wraps `input`, reading nothing yet.
    pub fn new(input: R) -> Decoder<R> {
        Decoder::with_encoding(input, None)
    }

    /// Turns all of `input` into UTF-8, if its `encoding` is known. A byte-order mark overrules it.
    pub fn with_encoding(input: R, encoding: Option<&'static Encoding>) -> Decoder<R> {
        Decoder { unopened: Some((input, Vec::new())), transcoder: None, encoding }
    }

    fn open(&mut self) -> io::Result<&mut Transcoder<R>> {
        if let Some((input, start)) = &mut self.unopened {
            input.take(4 - start.len() as u64).read_to_end(start)?;
        }
        if let Some((input, start)) = self.unopened.take() {
            let mut builder = DecodeReaderBytesBuilder::new();
            let is_marked = Encoding::for_bom(&start).is_some();
            builder.encoding(self.encoding.or(unmarked_utf16(&start)).filter(|_| !is_marked));
            builder.utf8_passthru(true).strip_bom(true);
            self.transcoder = Some(Box::new(builder.build(Cursor::new(start).chain(input))));
        }
        Ok(self.transcoder.as_mut().expect("it has just been opened"))
    }
}

/// The libraries know UTF-16 only by its mark. Chess files start with ASCII, which shows it too.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=0x7f, 0, 1..=0x7f, 0] => Some(UTF_16LE),
        [0, 1..=0x7f, 0, 1..=0x7f] => Some(UTF_16BE),
        _ => None,
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.open()?.read(buffer)
    }
}

impl<R> fmt::Debug for Decoder<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").finish_non_exhaustive()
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
    fn utf16_may_arrive_cut_anywhere_and_broken_characters_are_marked() {
        let units = "\u{feff}e4 🩒 é".encode_utf16().chain([0xdc00, 0x21, 0xd800]);
        let bytes: Vec<u8> = units.flat_map(u16::to_be_bytes).collect();
        for cut in 0..bytes.len() {
            let text = io::read_to_string(Decoder::new(bytes[..cut].chain(&bytes[cut..])));
            assert_eq!(text.unwrap(), "e4 🩒 é\u{fffd}!\u{fffd}");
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

    #[test]
    fn byte_order_mark_overrules_a_given_encoding() {
        let read = |bytes: &[u8]| {
            io::read_to_string(Decoder::with_encoding(bytes, Some(encoding_rs::WINDOWS_1250)))
        };
        assert_eq!(read(b"Dvo\xf8\xe1k").unwrap(), "Dvořák");
        assert_eq!(read("\u{feff}Dvořák".as_bytes()).unwrap(), "Dvořák");
    }
}
