//! Finding where a game ends, without reading its moves.
//!
//! A game ends after its result, before the next game's tags, or before a line that starts over at
//! move 1. The search jumps between the few bytes that could mean one of these, and only then asks
//! whether it has landed in a comment.

use memchr::{memchr2, memrchr2};

use super::bytes::{
    byte_at, char_at, has_blank_line, is_line_end, is_space, line_end, skip, skip_indent,
};
use super::head::{Head, Then};
use super::lexer::{self, Lexer, Token};
use super::scan::{Block, Places, find, find_any};
use super::{braces, tag_pair};
use crate::notation::{is_dash, looks_like_move};
use crate::with_cpu;

/// How far past a game's end the text must reach for that end to be certain.
pub const LOOKAHEAD: usize = 4096;

/// How far a comment may go on after a line in it that looks like a tag.
const QUOTED_GAME_BYTES: usize = 1 << 20;

/// The text that has arrived, from the start of a game on.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub text: &'a [u8],
    /// Whether no more will come.
    pub is_whole: bool,
}

/// The answer depends on text that has not arrived.
pub struct Starved;

/// Where a game ends.
pub struct Extent {
    pub end: usize,
    /// Whether only the end of the input has ended it.
    pub is_open: bool,
}

/// How a comment in braces ends.
pub enum Comment {
    ClosedAt(usize),
    /// It has lost its `}`, and the next game or the end of the input is here.
    CutAt(usize),
}

impl Input<'_> {
    /// Measures the game at the start of the text, and fills in its head.
    pub fn measure(self, head: &mut Head) -> Result<Extent, Starved> {
        let end = match head.read(self)? {
            Then::NextGame => Some(head.end),
            Then::Movetext => Search::new(self, head).run()?,
        };
        let extent = Extent { end: end.unwrap_or(self.text.len()), is_open: end.is_none() };
        if self.is_whole || extent.end + LOOKAHEAD <= self.text.len() {
            Ok(extent)
        } else {
            Err(Starved)
        }
    }

    /// Follows the comment that opens at a place.
    pub fn comment_at(self, open: usize) -> Result<Comment, Starved> {
        Ok(match self.rest_of_comment(open)? {
            Comment::ClosedAt(first) => Comment::ClosedAt(braces::true_end(self.text, open, first)),
            cut => cut,
        })
    }

    /// Follows a comment from a place inside it. A line that looks like a tag may be quoted in the
    /// comment or start the next game; the next brace tells which.
    fn rest_of_comment(self, mut at: usize) -> Result<Comment, Starved> {
        let text = self.text;
        while let Some(stop) = find_any(text, at, b"}\n\r") {
            if text[stop] == b'}' {
                return Ok(Comment::ClosedAt(stop));
            }
            at = skip_indent(text, stop + 1);
            if tag_pair::starts_at(text, at) {
                let ahead = &text[at..text.len().min(at + QUOTED_GAME_BYTES)];
                return match memchr2(b'{', b'}', ahead) {
                    Some(brace) if ahead[brace] == b'}' => Ok(Comment::ClosedAt(at + brace)),
                    None if !self.is_whole && ahead.len() < QUOTED_GAME_BYTES => Err(Starved),
                    _ => Ok(Comment::CutAt(at)),
                };
            }
        }
        if self.is_whole { Ok(Comment::CutAt(text.len())) } else { Err(Starved) }
    }
}

/// What a byte would mean outside a comment.
enum Landmark {
    /// The rest of the line, from here, is a comment or an escape.
    RestOfLine(usize),
    Tag,
    FirstMove(usize),
    /// A result that ends here.
    Result(usize),
}

/// The bytes that may be a [`Landmark`], less the commonest that are not.
#[inline(always)]
fn candidates(block: Block, next: Block) -> Places {
    let line_ends = block.any_of(b"\n\r") & !next.within(b'2', b'z') & !next.any_of(b"\n");
    let brackets_and_dashes = block.any_of(b"[-") & !next.any_of(b"%O");
    line_ends | brackets_and_dashes | block.any_of(b"*;") | block.beyond_ascii()
}

struct Search<'a> {
    input: Input<'a>,
    has_tags: bool,
    /// The last place known to be outside a comment. Only comments in braces lie after it.
    outside: usize,
    /// The same, if comments may hold braces. It lags, because it is costly and seldom needed.
    outside_nested: usize,
    census: Census,
}

