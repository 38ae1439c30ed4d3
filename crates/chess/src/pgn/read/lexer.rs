//! The tokens of movetext, as programs write them and as people type them.

use std::borrow::Cow;

use super::bytes::{byte_at, char_at, decode_word, is_escape, is_space, line_end, skip};
use super::{Fault, braces, limits};
use crate::Color;
use crate::notation::{excerpt, is_dash};
use crate::pgn::annotations::SYMBOLS;
use crate::pgn::{GameResult, Glyph};

pub enum Token<'a> {
    Number(u32),
    /// What must be a move, or a glyph that is written in letters.
    Word(Cow<'a, str>),
    Glyph(Glyph),
    Comment(&'a [u8]),
    Open,
    Close,
    Result(GameResult),
}

pub struct Lexer<'a> {
    text: &'a [u8],
    /// Where the last token started.
    pub start: usize,
    pub at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], at: usize) -> Lexer<'a> {
        Lexer { text, start: at, at }
    }

    /// Always moves on, even past a fault.
    pub fn next_token(&mut self) -> Option<Result<Token<'a>, Fault>> {
        loop {
            self.start = skip(self.text, self.at, |c| is_space(c) || matches!(c, '.' | '…' | ','));
            let first;
            (first, self.at) = char_at(self.text, self.start)?;
            if is_escape(self.text, self.start) {
                self.at = line_end(self.text, self.start);
                continue;
            }
            match self.token_from(first) {
                Ok(Token::Word(word)) if is_redundant(&word) => {}
                token => return Some(token),
            }
        }
    }

    fn token_from(&mut self, first: char) -> Result<Token<'a>, Fault> {
        let (text, start) = (self.text, self.start);
        let (token, end) = match first {
            '{' => {
                self.at = text.len();
                let end = braces::comment_end(text, start).ok_or(Fault::OpenComment)?;
                (Token::Comment(&text[start + 1..end]), end + 1)
            }
            '}' => return Err(Fault::Unopened('}')),
            ';' => {
                let end = line_end(text, start);
                (Token::Comment(&text[start + 1..end]), end)
            }
            // A score sheet's mark for a draw offer.
            '(' if text[start..].starts_with(b"(=)") => (Token::Comment(b"(=)"), start + 3),
            '(' => (Token::Open, self.at),
            ')' => (Token::Close, self.at),
            '*' => (Token::Result(GameResult::Unknown), self.at),
            '$' => return self.numbered_glyph(),
            _ => match number_or_result_at(text, start).or_else(|| symbol_at(text, start)) {
                Some(found) => found,
                None => return self.word(),
            },
        };
        self.at = end;
        Ok(token)
    }

    fn numbered_glyph(&mut self) -> Result<Token<'a>, Fault> {
        self.at = skip(self.text, self.at, |c| c.is_ascii_digit());
        let word = decode_word(&self.text[self.start..self.at]);
        let number = word[1..].parse().map_err(|_| Fault::Glyph(excerpt(&word)))?;
        Ok(Token::Glyph(Glyph(number)))
    }

    fn word(&mut self) -> Result<Token<'a>, Fault> {
        while let Some(next) = self.word_goes_on() {
            self.at = next;
        }
        if self.at - self.start > limits::WORD_BYTES {
            return Err(Fault::WordTooLong);
        }
        let word = decode_word(&self.text[self.start..self.at]);
        let has_soft_hyphen = !word.is_ascii() && word.contains('\u{ad}');
        Ok(Token::Word(if has_soft_hyphen { word.replace('\u{ad}', "").into() } else { word }))
    }

    /// The place after the word's next character, if it has one.
    fn word_goes_on(&self) -> Option<usize> {
        let (text, at) = (self.text, self.at);
        let (character, next) = char_at(text, at)?;
        let so_far = &text[self.start..at];
        let goes_on = match character {
            '+' | '#' => symbol_at(text, at).is_none(),
            _ if matches!(so_far, [.., b'+' | b'#']) => false,
            'a'..='z' | 'A'..='Z' | '0'..='9' | '\u{ad}' => true,
            '=' if char_at(text, next)
                .is_some_and(|(c, _)| c.is_alphabetic() || ('♔'..='♟').contains(&c)) =>
            {
                true
            }
            // A variant's `a8=+Q`, and not the glyph `=+` before the next move.
            '=' if matches!(text[at..], [_, b'+', b'A'..=b'Z', ..])
                && !text
                    .get(at + 3)
                    .is_some_and(|it| it.is_ascii_alphanumeric() || *it == b'-') =>
            {
                return Some(at + 3);
            }
            '(' => {
                let is_promotion = matches!(text[at..], [_, b'A'..=b'Z', b')', ..]);
                return (is_promotion && matches!(so_far, [.., b'1' | b'8'])).then_some(at + 3);
            }
            '.' => so_far.ends_with(b"e") || so_far.ends_with(b"e.p"),
            ')' | '{' | '}' | ';' | '$' | '*' | ',' | '…' => false,
            _ => !is_space(character) && symbol_at(text, at).is_none(),
        };
        goes_on.then_some(next)
    }
}

