//! A batch of games with its indexes. It is written once, as records named `segment/N/PART`.
//!
//! | Part | Holds |
//! |---|---|
//! | `fingerprints` | Eight bytes a game, by which a duplicate is known |
//! | `numbers` | Each game's date, ratings and result |
//! | `words/0` to `3` | [Columns](column) of White, Black, the event and the opening |
//! | `openings` | Each game's [opening](openings) |
//! | `positions/N` | [Shards](positions) of the index of positions |
//! | `texts/N` | The [PGN](texts) of 64 games |
//!
//! Numbers are little-endian, and structures are in postcard's format.

pub mod column;
pub mod numbers;
mod openings;
mod positions;
mod texts;

use std::mem;
use std::ops::RangeInclusive;

use crate::parsed::ParsedGame;
use crate::{GameId, Result, Store};

pub const GAME_BITS: u32 = 14;
pub const MAX_GAMES: usize = 1 << GAME_BITS;

/// Records by the names of their parts.
pub type Parts = Vec<(String, Vec<u8>)>;

/// A segment in the making. It keeps its memory for the next, since fresh pages cost more than
/// filling them.
#[derive(Debug, Default)]
pub struct Builder {
    fingerprints: Vec<u64>,
    numbers: Vec<u8>,
    columns: [column::Builder; column::COLUMNS],
    openings: openings::Builder,
    positions: positions::Builder,
    texts: texts::Builder,
}

impl Builder {
    pub fn push(&mut self, game: ParsedGame) {
        debug_assert!(self.games() < MAX_GAMES);
        self.positions.push(self.games(), &game.line.visits);
        self.fingerprints.push(game.fingerprint);
        numbers::push(&game, &mut self.numbers);
        self.openings.push(game.line.opening);
        self.texts.push(&game.text);
        self.columns.iter_mut().zip(game.words).for_each(|(column, name)| column.push(name));
    }

    fn games(&self) -> usize {
        self.fingerprints.len()
    }

    /// The records and the games' fingerprints. The builder is then empty.
    pub fn finish(&mut self) -> (Parts, Vec<u64>) {
        let fingerprints = mem::take(&mut self.fingerprints);
        let mut parts = vec![
            ("fingerprints".into(), fingerprints.iter().flat_map(|it| it.to_le_bytes()).collect()),
            ("openings".into(), self.openings.finish()),
            ("numbers".into(), mem::take(&mut self.numbers)),
        ];
        let column = |(index, column): (usize, &mut column::Builder)| {
            (format!("words/{index}"), column.finish())
        };
        parts.extend(self.columns.iter_mut().enumerate().map(column));
        parts.extend(self.positions.finish(fingerprints.len()));
        parts.extend(self.texts.finish());
        (parts, fingerprints)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    pub store: &'a dyn Store,
    pub number: u32,
    pub games: usize,
}

impl Segment<'_> {
    pub fn write(store: &mut dyn Store, number: u32, parts: &Parts) -> Result<()> {
        parts.iter().try_for_each(|(part, bytes)| store.put(&name(number, part), Some(bytes)))
    }

    pub fn remove(store: &mut dyn Store, number: u32) -> Result<()> {
        store.names(&name(number, ""))?.iter().try_for_each(|name| store.put(name, None))
    }

    pub fn record_names(number: u32, games: usize) -> impl Iterator<Item = String> {
        let counts = [
            ("words", column::COLUMNS),
            ("positions", 1 << positions::shard_bits(games)),
            ("texts", games.div_ceil(texts::GAMES)),
        ];
        let numbered = counts
            .into_iter()
            .flat_map(|(part, count)| (0..count).map(move |index| format!("{part}/{index}")));
        ["fingerprints", "numbers", "openings"]
            .map(String::from)
            .into_iter()
            .chain(numbered)
            .map(move |part| name(number, &part))
    }

    pub fn ids(number: u32) -> RangeInclusive<u32> {
        GameId::new(number, 0).0..=GameId::new(number, MAX_GAMES - 1).0
    }

    pub fn fingerprints(&self) -> Result<Vec<u64>> {
        Ok(self
            .part("fingerprints")?
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u64::from_le_bytes)
            .collect())
    }

    fn part(&self, part: &str) -> Result<Vec<u8>> {
        self.store.require(&name(self.number, part))
    }
}

fn name(number: u32, part: &str) -> String {
    format!("segment/{number}/{part}")
}
