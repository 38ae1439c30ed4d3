//! Playing below full strength.

use std::ops::RangeInclusive;

/// A playing strength on a scale like Elo's. The numbers order the levels; they are not measured
/// against people, and mean different things in different variants.
///
/// A level limits the nodes searched and blurs the evaluation, and the lowest also play some moves
/// at random. It plays the same moves on any machine that has the time for its nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u32);

impl Level {
    /// From the weakest to the strongest, short of no limit at all.
    pub const RATINGS: RangeInclusive<u32> = 400..=2800;

    /// The level with a rating, if that is among the [`RATINGS`](Level::RATINGS).
    pub fn new(rating: u32) -> Option<Level> {
        Level::RATINGS.contains(&rating).then_some(Level(rating))
    }

    /// Its rating.
    pub fn rating(self) -> u32 {
        self.0
    }

    /// From 64 at the bottom, doubling every 200 points.
    pub(super) fn nodes(self) -> u64 {
        let above = u64::from(self.0 - Level::RATINGS.start());
        (64 << (above / 200)) * (200 + above % 200) / 200
    }

    /// The most by which a position is misjudged, in centipawns: 500 at the bottom, none from 2400.
    pub(super) fn blur(self) -> i32 {
        (2400_u32.saturating_sub(self.0).pow(2) / 8000) as i32
    }

    /// The share of moves played at random, in thousandths: 300 at the bottom, none from 1000.
    pub(super) fn lapses(self) -> u32 {
        1000_u32.saturating_sub(self.0) / 2
    }
}
