//! Training a network on self-play games.
//!
//! Fill a [`Dataset`], and run a [`Trainer`] epoch by epoch. It works on the threads of rayon's
//! current pool, and gives the same network on any number of them.

mod checkpoint;
mod dataset;
mod model;
mod settings;
mod start;

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tabiya_chess::with_cpu;
use tabiya_nnue::Network;

pub use checkpoint::Checkpoint;
pub use dataset::Dataset;
use dataset::Example;
use model::{Loss, Parameters};
pub use settings::{Settings, SettingsError};
use start::first_weights;

use crate::adam::{Adam, Step, cosine_decay};
use crate::chart::Chart;
use crate::data::TooFewGames;
use crate::sigmoid::Sigmoid;

/// A batch is summed in pieces of a fixed size, so that the threads' number changes nothing.
const PIECE: usize = 2_048;
/// Steps over which the learning rate rises from nothing, while Adam learns the gradients' sizes.
const WARM_UP_STEPS: f32 = 100.0;

/// About the gradient that three positions give a weight. Without it, Adam would move a rare fact's
/// weights as fast as any, on the evidence of a game or two.
const CAUTION: f32 = 0.03;

/// Why training cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings are faulty.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The dataset is too small.
    #[error(transparent)]
    TooFewGames(#[from] TooFewGames),
}

/// The mean squared error of the expected result, after an epoch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Losses {
    /// On the positions that were learnt from, as the epoch went.
    pub training: f64,
    /// On the held-out games. If it rises while the other falls, there are too few games.
    pub held_out: f64,
}

/// A network in training.
#[derive(Debug)]
pub struct Trainer {
    dataset: Dataset,
    settings: Settings,
    /// The fingerprint of the network that it began with.
    start: Option<u32>,
    loss: Loss,

    weights: Parameters,
    adam: Adam,
    history: Vec<Losses>,
}

impl Trainer {
    /// Starts from a network that is no wider than the settings ask, or else from random weights.
    ///
    /// # Errors
    /// If the settings are faulty or narrower than `start`, or if no game is held out, or all are.
    pub fn new(
        dataset: Dataset,
        settings: Settings,
        start: Option<&Network>,
    ) -> Result<Trainer, Error> {
        let shape = settings.check(start)?;
        if dataset.training.count() == 0 || dataset.held_out.count() == 0 {
            return Err(TooFewGames.into());
        }
        let weights = first_weights(shape, start, settings.seed);
        let held_out = dataset.held_out.pages.iter().flatten();
        let stride = dataset.held_out.count() / 250_000;
        let sigmoid = Sigmoid::fit(held_out.step_by(stride.max(1)).map(|it| it.score_and_result()));
        let loss = Loss { sigmoid, result_weight: settings.result_weight };
        let adam = Adam::new(shape.parameters());
        let start = start.map(checkpoint::fingerprint);
        Ok(Trainer { dataset, settings, start, loss, weights, adam, history: Vec::new() })
    }

    /// The losses of each epoch so far.
    pub fn history(&self) -> &[Losses] {
        &self.history
    }

    /// The positions that an epoch learns from.
    pub fn epoch_positions(&self) -> usize {
        self.dataset.training.count()
    }

    /// The network as it stands, quantised.
    pub fn network(&self) -> Network {
        self.weights.quantise()
    }

    /// Learns from every position once, in a fresh order, and tells `on_batch` each batch's size.
    /// It gives none once all epochs are done.
    pub fn run_epoch(&mut self, mut on_batch: impl FnMut(usize)) -> Option<Losses> {
        let Settings { epochs, batch, seed, .. } = self.settings;
        if self.history.len() >= epochs as usize {
            return None;
        }
        let mut order: Vec<u32> = (0..self.epoch_positions() as u32).collect();
        order.shuffle(&mut Pcg64::seed_from_u64(seed ^ (self.history.len() as u64 + 1) << 32));
        let pieces = batch.min(order.len()).div_ceil(PIECE);
        let mut gradients = vec![Parameters::zero(self.weights.shape()); pieces];
        let mut sum = 0.0;
        for batch in order.chunks(batch) {
            sum += self.learn(batch, &mut gradients[..batch.len().div_ceil(PIECE)]);
            on_batch(batch.len());
        }
        let losses = Losses { training: sum / order.len() as f64, held_out: self.held_out_loss() };
        self.history.push(losses);
        Some(losses)
    }

    /// Takes one step, and gives the summed loss before it.
    fn learn(&mut self, batch: &[u32], gradients: &mut [Parameters]) -> f64 {
        let sum_piece = |(piece, gradient): (&[u32], &mut Parameters)| {
            // Fetched in one go, their cache misses overlap.
            let mut examples: Vec<_> =
                piece.iter().map(|&index| self.dataset.training.get(index as usize)).collect();
            // Like positions use like rows, which then stay in the cache.
            examples.sort_by_cached_key(Example::pieces);
            gradient.values_mut().fill(0.0);
            self.loss.sum(&self.weights, &examples, Some(gradient))
        };
        let losses: Vec<f64> =
            batch.par_chunks(PIECE).zip(&mut *gradients).map(sum_piece).collect();

        let (total, others) = gradients.split_first_mut().expect("a batch is not empty");
        let (size, decay) = (self.learning_rate(), self.settings.weight_decay);
        let step = Step { size, decay, caution: CAUTION };
        with_cpu!(|_cpu| {
            for other in &*others {
                total.values_mut().iter_mut().zip(other.values()).for_each(|(sum, it)| *sum += it);
            }
            self.adam.step(self.weights.values_mut(), total.values(), step);
            for weight in self.weights.values_mut() {
                *weight = weight.clamp(-Network::LIMIT, Network::LIMIT);
            }
        });
        losses.iter().sum()
    }

    fn learning_rate(&self) -> f32 {
        let Settings { epochs, batch, learning_rate, .. } = self.settings;
        let (step, steps) = (self.adam.steps as f32, self.epoch_positions().div_ceil(batch) as f32);
        let warmth = ((step + 1.0) / WARM_UP_STEPS.min(steps)).min(1.0);
        learning_rate * warmth * cosine_decay(step / (steps * epochs as f32))
    }

    fn held_out_loss(&self) -> f64 {
        let pages = self.dataset.held_out.pages.par_iter();
        let sums: Vec<f64> = pages.map(|page| self.loss.sum(&self.weights, page, None)).collect();
        sums.iter().sum::<f64>() / self.dataset.held_out.count() as f64
    }

    /// An SVG chart of both losses over the epochs.
    pub fn chart(&self) -> String {
        let line = |loss: fn(&Losses) -> f64| {
            (1..).zip(&self.history).map(|(epoch, losses)| (epoch.into(), loss(losses))).collect()
        };
        let lines =
            vec![("Training", line(|it| it.training)), ("Held out", line(|it| it.held_out))];
        Chart { title: "Loss", axes: ["Epoch", "Mean squared error"], lines }.svg()
    }
}
