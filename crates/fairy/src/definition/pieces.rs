//! The keys that define pieces.

use tabiya_chess::Color;

use super::error::{Complaint, Culprit, DefinitionError};
use super::sections::Entry;
use super::values;
use crate::movement::betza;
use crate::notation::{excerpt, is_blank};
use crate::piece::PieceType;
use crate::rules::Rules;
use crate::square::Bitboard;

pub(super) const CUSTOM_PIECES: u8 = 25;

/// The pieces that have a key of their own, and their moves.
pub(super) const NAMED: [(&str, &str); 37] = [
    ("pawn", "fmWfceF"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("king", "K"),
    ("aiwok", "RNF"),
    ("alfil", "A"),
    ("amazon", "QN"),
    ("archbishop", "BN"),
    ("banner", "RcpRnN"),
    ("bers", "RF"),
    ("biskni", "mBcN"),
    ("breakthrough", "fmWfF"),
    ("cannon", "mRcpR"),
    ("centaur", "KN"),
    ("chancellor", "RN"),
    ("clobber", "cW"),
    ("commoner", "K"),
    ("dragonHorse", "BW"),
    ("elephant", "nA"),
    ("fers", "F"),
    ("fersAlfil", "FA"),
    ("gold", "WfF"),
    ("horse", "nN"),
    ("immobile", ""),
    ("janggiCannon", "pR"),
    ("janggiElephant", "nZ"),
    ("knibis", "mNcB"),
    ("kniroo", "mNcR"),
    ("lance", "fR"),
    ("rookni", "mRcN"),
    ("shogiKnight", "fN"),
    ("shogiPawn", "fW"),
    ("silver", "FfW"),
    ("soldier", "fsW"),
    ("wazir", "W"),
];

fn named(key: &str) -> Option<(&'static str, &'static str)> {
    NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(key))
}

fn custom_number(key: &str) -> Option<&str> {
    let (start, number) = key.split_at_checked("customPiece".len())?;
    start.eq_ignore_ascii_case("customPiece").then_some(number)
}

pub(super) fn is_piece_key(key: &str) -> bool {
    named(key).is_some() || custom_number(key).is_some()
}

/// Adds, changes and removes pieces. A piece that takes an inherited one's letter replaces it.
pub(super) fn apply(rules: &mut Rules, entries: &[&Entry]) -> Result<(), DefinitionError> {
    let mut inherited = std::mem::take(&mut rules.pieces);
    for entry in entries {
        let name = proper_name(&entry.key).map_err(|complaint| entry.error(complaint))?;
        let old = inherited.iter().position(|it| it.name == name).map(|at| inherited.remove(at));
        if entry.value == "-" {
            continue;
        }
        let new = read(name, &entry.value).map_err(|complaint| entry.error(complaint))?;
        if let Some(holder) = rules.piece(new.kind) {
            let (letter, holder) = (new.letter(), &holder.name);
            let message = format!("the letter {letter} is already used by {holder}");
            return Err(entry.error(Complaint { message, culprit: Culprit::Value(0..1) }));
        }
        rules.pieces.push(match old {
            Some(old) => {
                PieceType { kind: new.kind, betza: new.betza, movements: new.movements, ..old }
            }
            None => new,
        });
    }
    inherited.retain(|piece| rules.piece(piece.kind).is_none());
    rules.pieces.splice(0..0, inherited);
    Ok(())
}

fn proper_name(key: &str) -> Result<String, Complaint> {
    match (named(key), custom_number(key).and_then(|number| number.parse::<u8>().ok())) {
        (Some((name, _)), _) => Ok(name.into()),
        (_, Some(number @ 1..=CUSTOM_PIECES)) => Ok(format!("customPiece{number}")),
        _ => Err(Complaint::about_key(format!(
            "custom pieces go from customPiece1 to customPiece{CUSTOM_PIECES}"
        ))),
    }
}

fn read(name: String, value: &str) -> Result<PieceType, Complaint> {
    let (letter, given) = value.split_once(':').map_or((value, None), |(a, b)| (a, Some(b)));
    let kind = values::part(value, letter.trim_matches(is_blank), values::letter);
    let betza = match (named(&name), given) {
        (Some((_, betza)), None) => betza,
        (None | Some(("king", _)), Some(betza)) => betza,
        (None, None) => {
            let advice = "write a letter, a colon and the moves, such as d:BN";
            return Err(Complaint::about(value, value, advice));
        }
        (Some(_), Some(betza)) => {
            let letter = kind?.letter(Color::Black);
            let advice =
                format!("its moves are fixed; for others, write customPiece1 = {letter}:…");
            return Err(Complaint::about(value, betza, advice));
        }
    };
    let kind = kind?;
    let movements = betza::parse(betza).map_err(|error| {
        let message = format!("in {:?}, {}", excerpt(betza.trim()), error.message);
        let at = letter.chars().count() + 1 + error.at;
        Complaint { message, culprit: Culprit::Value(at..at + 1) }
    })?;
    Ok(PieceType {
        name,
        kind,
        betza: betza.split_whitespace().collect(),
        movements,
        region: [Bitboard::FULL; 2],
        upgrade: None,
        promotion_limit: None,
        given_values: [None; 2],
        estimate: 0,
    })
}
