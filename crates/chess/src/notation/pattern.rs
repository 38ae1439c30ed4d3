//! What the text of a move says, before any position is consulted.

use super::{is_blank, is_dash};
use crate::{Bitboard, File, Rank, Role, Square, Wing};

/// Longer than `Ng1xf3+!?` in figurines with an `e.p.` on the end.
const MAX_BYTES: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
    /// A piece of `role`, on one of `origins`, goes to `to`.
    Piece {
        role: Role,
        origins: Bitboard,
        to: Square,
        promotion: Option<Role>,
    },
    /// Whatever stands on `from` goes to `to`.
    Squares {
        from: Square,
        to: Square,
        promotion: Option<Role>,
    },
    /// A pawn takes on a neighbouring file, as in `ed`.
    Files {
        from: File,
        to: File,
        promotion: Option<Role>,
    },
    Castle(Wing),
    Null,
}

impl Pattern {
    /// Reads SAN, long algebraic or UCI notation, however it was typed or typeset.
    pub fn read(text: &str) -> Option<Pattern> {
        let text = text.trim_matches(is_blank);
        if text.len() > MAX_BYTES {
            return None;
        }
        let mut plain = [0; MAX_BYTES];
        let mut length = 0;
        for character in text.chars().filter(|&c| !is_blank(c) && !is_variation_selector(c)) {
            plain[length] = to_ascii(character)?;
            length += 1;
        }
        Pattern::read_ascii(strip_suffixes(&mut plain[..length]))
    }

    /// What text would mean if its first letter, a lower-case `b`, were a bishop's.
    pub fn read_as_bishop(text: &str) -> Option<Pattern> {
        let rest = text.trim_matches(is_blank).strip_prefix('b')?;
        let is_square = rest.starts_with(|c: char| c.is_ascii_digit());
        Pattern::read(&["B", rest].concat()).filter(|_| !is_square)
    }

    fn read_ascii(text: &mut [u8]) -> Option<Pattern> {
        if matches!(&*text, b"--" | b"Z0" | b"0000" | b"@@@@" | b"<>" | b"null" | b"pass") {
            return Some(Pattern::Null);
        }
        if text.iter().all(|byte| b"O0o-".contains(byte)) {
            return match text.iter().filter(|&&byte| byte != b'-').count() {
                2 => Some(Pattern::Castle(Wing::King)),
                3 => Some(Pattern::Castle(Wing::Queen)),
                _ => None,
            };
        }

        // A lower-case b is a file. So is the B of "B1C3" and of "B4".
        let is_shouted =
            !text.iter().any(u8::is_ascii_lowercase) && text.get(1).is_some_and(u8::is_ascii_digit);
        let starts_with_file = *text.first()? == b'b' || (text[0] == b'B' && is_shouted);
        let role = Role::from_letter(text[0] as char).filter(|_| !starts_with_file);
        text.make_ascii_lowercase();
        if let Some(files) = Pattern::read_files(text).filter(|_| role.is_none()) {
            return Some(files);
        }
        let (text, promotion) = split_promotion(&text[usize::from(role.is_some())..]);
        let (origin, &[file, rank]) = text.split_last_chunk()?;
        let to = Square::from_ascii(file, rank)?;

        let origin = match origin {
            // A pawn's capture needs its file, and `Xf3` is no pawn's step.
            [b'x' | b':'] if role.is_none() => return None,
            [origin @ .., b'x' | b'-' | b':'] | origin => origin,
        };
        let origins = match (origin, role) {
            (&[file, rank], None) => {
                return Some(Pattern::Squares {
                    from: Square::from_ascii(file, rank)?,
                    to,
                    promotion,
                });
            }
            (&[file, rank], Some(_)) => Square::from_ascii(file, rank)?.bitboard(),
            // No pawn's move names its file twice: `Cc3` is a French knight, and `bb4` a bishop.
            (&[origin], None) if origin == file => return None,
            (&[file @ b'a'..=b'h'], _) => File::from_letter(file as char)?.bitboard(),
            (&[rank], Some(_)) => Rank::from_digit(rank as char)?.bitboard(),
            ([], None) => to.file().bitboard(),
            ([], Some(_)) => Bitboard::FULL,
            _ => return None,
        };
        Some(Pattern::Piece { role: role.unwrap_or(Role::Pawn), origins, to, promotion })
    }

    fn read_files(text: &[u8]) -> Option<Pattern> {
        let ([from, b'x' | b':', to, rest @ ..] | [from, to, rest @ ..]) = text else {
            return None;
        };
        let ([], promotion) = split_promotion(rest) else { return None };
        let are_neighbours = from.abs_diff(*to) == 1;
        let (from, to) = (File::from_letter(*from as char)?, File::from_letter(*to as char)?);
        are_neighbours.then_some(Pattern::Files { from, to, promotion })
    }
}

/// Phones put one after a figurine, to say whether it is an emoji.
fn is_variation_selector(character: char) -> bool {
    matches!(character, '\u{fe0e}' | '\u{fe0f}')
}

fn to_ascii(character: char) -> Option<u8> {
    Some(match character {
        '♔' | '♚' => b'K',
        '♕' | '♛' => b'Q',
        '♖' | '♜' => b'R',
        '♗' | '♝' => b'B',
        '♘' | '♞' => b'N',
        '♙' | '♟' => b'P',
        '×' => b'x',
        // Cyrillic and Greek letters that look like the Latin ones, left by a switch of keyboard.
        'а' => b'a',
        'с' => b'c',
        'е' => b'e',
        'х' => b'x',
        'О' | 'Ο' => b'O',
        '†' | '‡' => b'+',
        '‼' | '⁇' | '⁈' | '⁉' => b'!',
        _ if is_dash(character) => b'-',
        _ if character.is_ascii() => character as u8,
        _ => return None,
    })
}

/// Drops marks of check, capture, praise and en passant, which do not help to identify a move.
fn strip_suffixes(mut text: &mut [u8]) -> &mut [u8] {
    const SUFFIXES: [&[u8]; 9] = [b"+", b"#", b":", b"x", b"!", b"?", b"e.p.", b"e.p", b"ep"];
    while let Some(suffix) = SUFFIXES.iter().find(|suffix| text.ends_with(suffix)) {
        let length = text.len() - suffix.len();
        text = &mut text[..length];
    }
    text
}

fn split_promotion(text: &[u8]) -> (&[u8], Option<Role>) {
    if let [rest @ .., b'(', letter, b')'] | [rest @ .., b'=' | b'/', letter] | [rest @ .., letter] =
        text
        && let Some(role) = Role::from_letter(*letter as char)
    {
        return (rest, Some(role));
    }
    (text, None)
}
