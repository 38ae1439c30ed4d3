//! The entries of opening books, under a variant's rules.

use std::io::{BufRead, BufReader, Read};

use tabiya_chess::pgn::RawGame;
use tabiya_chess::{epd, text};
use tabiya_fairy::{Game, Validated, Variant, pgn};

/// The board, the side to move, castling and en passant.
const FEN_WORDS: usize = 4;

/// Passes on each position of a file of FEN or EPD, with the number of its line.
pub fn for_each_position(
    input: impl Read,
    variant: &Variant,
    mut take: impl FnMut(u64, Validated),
) -> Result<(), String> {
    let (mut input, mut bytes) = (BufReader::new(input), Vec::new());
    for number in 1.. {
        bytes.clear();
        let mut bounded = input.by_ref().take(epd::MAX_LINE_BYTES as u64 + 1);
        match bounded.read_until(b'\n', &mut bytes).map_err(|error| error.to_string())? {
            0 => break,
            1..=epd::MAX_LINE_BYTES => {}
            _ => return Err(format!("line {number} is over {} bytes", epd::MAX_LINE_BYTES)),
        }
        for fen in text::decode(&bytes).split('\r').map(fen_of).filter(|fen| !fen.is_empty()) {
            take(
                number,
                variant.read_fen(&fen).map_err(|error| format!("line {number}: {error}"))?,
            );
        }
    }
    Ok(())
}

/// A line without its operations, and without a comment.
fn fen_of(line: &str) -> String {
    let words = line.split([';', '#']).next().unwrap_or(line).split_whitespace().enumerate();
    let is_count = |word: &str| word.starts_with(|it: char| it.is_ascii_digit() || it == '+');
    let fields = words.take_while(|&(index, word)| index < FEN_WORDS || is_count(word));
    fields.map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}

/// The first so many half-moves of a game, which may name no other variant.
pub fn opening_of(raw: &RawGame<'_>, variant: &Variant, plies: usize) -> Result<Game, String> {
    let place = format!("line {}: game {}", raw.line(), raw.number());
    if let Some(tag) = raw.tag("Variant").filter(|tag| !pgn::is_same_name(tag, variant.name())) {
        return Err(format!("{place} is of {tag:.64}, but the match is of {}", variant.name()));
    }
    let tree = pgn::read_as(variant, raw).map_err(|error| match error {
        pgn::Error::Movetext(error) => error.to_string(),
        error => format!("{place}: {error}"),
    })?;
    let mut game = pgn::game_to(&tree, tree.end());
    while game.moves().len() > plies {
        game.undo();
    }
    Ok(game)
}
