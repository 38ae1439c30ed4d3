//! How often people of each rating played the commonest opening moves.

use std::cmp::Reverse;
use std::collections::HashMap;

use tabiya_chess::{Move, Position};

use super::knots::{self, KNOTS};

const MAX_ENTRIES: usize = 7_000;
const MAX_PLIES: usize = 24;
/// A move that fewer people played may have been a slip.
const LEAST_PLAYED: u32 = 3;
/// A game at any rating counts this much for every other.
const SPILL: f32 = 0.03;

pub(super) type Counts = [u16; KNOTS.len()];

/// The openings of a [`Model`](super::Model).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpeningCounts {
    /// Sorted by their keys.
    pub(super) entries: Vec<(u32, Counts)>,
}

impl OpeningCounts {
    /// Counts games from the usual start, each with White's and Black's rating. It takes as many
    /// as a count can hold.
    pub fn of<'a>(games: impl Iterator<Item = ([u32; 2], &'a [Move])>) -> OpeningCounts {
        let mut counts = HashMap::<u32, Counts>::new();
        for (ratings, moves) in games.take(u16::MAX.into()) {
            let mut position = Position::START;
            for (ply, &mv) in moves.iter().take(MAX_PLIES).enumerate() {
                let [below, above] = knots::shares(ratings[ply % 2]);
                let nearest = if below.1 > above.1 { below.0 } else { above.0 };
                let count = &mut counts.entry(key(&position, mv)).or_default()[nearest];
                *count = count.saturating_add(1);
                position = position.play_unchecked(mv);
            }
        }
        let total = |counts: &Counts| counts.iter().copied().map(u32::from).sum::<u32>();
        let mut entries = Vec::from_iter(counts);
        entries.retain(|(_, counts)| total(counts) >= LEAST_PLAYED);
        entries.sort_by_key(|(key, counts)| (Reverse(total(counts)), *key));
        entries.truncate(MAX_ENTRIES);
        entries.sort();
        OpeningCounts { entries }
    }

    /// How many people of about a rating played a move.
    pub(super) fn count(&self, key: u32, rating: u32) -> f32 {
        let Ok(index) = self.entries.binary_search_by_key(&key, |it| it.0) else { return 0.0 };
        let counts = self.entries[index].1.map(f32::from);
        let own: f32 =
            knots::shares(rating).iter().map(|&(knot, share)| share * counts[knot]).sum();
        own + SPILL * counts.iter().sum::<f32>()
    }
}

/// Names a move in a position.
pub(super) fn key(position: &Position, mv: Move) -> u32 {
    (position.key().rotate_left(17) ^ position.play_unchecked(mv).key()) as u32
}

/// The keys of the moves, unless the game is past the book's depth.
pub(super) fn keys(position: &Position, moves: &[Move]) -> Vec<u32> {
    let is_early = position.move_number() as usize <= MAX_PLIES / 2;
    moves.iter().filter(|_| is_early).map(|&mv| key(position, mv)).collect()
}
