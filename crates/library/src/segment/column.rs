//! One kind of name for each game: two bytes a game, which number the distinct names, and then
//! those names, [folded](crate::words), a line each.

use foldhash::HashMap;

use super::{Parts, Segment};
use crate::digest::Digest;
use crate::{Error, Result, words};

/// White, Black, the event and the opening.
pub const COLUMNS: usize = 4;

pub fn build(games: &[Digest]) -> Parts {
    let column = |column: usize| {
        let (mut bytes, mut names, mut numbers) =
            (Vec::new(), Vec::new(), HashMap::<&str, u16>::default());
        for name in games.iter().map(|game| &game.words[column]) {
            let next = numbers.len() as u16;
            let number = numbers.entry(name).or_insert_with(|| {
                words::fold(name, &mut names);
                names.push(b'\n');
                next
            });
            bytes.extend(number.to_le_bytes());
        }
        bytes.append(&mut names);
        (format!("words/{column}"), bytes)
    };
    (0..COLUMNS).map(column).collect()
}

#[derive(Debug)]
pub struct Column {
    bytes: Vec<u8>,
    games: usize,
}

impl Segment<'_> {
    pub fn column(&self, column: usize) -> Result<Column> {
        let (bytes, games) = (self.part(&format!("words/{column}"))?, self.games);
        (bytes.len() >= 2 * games).then_some(Column { bytes, games }).ok_or_else(Error::unreadable)
    }
}

impl Column {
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
