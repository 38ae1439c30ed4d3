//! Which games there are, and which collections hold them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use roaring::RoaringBitmap;
use serde::{Deserialize, Serialize};

use crate::segment::{GAME_BITS, MAX_GAMES};
use crate::{Error, Result, Store};

/// The collection of the games that were played with Tabiya.
pub const MY_GAMES: &str = "My games";
/// The collection of analyses and reviews. The explorer leaves it out unless it is named.
pub const ANALYSES: &str = "Analyses";
/// Holds the items that have no game to show. No person can name it.
pub const UNLISTED: &str = "";

/// Items are numbered from here, and imported games from 0.
pub const FIRST_ITEM: u32 = 1 << 31;

const RECORD: &str = "catalog";
const MAX_NAME: usize = 200;

/// A game's number in its library, which displays as `#12`, or `#m12` for one made here. It is
/// never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub(crate) u32);

impl GameId {
    pub(crate) fn new(segment: u32, index: usize) -> GameId {
        GameId(segment << GAME_BITS | index as u32)
    }

    pub(crate) fn segment(self) -> u32 {
        self.0 >> GAME_BITS
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize % MAX_GAMES
    }

    pub(crate) fn unknown(self) -> Error {
        Error::refused(format_args!("the library has no game {self}; it may have been deleted"))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.checked_sub(FIRST_ITEM) {
            Some(item) => write!(f, "#m{item}"),
            None => write!(f, "#{}", self.0),
        }
    }
}

impl FromStr for GameId {
    type Err = Error;

    fn from_str(text: &str) -> Result<GameId> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let (first, digits) =
            digits.strip_prefix('m').map_or((0, digits), |rest| (FIRST_ITEM, rest));
        let number = digits.parse().ok().filter(|&number: &u32| number < FIRST_ITEM);
        number
            .map(|number| GameId(first + number))
            .ok_or_else(|| Error::refused(format_args!("{text:.40} is not a game's number")))
    }
}

/// Games by the name of their collection. A game may be in several, and one in none is deleted.
pub type Collections = BTreeMap<String, RoaringBitmap>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Catalog {
    /// How many games each segment has, by its number.
    pub segments: BTreeMap<u32, usize>,
    pub next_segment: u32,
    pub next_item: u32,
    pub collections: Collections,
    /// What each deletion took, by its number.
    pub trash: BTreeMap<u32, Collections>,
    pub next_deletion: u32,
}

impl Catalog {
    pub fn load(store: &dyn Store) -> Result<Catalog> {
        match store.load(RECORD)? {
            Some(catalog) => Ok(catalog),
            None if store.names("segment/")?.is_empty() && store.names("item/")?.is_empty() => {
                Ok(Catalog::default())
            }
            None => Err(Error::Damaged("its catalog is missing".into())),
        }
    }

    pub fn save(mut self, store: &mut dyn Store) -> Result<()> {
        self.collections.retain(|_, games| !games.is_empty());
        self.collections.values_mut().for_each(|games| _ = games.optimize());
        store.save(RECORD, &self)
    }

    /// The games of the collections that are wanted.
    pub fn games(&self, is_wanted: impl Fn(&str) -> bool) -> RoaringBitmap {
        let wanted = self.collections.iter().filter(|(name, _)| is_wanted(name));
        union(wanted.map(|(_, games)| games))
    }

    pub fn holds(&self, id: GameId) -> bool {
        self.collections.values().any(|games| games.contains(id.0))
    }

    /// A collection's name as it is stored, whatever the case of `name`.
    pub fn spelling(&self, name: &str) -> Option<&str> {
        let wanted = name.trim().to_lowercase();
        let names =
            [MY_GAMES, ANALYSES].into_iter().chain(self.collections.keys().map(String::as_str));
        names.filter(|&it| it != UNLISTED).find(|it| it.to_lowercase() == wanted)
    }

    pub fn require(&self, name: &str) -> Result<&str> {
        self.spelling(name)
            .ok_or_else(|| Error::refused(format_args!("there is no collection {name:?}")))
    }

    /// A collection, which is made if it is new.
    pub fn collection(&mut self, name: &str) -> &mut RoaringBitmap {
        let name = self.spelling(name).unwrap_or(name).to_string();
        self.collections.entry(name).or_default()
    }
}

pub fn union<'a>(sets: impl Iterator<Item = &'a RoaringBitmap>) -> RoaringBitmap {
    roaring::MultiOps::union(sets)
}

/// A name that a collection may have.
pub fn checked_name(name: &str) -> Result<&str> {
    let name = name.trim();
    let is_fit = (1..=MAX_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
    is_fit.then_some(name).ok_or_else(|| {
        Error::refused(format_args!(
            "a collection's name is one line of 1 to {MAX_NAME} characters"
        ))
    })
}
