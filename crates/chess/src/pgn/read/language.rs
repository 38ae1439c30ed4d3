//! The letters that other languages give the pieces.

use std::string::String;

use encoding_rs::{Encoding, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254};

use crate::MoveError;
use crate::notation::excerpt;

/// The order of a language's letters.
pub const ENGLISH_LETTERS: [char; 5] = ['K', 'Q', 'R', 'B', 'N'];

#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    /// The pieces, parted by spaces, each with its spellings parted by `/`. The king comes first,
    /// so that Russian `Кр` is not taken for the knight's `К`.
    letters: &'static str,
    code_page: &'static Encoding,
}

const fn language(name: &'static str, letters: &'static str) -> Language {
    Language { name, letters, code_page: WINDOWS_1252 }
}

pub static LANGUAGES: [Language; 16] = [
    language("German", "K D T L S"),
    language("French", "R D T F C"),
    language("Spanish or Italian", "R D T A C"),
    language("Portuguese", "R D T B C"),
    language("Dutch", "K D T L P"),
    // Latin letters that look the same are often typed for the Cyrillic ones.
    Language {
        code_page: WINDOWS_1251, ..language("Russian", "Кр/Кp/Kр/Kp/КР Ф Л С/C К/K")
    },
    Language {
        code_page: WINDOWS_1251, ..language("Ukrainian", "Кр/Кp/Kр/Kp/КР Ф Т/T С/C К/K")
    },
    language("Polish", "K H W G S"),
    language("Czech or Slovak", "K D V S J"),
    language("Hungarian", "K V B F H"),
    language("Romanian", "R D T N C"),
    language("Finnish", "K D T L R"),
    language("Icelandic", "K D H B R"),
    Language { code_page: WINDOWS_1254, ..language("Turkish", "Ş/S V K F A") },
    Language { code_page: WINDOWS_1253, ..language("Greek", "Ρ Β Π Α Ι") },
    language("English with S for the knight", "K Q R B S"),
];

impl Language {
    /// A move with English letters, or an error if it has one that this language lacks.
    pub fn translate(&self, word: &str) -> Result<String, MoveError> {
        let word = self.recode(word);
        let (mut english, mut rest) = (String::new(), &*word);
        while let Some(first) = rest.chars().next() {
            // A capital elsewhere is a file, as in `EXD5`.
            let names_piece = english.is_empty() || !rest.contains(|c: char| c.is_ascii_digit());
            let (letter, length) = match self.piece_at(rest).filter(|_| names_piece) {
                Some(found) => found,
                None if names_piece && is_english(first) => {
                    return Err(MoveError::Invalid { text: excerpt(&word) });
                }
                None => (first, first.len_utf8()),
            };
            english.push(letter);
            rest = &rest[length..];
        }
        Ok(english)
    }

    /// The lexer reads a word that is not UTF-8 as Windows-1252, where `Кf3` looks like `Êf3`.
    pub fn recode(&self, word: &str) -> String {
        let is_letter = |c: char| !c.is_ascii() && c.is_alphabetic();
        match WINDOWS_1252.encode(word) {
            (bytes, _, false) if word.contains(is_letter) => {
                self.code_page.decode_without_bom_handling(&bytes).0.into()
            }
            _ => word.into(),
        }
    }

    /// The English letter of the piece that starts some text, and the length of this language's.
    fn piece_at(&self, text: &str) -> Option<(char, usize)> {
        self.letters.split(' ').zip(ENGLISH_LETTERS).find_map(|(spellings, english)| {
            let found = spellings.split('/').find(|spelling| text.starts_with(spelling))?;
            Some((english, found.len()))
        })
    }
}

fn is_english(letter: char) -> bool {
    letter == 'P' || ENGLISH_LETTERS.contains(&letter)
}

/// A capital that English has for no piece. It may still be a pawn's, as in `Cxd4` and `Pf3`.
#[inline]
pub fn is_foreign(letter: char) -> bool {
    letter.is_uppercase() && !matches!(letter, 'K' | 'Q' | 'R' | 'B' | 'N' | 'O' | 'Z')
}
