//! Comments that hold braces. The standard ends a comment at its first `}`, but people nest them
//! and programs write `\}`.

use std::borrow::Cow;

use super::bytes::{byte_at, line_end};
use super::scan::find_any;
use super::split::LOOKAHEAD;
use super::tag_pair;

/// Bounds the work on text that is full of lost braces.
const MAX_DEPTH: usize = 8;

/// The `}` that closes the comment which opens at `open`.
#[inline]
pub fn comment_end(text: &[u8], open: usize) -> Option<usize> {
    find_any(text, open, b"}").map(|first| true_end(text, open, first))
}

/// The comment's `first` closing brace, unless a later one that would close nothing balances it.
#[inline]
pub fn true_end(text: &[u8], open: usize, first: usize) -> usize {
    let is_plain = text[first - 1] != b'\\' && !text[open + 1..first].contains(&b'{');
    if is_plain { first } else { balanced_end(text, open, first).unwrap_or(first) }
}

#[cold]
fn balanced_end(text: &[u8], open: usize, first: usize) -> Option<usize> {
    let text = &text[..text.len().min(first + LOOKAHEAD)];
    // `is_outside` is the standard's view, in which a `;` or a tag may stand there.
    let (mut at, mut depth, mut is_outside) = (open, 1, false);
    while (1..=MAX_DEPTH).contains(&depth) {
        at = find_any(text, at + 1, b"{};[")?;
        let counts = usize::from(text[at - 1] != b'\\');
        match text[at] {
            b'{' => (depth, is_outside) = (depth + counts, false),
            b'}' => (depth, is_outside) = (depth - counts, true),
            b';' if is_outside && stands_alone(text, at) => at = line_end(text, at),
            b'[' if is_outside && tag_pair::starts_at(text, at) => return None,
            _ => {}
        }
    }
    (depth == 0).then_some(at)
}

/// Tells the `;` that opens a comment from punctuation.
fn stands_alone(text: &[u8], at: usize) -> bool {
    (text[at - 1].is_ascii_whitespace() || text[at - 1] == b'(') && byte_at(text, at + 1) == b' '
}

/// Whether a comment's text opens a brace that it does not close.
pub fn is_unbalanced(comment: &[u8]) -> bool {
    let count = |brace| memchr::memchr_iter(brace, comment).count();
    count(b'{') > count(b'}')
}

/// A comment's text without the backslashes before its braces.
pub fn unescaped(comment: &[u8]) -> Cow<'_, [u8]> {
    if !comment.contains(&b'}') {
        return comment.into();
    }
    let is_escape = |at: usize| matches!(comment[at..], [b'\\', b'{' | b'}', ..]);
    (0..comment.len()).filter(|&at| !is_escape(at)).map(|at| comment[at]).collect()
}
