//! The names that a query's player matched, so that namesakes are not merged unseen.

use std::cmp::Reverse;

use foldhash::HashMap;
use tabiya_chess::Color;

use crate::GameId;

const MAX_NAMES: usize = 10;

json_types! {
    /// A name that a query's player matched.
    pub struct PlayerName {
        /// As one of the games spells it.
        pub name: String,
        /// How many of the games have it.
        pub games: usize,
    }
}

/// A name's games, and one in which its spelling can be read.
#[derive(Clone, Copy, Debug)]
pub struct Sightings {
    pub games: usize,
    pub example: GameId,
    pub color: Color,
}

/// By folded name.
#[derive(Debug, Default)]
pub struct Players(HashMap<Vec<u8>, Sightings>);

impl Players {
    pub fn count(&mut self, folded: &[u8], example: GameId, color: Color) {
        match self.0.get_mut(folded) {
            Some(seen) => seen.games += 1,
            None => _ = self.0.insert(folded.into(), Sightings { games: 1, example, color }),
        }
    }

    pub fn most_frequent(self) -> Vec<Sightings> {
        let mut all: Vec<Sightings> = self.0.into_values().collect();
        all.sort_by_key(|it| (Reverse(it.games), it.example, it.color.index()));
        all.truncate(MAX_NAMES);
        all
    }
}
