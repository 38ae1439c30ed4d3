//! Opening names.

use std::fmt;

use tabiya_chess::{Game, Position};

use crate::data;

/// An opening's code and name. It displays as `C60 Ruy Lopez`.
///
/// The table of names is built at the first look-up, so a program that makes none pays nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, from `A00` to `E99`.
    pub eco: &'static str,
    /// Its English name, in the form `Family: Variation, Subvariation`.
    pub name: &'static str,
}

impl Opening {
    /// The opening that names exactly this position, whatever moves led to it. The start position
    /// has no name.
    #[inline]
    pub fn of(position: &Position) -> Option<Opening> {
        data::name(position).map(|(eco, name)| Opening { eco, name })
    }

    /// The name of a game's last named position, which it keeps after leaving known paths.
    pub fn of_game(game: &Game) -> Option<Opening> {
        Opening::last_in(game.positions()).map(|(_, opening)| opening)
    }

    /// The last of some positions that has a name, by its index. For a game's positions, that is
    /// the number of half-moves that were known theory.
    pub fn last_in(positions: &[Position]) -> Option<(usize, Opening)> {
        let mut latest_first = positions.iter().enumerate().rev();
        latest_first.find_map(|(index, position)| Some((index, Opening::of(position)?)))
    }

    /// The name up to its colon, such as `Sicilian Defense`.
    pub fn family(&self) -> &'static str {
        self.name.split_once(": ").map_or(self.name, |(family, _)| family)
    }

    /// The name after its colon, such as `Najdorf Variation, English Attack`.
    pub fn variation(&self) -> Option<&'static str> {
        self.name.split_once(": ").map(|(_, variation)| variation)
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}
