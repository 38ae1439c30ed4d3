//! Cutting a file into sections and keys, without asking what they mean.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use ini_roundtrip::{Item, Parser};

use super::error::{Complaint, Culprit, DefinitionError};
use crate::notation::{characters, excerpt, is_blank, span_in};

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
        DefinitionError { file, line: self.line, column: None, length: 0, key: None, message }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub place: Place,
    pub key: String,
    pub value: String,
    /// The characters of the line that are the key, and the value.
    key_span: Range<usize>,
    value_span: Range<usize>,
}

impl Entry {
    pub fn error(&self, complaint: impl Into<Complaint>) -> DefinitionError {
        let Complaint { message, culprit } = complaint.into();
        let error = DefinitionError { key: Some(self.key.clone()), ..self.place.error(message) };
        let start = self.value_span.start;
        match culprit {
            Culprit::Line => error,
            Culprit::Key => error.marking(self.key_span.clone()),
            Culprit::Value(span) => error.marking(start + span.start..start + span.end),
        }
    }

    /// Its `line` with another value, and with its spacing and its comment as they were.
    pub fn rewrite(&self, line: &str, value: &str) -> String {
        let Range { start, end } = self.value_span;
        line.chars().take(start).chain(value.chars()).chain(line.chars().skip(end)).collect()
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
    /// The characters of the header that name the parent.
    pub parent_span: Range<usize>,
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
                Some(Item::Section { name, .. }) => document.open(place, line, name),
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

    /// `header` is a slice of `line`.
    fn open(&mut self, place: Place, line: &str, header: &str) {
        let (name, parent) = header.split_once(':').unwrap_or((header, &header[header.len()..]));
        let [name, parent] = [name, parent].map(|it| it.trim_matches(is_blank));
        let is_fit = |letter: char| letter.is_alphanumeric() || "-_+.".contains(letter);
        let unfit = characters(name).find(|&(letter, _)| !is_fit(letter));
        let unfit = unfit.or_else(|| characters(name).nth(MAX_NAME_LENGTH)).map(|(_, it)| it);
        if let Some(unfit) = unfit.or(name.is_empty().then_some(name)) {
            let fault = place.error(format!(
                "{:?} cannot name a variant; use up to {MAX_NAME_LENGTH} letters, digits and hyphens",
                excerpt(name)
            ));
            return self.skip(fault.marking(span_in(line, unfit)));
        }
        self.sections.push(Section {
            place,
            name: name.into(),
            parent: (!parent.is_empty()).then(|| parent.into()),
            parent_span: span_in(line, parent),
            entries: Vec::new(),
            fault: None,
        });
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
                let indent = line.chars().take_while(|&it| is_blank(it)).count();
                let before = line.chars().take_while(|&it| it != '=').count() + 1;
                let gap = line.chars().skip(before).take_while(|&it| is_blank(it)).count();
                let value = value.trim_matches(is_blank);
                let unquoted = value.strip_prefix(QUOTES).and_then(|it| it.strip_suffix(QUOTES));
                let start = before + gap + usize::from(unquoted.is_some());
                let value = unquoted.unwrap_or(value);
                return section.entries.push(Entry {
                    place,
                    key: key.into(),
                    value: value.into(),
                    key_span: indent..indent + key.chars().count(),
                    value_span: start..start + value.chars().count(),
                });
            }
        };
        section.fault.get_or_insert_with(|| place.error(fault));
    }
}
