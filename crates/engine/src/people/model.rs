//! The network, the openings and the levels' calibration as one model.

use tabiya_chess::Move;

use super::knots::{self, CALIBRATED};
use super::{Choices, MoveNetwork, OpeningCounts};

/// In a known opening, the network's opinion counts as much as so many games.
const NETWORK_GAMES: f32 = 25.0;

/// What people of each rating play.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// It judges any position.
    pub network: MoveNetwork,
    /// They correct it in the commonest ones.
    pub openings: OpeningCounts,
    /// For each of the [`CALIBRATED`] ratings, the [penalty](crate::Candidates::distribution) with which
    /// a level loses as much as people do.
    pub penalty: [f32; CALIBRATED.len()],
}

/// A file with a NaN is refused.
impl Eq for Model {}

impl Model {
    /// The probability of each of the choices' moves. Ratings under 800 and over 2400 count as those.
    pub fn probabilities(&self, choices: &Choices, rating: u32) -> Vec<f32> {
        let mut probabilities = self.network.forward(choices, rating).probabilities;
        let counts: Vec<f32> =
            choices.book_keys.iter().map(|&key| self.openings.count(key, rating)).collect();
        let games = NETWORK_GAMES + counts.iter().sum::<f32>();
        for (probability, count) in probabilities.iter_mut().zip(counts) {
            *probability = (NETWORK_GAMES * *probability + count) / games;
        }
        probabilities
    }

    /// Each move with its [probability](Model::probabilities), the likeliest first.
    pub fn predict(&self, choices: &Choices, rating: u32) -> Vec<(Move, f32)> {
        let mut moves: Vec<_> =
            choices.moves.iter().copied().zip(self.probabilities(choices, rating)).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    pub(crate) fn penalty_at(&self, rating: u32) -> f32 {
        let rating = rating.min(CALIBRATED[CALIBRATED.len() - 1]);
        knots::shares(rating).iter().map(|&(knot, share)| share * self.penalty[knot]).sum()
    }
}