/// Marks that stand apart from their move, and say only what the position shows.
fn is_redundant(word: &str) -> bool {
    matches!(word.trim_end_matches(['+', '#']), "" | "e.p." | "e.p" | "ep")
}

fn number_or_result_at(text: &[u8], at: usize) -> Option<(Token<'static>, usize)> {
    if let Some((result, end)) = result_at(text, at) {
        return Some((Token::Result(result), end));
    }
    // Castling and the null move may be zeros too, so this number needs its dot.
    if text[at] == b'0' && matches!(char_at(text, at + 1), Some(('.' | '…', _))) {
        return Some((Token::Number(0), at + 1));
    }
    let end = skip(text, at, |c| c.is_ascii_digit());
    let number = str::from_utf8(&text[at..end]).ok()?.parse().ok().filter(|&number| number > 0)?;
    let is_apart = char_at(text, end).is_none_or(|(c, _)| !is_dash(c) && !matches!(c, '/' | ':'));
    is_apart.then_some((Token::Number(number), end))
}

/// One side's score in half points, and the place after it.
fn score_at(text: &[u8], at: usize) -> Option<(u8, usize)> {
    match text[at..] {
        [b'1', b'/', b'2', ..] | [b'0', b'.', b'5', ..] => Some((1, at + 3)),
        [b'0', ..] => Some((0, at + 1)),
        [b'1', ..] => Some((2, at + 1)),
        _ => char_at(text, at).filter(|&(character, _)| character == '½').map(|(_, end)| (1, end)),
    }
}

/// The result that starts at a place, other than `*`, and the place after it.
pub fn result_at(text: &[u8], at: usize) -> Option<(GameResult, usize)> {
    let (white, end) = score_at(text, at)?;
    let (result, end) = match (white, separator_end(text, end).and_then(|at| score_at(text, at))) {
        (2, Some((0, end))) => (GameResult::Win(Color::White), end),
        (0, Some((2, end))) => (GameResult::Win(Color::Black), end),
        (1, Some((1, end))) => (GameResult::Draw, end),
        (1, None) if !char_at(text, end).is_some_and(|(c, _)| is_dash(c)) => {
            (GameResult::Draw, end)
        }
        _ => return None,
    };
    (!byte_at(text, end).is_ascii_alphanumeric()).then_some((result, end))
}

/// The place after a dash or a colon, which may have a space on both sides.
fn separator_end(text: &[u8], at: usize) -> Option<usize> {
    let padding = usize::from(byte_at(text, at) == b' ');
    let (_, end) = char_at(text, at + padding).filter(|&(c, _)| c == ':' || is_dash(c))?;
    (padding == 0 || byte_at(text, end) == b' ').then_some(end + padding)
}

/// The longest glyph symbol that starts at a place, and the place after it.
fn symbol_at(text: &[u8], at: usize) -> Option<(Token<'static>, usize)> {
    // The common cases are settled without a search.
    let (glyph, length) = match text[at..] {
        [b'!', b'!', ..] => (Glyph::BRILLIANT, 2),
        [b'?', b'?', ..] => (Glyph::BLUNDER, 2),
        [b'!', b'?', ..] => (Glyph::INTERESTING, 2),
        [b'?', b'!', ..] => (Glyph::DUBIOUS, 2),
        [b'!', ..] => (Glyph::GOOD, 1),
        [b'?', ..] => (Glyph::MISTAKE, 1),
        [b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'#', ..] | [b'+', b' ', ..] => return None,
        _ => return search_symbols(text, at),
    };
    Some((Token::Glyph(glyph), at + length))
}

fn search_symbols(text: &[u8], at: usize) -> Option<(Token<'static>, usize)> {
    let (mut symbol, mut length, mut end, mut longest) = ([0; 16], 0, at, None);
    while let Some((character, next)) = char_at(text, end) {
        let character = if is_dash(character) { '-' } else { character };
        (length, end) = (length + character.encode_utf8(&mut symbol[length..]).len(), next);
        let begins_alike =
            |known: &str| known.bytes().take(length).eq(symbol[..length].iter().copied());
        let mut matching = SYMBOLS.iter().filter(|(known, _)| begins_alike(known)).peekable();
        if matching.peek().is_none() {
            break;
        }
        if let Some(&(_, number)) = matching.find(|(known, _)| known.len() == length) {
            longest = Some((Token::Glyph(Glyph(number)), end));
        }
    }
    longest
}
