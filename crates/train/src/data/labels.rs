//! What a position should score, given how its game went on.

use serde::{Deserialize, Serialize};

use super::{Record, Sample};
use crate::sigmoid::Sigmoid;

/// How labels are made from scores and results.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Labels {
    /// The λ of TD(λ), from 0 to 1: how much a label is that of the next half-move. The rest is the
    /// position's own score. Later searches see what a shallow one missed, but add their own errors.
    #[serde(default)]
    pub lambda: f32,
    /// How much of a label is then replaced by the game's result, from 0 to 1.
    pub result_weight: f32,
    #[serde(skip)]
    pub(crate) sigmoid: Sigmoid,
}

impl Default for Labels {
    fn default() -> Labels {
        Labels { lambda: 0.8, result_weight: 0.0, sigmoid: Sigmoid::default() }
    }
}

impl Labels {
    /// A game's quiet positions, each with its TD(λ) return in place of its score.
    pub fn samples(self, record: &Record) -> impl Iterator<Item = Sample> {
        let returns = self.returns(record);
        record.numbered_samples().map(move |(ply, sample)| {
            let score = self.sigmoid.centipawns(returns[ply]).round() as i16;
            if self.lambda == 0.0 { sample } else { Sample { score, ..sample } }
        })
    }

    /// A game's quiet positions, each as the number of moves before it, its sample, and the result
    /// that White should expect.
    pub(crate) fn targets(self, record: &Record) -> impl Iterator<Item = (usize, Sample, f32)> {
        let returns = self.returns(record);
        record
            .numbered_samples()
            .map(move |(ply, it)| (ply, it, self.blend(returns[ply], it.result)))
    }

    /// The same for a position whose game is not known.
    pub(crate) fn target(self, sample: &Sample) -> f32 {
        self.blend(self.sigmoid.expected_result(sample.score.into()), sample.result)
    }

    fn blend(self, expected: f32, result: f32) -> f32 {
        expected + self.result_weight * (result - expected)
    }

    /// White's TD(λ) return before each move.
    pub(crate) fn returns(self, record: &Record) -> Vec<f32> {
        let signs = record.start.turn().pick([1.0, -1.0], [-1.0, 1.0]).into_iter().cycle();
        let expected = |(&(_, score), sign): (&(_, i16), f32)| {
            self.sigmoid.expected_result(sign * f32::from(score))
        };
        let mut returns: Vec<f32> = record.moves.iter().zip(signs).map(expected).collect();
        // A game that was adjudicated ends on its last score, which its result only rounds. One that
        // ended by rule has a last score that is its result.
        let mut later = returns.last().copied().unwrap_or_default();
        for value in returns.iter_mut().rev() {
            later = *value + self.lambda * (later - *value);
            *value = later;
        }
        returns
    }
}