impl<'a> Search<'a> {
    fn new(input: Input<'a>, head: &Head) -> Search<'a> {
        let census = Census { at: head.end, ..Census::default() };
        Search {
            input,
            has_tags: !head.is_empty(),
            outside: head.end,
            outside_nested: head.end,
            census,
        }
    }

    fn run(mut self) -> Result<Option<usize>, Starved> {
        let text = self.input.text;
        let mut from = self.outside;
        if byte_at(text, from) == b'%' && from == 0 {
            self.outside = line_end(text, from);
            (from, self.outside_nested) = (self.outside, self.outside);
        }
        while let Some(at) = with_cpu!(|_cpu| find(text, from, candidates)) {
            let Some(landmark) = landmark_at(text, at) else {
                from = char_at(text, at).map_or(text.len(), |(_, next)| next);
                continue;
            };
            self.outside = match landmark {
                _ if self.is_in_comment(at) => match self.input.rest_of_comment(at)? {
                    Comment::ClosedAt(brace) => brace + 1,
                    Comment::CutAt(end) => return Ok((end < text.len()).then_some(end)),
                },
                Landmark::Tag => return Ok(Some(at)),
                Landmark::Result(end) if precedes_tags(text, end) => {
                    return self.after_last_words(end).map(Some);
                }
                _ if self.passes_nested_comment(at) => self.outside_nested,
                Landmark::RestOfLine(start) => {
                    self.outside_nested = line_end(text, start);
                    self.outside_nested
                }
                Landmark::FirstMove(start) if self.starts_over(start) => return Ok(Some(start)),
                Landmark::FirstMove(start) => start,
                Landmark::Result(end) if closes_variation(text, end) => end,
                Landmark::Result(end) => return self.after_last_words(end).map(Some),
            };
            from = self.outside;
        }
        Ok(None)
    }

    fn is_in_comment(&self, at: usize) -> bool {
        let passed = &self.input.text[self.outside..at];
        memrchr2(b'{', b'}', passed).is_some_and(|brace| passed[brace] == b'{')
    }

    /// Follows the comments up to a place, and says whether the last of them goes on beyond it.
    fn passes_nested_comment(&mut self, at: usize) -> bool {
        let text = self.input.text;
        while let Some(open) = find_any(&text[..at], self.outside_nested, b"{") {
            self.outside_nested = braces::comment_end(text, open).map_or(at, |end| end + 1);
        }
        self.outside_nested = self.outside_nested.max(at);
        self.outside_nested > at
    }

    /// Whether a line that starts with move 1 belongs to another game than the text before it.
    fn starts_over(&mut self, at: usize) -> bool {
        let text = &self.input.text[..at];
        self.census.extend(text);
        let Census { depth, moves, has_prose, last_end, is_in_move_zero, .. } = self.census;
        if is_in_move_zero && moves <= 2 {
            return false;
        }
        let follows_gap = || has_blank_line(&text[last_end..]);
        depth == 0 && (moves > 1 || (moves == 1 && follows_gap()) || (has_prose && !self.has_tags))
    }

    /// Comments on the result's own line still belong to the game. So do those directly under it,
    /// unless they lead straight into the next game.
    fn after_last_words(&self, result_end: usize) -> Result<usize, Starved> {
        let text = self.input.text;
        let (mut at, mut certain) = (result_end, None);
        loop {
            let mut start = skip_indent(text, at);
            if is_line_end(byte_at(text, start)) {
                let next = skip(text, start, is_space);
                if next == text.len() && certain.is_some() && !self.input.is_whole {
                    return Err(Starved);
                }
                if next == text.len() || has_blank_line(&text[start..next]) {
                    return Ok(start);
                }
                certain.get_or_insert(start);
                start = next;
            }
            at = match byte_at(text, start) {
                _ if start == text.len() => return Ok(start),
                b';' => line_end(text, start),
                b'{' => match self.input.comment_at(start)? {
                    Comment::ClosedAt(brace) => brace + 1,
                    Comment::CutAt(end) => return Ok(certain.unwrap_or(end)),
                },
                _ => return Ok(certain.unwrap_or(start)),
            };
        }
    }
}

fn landmark_at(text: &[u8], at: usize) -> Option<Landmark> {
    match char_at(text, at)?.0 {
        '[' => tag_pair::starts_at(text, at).then_some(Landmark::Tag),
        ';' => Some(Landmark::RestOfLine(at)),
        '\n' | '\r' if byte_at(text, at + 1) == b'%' => Some(Landmark::RestOfLine(at + 1)),
        '\n' | '\r' => {
            let start = skip_indent(text, at + 1);
            is_first_move(text, start).then_some(Landmark::FirstMove(start))
        }
        '*' => {
            let is_rule = byte_at(text, at + 1) == b'*' || (at > 0 && text[at - 1] == b'*');
            (!is_rule).then_some(Landmark::Result(at + 1))
        }
        character if is_dash(character) => result_around(text, at).map(Landmark::Result),
        _ => None,
    }
}

/// Whether a line break and a tag come next, as they do after nearly every game.
fn precedes_tags(text: &[u8], at: usize) -> bool {
    matches!(
        text[at..],
        [b'\n', b'\n', b'[', b'A'..=b'Z', ..] | [b'\r', b'\n', b'\r', b'\n', b'[', b'A'..=b'Z', ..]
    )
}

/// Whether `1.` or `0.` stands here, and not Black's `1...` or `1. ...`.
fn is_first_move(text: &[u8], at: usize) -> bool {
    matches!(text[at..], [b'1', b'.', ..] | [b'0', b'.', b' ' | b'A'..=b'z', ..])
        && !matches!(char_at(text, skip_indent(text, at + 2)), Some(('.' | '…', _)))
}

/// The end of the result whose dash is at `dash`.
fn result_around(text: &[u8], dash: usize) -> Option<usize> {
    let before = text[..dash].strip_suffix(b" ").unwrap_or(&text[..dash]);
    let start = match before {
        [rest @ .., b'1', b'/', b'2'] | [rest @ .., b'0', b'.', b'5'] | [rest @ .., 0xc2, 0xbd] => {
            rest.len()
        }
        [rest @ .., b'0' | b'1' | 0xbd] => rest.len(),
        _ => return None,
    };
    if start > 0 && text[start - 1].is_ascii_alphanumeric() {
        return None;
    }
    lexer::result_at(text, start).map(|(_, end)| end)
}

/// Whether a `)` comes next, so that a result was only that of a game quoted in a variation.
fn closes_variation(text: &[u8], mut at: usize) -> bool {
    let text = &text[..text.len().min(at + LOOKAHEAD)];
    loop {
        at = skip(text, at, is_space);
        match (byte_at(text, at), || find_any(text, at, b"}")) {
            (b'{', brace) => at = brace().map_or(text.len(), |brace| brace + 1),
            (byte, _) => return byte == b')',
        }
    }
}

/// What kinds of word some movetext has.
#[derive(Clone, Copy, Default)]
pub struct Census {
    at: usize,
    last_end: usize,
    depth: usize,
    /// Words outside variations that look like moves.
    moves: usize,
    has_prose: bool,
    is_in_move_zero: bool,
}

impl Census {
    /// Whether text starts with move 1, or has anything that looks like a move.
    pub fn finds_move(text: &[u8]) -> bool {
        let mut lexer = Lexer::new(text, 0);
        let is_move = |token| matches!(token, Ok(Token::Word(word)) if looks_like_move(&word));
        text.trim_ascii_start().starts_with(b"1.")
            || std::iter::from_fn(|| lexer.next_token()).any(is_move)
    }

    /// Counts on to the end of `text`.
    fn extend(&mut self, text: &[u8]) {
        let mut lexer = Lexer::new(text, self.at);
        while let Some(token) = lexer.next_token() {
            match token {
                Ok(Token::Number(number)) if self.depth == 0 => self.is_in_move_zero = number == 0,
                Ok(Token::Open) => self.depth += 1,
                Ok(Token::Close) => self.depth = self.depth.saturating_sub(1),
                Ok(Token::Word(word)) if self.depth == 0 && looks_like_move(&word) => {
                    self.moves += 1
                }
                Ok(Token::Word(_)) if self.depth == 0 => self.has_prose = true,
                _ => {}
            }
            self.last_end = lexer.at;
        }
        self.at = text.len();
    }
}
