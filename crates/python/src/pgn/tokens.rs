//! The tokens of movetext. Anything else, move numbers included, is passed over.

use crate::diagram::is_san_like;

#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    Move(&'a str),
    Comment(&'a str),
    Nag(u32),
    Open,
    Close,
    Result(&'a str),
}

/// The longest move is like `Qa1xb2=Q`.
const MOVE_BYTES: usize = 8;
const MOVES: [&str; 8] = ["O-O-O", "O-O", "0-0-0", "0-0", "--", "Z0", "0000", "@@@@"];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
const MARKS: [(&str, u32); 6] = [("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2)];

/// The text has no comments to the end of the line; they are cut out as it is read.
pub fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        loop {
            text = text.trim_ascii_start();
            let skipped = text.chars().next()?.len_utf8();
            let found = token(text);
            text = &text[found.map_or(skipped, |(_, length)| length)..];
            if let Some((token, _)) = found {
                return Some(token);
            }
        }
    })
}

/// The token at the start, and its length.
fn token(text: &str) -> Option<(Token<'_>, usize)> {
    let one_of = |words: &[&'static str]| words.iter().copied().find(|it| text.starts_with(it));
    match text.as_bytes() {
        [b'{', ..] => Some(comment(text)),
        [b'(', ..] => Some((Token::Open, 1)),
        [b')', ..] => Some((Token::Close, 1)),
        [b'.' | b'+' | b'#', ..] | [b'0'..=b'9', b'.', ..] | [b'1'..=b'9', b'0'..=b'9', ..] => None,
        [b'$', rest @ ..] => {
            let length = 1 + rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            Some((Token::Nag(text[1..length].parse().ok()?), length))
        }
        [b'!' | b'?', ..] => {
            let (mark, nag) = MARKS.into_iter().find(|(mark, _)| text.starts_with(mark))?;
            Some((Token::Nag(nag), mark.len()))
        }
        bytes => {
            let mv = move_length(bytes).map(|length| &text[..length]).or_else(|| one_of(&MOVES));
            let mv = mv.map(|it| (Token::Move(it), it.len()));
            mv.or_else(|| one_of(&RESULTS).map(|it| (Token::Result(it), it.len())))
        }
    }
}

fn move_length(text: &[u8]) -> Option<usize> {
    match text {
        [b'P' | b'N' | b'B' | b'R' | b'Q' | b'K', b'@', b'a'..=b'h', b'1'..=b'8', ..] => Some(4),
        [b'@', b'a'..=b'h', b'1'..=b'8', ..] => Some(3),
        _ => {
            let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-=".contains(byte);
            let word = text.iter().take(MOVE_BYTES).take_while(is_part).count();
            (2..=word).rev().find(|&length| is_san_like(&text[..length]))
        }
    }
}

/// The one space inside each brace is not part of the comment.
fn comment(text: &str) -> (Token<'_>, usize) {
    let close = memchr::memchr(b'}', text.as_bytes());
    let inside = &text[1..close.unwrap_or(text.len())];
    let inside = inside.strip_prefix(' ').unwrap_or(inside);
    let inside = inside.strip_suffix(' ').filter(|_| close.is_some()).unwrap_or(inside);
    (Token::Comment(inside), close.map_or(text.len(), |close| close + 1))
}
