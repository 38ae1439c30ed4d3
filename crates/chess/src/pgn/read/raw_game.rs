//! One game's text, with its tags found and its moves still unread.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::vec::Vec;

use super::build::TreeBuilder;
use super::bytes::{count_lines, is_space, skip};
use super::head::Head;
use super::letters::Letters;
use super::replay::Replayer;
use super::tag_pair::TagPair;
use super::{Error, Fault, Replay, Visitor};
use crate::notation::excerpt;
use crate::pgn::board::variant_named;
use crate::pgn::{Board, Concern, GameResult, Tags, Tree, Warning};
use crate::text::Guess;
use crate::{Move, Position, Setup, Variant};

/// One game's text. Its tags are at hand; its moves cost nothing until they are asked for.
///
/// | To get | Call |
/// |---|---|
/// | Whether every move is legal, and the last position | [`check`](RawGame::check) |
/// | The main line, move by move | [`for_each_move`](RawGame::for_each_move) |
/// | Comments and variations too, with no allocation for each | [`replay`](RawGame::replay) |
/// | Everything, to keep or to edit | [`tree`](RawGame::tree) |
///
/// All of them check the variations too, and so agree on which games are broken.
///
/// ```
/// use tabiya_chess::pgn::RawGame;
///
/// let game = RawGame::only("[White \"Tal\"]\n\n1. e4 c5 2. Nf3 *")?;
/// assert_eq!(game.tag("White").as_deref(), Some("Tal"));
///
/// let mut line = Vec::new();
/// game.for_each_move(|position, mv| line.push(position.uci(mv).to_string()))?;
/// assert_eq!(line, ["e2e4", "c7c5", "g1f3"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RawGame<'a> {
    pub(super) text: Cow<'a, [u8]>,
    pub(super) head: Cow<'a, Head>,
    pub(super) number: u64,
    /// The line of the text's first byte.
    pub(super) first_line: u64,
    /// Whether only the end of the input has ended it.
    pub(super) is_open: bool,
    /// The latest text before it that was not UTF-8, unless this game is.
    pub(super) earlier: Vec<u8>,
    /// Made when the first name or comment turns out not to be UTF-8.
    pub(super) guess: OnceLock<Guess>,
}

impl RawGame<'static> {
    /// The one game in a text. Words around it are passed over.
    ///
    /// # Errors
    /// If there is none, or more than one, or it cannot be cut out.
    pub fn only(text: &str) -> Result<RawGame<'static>, Error> {
        let mut reader = super::Reader::new(text.as_bytes());
        let mut games = core::iter::from_fn(|| Some(reader.next_game()?.map(RawGame::into_owned)))
            .filter(|game| !game.as_ref().is_err_and(|it| matches!(it.fault, Fault::StrayText(_))));
        let (game, line) = match (games.next().transpose()?, games.next()) {
            (Some(game), None) => return Ok(game),
            (_, Some(Ok(second))) => (second.number(), second.line()),
            (_, Some(Err(second))) => (second.game, second.line),
            (None, None) => (1, 1),
        };
        Err(Error { game, line, move_number: None, fault: Fault::NotOneGame })
    }
}

