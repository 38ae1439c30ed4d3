//! Playing as a person of some rating does.
//!
//! A level asks the model of people's moves which are plausible, scores those with a search of few
//! nodes, and picks one by chance.

mod candidates;
mod play;

use std::ops::RangeInclusive;

use tabiya_chess::{Move, Position};

pub use candidates::Candidates;

use crate::people::Model;

/// A level's rating, then its [`Params`]. Those between the rows are interpolated.
const LADDER: [(u32, Params); 7] = [
    (400, Params { nodes: 500.0, rarest: 0.004, extra_penalty: -0.05 }),
    (800, Params { nodes: 1_500.0, rarest: 0.004, extra_penalty: 0.0 }),
    (1200, Params { nodes: 4_000.0, rarest: 0.004, extra_penalty: 0.0 }),
    (1600, Params { nodes: 9_000.0, rarest: 0.004, extra_penalty: 0.0 }),
    (2000, Params { nodes: 18_000.0, rarest: 0.004, extra_penalty: 0.0 }),
    (2400, Params { nodes: 50_000.0, rarest: 0.002, extra_penalty: 0.11 }),
    (2800, Params { nodes: 100_000.0, rarest: 0.001, extra_penalty: 0.25 }),
];
/// In so many first moves it plays each as often as people do. Favouring the usual ones would narrow
/// its openings, and have it castle far more often than they do.
const VARIED_MOVES: u32 = 12;
/// Later it weighs moves that are about as good by this power of their probability.
const SHARPNESS: u32 = 4;
/// From this rating on it knows how to mate a bare king.
const TECHNIQUE_RATING: u32 = 1_000;
const TECHNIQUE_NODES: u64 = 15_000;

/// A playing strength below the engine's own, as a rating on Lichess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u32);

#[derive(Clone, Copy)]
struct Params {
    /// For all moves together, after which the iteration is finished.
    nodes: f32,
    /// A less probable move does not occur to it.
    rarest: f32,
    /// Added to the model's penalty, beyond the ratings that it is fitted to.
    extra_penalty: f32,
}

impl Level {
    /// The ratings that there are levels for.
    pub const RATINGS: RangeInclusive<u32> = LADDER[0].0..=LADDER[LADDER.len() - 1].0;

    /// The level with a rating, if it is among [`RATINGS`](Level::RATINGS).
    pub fn new(rating: u32) -> Option<Level> {
        Level::RATINGS.contains(&rating).then_some(Level(rating))
    }

    /// Its rating.
    pub fn rating(self) -> u32 {
        self.0
    }

    fn param(self, param: fn(Params) -> f32) -> f32 {
        let above = LADDER.partition_point(|row| row.0 < self.0).max(1);
        let ((low, weaker), (high, stronger)) = (LADDER[above - 1], LADDER[above]);
        let share = (self.0 - low) as f32 / (high - low) as f32;
        param(weaker) * (1.0 - share) + param(stronger) * share
    }

    fn nodes(self) -> u64 {
        // Strength grows with the logarithm of the nodes.
        libm::expf(self.param(|it| libm::logf(it.nodes))) as u64
    }

    /// For [`Candidates::distribution`].
    fn penalty(self, model: &Model) -> f32 {
        model.penalty_at(self.0) + self.param(|it| it.extra_penalty)
    }

    /// The nodes for a search for the best move, where the level would play nothing else: to mate
    /// at once, or to mate a bare king.
    fn technique(self, position: &Position, moves: &[Move]) -> Option<u64> {
        if moves.iter().any(|&mv| position.play_unchecked(mv).is_checkmate()) {
            return Some(1);
        }
        let is_mating = self.0 >= TECHNIQUE_RATING && !position.theirs().several();
        is_mating.then(|| self.nodes().max(TECHNIQUE_NODES))
    }

    /// Drops the moves that do not occur to it from a list that has the likeliest first.
    fn keep_plausible(self, moves: &mut Vec<(Move, f32)>) {
        let total: f32 = moves.iter().map(|it| it.1).sum();
        let least = total * self.param(|it| it.rarest);
        moves.truncate(moves.partition_point(|it| it.1 >= least).max(1));
    }
}

fn sharpness(position: &Position) -> u32 {
    if position.move_number() <= VARIED_MOVES { 1 } else { SHARPNESS }
}
