//! What the text of a move says, before any position is consulted.

use tabiya_chess::Wing;

use super::{is_blank, is_dash};
use crate::piece::Kind;
use crate::square::{MAX_FILES, Square, parse_rank};

/// Longer than any move with its marks and remarks.
const MAX_BYTES: usize = 40;

#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Castle(Wing),
    Travel(Travel),
    /// Without a letter, the piece is a pawn.
    Drop(Option<Kind>, Square),
    Pass,
}

#[derive(Clone, Copy)]
pub(super) struct Travel {
    pub piece: Option<Kind>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub to: Square,
    pub promotion: Option<Kind>,
    /// Whether the promotion is written `=+Q`.
    pub insists_on_upgrade: bool,
}

impl Pattern {
    /// Reads SAN or long algebraic notation. Any letter may be a piece, so case matters.
    pub fn read(text: &str) -> Option<Pattern> {
        if text.len() > MAX_BYTES {
            return None;
        }
        if ["--", "Z0", "0000", "pass"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Some(Pattern::Pass);
        }
        let plain: String = text.chars().filter_map(simplify).collect();
        let plain = plain.replace("e.p.", "");
        let plain = plain.trim_end_matches(['+', '#', '!', '?', ':']);
        if let Some((letter, square)) = plain.split_once('@') {
            let kind = if letter.is_empty() {
                None
            } else {
                Some(Kind::from_letter(letter.parse().ok()?)?)
            };
            return Some(Pattern::Drop(kind, Square::parse(square)?));
        }
        if plain.chars().all(|letter| "Oo0".contains(letter)) {
            let wing = [Wing::King, Wing::Queen].get(plain.len().checked_sub(2)?);
            return wing.copied().map(Pattern::Castle);
        }
        plain.is_ascii().then(|| Travel::read(plain))?.map(Pattern::Travel)
    }
}

/// Drops what carries no meaning, and spells out figurines.
fn simplify(character: char) -> Option<char> {
    match character {
        '♔'..='♟' => "KQRBNP".chars().nth((character as usize - '♔' as usize) % 6),
        _ if is_blank(character) || is_dash(character) => None,
        _ => Some(character),
    }
}

impl Travel {
    fn read(text: &str) -> Option<Travel> {
        let piece =
            text.chars().next().filter(char::is_ascii_uppercase).and_then(Kind::from_letter);
        let text = &text[usize::from(piece.is_some())..];
        let (squares, ending) = text.split_at(text.rfind(|it: char| it.is_ascii_digit())? + 1);
        let promotion = match ending.trim_start_matches(['=', '+']) {
            "" if ending.is_empty() => None,
            letter => Some(Kind::from_letter(letter.parse().ok()?)?),
        };
        let (origin, to) = squares.split_at(squares.rfind(|it: char| it.is_ascii_lowercase())?);
        let origin = origin.strip_suffix(['x', ':']).unwrap_or(origin);
        let file =
            origin.bytes().next().and_then(|it| it.checked_sub(b'a')).filter(|&it| it < MAX_FILES);
        let rank = match &origin[usize::from(file.is_some())..] {
            "" => None,
            rank => Some(parse_rank(rank)?),
        };
        let insists_on_upgrade = ending.contains('+');
        Some(Travel { piece, file, rank, to: Square::parse(to)?, promotion, insists_on_upgrade })
    }
}