impl RawGame<'_> {
    /// The game's number in its file, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The line on which the game starts, from 1.
    pub fn line(&self) -> u64 {
        self.line_at(skip(&self.text, 0, is_space))
    }

    /// The text as it was in the file, except that UTF-16 has become UTF-8.
    pub fn as_bytes(&self) -> &[u8] {
        &self.text
    }

    /// A copy that no longer borrows from the reader, to keep or to send to another thread.
    pub fn into_owned(self) -> RawGame<'static> {
        let (text, head) = (Cow::Owned(self.text.into_owned()), Cow::Owned(self.head.into_owned()));
        RawGame { text, head, ..self }
    }

    /// A tag's value, with a space for any control character. The name's case does not matter.
    pub fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        self.tag_pair(name).map(|tag| tag.value(self))
    }

    /// A copy of all the tags.
    pub fn tags(&self) -> Tags {
        let mut tags = Tags::default();
        self.tag_pairs().for_each(|(name, value)| tags.set(name, value));
        tags
    }

    /// Each tag's name and value, as written and without a copy.
    pub fn tag_pairs(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        self.head.tags.iter().map(|tag| (tag.name(&self.text), tag.value(self)))
    }

    /// The position that the `Variant` and `FEN` tags describe.
    ///
    /// # Errors
    /// If the variant is neither chess nor Chess960, or the FEN is faulty or missing.
    pub fn start(&self) -> Result<Position, Error> {
        Ok(self.read_start()?.position)
    }

    /// Whether the `SetUp` tag promises a position that no `FEN` tag gives.
    pub fn lacks_fen(&self) -> bool {
        self.is_set_up() && self.fen_tag().is_none()
    }

    /// Plays every move, building nothing.
    ///
    /// # Errors
    /// If the game is broken.
    pub fn check(&self) -> Result<Replay, Error> {
        self.replay(&mut ())
    }

    /// Calls `visit` with each move of the main line, and the position that it is played in.
    ///
    /// ```
    /// use tabiya_chess::pgn::Reader;
    ///
    /// let mut reader = Reader::new("1. e4 d5 2. exd5 (2. e5) Qxd5 *".as_bytes());
    /// let game = reader.next_game().expect("there is a game")?;
    /// let mut captures = 0;
    /// game.for_each_move(|position, mv| captures += u32::from(position.is_capture(mv)))?;
    /// assert_eq!(captures, 2);
    /// # Ok::<(), tabiya_chess::pgn::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is broken. The moves before the fault have been visited by then.
    pub fn for_each_move(&self, visit: impl FnMut(&Position, Move)) -> Result<Replay, Error> {
        self.replay(&mut MainLine { visit, depth: 0 })
    }

    /// Plays every move, and tells `visitor` of each part of the movetext.
    ///
    /// # Errors
    /// If the game is broken.
    pub fn replay(&self, visitor: &mut impl Visitor) -> Result<Replay, Error> {
        let start = self.read_start()?;
        Replayer::new(self, start.position, self.letters(&start)?, start.warnings, visitor).run()
    }

    /// [`replay`](RawGame::replay) under any rules, from a start that the caller took from the tags.
    ///
    /// # Errors
    /// If the game is broken.
    pub fn replay_from<B: Board>(
        &self,
        start: B,
        visitor: &mut impl Visitor<B>,
    ) -> Result<Replay<B>, Error> {
        Replayer::new(self, start, Letters::English, self.tag_warnings(), visitor).run()
    }

    /// The whole game as a tree.
    ///
    /// # Errors
    /// If the game is broken.
    pub fn tree(&self) -> Result<Tree, Error> {
        let start = self.read_start()?;
        self.build(start.position, self.letters(&start)?, start.warnings)
    }

    /// [`tree`](RawGame::tree) under any rules, from a start that the caller took from the tags.
    ///
    /// # Errors
    /// If the game is broken.
    pub fn tree_from<B: Board>(&self, start: B) -> Result<Tree<B>, Error> {
        self.build(start, Letters::English, self.tag_warnings())
    }

    /// As much of a broken game as is legal. A fault ends its own variation, or else the game.
    ///
    /// ```
    /// let game = tabiya_chess::pgn::RawGame::only("1. e4 (1. d4 Qh4 (1... d5)) e5 2. Ke3 Nc6 *")?;
    /// assert!(game.legal_part()?.to_string().contains("1. e4 (1. d4) 1... e5 *"));
    /// # Ok::<(), tabiya_chess::pgn::Error>(())
    /// ```
    ///
    /// # Errors
    /// If not even its start can be read.
    pub fn legal_part(&self) -> Result<Tree, Error> {
        let start = self.read_start()?;
        Ok(self.salvage(start.position, self.letters(&start)?))
    }

    /// [`legal_part`](RawGame::legal_part) under any rules.
    pub fn legal_part_from<B: Board>(&self, start: B) -> Tree<B> {
        self.salvage(start, Letters::English)
    }

    fn salvage<B: Board>(&self, start: B, letters: Letters) -> Tree<B> {
        let mut builder = TreeBuilder::new(self, start.clone());
        Replayer::new(self, start, letters, Vec::new(), &mut builder).salvage();
        builder.finish()
    }

    fn build<B: Board>(
        &self,
        start: B,
        letters: Letters,
        warnings: Vec<Warning>,
    ) -> Result<Tree<B>, Error> {
        let mut builder = TreeBuilder::new(self, start.clone());
        let replay = Replayer::new(self, start, letters, warnings, &mut builder).run()?;
        let mut tree = builder.finish();
        if replay.result != GameResult::Unknown {
            tree.set_result(replay.result);
        }
        tree.warnings = replay.warnings;
        Ok(tree)
    }

    fn read_start(&self) -> Result<Start, Error> {
        let (variant, mut warnings) = (self.variant()?, self.tag_warnings());
        let Some(tag) = self.fen_tag() else {
            let position = self.start_without_fen(variant, &mut warnings)?;
            return Ok(Start { position, has_fen: false, warnings });
        };
        let read = Position::read_fen(&tag.value(self), variant)
            .map_err(|fault| self.error(tag.name.start, Fault::Fen(fault)))?;
        let repairs = read.repairs.into_iter();
        warnings.extend(repairs.map(|repair| self.warning(tag.name.start, Concern::Fen(repair))));
        Ok(Start { position: read.position, has_fen: true, warnings })
    }

    /// The usual start. One sign that another was meant is a warning, and two are an error.
    #[inline]
    fn start_without_fen(
        &self,
        variant: Variant,
        warnings: &mut Vec<Warning>,
    ) -> Result<Position, Error> {
        let at =
            || self.tag_pair("SetUp").or(self.tag_pair("Variant")).map_or(0, |tag| tag.name.start);
        match (self.is_set_up(), variant == Variant::Chess960) {
            (false, false) => return Ok(Position::START),
            (true, true) => return Err(self.error(at(), Fault::MissingFen)),
            _ => warnings.push(self.warning(at(), Concern::MissingFen)),
        }
        let start = Setup { variant, ..Position::START.setup() }.validate();
        Ok(start.map_or(Position::START, |start| start.position))
    }

    #[inline]
    fn fen_tag(&self) -> Option<&TagPair> {
        self.tag_pair("FEN").filter(|tag| !self.text[tag.value.clone()].trim_ascii().is_empty())
    }

    #[inline]
    fn is_set_up(&self) -> bool {
        self.tag_bytes("SetUp").is_some_and(|value| value.trim_ascii() == b"1")
    }

    #[inline]
    fn letters(&self, start: &Start) -> Result<Letters, Error> {
        if start.has_fen { Letters::of_set_up(self) } else { Ok(Letters::Presumed) }
    }

    fn variant(&self) -> Result<Variant, Error> {
        let Some(tag) = self.tag_pair("Variant") else { return Ok(Variant::Standard) };
        let name = tag.value(self);
        variant_named(&name)
            .ok_or_else(|| self.error(tag.name.start, Fault::Variant(excerpt(&name))))
    }

    fn tag_warnings(&self) -> Vec<Warning> {
        let repeated = self.head.contradiction.map(|index| &self.head.tags[index]);
        let warn = |tag: &TagPair| {
            self.warning(tag.name.start, Concern::RepeatedTag(excerpt(tag.name(&self.text))))
        };
        repeated.map(warn).into_iter().collect()
    }

    #[inline(always)]
    pub(super) fn tag_bytes(&self, name: &str) -> Option<&[u8]> {
        self.tag_pair(name).map(|tag| &self.text[tag.value.clone()])
    }

    #[inline(always)]
    fn tag_pair(&self, name: &str) -> Option<&TagPair> {
        self.head.tag(&self.text, name.as_bytes())
    }

    fn line_at(&self, at: usize) -> u64 {
        self.first_line + count_lines(&self.text, at)
    }

    pub(super) fn error(&self, at: usize, fault: Fault) -> Error {
        Error { game: self.number, line: self.line_at(at), move_number: None, fault }
    }

    pub(super) fn warning(&self, at: usize, concern: Concern) -> Warning {
        Warning { game: self.number, line: self.line_at(at), concern }
    }
}

/// What the tags say about the position before the first move.
struct Start {
    position: Position,
    has_fen: bool,
    warnings: Vec<Warning>,
}

struct MainLine<F> {
    visit: F,
    depth: usize,
}

impl<F: FnMut(&Position, Move)> Visitor for MainLine<F> {
    #[inline(always)]
    fn play(&mut self, before: &Position, mv: Move) {
        if self.depth == 0 {
            (self.visit)(before, mv);
        }
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
    }
}
