//! Positions and moves as text.

pub mod epd;
pub(crate) mod fen;
pub(crate) mod move_error;
mod pattern;
mod plain_san;
mod san;
pub(crate) mod uci;

use alloc::string::String;

/// The start of a piece of faulty input, short enough for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => alloc::format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A hyphen, or one of the dashes that word processors put in its place.
pub(crate) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// White space, or a mark that is invisible in an editor.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// A double quotation mark, straight or curled.
pub(crate) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

/// Whether a word is a move in some position, and no word of prose as `de` and `pass` are.
#[cfg(feature = "std")]
pub(crate) fn looks_like_move(word: &str) -> bool {
    use pattern::Pattern;
    !matches!(Pattern::read(word), None | Some(Pattern::Null | Pattern::Files { .. }))
}
