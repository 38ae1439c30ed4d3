//! Text that is not UTF-8.

use std::borrow::Cow;
use std::vec::Vec;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector's word for "expect Western European". PGN's standard is Latin-1, and without this
/// a lone name such as Tromsø or Liège is taken for Baltic or Czech.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// With fewer bytes beyond ASCII, the detector often errs.
const ENOUGH_BYTES: usize = 12;

/// The code page of some pieces of text.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub code_page: &'static Encoding,
    /// The one that fits best if none is expected.
    pub unbiased: &'static Encoding,
}

impl Guess {
    /// Pieces that are UTF-8 do not count, since a file may mix it with a code page. A short word in
    /// another script says too little, so it follows the `earlier` text.
    pub fn new<'a>(pieces: impl Iterator<Item = &'a [u8]>, earlier: &[u8]) -> Guess {
        let pieces = pieces.filter(|piece| str::from_utf8(piece).is_err());
        let text = pieces.collect::<Vec<_>>().join(&b' ');
        let is_accent = |pair: &[u8]| !pair.is_ascii() && pair.iter().any(u8::is_ascii_alphabetic);
        let is_short = text.iter().filter(|byte| !byte.is_ascii()).count() < ENOUGH_BYTES;
        let inherited =
            (is_short && !text.windows(2).any(is_accent)).then(|| Guess::detect(earlier));
        let is_other_script = |it: &Guess| it.code_page != encoding_rs::WINDOWS_1252;
        inherited.filter(is_other_script).unwrap_or_else(|| Guess::detect(&text))
    }

    fn detect(text: &[u8]) -> Guess {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(text, false);
        detector.feed(b" ", true);
        let guess = |domain| detector.guess(domain, Utf8Detection::Deny);
        Guess { code_page: guess(Some(WESTERN_DOMAIN)), unbiased: guess(None) }
    }
}

/// Reads bytes as UTF-8 if they are that, and otherwise in a code page.
#[inline]
pub fn decode_as(bytes: &[u8], code_page: impl FnOnce() -> &'static Encoding) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => code_page().decode_without_bom_handling(bytes).0,
    }
}
