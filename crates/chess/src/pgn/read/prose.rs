//! The names and comments of a game that is not in UTF-8.

use std::borrow::Cow;
use std::vec::Vec;

use super::RawGame;
use super::lexer::{Lexer, Token};
use crate::notation::excerpt;
use crate::pgn::{Concern, Warning};
use crate::text::{self, Guess};

/// A few games' names. The detector reads them again for each game.
const EVIDENCE_BYTES: usize = 200;

impl RawGame<'_> {
    /// A comment's bytes as text. Each game has its own code page, since files get joined.
    #[inline]
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        text::decode_as(bytes, || self.guess().code_page)
    }

    /// A warning if the names and comments would read otherwise in another likely code page. It
    /// takes a pass over the text, so replaying a game does not look for it.
    pub fn encoding_warning(&self) -> Option<Warning> {
        str::from_utf8(&self.text).err()?;
        let Guess { code_page, unbiased } = self.guess();
        self.prose().find_map(|(at, piece)| {
            let [read, other] = [code_page, unbiased].map(|it| text::decode_as(piece, || it));
            let mut words = read.split_whitespace().zip(other.split_whitespace());
            let (read, other) = words.find(|(read, other)| read != other)?;
            let (read, other, encoding) = (excerpt(read), excerpt(other), unbiased.name());
            Some(self.warning(at, Concern::Encoding { read, other, encoding }))
        })
    }

    #[cold]
    fn guess(&self) -> Guess {
        *self.guess.get_or_init(|| Guess::new(self.prose().map(|(_, piece)| piece), &self.earlier))
    }

    /// What the next game's guess should know: the latest text that is not UTF-8, this game's included.
    #[cold]
    pub(super) fn evidence(&self) -> Vec<u8> {
        let pieces = self.prose().map(|(_, piece)| piece).filter(|it| str::from_utf8(it).is_err());
        let own =
            pieces.flat_map(|piece| piece.split_inclusive(|&byte| byte == b' ').chain([&b" "[..]]));
        let words: Vec<&[u8]> =
            self.earlier.split_inclusive(|&byte| byte == b' ').chain(own).collect();
        let mut bytes = 0;
        let kept = words.iter().rev().take_while(|word| {
            bytes += word.len();
            bytes <= EVIDENCE_BYTES
        });
        words[words.len() - kept.count()..].concat()
    }

    /// The tags' values and the comments, each with its place. Moves, or a result such as `½-½`,
    /// would mislead the detector.
    fn prose(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let tags = self.head.tags.iter().filter(|tag| !tag.is_named(&self.text, b"Result"));
        let values = tags.map(|tag| &tag.value);
        let head = values.chain(&self.head.comments).map(|it| (it.start, &self.text[it.clone()]));
        let mut lexer = Lexer::new(&self.text, self.head.end);
        let tokens = std::iter::from_fn(move || Some((lexer.next_token()?, lexer.start)));
        head.chain(tokens.filter_map(|(token, at)| match token {
            Ok(Token::Comment(bytes)) => Some((at, bytes)),
            _ => None,
        }))
    }
}
