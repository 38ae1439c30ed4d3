//! What is wrong with a definition, and where.

use std::fmt;
use std::ops::Range;

use crate::notation::{excerpt, span_in};

/// A fault in a file of definitions, or something doubtful that is only warned of.
///
/// It displays as one line: `file:line:column: key: message`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct DefinitionError {
    /// The name that the file was given.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The faulty character's place in the line, from 1, if it is known.
    pub column: Option<usize>,
    /// How many characters from `column` on are at fault. It is 0 where something is missing.
    pub length: usize,
    /// The key on that line, if it has one.
    pub key: Option<String>,
    /// What is wrong.
    pub message: String,
}

impl DefinitionError {
    /// Points at some characters of the line, counted from 0.
    pub(super) fn marking(self, span: Range<usize>) -> DefinitionError {
        DefinitionError { column: Some(span.start + 1), length: span.len(), ..self }
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:", self.file, self.line)?;
        if let Some(column) = self.column {
            write!(f, "{column}:")?;
        }
        if let Some(key) = &self.key {
            write!(f, " {}:", excerpt(key))?;
        }
        write!(f, " {}", self.message)
    }
}

impl std::error::Error for DefinitionError {}

/// Why a [`Catalog`](crate::Catalog) has no variant to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// No variant has the name.
    #[error("there is no variant {name:?}; there are {}", some_of(known))]
    Unknown {
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// The variant's definition, or one that it inherits, is faulty.
    #[error(transparent)]
    Faulty(#[from] DefinitionError),
}

fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 20;
    match names.len().saturating_sub(SHOWN) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..SHOWN].join(", ")),
    }
}

/// A fault in one line.
#[derive(Debug)]
pub(super) struct Complaint {
    pub message: String,
    pub culprit: Culprit,
}

/// What a [`Complaint`] points at.
#[derive(Debug)]
pub(super) enum Culprit {
    Line,
    Key,
    /// These characters of the value, from 0.
    Value(Range<usize>),
}

impl Complaint {
    /// Blames `part`, which is a slice of `value`.
    pub fn about(value: &str, part: &str, message: impl Into<String>) -> Complaint {
        Complaint { message: message.into(), culprit: Culprit::Value(span_in(value, part)) }
    }

    pub fn about_key(message: impl Into<String>) -> Complaint {
        Complaint { message: message.into(), culprit: Culprit::Key }
    }

    /// Turns a complaint about `part` into one about the `value` of which that is a slice.
    pub fn within(mut self, value: &str, part: &str) -> Complaint {
        if let Culprit::Value(span) = &mut self.culprit {
            let shift = span_in(value, part).start;
            *span = span.start + shift..span.end + shift;
        }
        self
    }
}

impl<T: Into<String>> From<T> for Complaint {
    fn from(message: T) -> Complaint {
        Complaint { message: message.into(), culprit: Culprit::Line }
    }
}
