//! Keys that earlier versions of the format had. Each says what a present one does.

use tabiya_chess::Color;

use super::error::Complaint;
use super::values;
use crate::rules::Rules;
use crate::square::Bitboard;

const RENAMED: [(&str, &str); 5] = [
    ("whiteflag", "flagregionwhite"),
    ("blackflag", "flagregionblack"),
    ("whitedropregion", "dropregionwhite"),
    ("blackdropregion", "dropregionblack"),
    ("castlingrookpiece", "castlingrookpieces"),
];

const RANKS: [&str; 3] = ["promotionrank", "doublesteprank", "doublesteprankmin"];

pub(super) fn is_older(key: &str) -> bool {
    RANKS.contains(&key) || present_name(key) != key
}

pub(super) fn present_name(key: &str) -> &str {
    RENAMED.iter().find(|(old, _)| *old == key).map_or(key, |(_, new)| new)
}

/// Sets a region that was given by a rank. `None` if the key is not one of those.
pub(super) fn apply(rules: &mut Rules, key: &str, value: &str) -> Option<Result<(), Complaint>> {
    RANKS.contains(&key).then(|| {
        let rank = values::rank(value)?;
        match key {
            "promotionrank" => rules.promotion.region = band(rules, rank, rules.ranks - 1),
            "doublesteprank" => rules.double_step_region = band(rules, 1, rank),
            _ => rules.double_step_region = band(rules, rank, 1),
        }
        Ok(())
    })
}

/// For each side, the ranks from `first` to `last`, counted from its own edge.
fn band(rules: &Rules, first: u8, last: u8) -> [Bitboard; 2] {
    Color::ALL.map(|color| (first..=last).flat_map(|it| rules.relative_rank(color, it)).collect())
}
