//! The `learnt.` keys, which hold what self-play has added to the evaluation's weights.

use std::fmt::Write;

use super::error::{Complaint, DefinitionError};
use super::sections::{Entry, Section};
use crate::evaluation::Pair;
use crate::learning::Layout;

const PREFIX: &str = "learnt.";
const VERSION_KEY: &str = "version";
const VERSION: &str = "1";
const POSITIONS_KEY: &str = "positions";
/// In centipawns, in either direction.
pub(crate) const LIMIT: i32 = 5_000;

/// What has been learnt of a variant.
#[derive(Clone)]
pub(crate) struct Learnt {
    /// In the order of its [`Layout`].
    pub values: Vec<Pair>,
    /// How many positions they rest on.
    pub positions: u64,
}

impl Learnt {
    pub fn nothing(layout: &Layout) -> Learnt {
        Learnt { values: vec![Pair::default(); layout.len], positions: 0 }
    }
}

/// What follows the prefix, in a key that has it.
pub(super) fn table_name(folded_key: &str) -> Option<&str> {
    folded_key.strip_prefix(PREFIX)
}

/// A section's own values. Those of its parents were learnt under other rules.
pub(super) fn read(
    section: &Section,
    layout: &Layout,
    warnings: &mut Vec<DefinitionError>,
) -> Result<Learnt, DefinitionError> {
    let (mut learnt, mut stale) = (Learnt::nothing(layout), None);
    for entry in &section.entries {
        let key = entry.folded_key();
        match table_name(&key) {
            None => {}
            Some(VERSION_KEY) if entry.value == VERSION => {}
            Some(VERSION_KEY) => {
                return Err(entry.error(format!("this release reads version {VERSION}")));
            }
            Some(POSITIONS_KEY) => {
                learnt.positions =
                    entry.value.parse().map_err(|_| entry.error("expected a count"))?;
            }
            Some(name) => {
                let pairs = pairs(entry)?;
                match layout.tables.iter().find(|it| it.name == name && it.len == pairs.len()) {
                    Some(table) => {
                        learnt.values[table.start..][..table.len].copy_from_slice(&pairs)
                    }
                    None => stale = stale.or(Some(entry)),
                }
            }
        }
    }
    let Some(stale) = stale else { return Ok(learnt) };
    warnings.push(stale.error(
        "this fits no table of these pieces on this board, so no learnt value is used; learn again",
    ));
    Ok(Learnt::nothing(layout))
}

fn pairs(entry: &Entry) -> Result<Vec<Pair>, DefinitionError> {
    let number = |text: &str| text.parse().ok().filter(|it| (-LIMIT..=LIMIT).contains(it));
    let read = |word: &str| {
        let pair = word.split_once('/').and_then(|(a, b)| Some(Pair(number(a)?, number(b)?)));
        let message = || format!("expected two numbers of at most {LIMIT}, such as -12/7");
        pair.ok_or_else(|| entry.error(Complaint::about(&entry.value, word, message())))
    };
    entry.value.split_whitespace().map(read).collect()
}

/// The lines of a definition that have no `learnt.` key.
pub(crate) fn other_lines(definition: &str) -> impl Iterator<Item = &str> {
    definition.lines().filter(|line| table_name(&line.to_ascii_lowercase()).is_none())
}

/// A [definition](crate::Variant::definition) with these values in place of any that it had.
pub(crate) fn write(definition: &str, layout: &Layout, learnt: &Learnt) -> String {
    let mut text: String = other_lines(definition).flat_map(|line| [line, "\n"]).collect();
    _ = writeln!(text, "{PREFIX}{VERSION_KEY} = {VERSION}");
    _ = writeln!(text, "{PREFIX}{POSITIONS_KEY} = {}", learnt.positions);
    for table in &layout.tables {
        let pairs = &learnt.values[table.start..][..table.len];
        if pairs.iter().any(|&pair| pair != Pair::default()) {
            let words: Vec<String> = pairs.iter().map(|it| format!("{}/{}", it.0, it.1)).collect();
            _ = writeln!(text, "{PREFIX}{} = {}", table.name, words.join(" "));
        }
    }
    text
}
