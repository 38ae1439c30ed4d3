//! Finding the language of a game's piece letters, by playing the game in each.

use std::borrow::Cow;
use std::{format, vec::Vec};

use super::language::{LANGUAGES, Language, is_foreign};
use super::lexer::{Lexer, Token};
use super::replay::Replayer;
use super::scan::find;
use super::{Error, Fault, RawGame, Visitor};
use crate::pgn::Glyph;
use crate::{Move, Position, Role};

/// How a game's piece letters are read.
#[derive(Clone, Copy)]
pub enum Letters {
    /// As English, until a word gives cause for doubt.
    Presumed,
    English,
    Foreign(&'static Language),
}

impl Letters {
    /// The letters of a game from a set-up position. Its first `Re2` may be legal both for a rook
    /// and for a French king, so the doubt cannot wait until a visitor has heard that move.
    pub fn of_set_up(game: &RawGame<'_>) -> Result<Letters, Error> {
        let sign = find(game.as_bytes(), game.head.end, |block, next| {
            let capitals = block.within(b'A', b'Y') & !block.any_of(b"KQRBNO");
            capitals & (next.within(b'a', b'h') | next.any_of(b"x:")) | block.beyond_ascii()
        });
        let doubtful = sign.and_then(|_| words(game).find(|(_, word)| word.contains(is_foreign)));
        doubtful.map_or(Ok(Letters::Presumed), |(at, _)| Letters::settle(game, at, 0))
    }

    /// The one reading that makes the game legal. The doubt arose at `at`, and the words before
    /// `heard` have been played as English.
    #[cold]
    pub fn settle(game: &RawGame<'_>, at: usize, heard: usize) -> Result<Letters, Error> {
        let start = game.start()?;
        let foreign = LANGUAGES.iter().filter(|language| shows(game, &start, language));
        let candidates = [Letters::English].into_iter().chain(foreign.map(Letters::Foreign));
        let (legal, broken): (Vec<_>, Vec<_>) = candidates
            .map(|letters| Reading::new(game, start, letters))
            .partition(|reading| reading.error.is_none());
        let Some(first) = legal.first() else {
            // The reading that gets furthest names the true fault. A tie goes to English.
            let furthest = broken.into_iter().rev().max_by_key(|reading| reading.moves.len());
            return furthest.and_then(|reading| reading.error).map_or(Ok(Letters::English), Err);
        };
        let conflict = legal.iter().find_map(|other| first.conflict(other));
        match conflict.or_else(|| first.letters.misread_before(game, heard)) {
            Some(fault) => Err(game.error(at, fault)),
            None => Ok(first.letters),
        }
    }

    fn name(self) -> &'static str {
        if let Letters::Foreign(language) = self { language.name } else { "English" }
    }

    /// A word before `heard` that these letters read otherwise than English did.
    fn misread_before(self, game: &RawGame<'_>, heard: usize) -> Option<Fault> {
        let Letters::Foreign(language) = self else { return None };
        words(game).take_while(|&(at, _)| at < heard).find_map(|(_, word)| {
            let meant = language.translate(&word).ok().filter(|meant| *meant != word)?;
            let readings = [format!("{word} in English"), format!("{meant} in {}", language.name)];
            Some(Fault::Languages(readings.into()))
        })
    }
}

/// The words that should be moves, each with its place.
fn words<'a>(game: &'a RawGame<'_>) -> impl Iterator<Item = (usize, Cow<'a, str>)> {
    let mut lexer = Lexer::new(game.as_bytes(), game.head.end);
    std::iter::from_fn(move || Some((lexer.next_token()?, lexer.start))).filter_map(|found| {
        let (Ok(Token::Word(word)), at) = found else { return None };
        Glyph::of_symbol(&word).is_none().then_some((at, word))
    })
}

/// Whether a game has a letter that speaks for a language. Without one, a slip such as `Rf3` for
/// `Nf3` would pass as Icelandic.
fn shows(game: &RawGame<'_>, start: &Position, language: &Language) -> bool {
    let is_telling =
        |letter| is_foreign(letter) || (letter == 'R' && start.by_role(Role::Rook).is_empty());
    words(game).any(|(_, word)| {
        word.contains(is_telling) && language.translate(&word).is_ok_and(|meant| meant != word)
    })
}

/// The game as some letters have it, variations included, as far as it is legal.
struct Reading {
    letters: Letters,
    moves: Vec<(Position, Move)>,
    error: Option<Error>,
}

impl Reading {
    fn new(game: &RawGame<'_>, start: Position, letters: Letters) -> Reading {
        let mut reading = Reading { letters, moves: Vec::new(), error: None };
        reading.error = Replayer::new(game, start, letters, Vec::new(), &mut reading).run().err();
        reading
    }

    /// The first move on which two readings differ.
    fn conflict(&self, other: &Reading) -> Option<Fault> {
        let (&(before, ours), &(_, theirs)) =
            self.moves.iter().zip(&other.moves).find(|(ours, theirs)| ours.1 != theirs.1)?;
        let number = format!("{}{}", before.move_number(), before.turn().pick(".", "..."));
        let describe = |(mv, letters): (Move, Letters)| {
            format!("{number} {} in {}", before.san(mv), letters.name())
        };
        Some(Fault::Languages([(ours, self.letters), (theirs, other.letters)].map(describe).into()))
    }
}

impl Visitor for Reading {
    fn play(&mut self, before: &Position, mv: Move) {
        self.moves.push((*before, mv));
    }
}
