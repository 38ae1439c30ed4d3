//! What PGN needs to know of a game's rules.

use alloc::string::String;
use core::fmt::Debug;

use super::Tags;
use crate::cpu::Cpu;
use crate::{Color, Move, MoveError, Position, Variant};

/// A position under some rules. [`Position`] is the one for chess and Chess960.
pub trait Board: Clone {
    /// A move under these rules.
    type Move: Copy + Eq + Debug;

    /// The side to move.
    fn turn(&self) -> Color;

    /// The number of the move about to be played, from 1.
    fn move_number(&self) -> u32;

    /// Whether a game record may continue with a move.
    fn allows(&self, mv: Self::Move) -> bool;

    /// Plays a move that [`allows`](Board::allows) accepts.
    fn advance(&mut self, mv: Self::Move);

    /// The move that one word of movetext means. The word may end in a mark of check or mate.
    ///
    /// # Errors
    /// If the word is not exactly one move that is allowed here.
    fn read_move(&self, word: &str) -> Result<Self::Move, MoveError>;

    /// A short cut past [`read_move`](Board::read_move), which it must agree with. The word is the
    /// lowest `length` of `bytes`, without a mark of check. It may answer `None` to anything.
    #[doc(hidden)]
    #[inline(always)]
    fn read_move_quickly(&self, cpu: impl Cpu, bytes: u64, length: usize) -> Option<Self::Move> {
        let _ = (cpu, bytes, length);
        None
    }

    /// Appends a move's standard notation.
    fn write_move(&self, mv: Self::Move, text: &mut String);

    /// A move's standard notation.
    fn move_text(&self, mv: Self::Move) -> String {
        let mut text = String::new();
        self.write_move(mv, &mut text);
        text
    }

    /// Makes the `Variant`, `SetUp` and `FEN` tags describe a game that starts here.
    fn write_tags(&self, tags: &mut Tags);
}

/// Null moves are allowed, except in check.
impl Board for Position {
    type Move = Move;

    #[inline(always)]
    fn turn(&self) -> Color {
        Position::turn(self)
    }

    #[inline(always)]
    fn move_number(&self) -> u32 {
        Position::move_number(self)
    }

    fn allows(&self, mv: Move) -> bool {
        if mv == Move::NULL { !self.is_check() } else { self.is_legal(mv) }
    }

    #[inline(always)]
    fn advance(&mut self, mv: Move) {
        *self = self.play_unchecked(mv);
    }

    fn read_move(&self, word: &str) -> Result<Move, MoveError> {
        self.parse_move_or_null(word)
    }

    #[inline(always)]
    fn read_move_quickly(&self, cpu: impl Cpu, bytes: u64, length: usize) -> Option<Move> {
        self.parse_plain_san(cpu, bytes, length)
    }

    fn write_move(&self, mv: Move, text: &mut String) {
        self.write_san(mv, text);
    }

    fn write_tags(&self, tags: &mut Tags) {
        let named = tags.get("Variant").map_or(Some(Variant::Standard), variant_named);
        match self.variant() {
            Variant::Chess960 => tags.set("Variant", "Chess960"),
            variant if named != Some(variant) => drop(tags.remove("Variant")),
            _ => {}
        }
        if *self != Position::START || tags.get("FEN").is_some() || tags.get("SetUp") == Some("1") {
            tags.set("SetUp", "1");
            tags.set("FEN", self.fen());
        }
    }
}

/// The rules that a `Variant` tag asks for, if a [`Position`] can follow them.
pub fn variant_named(name: &str) -> Option<Variant> {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    match &*letters.map(|letter| letter.to_ascii_lowercase()).collect::<String>() {
        "" | "standard" | "fromposition" | "chess" | "normal" | "classical" | "orthodox"
        | "regular" | "standardchess" | "normalchess" | "regularchess" | "classicalchess"
        | "orthodoxchess" | "odds" | "oddschess" | "handicap" | "customposition" | "setup" => {
            Some(Variant::Standard)
        }
        "chess960"
        | "960"
        | "frc"
        | "dfrc"
        | "fischerandom"
        | "fischerrandom"
        | "fischerandomchess"
        | "fischerrandom960"
        | "doublefischerrandom"
        | "wildfr"
        | "fischerrandomchess"
        | "freestyle"
        | "freestylechess" => Some(Variant::Chess960),
        _ => None,
    }
}
