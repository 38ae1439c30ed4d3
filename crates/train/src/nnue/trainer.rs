//! Epochs, batches and the learning rate.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use tabiya_arena::chart::Chart;

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::example::Example;
use super::head::HeadGradient;
use super::model::Model;
use super::relabelling::Relabelling;
use super::runs::Runs;
use super::worker::{TILE, Worker};
use super::{Dataset, Settings, SettingsError, Weights};
use crate::adam::{Step, cosine_decay};
use crate::data::TooFewGames;

/// Steps over which the learning rate rises from nothing, while Adam learns the gradients' sizes.
const WARM_UP_STEPS: f32 = 100.0;

/// About the gradient that three positions give a weight. Without it, Adam would move a rare fact's
/// weights as fast as any, on the evidence of a game or two.
const CAUTION: f32 = 0.03;

/// Why training cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings are faulty.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The dataset is too small.
    #[error(transparent)]
    TooFewGames(#[from] TooFewGames),
    /// The network has become useless.
    #[error("training has diverged, and this epoch is dropped; try a lower learning rate")]
    Diverged,
    /// Finishing has made the network no better.
    #[error(
        "the error on held-out games has not fallen, so the result is dropped; play more games"
    )]
    NoGain,
    /// The caller broke the epoch off.
    #[error("training was interrupted")]
    Interrupted,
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
pub struct Trainer<'d> {
    pub(super) dataset: &'d Dataset,
    pub(super) settings: Settings,
    /// The fingerprint of the network that it began with.
    pub(super) start: Option<u32>,
    pub(super) model: Model,
    pub(super) history: Vec<Losses>,
    /// One for each thread that has been busy at once.
    pub(super) idle: Mutex<Vec<Worker>>,
}

