//! One tag pair, however its quotation marks were treated.

use std::borrow::Cow;
use std::ops::Range;
use std::string::String;

use super::bytes::{byte_at, char_at, skip_indent};
use super::scan::{find, find_any};
use super::{RawGame, limits};
use crate::notation::is_quote;
use crate::pgn::tags::{is_name_byte, without_controls};

/// Where a tag's parts are in its game's text.
#[derive(Clone, Debug)]
pub struct TagPair {
    pub name: Range<usize>,
    pub value: Range<usize>,
}

impl TagPair {
    /// Reads the tag whose `[` is at `at`, and gives the place after it.
    #[inline(always)]
    pub fn read(text: &[u8], at: usize) -> Option<(TagPair, usize)> {
        let text = &text[..text.len().min(at + limits::TAG_BYTES)];
        // Searched from the bracket, so that the processor need not wait for the name.
        let bracket = find_any(text, at, b"]\\\n\r");
        let (name, start) = opening(text, at)?;
        let (end, after) = match bracket {
            Some(end) if end > start && text[end - 1..=end] == *b"\"]" => (end - 1, end + 1),
            _ => standard_end(text, start)
                .or_else(|| awkward_end(text, start, text.len() < at + limits::TAG_BYTES))?,
        };
        Some((TagPair { name, value: start..end }, after))
    }

    #[inline]
    pub fn is_named(&self, text: &[u8], name: &[u8]) -> bool {
        self.name.len() == name.len() && text[self.name.clone()].eq_ignore_ascii_case(name)
    }

    pub fn name<'a>(&self, text: &'a [u8]) -> &'a str {
        str::from_utf8(&text[self.name.clone()]).expect("names are ASCII")
    }

    /// The value without its escapes. Any other backslash, as in a Windows path, is itself.
    pub fn value<'a>(&self, game: &'a RawGame<'_>) -> Cow<'a, str> {
        let value = without_controls(game.decode(&game.text[self.value.clone()]));
        if !value.contains('\\') {
            return value;
        }
        let mut plain = String::new();
        let mut characters = value.chars().peekable();
        while let Some(character) = characters.next() {
            let escaped =
                characters.next_if(|&next| character == '\\' && matches!(next, '\\' | '"'));
            plain.push(escaped.unwrap_or(character));
        }
        plain.into()
    }
}

/// Whether `[Name "` stands at a place.
pub fn starts_at(text: &[u8], at: usize) -> bool {
    opening(text, at).is_some()
}

/// The name in `[Name "`, and the place after the quotation mark.
#[inline(always)]
fn opening(text: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    if byte_at(text, at) != b'[' {
        return None;
    }
    let start =
        if is_name_byte(byte_at(text, at + 1)) { at + 1 } else { skip_indent(text, at + 1) };
    let end = Some(name_end(text, start)).filter(|&end| end > start)?;
    if text[end..].starts_with(b" \"") {
        return Some((start..end, end + 2));
    }
    let (mark, after) = char_at(text, skip_indent(text, end))?;
    is_any_quote(mark).then_some((start..end, after))
}

/// The end of the name that starts at a place.
#[inline(always)]
pub fn name_end(text: &[u8], start: usize) -> usize {
    let letters_end = find(text, start, |block, _| !block.letters()).unwrap_or(text.len());
    letters_end + text[letters_end..].iter().take_while(|&&byte| is_name_byte(byte)).count()
}

fn is_any_quote(character: char) -> bool {
    is_quote(character) || matches!(character, '«' | '»' | '″')
}

/// The end of a value and of its tag, if they are as the standard says. This comes before any guess,
/// so that whatever the writer escapes is read back as it was.
#[cold]
fn standard_end(text: &[u8], start: usize) -> Option<(usize, usize)> {
    let mut at = find_any(text, start, b"\"\\\n\r")?;
    while text[at] == b'\\' {
        let escapes = matches!(byte_at(text, at + 1), b'\\' | b'"');
        at = find_any(text, at + 1 + usize::from(escapes), b"\"\\\n\r")?;
    }
    (text[start - 1] == b'"' && text[at..].starts_with(b"\"]")).then_some((at, at + 2))
}

/// The end of a value and of its tag, when the value has bare quotation marks or a final
/// backslash, when the marks are curled, or when the `]` is lost or on the next line.
#[cold]
fn awkward_end(text: &[u8], start: usize, may_end_with_text: bool) -> Option<(usize, usize)> {
    let opened_straight = text[start - 1] == b'"';
    let (mut at, mut is_escaped, mut is_wrapped) = (start, false, false);
    let mut last_resort = None;
    while let Some((character, mut next)) = char_at(text, at) {
        if is_any_quote(character) {
            let after = skip_indent(text, next);
            let is_standard = !is_escaped && (character == '"' || !opened_straight);
            match text.get(after) {
                Some(b']') if is_standard || starts_at(text, skip_indent(text, after + 1)) => {
                    return Some((at, after + 1));
                }
                Some(b']') => last_resort = Some((at, after + 1)),
                Some(b'\n' | b'\r') if !is_wrapped => last_resort = Some((at, after)),
                _ => {}
            }
        } else if matches!(character, '\n' | '\r') {
            // Mail programs wrap long lines, so a value may go on for one more.
            next += usize::from(text[at..].starts_with(b"\r\n"));
            if last_resort.is_some() || is_wrapped || byte_at(text, skip_indent(text, next)) == b'['
            {
                return last_resort;
            }
            is_wrapped = true;
        }
        is_escaped = character == '\\' && !is_escaped;
        at = next;
    }
    last_resort.filter(|_| may_end_with_text)
}
