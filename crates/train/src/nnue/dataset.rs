//! The positions that a network learns from.

use serde::{Deserialize, Serialize};
use tabiya_chess::{Position, with_cpu};

use super::example::Example;
use crate::data::{HELD_OUT_EVERY, Labels, Record, Sample};
use crate::interchange::Entry;

/// Examples are kept in pages, so that growing never needs room for a second copy.
const PAGE: usize = 1 << 16;
/// Single positions are held out in runs of so many, since neighbours often come from one game.
const RUN: u64 = 100;

#[derive(Debug, Default)]
pub(super) struct Examples {
    pub pages: Vec<Vec<Example>>,
}

impl Examples {
    #[inline(always)]
    pub fn push(&mut self, example: Example) {
        if self.count().is_multiple_of(PAGE) {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        self.pages.last_mut().expect("a page has room").push(example);
    }

    /// Notes that the last example comes so many half-moves after the one before.
    #[inline(always)]
    fn link_last(&mut self, plies: u8) {
        let index = self.count() - 2;
        self.pages[index / PAGE][index % PAGE].plies_to_next = plies;
    }

    pub fn count(&self) -> usize {
        self.pages.last().map_or(0, |last| (self.pages.len() - 1) * PAGE + last.len())
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Example {
        self.pages[index / PAGE][index % PAGE]
    }
}

/// What a [`Dataset`] was made from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Origin {
    /// The games or single positions from each file.
    pub games: Vec<u64>,
    /// Over every game's seed and length, and every single position's key and score.
    checksum: u32,
}

impl Origin {
    /// Gives the entry's number in its file.
    fn note(&mut self, source: usize, marks: [u64; 2]) -> u64 {
        self.games.resize(self.games.len().max(source + 1), 0);
        self.games[source] += 1;
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(marks.map(u64::to_le_bytes).as_flattened());
        self.checksum = hasher.finalize();
        self.games[source] - 1
    }
}

/// The positions to learn from, and those held out to judge the learning.
#[derive(Debug, Default)]
pub struct Dataset {
    pub(super) labels: Labels,
    pub(super) training: Examples,
    pub(super) held_out: Examples,
    pub(super) origin: Origin,
}

impl Dataset {
    /// The most positions that it holds.
    pub const MAX_POSITIONS: usize = u32::MAX as usize;
    /// The memory that a position takes, with its place in the shuffle.
    pub const POSITION_BYTES: usize = size_of::<Example>() + size_of::<u32>();

    /// An empty one, whose positions will be labelled so.
    pub fn new(labels: Labels) -> Dataset {
        Dataset { labels, ..Dataset::default() }
    }

    /// Adds the quiet positions of an entry of the `source`th file, as far as there is room.
    pub fn add(&mut self, source: usize, entry: &Entry) {
        let number = self.origin.note(source, entry.marks());
        match entry {
            Entry::Game(record) => self.add_game(record),
            Entry::Position(sample) => self.add_sample(number, sample),
        }
    }

    /// Adds a game that no checkpoint will need to know again.
    pub(crate) fn add_game(&mut self, record: &Record) {
        self.add_targets(record, self.labels.targets(record));
    }

    /// Adds positions of a game, as [`Labels::targets`] gives them.
    pub(super) fn add_targets(
        &mut self,
        record: &Record,
        targets: impl IntoIterator<Item = (usize, Sample, f32)>,
    ) {
        let (is_held_out, mut last_ply) = (record.is_held_out(), None);
        with_cpu!(|_cpu| for (ply, sample, target) in targets {
            if let Some(examples) = self.push(&sample.position, target, is_held_out)
                && let Some(last_ply) = last_ply.replace(ply)
            {
                examples.link_last(u8::try_from(ply - last_ply).unwrap_or(0));
            }
        });
    }

    fn add_sample(&mut self, number: u64, sample: &Sample) {
        let is_held_out = (number / RUN).is_multiple_of(HELD_OUT_EVERY);
        if sample.is_static() {
            self.push(&sample.position, self.labels.target(sample), is_held_out);
        }
    }

    /// Gives the examples that the position has joined, if it fits.
    #[inline(always)]
    fn push(
        &mut self,
        position: &Position,
        target: f32,
        is_held_out: bool,
    ) -> Option<&mut Examples> {
        let has_room = self.count() < Dataset::MAX_POSITIONS;
        let examples = if is_held_out { &mut self.held_out } else { &mut self.training };
        examples.push(Example::new(position, target).filter(|_| has_room)?);
        Some(examples)
    }

    /// The training examples, and then the held-out ones.
    pub(super) fn examples_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Example> {
        self.training.pages.iter_mut().chain(&mut self.held_out.pages).flatten()
    }

    /// The number of positions.
    pub fn count(&self) -> usize {
        self.training.count() + self.held_out.count()
    }
}