impl<'d> Trainer<'d> {
    /// Starts from a network that is no larger than the settings ask, or else from random weights.
    /// The dataset's labels take the place of the settings'.
    ///
    /// # Errors
    /// If the settings are faulty or smaller than `start`, or if no game is held out, or all are.
    pub fn new(
        dataset: &'d Dataset,
        settings: Settings,
        start: Option<&Weights>,
    ) -> Result<Trainer<'d>, Error> {
        let settings = Settings { labels: dataset.labels, ..settings };
        let shape = settings.check(start.map(Weights::shape))?;
        if dataset.training.count() == 0 || dataset.held_out.count() == 0 {
            return Err(TooFewGames.into());
        }
        let model = Model::new(match start {
            Some(start) => start.grown(shape, settings.seed),
            None => Weights::random(shape, settings.seed),
        });
        let start = start.map(|it| it.quantise().fingerprint());
        Ok(Trainer { dataset, settings, start, model, history: Vec::new(), idle: Mutex::default() })
    }

    /// The losses of each epoch so far.
    pub fn history(&self) -> &[Losses] {
        &self.history
    }

    /// Whether all epochs are done.
    pub fn is_finished(&self) -> bool {
        self.history.len() >= self.settings.epochs as usize
    }

    /// The positions that an epoch learns from.
    pub fn epoch_positions(&self) -> usize {
        self.dataset.training.count()
    }

    /// The network as it stands.
    pub fn weights(&self) -> &Weights {
        &self.model.weights
    }

    /// Learns from every position once, in a fresh order, and tells `on_batch` each batch's size.
    ///
    /// # Errors
    /// If `on_batch` breaks, or training diverges. The trainer is then of no more use.
    pub fn run_epoch(
        &mut self,
        mut on_batch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Losses, Error> {
        let (Settings { batch, seed, .. }, runs) = (self.settings, self.runs());
        let before = self.history.last().map_or_else(|| self.held_out_loss(), |it| it.held_out);
        let mut order: Vec<u32> = (0..runs.count() as u32).collect();
        order.shuffle(&mut Pcg64::seed_from_u64(seed ^ (self.history.len() as u64 + 1) << 32));
        let sample = runs.fetch(&order[..order.len().min(runs.in_batch(batch))]);
        let (sample_before, mut sum) = (self.loss_of([&sample[..]]), 0.0);
        for numbers in order.chunks(runs.in_batch(batch)) {
            let batch = runs.fetch(numbers);
            sum += self.learn(&batch);
            if on_batch(batch.len()).is_break() {
                return Err(Error::Interrupted);
            }
        }
        let training = sum / self.epoch_positions() as f64;
        let losses = Losses { training, held_out: self.held_out_loss() };
        // A network that has lost more than it can have learnt: it would do better to say nothing.
        // The loss of a few held-out games jumps by chance, so the first batch must agree.
        let is_sound = losses.held_out <= (1.5 * before).max(0.9 * self.loss_of_no_opinion())
            || self.loss_of([&sample[..]]) <= sample_before;
        is_sound.then(|| self.history.push(losses)).ok_or(Error::Diverged)?;
        Ok(losses)
    }

    fn runs(&self) -> Runs<'d> {
        Runs::new(&self.dataset.training, self.settings)
    }

    /// Takes one step, and gives the summed loss before it.
    fn learn(&mut self, batch: &[Example]) -> f64 {
        let shape = self.model.weights.shape;
        let sum_tile = |tile: &[Example]| {
            let mut gradient = HeadGradient::zero(shape);
            (self.tile_loss(tile, Some(&mut gradient)), gradient)
        };
        let tiles: Vec<_> = batch.par_chunks(TILE).map(sum_tile).collect();

        // Real numbers are summed in the tiles' order, so that the threads' number changes nothing.
        let mut head = HeadGradient::zero(shape);
        for (_, tile) in &tiles {
            head.slopes.iter_mut().zip(&tile.slopes).for_each(|(sum, slope)| *sum += slope);
        }
        let step = Step {
            size: self.learning_rate(),
            decay: self.settings.weight_decay,
            caution: CAUTION,
        };
        let workers = self.idle.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut gradients: Vec<_> = workers.iter_mut().map(|it| &mut it.gradient[..]).collect();
        self.model.step(&mut gradients, &head, step);
        tiles.iter().map(|(loss, _)| loss).sum()
    }

    fn tile_loss(&self, examples: &[Example], gradient: Option<&mut HeadGradient>) -> f64 {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let rested = idle().pop();
        let mut worker = rested.unwrap_or_else(|| Worker::new(self.model.weights.shape));
        // Held-out games keep their labels, so that the epochs' losses compare.
        let (labels, relabels) = (self.dataset.labels, self.settings.relabel && gradient.is_some());
        let relabelling = relabels.then(|| Relabelling::new(labels.lambda));
        let loss = worker.sum_loss(&self.model, labels.sigmoid, examples, relabelling, gradient);
        idle().push(worker);
        loss
    }

    fn learning_rate(&self) -> f32 {
        let taken = self.model.adam.steps as f32;
        let runs = self.runs();
        let epoch_steps = runs.count().div_ceil(runs.in_batch(self.settings.batch)) as f32;
        let decay = cosine_decay(taken / (epoch_steps * self.settings.epochs as f32));
        let warm_up = ((taken + 1.0) / WARM_UP_STEPS.min(epoch_steps)).min(1.0);
        self.settings.learning_rate * decay * warm_up
    }

    /// The mean squared error on the held-out games, as the network stands.
    pub fn held_out_loss(&self) -> f64 {
        let held_out = &self.dataset.held_out;
        self.loss_of(held_out.pages.iter().map(|page| &page[..])) / held_out.count() as f64
    }

    /// The summed loss of any number of examples.
    fn loss_of<'e>(&self, pages: impl IntoIterator<Item = &'e [Example]>) -> f64 {
        let tiles: Vec<_> = pages.into_iter().flat_map(|page| page.chunks(TILE)).collect();
        let sums: Vec<f64> = tiles.par_iter().map(|tile| self.tile_loss(tile, None)).collect();
        sums.iter().sum()
    }

    /// The same for a network that scores every position as level.
    fn loss_of_no_opinion(&self) -> f64 {
        let examples = self.dataset.held_out.pages.iter().flatten();
        let sum: f64 = examples.map(|it| f64::from(it.target() - 0.5).powi(2)).sum();
        sum / self.dataset.held_out.count() as f64
    }

    /// An SVG chart of both losses over the epochs.
    pub fn chart(&self) -> String {
        let line = |loss: fn(&Losses) -> f64| {
            (1..).zip(&self.history).map(|(epoch, losses)| (epoch.into(), loss(losses))).collect()
        };
        let lines =
            vec![("Training", line(|it| it.training)), ("Held out", line(|it| it.held_out))];
        Chart::new("Loss", ["Epoch", "Mean squared error"], lines).svg()
    }
}
