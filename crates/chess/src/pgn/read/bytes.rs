//! Searching text whose encoding may be UTF-8 or a code page.
//!
//! Outside names and comments, any code page is taken for Windows-1252. Its dashes, quotation marks
//! and spaces are where the others have theirs.

use std::borrow::Cow;
use std::string::String;

use super::scan::{Block, find, find_any};
use crate::notation::{excerpt, is_blank};
use crate::text;

/// The byte at a place, or zero past the end.
#[inline(always)]
pub fn byte_at(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(0)
}

/// The character at a place, and the place after it.
#[inline]
pub fn char_at(text: &[u8], at: usize) -> Option<(char, usize)> {
    let byte = *text.get(at)?;
    if byte.is_ascii() { Some((byte as char, at + 1)) } else { wide_char_at(text, at) }
}

fn wide_char_at(text: &[u8], at: usize) -> Option<(char, usize)> {
    let valid = text[at..text.len().min(at + 4)].utf8_chunks().next()?.valid();
    match valid.chars().next() {
        Some(character) => Some((character, at + character.len_utf8())),
        None => Some((decode_word(&text[at..=at]).chars().next()?, at + 1)),
    }
}

/// A word of movetext as text.
#[inline]
pub fn decode_word(bytes: &[u8]) -> Cow<'_, str> {
    text::decode_as(bytes, || encoding_rs::WINDOWS_1252)
}

/// The first place from `at` on whose character fails `test`.
#[inline]
pub fn skip(text: &[u8], mut at: usize, test: impl Fn(char) -> bool) -> usize {
    while let Some((_, next)) = char_at(text, at).filter(|&(character, _)| test(character)) {
        at = next;
    }
    at
}

/// White space, or what editors and old file systems leave unseen.
#[inline]
pub fn is_space(character: char) -> bool {
    is_blank(character) || matches!(character, '\0' | '\u{ad}')
}

/// The first place from `at` on that is visible or ends the line.
#[inline]
pub fn skip_indent(text: &[u8], at: usize) -> usize {
    skip(text, at, |character| is_space(character) && !matches!(character, '\n' | '\r'))
}

#[inline(always)]
pub fn is_line_end(byte: u8) -> bool {
    (byte == b'\n') | (byte == b'\r')
}

/// Where the line ends, before its line break.
pub fn line_end(text: &[u8], from: usize) -> usize {
    find_any(text, from, b"\n\r").unwrap_or(text.len())
}

/// Whether a line that the standard tells readers to ignore starts here.
#[inline]
pub fn is_escape(text: &[u8], at: usize) -> bool {
    byte_at(text, at) == b'%' && (at == 0 || is_line_end(text[at - 1]))
}

/// The line breaks before `end`, of which CRLF is one.
pub fn count_lines(text: &[u8], end: usize) -> u64 {
    let feeds = memchr::memchr_iter(b'\n', &text[..end]).count();
    let is_lone_return = |block: Block, next: Block| block.any_of(b"\r") & !next.any_of(b"\n");
    let mut returns = 0;
    let mut from = memchr::memchr(b'\r', &text[..end]).unwrap_or(end);
    let text = &text[..text.len().min(end + 1)];
    while let Some(at) = find(text, from, is_lone_return).filter(|&at| at < end) {
        (returns, from) = (returns + 1, at + 1);
    }
    (feeds + returns) as u64
}

/// The start of the line's rest, for a message.
pub fn quote_line(text: &[u8], at: usize) -> String {
    let mut next = at;
    while let Some((character, after)) = char_at(text, next)
        && !matches!(character, '\n' | '\r')
        && next < at + 200
    {
        next = after;
    }
    excerpt(text::decode(&text[at..next]).trim_end())
}

/// Whether the gap between two things spans more than one line break.
#[inline]
pub fn has_blank_line(gap: &[u8]) -> bool {
    !matches!(gap, [] | [_] | b"\r\n") && count_lines(gap, gap.len()) > 1
}
