//! The results of games that were not played out, for which the standard has no word.

use super::RawGame;
use super::bytes::{byte_at, char_at, decode_word, is_space, skip};
use super::lexer::{Lexer, Token};
use crate::notation::is_dash;
use crate::pgn::Glyph;

/// Longer than any way to write one.
const MAX_BYTES: usize = 16;

/// A result such as `+/-`, which may look like a glyph, or `0-0`, which looks like castling.
pub struct Forfeit {
    pub end: usize,
    /// Whether the `Result` tag says so too.
    pub is_tagged: bool,
}

/// The forfeit that starts at a place, after `plies` half-moves.
#[inline]
pub fn at(game: &RawGame<'_>, start: usize, plies: usize) -> Option<Forfeit> {
    let may_start =
        matches!(byte_at(game.as_bytes(), start), b'+' | b'-' | b'=' | b'0' | b'1' | 0x80..);
    may_start.then(|| read(game, start, plies))?
}

fn read(game: &RawGame<'_>, start: usize, plies: usize) -> Option<Forfeit> {
    let text = game.as_bytes();
    let signs = signs_end(text, start);
    let word_end = || skip(&text[..text.len().min(start + MAX_BYTES)], start, |c| !ends_word(c));
    let end = Some(signs.unwrap_or_else(word_end)).filter(|&end| is_last(text, end, true))?;
    let tag = game.tag("Result").unwrap_or_default();
    let (tag, word) = (tag.trim(), decode_word(&text[start..end]));
    let is_tagged =
        tag == word || (signs.is_some() && signs_end(tag.as_bytes(), 0) == Some(tag.len()));
    let is_forfeit = match signs {
        Some(_) if plies == 0 || Glyph::of_symbol(&word.replace(is_dash, "-")).is_none() => true,
        // It may also be a move or a move's glyph, and is that if a result follows.
        _ => is_tagged && is_last(text, end, false),
    };
    is_forfeit.then_some(Forfeit { end, is_tagged })
}

fn ends_word(character: char) -> bool {
    is_space(character) || character == '{'
}

/// Whether only comments follow, and perhaps a standard result.
fn is_last(text: &[u8], end: usize, allows_result: bool) -> bool {
    let mut lexer = Lexer::new(text, end);
    std::iter::from_fn(|| lexer.next_token()).all(|token| match token {
        Ok(Token::Result(_)) => allows_result,
        token => matches!(token, Ok(Token::Comment(_))),
    })
}

/// The end of a sign for each side, as in `+/-`, `-:+`, `--+`, `- - -`, `+-` and `=/=`.
fn signs_end(text: &[u8], start: usize) -> Option<usize> {
    let (mut signs, mut end, mut longest) = ([0; 5], start, None);
    for length in 1..=signs.len() {
        let Some((character, next)) = char_at(text, end) else { break };
        let sign = if is_dash(character) { b'-' } else { u8::try_from(character).unwrap_or(0) };
        (signs[length - 1], end) = (sign, next);
        if are_signs(&signs[..length]) && char_at(text, end).is_none_or(|(c, _)| ends_word(c)) {
            longest = Some(end);
        }
    }
    longest
}

fn are_signs(text: &[u8]) -> bool {
    match *text {
        [white, b'/' | b':' | b'-', black] | [white, b' ', b'/' | b':' | b'-', b' ', black] => {
            matches!([white, black], [b'+' | b'-', b'+' | b'-'] | [b'=', b'='])
        }
        _ => matches!(text, b"+-" | b"-+"),
    }
}
