//! Each game's opening as rows show it. Naming it again would mean building the table of all names,
//! which takes longer than a search.

use foldhash::HashMap;
use tabiya_openings::Opening;

use super::Segment;
use crate::store::encode;
use crate::{Error, Result};

#[derive(Debug, Default)]
pub struct Builder {
    /// Two bytes a game, which number the names.
    games: Vec<u8>,
    names: Vec<(&'static str, &'static str)>,
    numbers: HashMap<Option<Opening>, u16>,
}

impl Builder {
    pub fn push(&mut self, opening: Option<Opening>) {
        let number = self.numbers.entry(opening).or_insert_with(|| {
            self.names.push(opening.map_or(("", ""), |it| (it.eco, it.name)));
            self.names.len() as u16 - 1
        });
        self.games.extend(number.to_le_bytes());
    }

    pub fn finish(&mut self) -> Vec<u8> {
        let Builder { games, names, .. } = std::mem::take(self);
        encode(&(games, names))
    }
}

impl Segment<'_> {
    /// Some games' ECO codes and opening names, which are empty if there is none.
    pub fn openings(&self, games: &[usize]) -> Result<Vec<(String, String)>> {
        let bytes = self.part("openings")?;
        // As bytes, since only a few of the names need be checked as UTF-8.
        let (numbers, names) = postcard::from_bytes::<(&[u8], Vec<(&[u8], &[u8])>)>(&bytes)?;
        let opening = |&game: &usize| {
            let &(eco, name) =
                names.get(usize::from(u16::from_le_bytes(*numbers.as_chunks().0.get(game)?)))?;
            Some((str::from_utf8(eco).ok()?.into(), str::from_utf8(name).ok()?.into()))
        };
        games.iter().map(opening).collect::<Option<_>>().ok_or_else(Error::unreadable)
    }
}
