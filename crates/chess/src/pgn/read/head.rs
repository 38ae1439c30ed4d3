//! A game's tag section.

use std::ops::Range;
use std::vec::Vec;

use super::bytes::{byte_at, has_blank_line, is_escape, is_space, line_end, quote_line, skip};
use super::split::{Comment, Input, Starved};
use super::tag_pair::{self, TagPair};
use super::{Fault, limits};

/// Where the things before a game's moves are in its text.
#[derive(Clone, Debug, Default)]
pub struct Head {
    pub tags: Vec<TagPair>,
    /// The names of the tags, and perhaps others.
    names: NameFilter,
    /// The comments before and among the tags.
    pub comments: Vec<Range<usize>>,
    /// The first tag that contradicts an earlier one, by its index.
    pub contradiction: Option<usize>,
    /// The first line that should be a tag and cannot be taken as one.
    faulty_line: Option<usize>,
    /// Where the moves start.
    pub end: usize,
}

/// What follows a tag section.
#[derive(PartialEq)]
pub enum Then {
    Movetext,
    NextGame,
}

impl Head {
    /// Reads the tag section at the start of the input, reusing this one's memory.
    pub fn read(&mut self, input: Input<'_>) -> Result<Then, Starved> {
        let text = input.text;
        self.tags.clear();
        self.comments.clear();
        (self.contradiction, self.faulty_line, self.end) = (None, None, 0);
        self.names = NameFilter::default();
        let mut paragraph = 0;
        while let Some(at) = self.next_bracket(input)? {
            if !self.is_empty() && has_blank_line(&text[self.end..at]) {
                paragraph = at;
            }
            let Some((tag, after)) =
                TagPair::read(text, at).filter(|_| self.tags.len() < limits::TAGS)
            else {
                if !self.is_meant_as_tag(text, at) {
                    break;
                }
                self.faulty_line.get_or_insert(at);
                self.end = line_end(text, at);
                continue;
            };
            if self.names.insert(&text[tag.name.clone()])
                && let Some(next_game) = self.judge_repeat(text, &tag, at, paragraph)
            {
                self.cut(next_game);
                return Ok(Then::NextGame);
            }
            self.tags.push(tag);
            self.end = after;
        }
        self.cut(self.end);
        Ok(Then::Movetext)
    }

    /// The last tag of a name.
    #[inline(always)]
    pub fn tag(&self, text: &[u8], name: &[u8]) -> Option<&TagPair> {
        if name.is_empty() || !self.names.may_hold(name) {
            return None;
        }
        self.tags.iter().rfind(|tag| tag.is_named(text, name))
    }

    /// Whether there is any sign of a tag.
    pub fn is_empty(&self) -> bool {
        self.end == 0
    }

    /// What is wrong with the tags, and where.
    pub fn fault(&self, text: &[u8]) -> Option<(usize, Fault)> {
        let at = self.faulty_line?;
        let fault = if self.tags.len() == limits::TAGS {
            Fault::TooManyTags
        } else if line_end(text, at) - at > limits::TAG_BYTES {
            Fault::TagTooLong
        } else {
            Fault::Tag(quote_line(text, at))
        };
        Some((at, fault))
    }

    /// Passes spaces, comments and escaped lines, and gives the place of a `[` that follows them.
    #[inline(always)]
    fn next_bracket(&mut self, input: Input<'_>) -> Result<Option<usize>, Starved> {
        let (text, mut at) = (input.text, self.end);
        match text[at..] {
            [b'\n', b'[', ..] => return Ok(Some(at + 1)),
            [b'\r', b'\n', b'[', ..] => return Ok(Some(at + 2)),
            _ => {}
        }
        loop {
            let start = skip(text, at, is_space);
            let comment = match byte_at(text, start) {
                b'[' => return Ok(Some(start)),
                b'%' if is_escape(text, start) => {
                    at = line_end(text, start);
                    continue;
                }
                b';' => start + 1..line_end(text, start),
                b'{' => match input.comment_at(start)? {
                    Comment::ClosedAt(end) => start + 1..end,
                    Comment::CutAt(_) => return Ok(None),
                },
                _ => return Ok(None),
            };
            at = comment.end + usize::from(text[start] == b'{');
            self.add_comment(comment);
        }
    }

    /// Past the limit, a comment joins the one before it, so that the list stays small.
    fn add_comment(&mut self, comment: Range<usize>) {
        let is_full = self.comments.len() >= limits::TAGS;
        match self.comments.last_mut() {
            Some(last) if is_full && last.start >= self.end => last.end = comment.end,
            _ => self.comments.push(comment),
        }
    }

    /// Tells a broken tag from a forum's `[pgn]`, and from a command that has lost its braces.
    fn is_meant_as_tag(&self, text: &[u8], at: usize) -> bool {
        let name_end = tag_pair::name_end(text, at + 1);
        let has_value = name_end > at + 1 && byte_at(text, name_end) == b' ';
        has_value
            || tag_pair::starts_at(text, at)
            || (!self.is_empty() && byte_at(text, at + 1) != b'%')
    }

    /// Where the next game starts, if a repeated tag shows that this game has no moves.
    fn judge_repeat(
        &mut self,
        text: &[u8],
        tag: &TagPair,
        at: usize,
        paragraph: usize,
    ) -> Option<usize> {
        let name = &text[tag.name.clone()];
        let earlier = self.tags.iter().find(|earlier| earlier.is_named(text, name))?;
        if earlier.name.start < paragraph {
            return Some(paragraph);
        }
        if tag.is_named(text, b"Event") {
            return Some(at);
        }
        if text[earlier.value.clone()] != text[tag.value.clone()] {
            self.contradiction.get_or_insert(self.tags.len());
        }
        None
    }

    /// Forgets all from `end` on.
    fn cut(&mut self, end: usize) {
        self.tags.truncate(self.tags.partition_point(|tag| tag.name.start < end));
        self.comments.retain(|comment| comment.start <= end);
        self.contradiction.take_if(|index| *index >= self.tags.len());
        self.faulty_line.take_if(|at| *at >= end);
        self.end = end;
    }
}

/// A Bloom filter, which spares most tags a comparison with all before them.
#[derive(Clone, Debug, Default)]
struct NameFilter([u64; 4]);

impl NameFilter {
    /// Adds a name, and says whether it may have been added before.
    #[inline(always)]
    fn insert(&mut self, name: &[u8]) -> bool {
        let was_there = self.may_hold(name);
        let (word, bit) = NameFilter::place(name);
        self.0[word] |= bit;
        was_there
    }

    #[inline(always)]
    fn may_hold(&self, name: &[u8]) -> bool {
        let (word, bit) = NameFilter::place(name);
        self.0[word] & bit != 0
    }

    #[inline(always)]
    fn place(name: &[u8]) -> (usize, u64) {
        let letter = |index: usize| usize::from(name[index] | 0x20);
        let hash = letter(0) * 31 + letter(name.len() - 1) * 7 + name.len() * 53;
        (hash / 64 % 4, 1 << (hash % 64))
    }
}
