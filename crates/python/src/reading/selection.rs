//! Choosing games by their tags, and by chance.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::Deserialize;
use tabiya_chess::pgn::RawGame;

use crate::errors::value_error;

/// Which games to read. `tabiya._selection` checks it, and sends it as JSON.
#[derive(Debug, Deserialize)]
pub struct Selection {
    conditions: Vec<Condition>,
    share: f64,
    seed: u64,
    /// This reader's place, and the number of readers that divide the games.
    shard: (u64, u64),
}

/// A tag that a game must have, with a value that passes.
#[derive(Debug, Deserialize)]
struct Condition {
    tag: String,
    test: Test,
    #[serde(skip)]
    was_missed: AtomicBool,
    #[serde(skip)]
    was_found: AtomicBool,
}

impl Condition {
    fn holds(&self, game: &RawGame<'_>) -> bool {
        let value = game.tag(&self.tag);
        let flag = if value.is_some() { &self.was_found } else { &self.was_missed };
        // Threads share the flag, and would contend for it if they always wrote.
        if !flag.load(Relaxed) {
            flag.store(true, Relaxed);
        }
        value.is_some_and(|value| self.test.passes(&value))
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Test {
    /// Sorted.
    OneOf(Vec<String>),
    Containing(String),
    Numbers(Option<f64>, Option<f64>),
    Texts(Option<String>, Option<String>),
}

impl Test {
    fn passes(&self, value: &str) -> bool {
        match self {
            Test::OneOf(texts) => texts.binary_search_by(|text| text.as_str().cmp(value)).is_ok(),
            Test::Containing(part) => value.contains(part),
            Test::Numbers(low, high) => value.parse().is_ok_and(|it| is_within(it, *low, *high)),
            Test::Texts(low, high) => is_within(value, low.as_deref(), high.as_deref()),
        }
    }
}

fn is_within<T: PartialOrd + Copy>(value: T, low: Option<T>, high: Option<T>) -> bool {
    low.is_none_or(|low| low <= value) && high.is_none_or(|high| value <= high)
}

impl FromPyObject<'_, '_> for Selection {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Selection> {
        serde_json::from_str(&object.extract::<String>()?).map_err(value_error)
    }
}

impl Selection {
    /// Whether a game is in the shard and the sample, with random numbers that are its own if so.
    /// They depend on the seed and its number alone, so no sample depends on threads or filters.
    pub fn draw(&self, game: u64) -> Option<Pcg64Mcg> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut random = Pcg64Mcg::seed_from_u64(self.seed.wrapping_mul(GOLDEN_RATIO) ^ game);
        let is_ours = game.checked_rem(self.shard.1) == Some(self.shard.0);
        (is_ours && random.random::<f64>() < self.share).then_some(random)
    }

    /// Like [`draw`](Selection::draw), if the game's tags pass too. No move is parsed.
    pub fn admit(&self, game: &RawGame<'_>) -> Option<Pcg64Mcg> {
        self.draw(game.number()).filter(|_| self.conditions.iter().all(|it| it.holds(game)))
    }

    /// A warning, given once, about a tag that no game had so far. It is probably misspelt.
    pub fn unknown_tag(&self, source: &str) -> Option<String> {
        let is_unknown =
            |it: &&Condition| it.was_missed.swap(false, Relaxed) && !it.was_found.load(Relaxed);
        let tag = &self.conditions.iter().find(is_unknown)?.tag;
        Some(format!("{source}: no game was chosen, because none has the tag {tag:?}"))
    }
}
