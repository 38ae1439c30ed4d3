//! Cutting a file into sections and keys, without asking what they mean.

use std::fmt;
use std::sync::Arc;

use ini_roundtrip::{Item, Parser};

use super::error::{Complaint, DefinitionError};
use crate::notation::{excerpt, is_blank};

const MAX_NAME_LENGTH: usize = 64;
const MAX_KEYS: usize = 1000;
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Place {
    pub fn error(&self, message: impl Into<String>) -> DefinitionError {
        let (file, message) = (self.file.to_string(), message.into());
        DefinitionError { file, line: self.line, column: None, key: None, message }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub place: Place,
    pub key: String,
    pub value: String,
    /// Where the value starts in its line, from 1.
    column: usize,
}

impl Entry {
    pub fn error(&self, complaint: impl Into<Complaint>) -> DefinitionError {
        let Complaint { message, at } = complaint.into();
        let (key, column) = (Some(self.key.clone()), at.map(|at| self.column + at));
        DefinitionError { key, column, ..self.place.error(message) }
    }

    /// The key in the form in which keys are compared.
    pub fn folded_key(&self) -> String {
        self.key.to_ascii_lowercase()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Section {
    pub place: Place,
    pub name: String,
    pub parent: Option<String>,
    pub entries: Vec<Entry>,
    /// The first line that could not be read.
    pub fault: Option<DefinitionError>,
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.parent {
            Some(parent) => writeln!(f, "[{}:{parent}]", self.name),
            None => writeln!(f, "[{}]", self.name),
        }?;
        self.entries.iter().try_for_each(|entry| writeln!(f, "{} = {}", entry.key, entry.value))
    }
}

/// The sections of a file, and the faults that belong to none of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Document {
    pub sections: Vec<Section>,
    pub faults: Vec<DefinitionError>,
    /// The keys under a faulty header must not join the section before it.
    is_skipping: bool,
}

impl Document {
    pub fn read(file: &str, text: &str) -> Document {
        let (file, mut document) = (Arc::<str>::from(file), Document::default());
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (index, line) in text.split(['\n', '\r']).enumerate() {
            let place = Place { file: Arc::clone(&file), line: index + 1 };
            // The parser knows neither indentation nor a comment after a value.
            let content = line.split(['#', ';']).next().unwrap_or(line).trim_matches(is_blank);
            match Parser::new(content).find(|item| *item != Item::SectionEnd) {
                Some(Item::Section { name, .. }) => document.open(place, name),
                Some(Item::Error(_)) => {
                    document.skip(place.error("a header looks like [name] or [name:parent]"));
                }
                Some(Item::Property { key, val, .. }) => document.add(place, line, key, val),
                _ => {}
            }
        }
        document
    }

    fn skip(&mut self, fault: DefinitionError) {
        self.faults.push(fault);
        self.is_skipping = true;
    }

    fn open(&mut self, place: Place, header: &str) {
        let (name, parent) = header.split_once(':').map_or((header, None), |(a, b)| (a, Some(b)));
        let [name, parent] = [name, parent.unwrap_or("")].map(|it| it.trim_matches(is_blank));
        let is_fit = |letter: char| letter.is_alphanumeric() || "-_+.".contains(letter);
        if !(1..=MAX_NAME_LENGTH).contains(&name.chars().count()) || !name.chars().all(is_fit) {
            return self.skip(place.error(format!(
                "{:?} cannot name a variant; use up to {MAX_NAME_LENGTH} letters, digits and hyphens",
                excerpt(name)
            )));
        }
        let parent = (!parent.is_empty()).then(|| parent.into());
        let name = name.into();
        self.sections.push(Section { place, name, parent, entries: Vec::new(), fault: None });
        self.is_skipping = false;
    }

    fn add(&mut self, place: Place, line: &str, key: &str, value: Option<&str>) {
        if self.is_skipping {
            return;
        }
        let key = key.trim_matches(is_blank);
        let Some(section) = self.sections.last_mut() else {
            let problem = "comes before any header such as [name:chess]";
            return self.skip(place.error(format!("{:?} {problem}", excerpt(key))));
        };
        let fault = match value {
            _ if section.entries.len() >= MAX_KEYS => format!("a variant may have {MAX_KEYS} keys"),
            None => format!("{:?} is not of the form key = value", excerpt(key)),
            Some(value) => {
                let before = line.chars().take_while(|&it| it != '=').count() + 1;
                let gap = line.chars().skip(before).take_while(|&it| is_blank(it)).count();
                let value = value.trim_matches(is_blank);
                let unquoted = value.strip_prefix(QUOTES).and_then(|it| it.strip_suffix(QUOTES));
                let column = before + gap + 1 + usize::from(unquoted.is_some());
                let (key, value) = (key.into(), unquoted.unwrap_or(value).into());
                return section.entries.push(Entry { place, key, value, column });
            }
        };
        section.fault.get_or_insert_with(|| place.error(fault));
    }
}
