//! Positions and moves as text.

pub(crate) mod fen;
mod fen_writer;
mod move_reader;
mod pattern;
mod san;

use std::ops::Range;

/// The start of a piece of faulty input, short enough for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(40).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// Which characters of `text` are `part`, which must be a slice of it.
pub(crate) fn span_in(text: &str, part: &str) -> Range<usize> {
    let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    debug_assert!(offset <= text.len(), "{part:?} is no slice of {text:?}");
    let start = text.get(..offset).map_or(0, |before| before.chars().count());
    start..start + part.chars().count()
}

/// Each character, as a slice that [`span_in`] can find again.
pub(crate) fn characters(text: &str) -> impl Iterator<Item = (char, &str)> {
    text.char_indices().map(|(at, it)| (it, &text[at..at + it.len_utf8()]))
}

/// White space, or one of the invisible marks that editors and web pages leave in text.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || "\u{feff}\u{200b}\u{200e}\u{200f}\u{2060}\u{1a}".contains(character)
}

/// A hyphen, or a word processor's replacement for it.
pub(crate) fn is_dash(character: char) -> bool {
    "-‐‑‒–—−".contains(character)
}

/// Splits off the digits at the start.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
