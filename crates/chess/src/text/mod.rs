//! Text files as people save them: UTF-8, UTF-16, or a code page such as Windows-1252 or 1251.

mod code_page;
mod decoder;
mod lines;

use std::borrow::Cow;

pub(crate) use code_page::{Guess, decode_as};
pub use decoder::Decoder;
pub use encoding_rs::Encoding;
pub use lines::{Line, Lines};

/// Reads the lines that are UTF-8 as that, and the others in the code page that fits them best.
///
/// ```
/// use tabiya_chess::text::decode;
///
/// assert_eq!(decode("Réti".as_bytes()), "Réti");
/// assert_eq!(decode(b"R\xe9ti"), "Réti");
/// assert_eq!(decode(b"\xca\xe0\xf0\xef\xee\xe2"), "Карпов");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let lines = bytes.split_inclusive(|&byte| matches!(byte, b'\n' | b'\r'));
    let code_page = Guess::new(lines.clone(), b"").code_page;
    lines.map(|line| decode_as(line, || code_page)).collect::<std::string::String>().into()
}
