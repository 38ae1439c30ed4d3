//! Playing through a game's movetext, variations included.

use std::mem::discriminant;
use std::vec::Vec;

use super::bytes::{decode_word, is_space, skip};
use super::language::{self, Language};
use super::letters::Letters;
use super::lexer::{Lexer, Token};
use super::split::Census;
use super::{Error, Fault, RawGame, braces, forfeit, limits, plain};
use crate::notation::excerpt;
use crate::pgn::{Board, Concern, GameResult, Glyph, Warning};
use crate::{MoveError, Position, with_cpu};

/// Hears each part of a game's movetext, in the order written. `()` hears nothing.
///
/// A game may turn out to be broken after some of it has been heard.
///
/// ```
/// use tabiya_chess::pgn::{Glyph, Reader, Visitor};
///
/// struct Blunders(u32);
///
/// impl Visitor for Blunders {
///     fn glyph(&mut self, glyph: Glyph) {
///         self.0 += u32::from(glyph == Glyph::BLUNDER);
///     }
/// }
///
/// let mut blunders = Blunders(0);
/// let mut reader = Reader::new("1. f3 e5 2. g4?? Qh4# 0-1".as_bytes());
/// while let Some(game) = reader.next_game() {
///     game?.replay(&mut blunders)?;
/// }
/// assert_eq!(blunders.0, 1);
/// # Ok::<(), tabiya_chess::pgn::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Visitor<B: Board = Position> {
    /// The number before a move, as written.
    fn move_number(&mut self, number: u32) {}
    /// A legal move, and the position that it is played in.
    fn play(&mut self, before: &B, mv: B::Move) {}
    /// A glyph, whether written as `$1` or as `!`.
    fn glyph(&mut self, glyph: Glyph) {}
    /// A comment's bytes, which [`RawGame::decode`] makes into text for
    /// [`Annotations::add_comment`](crate::pgn::Annotations::add_comment).
    fn comment(&mut self, bytes: &[u8]) {}
    /// What follows is an alternative to the last move.
    fn begin_variation(&mut self) {}
    /// What follows continues the line that the variation interrupted.
    fn end_variation(&mut self) {}
}

impl<B: Board> Visitor<B> for () {}

/// What playing through a game has shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay<B = Position> {
    /// The half-moves in the main line.
    pub plies: usize,
    /// The position after the main line.
    pub end: B,
    /// What the `Result` tag says or, if that is nothing, what follows the moves.
    pub result: GameResult,
    /// What was odd. Each kind of oddity among the moves is told once.
    pub warnings: Vec<Warning>,
}

/// The line being played.
#[derive(Clone)]
pub struct Line<B: Board> {
    pub board: B,
    /// The position before the last move, which a variation goes back to.
    previous: B,
    pub plies: usize,
    /// The half-moves before the line's first.
    first_ply: usize,
}

impl<B: Board> Line<B> {
    #[inline(always)]
    pub fn play(&mut self, mv: B::Move, visitor: &mut impl Visitor<B>) {
        visitor.play(&self.board, mv);
        self.previous.clone_from(&self.board);
        self.board.advance(mv);
        self.plies += 1;
    }
}

pub struct Replayer<'a, B: Board, V> {
    game: &'a RawGame<'a>,
    visitor: &'a mut V,
    line: Line<B>,
    letters: Letters,
    /// The lines that variations have interrupted, each with the place of its `(`.
    interrupted: Vec<(Line<B>, usize)>,
    /// The written move numbers less the board's, for games that count from 0, or from 1 whatever
    /// their FEN.
    number_offset: u32,
    result: Option<GameResult>,
    is_forfeited: bool,
    warnings: Vec<Warning>,
}

impl<'a, B: Board, V: Visitor<B>> Replayer<'a, B, V> {
    pub fn new(
        game: &'a RawGame<'a>,
        start: B,
        letters: Letters,
        warnings: Vec<Warning>,
        visitor: &'a mut V,
    ) -> Self {
        let line = Line { previous: start.clone(), board: start, plies: 0, first_ply: 0 };
        let (interrupted, result) = (Vec::new(), None);
        Replayer {
            game,
            visitor,
            line,
            letters,
            interrupted,
            number_offset: 0,
            result,
            is_forfeited: false,
            warnings,
        }
    }

    pub fn run(mut self) -> Result<Replay<B>, Error> {
        let mut lexer = self.begin();
        self.play_on(&mut lexer)?;
        self.finish()
    }

    /// Plays what it can: a fault ends its own variation, or else the game.
    pub fn salvage(mut self) {
        let mut lexer = self.begin();
        while let Err(error) = self.play_on(&mut lexer) {
            let is_at_bracket = matches!(error.fault, Fault::EarlyVariation | Fault::TooDeep);
            if !skip_variations(&mut lexer, 1 + usize::from(is_at_bracket))
                || self.end_variation().is_err()
            {
                return;
            }
        }
    }

