//! Fitting the hand-written evaluation's weights to the results of games.
//!
//! A sigmoid turns an evaluation into an expected result. Adam then lowers the mean squared error of
//! that, with a slight pull toward the present weights so that rare features keep sensible values.

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use tabiya_engine::tuning::{self, Features, Weight};

use crate::adam::{Adam, Step, cosine_decay};
use crate::data::{Record, TooFewGames};
use crate::sigmoid::Sigmoid;

const BATCH: usize = 16_384;
/// A batch is summed in pieces of a fixed size, so that the result is the same on any number of
/// threads.
const PIECE: usize = 1_024;
/// The first step of each weight, in centipawns. It falls to zero along a cosine.
const STEP: f32 = 1.0;
/// What moving one weight by a centipawn costs, squared, against the error summed over all examples.
const PULL: f32 = 0.005;

#[derive(Debug)]
struct Example {
    features: Features,
    score: f32,
    result: f32,
}

/// The positions to fit, and those held out to judge the fit.
#[derive(Debug, Default)]
pub struct Examples {
    training: Vec<Example>,
    held_out: Vec<Example>,
}

/// How to fit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Passes over the examples.
    pub epochs: u32,
    /// How much a label is the game's result, from 0 to 1. The rest is the search's score.
    pub result_weight: f32,
    /// Seed of the shuffle.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { epochs: 20, result_weight: 0.6, seed: 1 }
    }
}

/// Fitted weights, and how well they do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fit {
    /// The weights, as [`tuning::source`] takes them.
    pub weights: Vec<Weight>,
    /// The mean squared error on the held-out games, with the engine's present weights.
    pub error_before: f32,
    /// The same with the fitted ones.
    pub error_after: f32,
}

impl Examples {
    /// Adds a game's quiet positions. Each takes about 250 bytes.
    pub fn add(&mut self, record: &Record) {
        let examples = if record.is_held_out() { &mut self.held_out } else { &mut self.training };
        examples.extend(record.quiet_samples().map(|sample| Example {
            features: Features::of(&sample.position),
            score: sample.score.into(),
            result: sample.result,
        }));
    }

    /// The number of positions added.
    pub fn count(&self) -> usize {
        self.training.len() + self.held_out.len()
    }

    /// Fits the weights on all cores, and calls `on_epoch` after each pass.
    ///
    /// # Errors
    /// If no game was held out, or all were.
    pub fn fit(
        mut self,
        settings: Settings,
        mut on_epoch: impl FnMut(),
    ) -> Result<Fit, TooFewGames> {
        if self.training.is_empty() || self.held_out.is_empty() {
            return Err(TooFewGames);
        }
        let present = tuning::weights();
        let outcome = |example: &Example| (example.features.evaluate(&present).0, example.result);
        let sigmoid = Sigmoid::fit(self.held_out.iter().map(outcome));
        let loss = Loss { sigmoid, result_weight: settings.result_weight };
        let pull = 2.0 * PULL / self.training.len() as f32;
        let mut random = Pcg64::seed_from_u64(settings.seed);
        let (mut weights, mut adam) = (present.clone(), Adam::new(present.as_flattened().len()));
        let steps = self.training.len().div_ceil(BATCH) as f32 * settings.epochs as f32;

        for _ in 0..settings.epochs {
            self.training.shuffle(&mut random);
            for batch in self.training.chunks(BATCH) {
                let mut gradient = loss.gradient(batch, &weights);
                let drifts = weights.as_flattened().iter().zip(present.as_flattened());
                for (slope, (now, before)) in gradient.as_flattened_mut().iter_mut().zip(drifts) {
                    *slope += pull * (now - before);
                }
                tuning::fixed_places().for_each(|place| gradient[place] = [0.0; 2]);
                let size = STEP * cosine_decay(adam.steps as f32 / steps);
                adam.step(
                    weights.as_flattened_mut(),
                    gradient.as_flattened(),
                    Step { size, decay: 0.0, caution: 0.0 },
                );
            }
            on_epoch();
        }
        let [error_before, error_after] =
            [&present, &weights].map(|weights| loss.mean(&self.held_out, weights));
        Ok(Fit { weights, error_before, error_after })
    }
}

#[derive(Clone, Copy)]
struct Loss {
    sigmoid: Sigmoid,
    result_weight: f32,
}

impl Loss {
    fn label(self, example: &Example) -> f32 {
        self.sigmoid.label(example.score, example.result, self.result_weight)
    }

    fn mean(self, examples: &[Example], weights: &[Weight]) -> f32 {
        let error = |example: &Example| {
            self.sigmoid.expected_result(example.features.evaluate(weights).0) - self.label(example)
        };
        (examples.iter().map(|example| f64::from(error(example)).powi(2)).sum::<f64>()
            / examples.len() as f64) as f32
    }

    /// The derivative of [`mean`](Loss::mean) by each weight.
    fn gradient(self, examples: &[Example], weights: &[Weight]) -> Vec<Weight> {
        let pieces: Vec<Vec<Weight>> =
            examples.par_chunks(PIECE).map(|piece| self.gradient_sum(piece, weights)).collect();
        let mean = |place: usize, half: usize| {
            pieces.iter().map(|piece| piece[place][half]).sum::<f32>() / examples.len() as f32
        };
        (0..weights.len()).map(|place| [mean(place, 0), mean(place, 1)]).collect()
    }

    fn gradient_sum(self, examples: &[Example], weights: &[Weight]) -> Vec<Weight> {
        let mut sum = vec![[0.0; 2]; weights.len()];
        for example in examples {
            let (evaluation, shares) = example.features.evaluate(weights);
            let expected = self.sigmoid.expected_result(evaluation);
            let by_evaluation =
                2.0 * (expected - self.label(example)) * self.sigmoid.derivative(expected);
            for (place, count) in example.features.counts() {
                sum[place][0] += by_evaluation * shares[0] * count;
                sum[place][1] += by_evaluation * shares[1] * count;
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradient_equals_the_numerical_one() {
        let mut examples = Examples::default();
        let self_play = crate::data::SelfPlay { network: None, ..Default::default() };
        examples.add(&crate::data::Players::new(&self_play).unwrap().play(1));
        let (loss, weights) =
            (Loss { sigmoid: Sigmoid { slope: 0.005 }, result_weight: 0.6 }, tuning::weights());
        let gradient = loss.gradient(&examples.training, &weights);
        let steepest =
            gradient.as_flattened().iter().fold(0.0, |most: f32, slope| most.max(slope.abs()));
        assert!(steepest > 0.0);

        for (index, slope) in gradient.as_flattened().iter().enumerate() {
            let [above, below] = [0.1, -0.1].map(|nudge| {
                let mut nudged = weights.clone();
                nudged.as_flattened_mut()[index] += nudge;
                loss.mean(&examples.training, &nudged)
            });
            assert!(((above - below) / 0.2 - slope).abs() < steepest / 100.0, "weight {index}");
        }
    }
}
