//! Reading the values of keys.

use std::ops::RangeInclusive;

use super::error::Complaint;
use crate::notation::{characters, excerpt, is_blank, is_dash};
use crate::piece::{Kind, Kinds};
use crate::rules::{Fate, Rules};
use crate::square::{Bitboard, MAX_FILES, MAX_RANKS, Square, parse_rank};

type Parsed<T> = Result<T, Complaint>;

fn expected<T>(what: impl std::fmt::Display, value: &str) -> Parsed<T> {
    expected_at(what, value, value)
}

/// `culprit` is the slice of `value` that is wrong.
fn expected_at<T>(what: impl std::fmt::Display, value: &str, culprit: &str) -> Parsed<T> {
    Err(Complaint::about(value, culprit, format!("{:?} is not {what}", excerpt(value))))
}

/// The first character that is no digit, or else the whole.
fn non_digit(value: &str) -> &str {
    characters(value).find(|(it, _)| !it.is_ascii_digit()).map_or(value, |(_, it)| it)
}

/// Reads a slice of `value`, and keeps the place of a fault.
pub(super) fn part<'a, T>(
    value: &str,
    part: &'a str,
    read: impl FnOnce(&'a str) -> Parsed<T>,
) -> Parsed<T> {
    read(part).map_err(|complaint| complaint.within(value, part))
}

/// Whether a value says "none".
pub(super) fn is_nothing(value: &str) -> bool {
    value.chars().all(is_dash)
}

fn is_separator(character: char) -> bool {
    is_blank(character) || character == ','
}

fn words(value: &str) -> impl Iterator<Item = &str> {
    value.split(is_separator).filter(|word| !is_nothing(word))
}

pub(super) fn boolean(value: &str) -> Parsed<bool> {
    value.to_ascii_lowercase().parse().or_else(|_| expected("true or false", value))
}

pub(super) fn number(value: &str, range: RangeInclusive<u32>) -> Parsed<u32> {
    match value.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => expected_at(
            format_args!("a whole number from {} to {}", range.start(), range.end()),
            value,
            non_digit(value),
        ),
    }
}

pub(super) fn fate(value: &str) -> Parsed<Fate> {
    match value.to_ascii_lowercase().as_str() {
        "win" => Ok(Fate::Win),
        "draw" => Ok(Fate::Draw),
        "loss" => Ok(Fate::Loss),
        _ => expected("win, loss or draw", value),
    }
}

/// Whether `enclosingDrop` makes pieces fall, which is all of it that is supported.
pub(super) fn falls(value: &str) -> Parsed<bool> {
    match value.to_ascii_lowercase().as_str() {
        "top" => Ok(true),
        "reversi" | "ataxx" | "quadwrangle" | "snort" | "anyside" => {
            Err(Complaint::about(value, value, "enclosing drops other than top are not supported"))
        }
        other if is_nothing(other) || ["none", "false", "0"].contains(&other) => Ok(false),
        _ => expected("top or none", value),
    }
}

/// A rank from 0, written from 1.
pub(super) fn rank(value: &str) -> Parsed<u8> {
    let fault =
        || expected_at(format_args!("a rank from 1 to {MAX_RANKS}"), value, non_digit(value));
    parse_rank(value).map_or_else(fault, Ok)
}

/// A file from 0, written as a letter or as a number from 1.
pub(super) fn file(value: &str) -> Parsed<u8> {
    let file = match value.to_ascii_lowercase().as_bytes() {
        [letter @ b'a'..=b'z'] => Some(letter - b'a'),
        _ => value.parse::<u8>().ok().and_then(|number| number.checked_sub(1)),
    };
    match file {
        Some(file @ ..MAX_FILES) => Ok(file),
        _ => expected(format_args!("a file from a to l, or from 1 to {MAX_FILES}"), value),
    }
}

/// Squares such as `d4 e4`, where `*8` is a rank and `a*` a file.
pub(super) fn region(rules: &Rules, value: &str) -> Parsed<Bitboard> {
    let mut region = Bitboard::EMPTY;
    for word in words(value) {
        let folded = word.to_ascii_lowercase();
        let squares = match (folded.strip_prefix('*'), folded.strip_suffix('*')) {
            (Some("" | "*"), _) => Some(Bitboard::FULL),
            (Some(rank), _) => parse_rank(rank).map(Bitboard::rank),
            (_, Some(letter)) => file(letter).ok().map(Bitboard::file),
            _ => Square::parse(&folded).map(Square::bitboard),
        };
        let Some(squares) = squares else {
            return part(value, word, |it| {
                expected("a square such as e4, or a rank such as *8", it)
            });
        };
        region |= squares;
    }
    if !region.is_empty() && !region.intersects(rules.area()) {
        return expected(format_args!("on a board of {} by {}", rules.files, rules.ranks), value);
    }
    Ok(region)
}

pub(super) fn letter(value: &str) -> Parsed<Kind> {
    let kind = value.parse().ok().and_then(Kind::from_letter);
    kind.map_or_else(|| expected("one letter from a to z", value), Ok)
}

/// The letter of a piece that is defined.
pub(super) fn piece(rules: &Rules, value: &str) -> Parsed<Kind> {
    let kind = letter(value)?;
    if rules.piece(kind).is_none() {
        let letters: String = rules.pieces.iter().map(|piece| piece.letter()).collect();
        let message = format!("no piece has the letter {value}; the letters are {letters:?}");
        return Err(Complaint::about(value, value, message));
    }
    Ok(kind)
}

/// Letters such as `nbrq`, or `*` for all.
pub(super) fn pieces(rules: &Rules, value: &str) -> Parsed<Kinds> {
    if value == "*" {
        return Ok(Kinds::ALL);
    }
    listed(rules, value, |_| true)
}

/// The pieces with those letters of `value` that are wanted.
pub(super) fn listed(rules: &Rules, value: &str, is_wanted: fn(char) -> bool) -> Parsed<Kinds> {
    let letters = words(value).flat_map(characters).filter(|&(letter, _)| is_wanted(letter));
    letters.map(|(_, letter)| part(value, letter, |it| piece(rules, it))).collect()
}

/// A value for each of some pieces, such as `p:150 n:800`. Blanks may stand round a colon.
pub(super) fn by_piece<T>(
    rules: &Rules,
    value: &str,
    read: impl Fn(&str) -> Parsed<T>,
) -> Parsed<Vec<(Kind, T)>> {
    fn cut(text: &str, is_end: impl Fn(char) -> bool) -> (&str, &str) {
        text.split_at(text.find(is_end).unwrap_or(text.len()))
    }
    let (mut pairs, mut rest) = (Vec::new(), value);
    while let Some(start) = rest.find(|it| !is_separator(it)) {
        let (letter, after) = cut(&rest[start..], |it| is_separator(it) || it == ':');
        rest = after;
        if let Some(after) = after.trim_start_matches(is_blank).strip_prefix(':') {
            let (given, after) = cut(after.trim_start_matches(is_blank), is_separator);
            pairs.push((part(value, letter, |it| piece(rules, it))?, part(value, given, &read)?));
            rest = after;
        } else if !is_nothing(letter) {
            return part(value, letter, |it| expected("a piece's letter, a colon and a value", it));
        }
    }
    Ok(pairs)
}
