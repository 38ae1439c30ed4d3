//! What the built-in engines for chess and for variants have in common as players.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use crate::Fault;

pub const NAME: &str = concat!("Tabiya ", env!("CARGO_PKG_VERSION"));
pub const AUTHOR: &str = "the Tabiya developers";

pub const MAX_HASH_MEGABYTES: i64 = 1 << 25;
pub const DEFAULT_RATING: u32 = 1_500;
pub const MAX_LINES: i64 = 256;
pub const MAX_OVERHEAD_MILLISECONDS: i64 = 10_000;

/// The value of `UCI_Elo`, if it is among an engine's `ratings`.
///
/// # Errors
/// If it is not, naming the range.
pub fn checked_rating(value: i64, ratings: RangeInclusive<u32>) -> Result<u32, Fault> {
    let (weakest, strongest) = (ratings.start(), ratings.end());
    let rating = value.try_into().ok().filter(|rating| ratings.contains(rating));
    rating.ok_or_else(|| {
        format!("there are levels from {weakest} to {strongest}, not {value}").into()
    })
}

/// The option `Seed` asks with 0 for a fresh one.
pub fn seed_or_fresh(seed: u64) -> u64 {
    if seed == 0 { RandomState::new().hash_one(()) } else { seed }
}

/// The path that an option names, if any. Windows puts quotation marks round a copied one.
pub fn given_path(text: &str) -> Option<&str> {
    Some(text.trim_matches('"')).filter(|path| !path.is_empty())
}
