//! What a game record says about a move.

use alloc::string::{String, ToString};
use alloc::{boxed::Box, vec::Vec};
use core::{fmt, time::Duration};

use super::commands::{self, Eval};
use crate::notation::is_blank;

/// A Numeric Annotation Glyph, such as `$1` for a good move.
///
/// ```
/// use tabiya_chess::pgn::Glyph;
///
/// assert_eq!(Glyph::of_symbol("??"), Some(Glyph(4)));
/// assert_eq!(Glyph(1).symbol(), Some("!"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Glyph(pub u8);

/// The symbols that people write for glyphs. The first for each glyph is the usual one.
pub(super) const SYMBOLS: [(&str, u8); 51] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("⩲", 14),
    ("⩱", 15),
    ("±", 16),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("⨀", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("=/∞", 44),
    ("⇆", 132),
    ("⊕", 138),
    ("∆", 140),
    ("⌓", 142),
    ("N", 146),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("+=", 14),
    ("+/=", 14),
    ("=+", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+--", 20),
    ("=∞", 44),
    ("--+", 21),
    ("~", 13),
    ("inf", 13),
    ("=/inf", 44),
    ("=/~", 44),
    ("~=", 44),
    ("<=>", 132),
    ("Δ", 140),
    (">=", 142),
    ("<=", 143),
    ("≤", 143),
    ("RR", 145),
    ("TN", 146),
    ("D", 201),
];

impl Glyph {
    /// `!`
    pub const GOOD: Glyph = Glyph(1);
    /// `?`
    pub const MISTAKE: Glyph = Glyph(2);
    /// `!!`
    pub const BRILLIANT: Glyph = Glyph(3);
    /// `??`
    pub const BLUNDER: Glyph = Glyph(4);
    /// `!?`
    pub const INTERESTING: Glyph = Glyph(5);
    /// `?!`
    pub const DUBIOUS: Glyph = Glyph(6);
    /// `□`, the only move.
    pub const FORCED: Glyph = Glyph(7);

    /// The symbol that books print, such as `!?` or `±`, for the glyphs in common use.
    pub fn symbol(self) -> Option<&'static str> {
        SYMBOLS.iter().find(|&&(_, number)| number == self.0).map(|&(symbol, _)| symbol)
    }

    /// The glyph that a symbol such as `±`, `+/-` or `N` stands for.
    pub fn of_symbol(symbol: &str) -> Option<Glyph> {
        SYMBOLS.iter().find(|&&(known, _)| known == symbol).map(|&(_, number)| Glyph(number))
    }
}

/// The form that PGN stores: `$1`.
impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}

/// What is said about a move or, at a tree's root, about the game.
///
/// Text is kept as words with single spaces between them, because PGN breaks lines anywhere.
///
/// ```
/// use std::time::Duration;
/// use tabiya_chess::pgn::Annotations;
///
/// let mut notes = Annotations::default();
/// notes.add_comment("Only\n  now. [%clk 0:01:30]");
/// assert_eq!((notes.comment(), notes.clock), ("Only now.", Some(Duration::from_secs(90))));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    /// The move's glyphs. PGN has no place for any at the root.
    pub glyphs: Vec<Glyph>,
    /// The mover's time left: `[%clk]`.
    pub clock: Option<Duration>,
    /// An engine's judgement: `[%eval]`.
    pub eval: Option<Eval>,
    /// The evaluation as it was written, if that is finer than hundredths of a pawn.
    fine_eval: Option<Box<str>>,
    comment: String,
    introduction: String,
}

impl PartialEq for Annotations {
    fn eq(&self, other: &Annotations) -> bool {
        (&self.glyphs, self.clock, self.eval) == (&other.glyphs, other.clock, other.eval)
            && (&self.comment, &self.introduction) == (&other.comment, &other.introduction)
            && self.fine_eval() == other.fine_eval()
    }
}

impl Eq for Annotations {}

impl Annotations {
    /// The text after the move. Commands other than `[%clk]` and `[%eval]` are part of it.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// Appends to the comment. A `[%clk]` or `[%eval]` in it fills that field, if it is empty.
    pub fn add_comment(&mut self, text: &str) {
        append_words(&mut self.comment, text);
        // Cutting one command out may join the halves of another.
        while self.comment.contains("[%") && (self.take_clock() || self.take_eval()) {}
    }

    /// Replaces the comment, as [`add_comment`](Annotations::add_comment) would fill an empty one.
    pub fn set_comment(&mut self, text: &str) {
        self.comment.clear();
        self.add_comment(text);
    }

    /// The text before the move, such as the "Better was" that opens a variation.
    pub fn introduction(&self) -> &str {
        &self.introduction
    }

    /// Replaces the text before the move. PGN has no place for it at the root.
    pub fn set_introduction(&mut self, text: &str) {
        self.introduction.clear();
        append_words(&mut self.introduction, text);
    }

    /// The argument of the `[%eval]` command.
    pub(super) fn eval_text(&self) -> Option<String> {
        self.fine_eval().map(String::from).or_else(|| self.eval.map(|eval| eval.to_string()))
    }

    fn fine_eval(&self) -> Option<&str> {
        self.fine_eval.as_deref().filter(|text| Eval::parse(text) == self.eval)
    }

    fn take_clock(&mut self) -> bool {
        self.clock.is_none() && {
            self.clock = commands::take(&mut self.comment, "[%clk ", commands::parse_clock);
            self.clock.is_some()
        }
    }

    fn take_eval(&mut self) -> bool {
        self.eval.is_none() && {
            let parse = |text: &str| {
                Some((Some(Eval::parse(text)?), commands::is_fine(text).then(|| text.into())))
            };
            (self.eval, self.fine_eval) =
                commands::take(&mut self.comment, "[%eval ", parse).unwrap_or_default();
            self.eval.is_some()
        }
    }
}

fn append_words(words: &mut String, text: &str) {
    // Zero-width joiners belong to emoji and to several scripts, so they stay.
    let separates =
        |c: char| c.is_control() || (is_blank(c) && !matches!(c, '\u{200c}'..='\u{200f}'));
    for word in text.split(separates).filter(|word| !word.is_empty()) {
        if !words.is_empty() {
            words.push(' ');
        }
        words.push_str(word);
    }
}
