//! The only use of `esca`, which holds the table of names and Polyglot's hash constants.

use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;
use tabiya_chess::{Bitboard, Position, Rank, Role, Square, attacks};

/// The Zobrist keys of the named positions, which `cargo xtask openings` writes. Asking `esca` goes
/// through a FEN, which is too slow for every position of a million games.
const KEYS: &[u8] = include_bytes!("../named.keys");

static NAMES: LazyLock<HashMap<u64, OnceLock<(&str, &str)>>> = LazyLock::new(|| {
    KEYS.as_chunks().0.iter().map(|&key| (u64::from_le_bytes(key), OnceLock::new())).collect()
});

/// One bit for each value of a key's low 16 bits, set if a named position has it. Most positions have
/// no name, and this tells so without a call.
static MAY_BE_NAMED: [u8; 1 << 13] = {
    let (mut bits, mut at) = ([0; 1 << 13], 0);
    while at < KEYS.len() {
        let low = u16::from_le_bytes([KEYS[at], KEYS[at + 1]]) as usize;
        bits[low / 8] |= 1 << (low % 8);
        at += size_of::<u64>();
    }
    bits
};

/// The numbers that the Polyglot format fixes for its keys: 64 for each piece, from the black pawn
/// and the white one to the kings, 4 for castling, 8 for en passant, and 1 for White to move.
pub static POLYGLOT_RANDOM: [u64; 781] = {
    let bytes = include_bytes!("../polyglot.keys").as_chunks().0;
    let (mut numbers, mut index) = ([0; 781], 0);
    while index < numbers.len() {
        numbers[index] = u64::from_be_bytes(bytes[index]);
        index += 1;
    }
    numbers
};

/// A position's ECO code and name.
#[inline]
pub fn name(position: &Position) -> Option<(&'static str, &'static str)> {
    let low = usize::from(position.key() as u16);
    if MAY_BE_NAMED[low / 8] & 1 << (low % 8) == 0 { None } else { look_up(position) }
}

fn look_up(position: &Position) -> Option<(&'static str, &'static str)> {
    let known = NAMES.get(&position.key())?;
    known.get().copied().or_else(|| {
        let found = readings(position).find_map(|reading| esca::openings::lookup(&reading))?;
        Some(*known.get_or_init(|| (found.eco, found.name)))
    })
}

/// The keys under which a Polyglot book may list a position; nearly always one.
pub fn polyglot_keys(position: &Position) -> impl Iterator<Item = u64> {
    readings(position).map(|reading| reading.polyglot_key())
}

/// The position as it stands, and then with each en passant square that it may have forgotten.
///
/// A [`Position`] keeps that square only if the capture is legal, while Polyglot counts it whenever
/// a pawn stands ready. The readings all have the same legal moves, so any of them may answer.
fn readings(position: &Position) -> impl Iterator<Item = esca::Position> {
    let squares = forgotten_squares(position).into_iter().map(Some);
    std::iter::once(position.en_passant())
        .chain(squares)
        .filter_map(|square| convert(position, square))
}

/// The squares that a pawn may just have passed, beside a pawn that is not free to take it.
fn forgotten_squares(position: &Position) -> Bitboard {
    if position.halfmove_clock() > 0 || position.en_passant().is_some() {
        return Bitboard::EMPTY;
    }
    let (us, empty) = (position.turn(), !position.occupied());
    let arrived = position.pieces(!us, Role::Pawn) & Rank::Fifth.relative_to(us).bitboard();
    let threatened = attacks::pawns(us, position.pieces(us, Role::Pawn));
    let passed = arrived.forward(us) & empty & empty.forward(!us) & threatened;
    let is_forgotten = |&square: &Square| {
        let mut setup = position.setup();
        setup.en_passant = Some(square);
        setup.validate().is_ok_and(|read| read.position.en_passant().is_none())
    };
    passed.into_iter().filter(is_forgotten).collect()
}

/// Positions that no game can reach may be refused; no name or book has them either.
fn convert(position: &Position, en_passant: Option<Square>) -> Option<esca::Position> {
    let fen = position.shredder_fen();
    let mut fields: Vec<&str> = fen.split(' ').take(3).collect();
    let square = en_passant.map_or("-".into(), |square| square.to_string());
    fields.push(&square);
    esca::Position::from_fen(&fields.join(" ")).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_name_has_its_key() {
        assert_eq!(super::NAMES.len(), esca::openings::count(), "run `cargo xtask openings`");
    }
}
