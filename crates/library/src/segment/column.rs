//! One kind of name for each game: two bytes a game, which number the distinct names, and then
//! those names, [folded](crate::words), a line each.

use foldhash::HashMap;

use super::Segment;
use crate::{Error, Result, words};

/// White, Black, the event and the opening.
pub const COLUMNS: usize = 4;

#[derive(Debug, Default)]
pub struct Builder {
    games: Vec<u8>,
    names: Vec<u8>,
    numbers: HashMap<String, u16>,
}

impl Builder {
    pub fn push(&mut self, name: String) {
        let next = self.numbers.len() as u16;
        let number = self.numbers.entry(name).or_insert_with_key(|name| {
            words::fold(name, &mut self.names);
            self.names.push(b'\n');
            next
        });
        self.games.extend(number.to_le_bytes());
    }

    pub fn finish(&mut self) -> Vec<u8> {
        self.numbers.clear();
        self.games.append(&mut self.names);
        std::mem::take(&mut self.games)
    }
}

#[derive(Debug)]
pub struct Column {
    bytes: Vec<u8>,
    games: usize,
}

impl Segment<'_> {
    pub fn columns(&self) -> Result<Vec<Column>> {
        (0..COLUMNS).map(|column| self.column(column)).collect()
    }

    pub fn column(&self, column: usize) -> Result<Column> {
        let (bytes, games) = (self.part(&format!("words/{column}"))?, self.games);
        (bytes.len() >= 2 * games).then_some(Column { bytes, games }).ok_or_else(Error::unreadable)
    }
}

impl Column {
    /// Looks up games' folded names.
    pub fn names<'a>(&'a self) -> impl Fn(usize) -> &'a [u8] {
        let (numbers, names) = self.bytes.split_at(2 * self.games);
        let names: Vec<&[u8]> = names.split(|&it| it == b'\n').collect();
        move |game| {
            let number = usize::from(u16::from_le_bytes(numbers.as_chunks().0[game]));
            names.get(number).copied().unwrap_or_default()
        }
    }

    /// Marks the games whose name has a word that starts with `term`, and passes `test`.
    pub fn mark(&self, term: &[u8], test: impl Fn(&[u8]) -> bool, marks: &mut [bool]) {
        let (numbers, names) = self.bytes.split_at(2 * self.games);
        let (mut matching, mut number, mut counted) = (Vec::new(), 0, 0);
        for at in words::places(names, term) {
            number += memchr::memchr_iter(b'\n', &names[counted..at]).count();
            counted = at;
            let start = memchr::memrchr(b'\n', &names[..at]).map_or(0, |end| end + 1);
            let end = memchr::memchr(b'\n', &names[at..]).map_or(names.len(), |length| at + length);
            matching.resize(number + 1, false);
            matching[number] = test(&names[start..end]);
        }
        if !matching.is_empty() {
            for (mark, &number) in marks.iter_mut().zip(numbers.as_chunks().0) {
                *mark |= matching.get(usize::from(u16::from_le_bytes(number))) == Some(&true);
            }
        }
    }
}
