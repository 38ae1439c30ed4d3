//! Text files as people save them: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.

use std::borrow::Cow;
use std::io::{self, Chain, Cursor, Read};
use std::{fmt, vec::Vec};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Turns UTF-16 into UTF-8 and drops a byte-order mark. Other bytes pass unchanged, because a file
/// may mix UTF-8 with Windows-1252: give each piece of text to [`decode`].
pub struct Decoder<R> {
    /// The input and its first bytes, until there are enough of them to tell its encoding.
    unread: Option<(R, Vec<u8>)>,
    decoding: Option<Decoding<R>>,
}

type Decoding<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

impl<R: Read> Decoder<R> {
    /// Wraps `input`, reading nothing yet.
    pub fn new(input: R) -> Decoder<R> {
        Decoder { unread: Some((input, Vec::new())), decoding: None }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some((input, start)) = &mut self.unread {
            input.take(4 - start.len() as u64).read_to_end(start)?;
        }
        if let Some((input, start)) = self.unread.take() {
            // Chess files start with ASCII, so UTF-16 shows itself even without a mark.
            let encoding = match start[..] {
                [1..=0x7f, 0, 1..=0x7f, 0] => Some(UTF_16LE),
                [0, 1..=0x7f, 0, 1..=0x7f] => Some(UTF_16BE),
                _ => None,
            };
            let mut builder = DecodeReaderBytesBuilder::new();
            builder.encoding(encoding).utf8_passthru(true).strip_bom(true);
            self.decoding = Some(builder.build(Cursor::new(start).chain(input)));
        }
        self.decoding.as_mut().map_or(Ok(0), |decoding| decoding.read(buffer))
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
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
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
    fn failure_among_the_first_bytes_loses_no_text() {
        let mut decoder = Decoder::new(b"1\0".chain(Hiccup(true)).chain(&b".\0e\x004\0"[..]));
        let mut text = String::new();
        assert!(decoder.read_to_string(&mut text).is_err());
        decoder.read_to_string(&mut text).unwrap();
        assert_eq!(text, "1.e4");
    }
}
