//! Rules in the making: each ancestor's section is laid over the one before.

use super::error::DefinitionError;
use super::roles::Holders;
use super::sections::{Entry, Section};
use super::{FIRST_READING_KEY, LICHESS_DRAWS_KEY, keys, learnt, pieces, values};
use crate::piece::Kinds;
use crate::rules::{Role, Rules};

pub(super) struct Draft<'a> {
    pub rules: Rules,
    /// The latest `startFen`. It is read last, when the board and the pieces are settled.
    pub start: Option<&'a Entry>,
    pub warnings: Vec<DefinitionError>,
    holders: Holders,
}

impl<'a> Draft<'a> {
    /// `lineage` is a section and its ancestors, which are all read in the same way.
    pub fn new(lineage: &[&Section]) -> Result<Self, DefinitionError> {
        let mut entries = lineage.iter().flat_map(|section| section.entries.iter().rev());
        let reading = entries.find(|entry| entry.key.eq_ignore_ascii_case(FIRST_READING_KEY));
        let read = |entry: &Entry| values::boolean(&entry.value).map_err(|it| entry.error(it));
        let mut rules = Rules::default();
        if reading.map_or(Ok(false), read)? {
            rules.is_first_reading = true;
            rules.roles[Role::PromotionChoice as usize] = [Kinds::of("nbrq"); 2];
        }
        Ok(Draft { rules, start: None, warnings: Vec::new(), holders: Holders::of_chess() })
    }

    /// The order of the lines does not matter: pieces come before the keys that name them, and a
    /// general key before the narrower ones that override it.
    pub fn apply(&mut self, section: &'a Section) -> Result<(), DefinitionError> {
        if let Some(fault) = &section.fault {
            return Err(fault.clone());
        }
        let (piece_entries, mut rule_entries): (Vec<&Entry>, Vec<&Entry>) = self
            .without_repeats(&section.entries)
            .into_iter()
            .partition(|entry| pieces::is_piece_key(&entry.key));
        let inherited = self.rules.pieces.iter().map(|piece| piece.kind).collect();
        pieces::apply(&mut self.rules, &piece_entries)?;
        let losses = self.holders.follow(&mut self.rules, inherited);
        rule_entries.sort_by_cached_key(|entry| keys::stage(&entry.folded_key()));
        for entry in rule_entries {
            match entry.folded_key().as_str() {
                "startfen" => self.start = Some(entry),
                key if key.eq_ignore_ascii_case(FIRST_READING_KEY) => {}
                key if key.eq_ignore_ascii_case(LICHESS_DRAWS_KEY) => {}
                key if learnt::table_name(key).is_some() => {}
                key => keys::apply(&mut self.rules, key, &entry.value)
                    .map_err(|complaint| entry.error(complaint))?,
            }
        }
        let warnings = losses.iter().filter_map(|loss| loss.warning(&self.rules, &section.entries));
        self.warnings.extend(warnings.map(|message| section.place.error(message)));
        Ok(())
    }

    /// Of entries with the same key, the last counts.
    fn without_repeats(&mut self, entries: &'a [Entry]) -> Vec<&'a Entry> {
        let mut kept: Vec<&Entry> = Vec::new();
        for entry in entries {
            if let Some(at) = kept.iter().position(|it| it.key.eq_ignore_ascii_case(&entry.key)) {
                let earlier = kept.remove(at);
                if earlier.value != entry.value {
                    let line = earlier.place.line;
                    self.warnings
                        .push(entry.error(format!("this replaces the value on line {line}")));
                }
            }
            kept.push(entry);
        }
        kept
    }
}
