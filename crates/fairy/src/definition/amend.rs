//! Writing a piece into a definition, and leaving the rest of its text as it is.

use tabiya_chess::Color;

use super::pieces::CUSTOM_PIECES;
use super::sections::Section;
use super::{Catalog, find};
use crate::Variant;
use crate::piece::{Kind, Kinds};
use crate::rules::{Role, Rules};

/// A custom piece for a variant. If one has its letter already, that gets these moves.
///
/// ```
/// let camel = tabiya_fairy::NewPiece { letter: 'm', betza: "C", replaces: Some('n') };
/// let text = camel.add_to("[mine:chess]\n", "mine")?;
/// assert!(text.contains("customPiece1 = m:C\n") && text.contains("startFen = rmbqkbmr/"));
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct NewPiece<'a> {
    /// Its letter, in either case.
    pub letter: char,
    /// Its moves in Betza notation.
    pub betza: &'a str,
    /// The letter of the pieces whose squares it takes at the start. It castles or promotes as
    /// they did, and pawns can promote to it.
    pub replaces: Option<char>,
}

impl NewPiece<'_> {
    /// The text of some definitions, with this piece in the variant of a name.
    ///
    /// # Errors
    /// If the variant is not in the text or is faulty, before or after, or if the letter is taken.
    pub fn add_to(&self, definitions: &str, name: &str) -> Result<String, String> {
        let (catalog, variant) = read(definitions, name)?;
        let section = find(&catalog.document, name).ok_or("that variant is not in the text")?;
        let amended = set_keys(definitions, section, &self.keys(&variant, section)?);
        read(&amended, name)?;
        Ok(amended)
    }

    fn keys(&self, variant: &Variant, section: &Section) -> Result<Vec<(String, String)>, String> {
        let rules = variant.rules();
        let kind = Kind::from_letter(self.letter).ok_or("a piece's letter is one from a to z")?;
        let letter = kind.letter(Color::Black);
        let mut keys = vec![(key_for(rules, kind)?, format!("{letter}:{}", self.betza))];
        let replaced = self.replaces.and_then(Kind::from_letter).filter(|&old| old != kind);
        let had = |role, color| replaced.is_some_and(|old| rules.kinds(role, color).contains(old));
        let is_pawn = |color| had(Role::PromotingPawn, color);
        let is_choice = |color| {
            let is_offered = !rules.kinds(Role::PromotionChoice, color).is_empty();
            is_offered && rules.piece(kind).is_none() && !Color::ALL.into_iter().any(is_pawn)
        };
        let castles = |color| had(Role::CastlingRook, color) && rules.castling.is_allowed;
        for (key, role, gains) in [
            ("promotionPieceTypes", Role::PromotionChoice, Color::ALL.map(is_choice)),
            ("promotionPawnTypes", Role::PromotingPawn, Color::ALL.map(is_pawn)),
            ("castlingRookPieces", Role::CastlingRook, Color::ALL.map(castles)),
        ] {
            if gains.contains(&true) {
                let lists = Color::ALL.map(|color| {
                    let gained = gains[color.index()].then_some(letter);
                    letters(rules, rules.kinds(role, color), kind).chain(gained).collect()
                });
                keys.extend(by_side(section, key, lists));
            }
        }
        keys.extend(replaced.map(|old| ("startFen".into(), start_with(variant, old, kind))));
        Ok(keys)
    }
}

fn read(definitions: &str, name: &str) -> Result<(Catalog, Variant), String> {
    let catalog = Catalog::of_text(Some(definitions)).map_err(|error| error.message)?;
    match catalog.variant(name) {
        Ok(variant) => Ok((catalog, variant)),
        Err(super::VariantError::Faulty(error)) => Err(error.message),
        Err(other) => Err(other.to_string()),
    }
}

fn key_for(rules: &Rules, kind: Kind) -> Result<String, String> {
    match rules.piece(kind) {
        Some(piece) if piece.is_custom() => Ok(piece.name.clone()),
        Some(piece) => {
            Err(format!("the letter {} is already used by {}", piece.letter(), piece.name))
        }
        None => (1..=CUSTOM_PIECES)
            .map(|number| format!("customPiece{number}"))
            .find(|key| rules.pieces.iter().all(|piece| piece.name != *key))
            .ok_or_else(|| format!("a variant may have {CUSTOM_PIECES} custom pieces")),
    }
}

/// The letters of some kinds but for one, in the order of the pieces.
fn letters(rules: &Rules, kinds: Kinds, except: Kind) -> impl Iterator<Item = char> {
    let pieces = rules.pieces.iter().filter(move |it| kinds.contains(it.kind) && it.kind != except);
    pieces.map(|piece| piece.letter())
}

/// One key for both sides, unless they differ, or a key for one side would override it.
fn by_side(section: &Section, key: &str, [white, black]: [String; 2]) -> Vec<(String, String)> {
    let sided = Color::ALL.map(|color| format!("{key}{color}"));
    let is_set = |key: &String| section.entries.iter().any(|it| it.key.eq_ignore_ascii_case(key));
    if white == black && !sided.iter().any(is_set) {
        return vec![(key.into(), white)];
    }
    sided.into_iter().zip([white, black]).collect()
}

fn start_with(variant: &Variant, old: Kind, new: Kind) -> String {
    let fen = variant.start().fen();
    let (placement, rest) = fen.split_at(fen.find(' ').unwrap_or(fen.len()));
    let swap = |letter| {
        let owner = Color::ALL.into_iter().find(|&color| old.letter(color) == letter);
        owner.map_or(letter, |color| new.letter(color))
    };
    placement.chars().map(swap).chain(rest.chars()).collect()
}

/// A key that the section has is changed in its line, and the others follow its last line.
fn set_keys(text: &str, section: &Section, keys: &[(String, String)]) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut lines: Vec<String> = text.split(['\n', '\r']).map(Into::into).collect();
    let mut end = section.entries.last().map_or(&section.place, |last| &last.place).line;
    for (key, value) in keys {
        if let Some(entry) = section.entries.iter().rfind(|it| it.key.eq_ignore_ascii_case(key)) {
            let line = &mut lines[entry.place.line - 1];
            *line = entry.rewrite(line, value);
        } else {
            lines.insert(end, format!("{key} = {value}"));
            end += 1;
        }
    }
    lines.join("\n")
}
