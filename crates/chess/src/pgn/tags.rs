//! A game's tag pairs.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

/// The Seven Tag Roster, each with the value that means "not known".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A game's tags, in the order they were first set. The case of a name does not matter.
///
/// Two sets are equal if they are written alike, so a missing `Site` equals `[Site "?"]`.
///
/// ```
/// let mut tags = tabiya_chess::pgn::Tags::default();
/// tags.set("WhiteElo", 2882);
/// assert_eq!(tags.get("WhiteElo"), Some("2882"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// A tag's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index_of(name).map(|index| &*self.0[index].1)
    }

    /// Adds or replaces a tag. So that any text can be written and read back, a control character
    /// in the value becomes a space, and a character that no name may hold becomes `_`.
    pub fn set(&mut self, name: &str, value: impl Display) {
        let mut name = name.replace(|c| !u8::try_from(c).is_ok_and(is_name_byte), "_");
        if name.is_empty() {
            name.push('_');
        }
        let value = without_controls(value.to_string().into()).into_owned();
        match self.index_of(&name) {
            Some(index) => self.0[index].1 = value,
            None => self.0.push((name, value)),
        }
    }

    /// Removes a tag, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.index_of(name).map(|index| self.0.remove(index).1)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    /// The whole roster, and then the other tags.
    pub fn for_export(&self) -> impl Iterator<Item = (&str, &str)> {
        let roster =
            ROSTER.iter().map(|&(name, unknown)| (name, self.get(name).unwrap_or(unknown)));
        let in_roster =
            |name: &str| ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
        roster.chain(self.iter().filter(move |(name, _)| !in_roster(name)))
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Tags) -> bool {
        self.for_export().eq(other.for_export())
    }
}

impl Eq for Tags {}

/// A value as a tag may hold it: with a space for each control character or line break.
pub(super) fn without_controls(value: Cow<'_, str>) -> Cow<'_, str> {
    if !value.contains(char::is_control) {
        return value;
    }
    value.replace("\r\n", " ").replace(char::is_control, " ").into()
}

/// The standard allows letters, digits and `_`; programs also write the rest.
#[inline(always)]
pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | matches!(byte, b'_' | b'-' | b'+' | b'.' | b':')
}