    #[inline(always)]
    fn begin(&mut self) -> Lexer<'a> {
        let text = self.game.as_bytes();
        for comment in &self.game.head.comments {
            self.hear_comment(&text[comment.clone()], comment.start - 1);
        }
        Lexer::new(text, self.game.head.end)
    }

    #[inline(always)]
    fn play_on(&mut self, lexer: &mut Lexer<'a>) -> Result<(), Error> {
        let text = self.game.as_bytes();
        loop {
            if self.result.is_none() && !matches!(self.letters, Letters::Foreign(_)) {
                let (line, visitor, offset) =
                    (&mut self.line, &mut *self.visitor, self.number_offset);
                lexer.at =
                    with_cpu!(|cpu| plain::take_tokens(cpu, text, lexer.at, line, offset, visitor));
            }
            let from = lexer.at;
            let Some(token) = lexer.next_token() else { return Ok(()) };
            let token = token.map_err(|fault| self.error(lexer.start, fault))?;
            if !matches!(token, Token::Result(_)) && self.take_forfeit(from, lexer) {
                continue;
            }
            self.take(token, lexer)?;
        }
    }

    fn take(&mut self, token: Token<'_>, lexer: &Lexer<'_>) -> Result<(), Error> {
        let mut done = Ok(());
        match token {
            Token::Comment(bytes) => self.take_comment(bytes, lexer),
            _ if self.result.is_some() => done = Err(Fault::AfterResult),
            Token::Number(number) => done = self.take_number(number, lexer.start),
            Token::Word(word) => return self.take_word(&word, lexer),
            Token::Glyph(glyph) => self.visitor.glyph(glyph),
            Token::Open => done = self.begin_variation(lexer.start),
            Token::Close => done = self.end_variation(),
            Token::Result(result) if self.interrupted.is_empty() => self.result = Some(result),
            Token::Result(GameResult::Unknown) => {}
            Token::Result(result) => self.visitor.comment(result.as_str().as_bytes()),
        }
        done.map_err(|fault| self.error(lexer.start, fault))
    }

    /// Passes a forfeit that is the first thing after `from`. A comment keeps it if no tag does.
    fn take_forfeit(&mut self, from: usize, lexer: &mut Lexer<'_>) -> bool {
        let text = self.game.as_bytes();
        let start = skip(text, from, is_space);
        let Some(forfeit) = forfeit::at(self.game, start, self.line.plies) else { return false };
        if !forfeit.is_tagged {
            self.visitor.comment(decode_word(&text[start..forfeit.end]).as_bytes());
        }
        (lexer.at, self.is_forfeited) = (forfeit.end, true);
        true
    }

    fn take_word(&mut self, word: &str, lexer: &Lexer<'_>) -> Result<(), Error> {
        if let Some(glyph) = Glyph::of_symbol(word) {
            return self.take_lettered_glyph(word, glyph, lexer);
        }
        if self.line.plies == limits::PLIES {
            return Err(self.error(lexer.start, Fault::TooManyMoves));
        }
        let mut read = self.read_move(word);
        if matches!(self.letters, Letters::Presumed)
            && (read.is_err() || word.starts_with(language::is_foreign))
        {
            self.letters = Letters::settle(self.game, lexer.start, lexer.start)?;
            read = self.read_move(word);
        }
        let mv = read.map_err(|error| self.error(lexer.start, self.move_fault(word, error)))?;
        self.line.play(mv, self.visitor);
        Ok(())
    }

    /// Takes the `N` of a novelty or the `D` of a diagram, unless it may be a piece's letter that
    /// has come apart from its square, as in `N f3`.
    fn take_lettered_glyph(
        &mut self,
        word: &str,
        glyph: Glyph,
        lexer: &Lexer<'_>,
    ) -> Result<(), Error> {
        let piece = if word == "D" { "Q" } else { word };
        if let Some(Ok(Token::Word(next))) = Lexer::new(self.game.as_bytes(), lexer.at).next_token()
            && next.starts_with(char::is_lowercase)
            && self.line.board.read_move(&[piece, &next].concat()).is_ok()
        {
            return Err(self.error(lexer.start, Fault::LooseLetter(word.into(), excerpt(&next))));
        }
        self.visitor.glyph(glyph);
        Ok(())
    }

    fn read_move(&self, word: &str) -> Result<B::Move, MoveError> {
        match self.letters {
            Letters::Foreign(language) => self.line.board.read_move(&language.translate(word)?),
            _ => self.line.board.read_move(word),
        }
    }

    #[cold]
    fn move_fault(&self, word: &str, error: MoveError) -> Fault {
        match (self.letters, error) {
            (Letters::Foreign(language), error) => foreign_fault(language, word, error),
            (_, error @ MoveError::Illegal { .. }) if self.game.lacks_fen() => {
                Fault::MoveWithoutFen(error)
            }
            (_, error) => Fault::Move(error),
        }
    }

    fn take_comment(&mut self, bytes: &[u8], lexer: &Lexer<'_>) {
        if self.game.as_bytes()[lexer.start] == b'{' && braces::is_unbalanced(bytes) {
            self.warn(lexer.start, Concern::BraceInComment);
        }
        if self.is_final_semicolon(lexer) && Census::finds_move(bytes) {
            self.warn(lexer.start, Concern::MovesInComment);
        }
        self.hear_comment(bytes, lexer.start);
    }

    fn hear_comment(&mut self, bytes: &[u8], opening: usize) {
        match self.game.as_bytes()[opening] {
            b'{' => self.visitor.comment(&braces::unescaped(bytes)),
            _ => self.visitor.comment(bytes),
        }
    }

    /// Whether the token is a `;` comment that stands where the result should.
    fn is_final_semicolon(&self, lexer: &Lexer<'_>) -> bool {
        let text = self.game.as_bytes();
        text[lexer.start] == b';'
            && self.result.is_none()
            && skip(text, lexer.at, is_space) == text.len()
    }

    fn take_number(&mut self, found: u32, at: usize) -> Result<(), Fault> {
        self.visitor.move_number(found);
        let due = self.line.board.move_number();
        let expected = due.wrapping_add(self.number_offset);
        let is_first = self.line.plies == 0 && self.interrupted.is_empty();
        if found == expected {
            Ok(())
        } else if is_first && (found <= 1 || self.game.tag("FEN").is_some()) {
            self.number_offset = found.wrapping_sub(due);
            Ok(())
        } else if is_first && self.game.head.is_empty() {
            Err(Fault::LateStart(found))
        } else {
            self.warn(at, Concern::MoveNumber { found, expected });
            Ok(())
        }
    }

    fn begin_variation(&mut self, at: usize) -> Result<(), Fault> {
        if self.line.plies == self.line.first_ply {
            return Err(Fault::EarlyVariation);
        }
        if self.interrupted.len() == limits::VARIATION_DEPTH {
            return Err(Fault::TooDeep);
        }
        self.interrupted.push((self.line.clone(), at));
        self.line.board.clone_from(&self.line.previous);
        self.line.plies -= 1;
        self.line.first_ply = self.line.plies;
        self.visitor.begin_variation();
        Ok(())
    }

    fn end_variation(&mut self) -> Result<(), Fault> {
        (self.line, _) = self.interrupted.pop().ok_or(Fault::Unopened(')'))?;
        self.visitor.end_variation();
        Ok(())
    }

    fn finish(mut self) -> Result<Replay<B>, Error> {
        if let Some((line, at)) = self.interrupted.pop() {
            self.line.board = line.previous;
            return Err(self.error(at, Fault::OpenVariation));
        }
        let end = self.game.as_bytes().trim_ascii_end().len();
        let has_ending = self.result.is_some() || self.is_forfeited;
        if !has_ending && self.game.is_open && !self.game.head.is_empty() {
            self.warn(end, Concern::NoResultAtEnd);
        }
        let result = self.settle_result(end);
        Ok(Replay { plies: self.line.plies, end: self.line.board, result, warnings: self.warnings })
    }

    fn settle_result(&mut self, at: usize) -> GameResult {
        let movetext = self.result.unwrap_or_default();
        if self.game.tag_bytes("Result") == Some(movetext.as_str().as_bytes()) {
            return movetext;
        }
        let tag = self.game.tag("Result").unwrap_or_default();
        if matches!(tag.trim(), "" | "?" | "*") {
            return movetext;
        }
        let tagged = GameResult::parse(&tag).unwrap_or_default();
        if tagged != movetext && movetext != GameResult::Unknown {
            let tag = excerpt(&tag);
            self.warn(at, Concern::Results { tag, movetext });
        }
        tagged
    }

    fn warn(&mut self, at: usize, concern: Concern) {
        if self.warnings.iter().all(|told| discriminant(&told.concern) != discriminant(&concern)) {
            self.warnings.push(self.game.warning(at, concern));
        }
    }

    fn error(&self, at: usize, fault: Fault) -> Error {
        let number = self.line.board.move_number().wrapping_add(self.number_offset);
        Error { move_number: Some(number), ..self.game.error(at, fault) }
    }
}

/// Passes the ends of so many variations, and says whether they were there.
fn skip_variations(lexer: &mut Lexer<'_>, mut open: usize) -> bool {
    while open > 0 {
        let at = lexer.at;
        match lexer.next_token() {
            Some(Ok(Token::Open)) => open += 1,
            Some(Ok(Token::Close)) => open -= 1,
            Some(_) if lexer.at > at => {}
            _ => return false,
        }
    }
    true
}

/// An error about a translated move, which quotes the move as it was written.
fn foreign_fault(language: &Language, word: &str, mut error: MoveError) -> Fault {
    let (MoveError::Invalid { text }
    | MoveError::Illegal { text, .. }
    | MoveError::Ambiguous { text, .. }) = &mut error;
    *text = excerpt(&language.recode(word));
    Fault::ForeignMove(error, language.name)
}
