//! `tabiya train nnue`

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use serde_json::json;
use tabiya_train::checkpoint::CheckpointError;
use tabiya_train::data::Labels;
use tabiya_train::nnue::{Checkpoint, Dataset, Losses, Settings, Trainer, Weights};

use super::outputs::Outputs;
use super::{games, on_threads};
use crate::arguments::read_network;
use crate::arguments::{self, share};
use crate::terminal;
use crate::usage::usage;

/// Train a network on self-play games
#[derive(Debug, clap::Args)]
#[command(
    after_help = "After each epoch it writes the network, a chart (FILE.svg) and FILE.checkpoint.\n\nExample:\n  tabiya train nnue self.games --out mine.nnue"
)]
pub struct Nnue {
    /// Self-play games, bulletformat, or lines of `fen | score | result`
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The network to write, ending in .nnue
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from the checkpoint of the same command
    #[arg(long)]
    resume: bool,
    /// Start from this network, or from `shipped` for the built-in one; it may grow [default:
    /// random weights]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Values in each side's accumulator, a multiple of 32 [default: as in --start, or 128]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Output layers, of which the number of pieces picks one [default: as in --start, or 1]
    #[arg(long, value_name = "N")]
    buckets: Option<usize>,
    /// Sets of inputs, of which the king's place picks one: 1 to 16 [default: as in --start, or 1]
    #[arg(long, value_name = "N")]
    king_buckets: Option<usize>,
    /// Units of the first hidden layer: 0, 16, 32, 48 or 64 [default: as in --start, or 0]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// Leave out the inputs for threats, passed pawns and the like: faster, smaller and weaker
    #[arg(long)]
    no_facts: bool,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = Settings::default().epochs)]
    epochs: u32,
    /// Positions for each step; each 1,024 keep one thread busy
    #[arg(long, value_name = "N", default_value_t = Settings::default().batch)]
    batch: usize,
    /// The size of the first steps, which falls to zero along a cosine
    #[arg(long, value_name = "RATE", default_value_t = Settings::default().learning_rate, value_parser = share)]
    learning_rate: f32,
    /// How hard weights are pulled toward zero [default: 0.15, or 0.01 with --start]
    #[arg(long, value_name = "RATE", value_parser = share)]
    weight_decay: Option<f32>,
    /// The λ of TD(λ): how much a label is that of the next half-move, from 0 to 1 [default: 0.8]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    lambda: Option<f32>,
    /// How much of a label is the game's result instead, from 0 to 1 [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    result_weight: Option<f32>,
    /// Label the games by the network in training, and not by the scores of the one that played them
    #[arg(long, requires = "start", conflicts_with = "result_weight")]
    relabel: bool,
    /// Threads to train on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Seed of the first weights and the shuffles
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Nnue {
    pub fn run(self) -> anyhow::Result<()> {
        let start = self.start.as_deref().map(read_network).transpose()?;
        let shape = start.as_ref().map(|network| network.shape());
        let usual = shape.map_or_else(Settings::default, Settings::continuing);
        let mut settings = self.settings(usual);
        settings.check(shape).map_err(usage)?;
        let outputs = Outputs::claim(&self.out, "nnue", &[], self.resume)?;
        let checkpoint = outputs.resume(|bytes| {
            let saved = Checkpoint::from_bytes(bytes)?;
            // The inputs, and the defaults that have changed, are those of the release that began it.
            let mut former = usual;
            former.labels = saved.settings().labels;
            former.weight_decay = saved.settings().weight_decay;
            settings = self.settings(former);
            settings.all_inputs &= saved.settings().all_inputs;
            let is_same = saved.settings() == settings && saved.began_with(start.as_deref());
            is_same.then_some(saved).ok_or(CheckpointError::Changed("settings"))
        })?;
        let dataset = self.read_data(settings.labels, checkpoint.as_ref())?;
        let positions = dataset.count();
        let mut trainer = match checkpoint {
            Some(checkpoint) => {
                checkpoint.resume(&dataset).with_context(|| outputs.cannot_resume())?
            }
            None => Trainer::new(&dataset, settings, start.as_deref().map(Weights::from).as_ref())?,
        };
        let speed = on_threads(self.threads, || self.train(&mut trainer, &outputs))?;

        let &Losses { training, held_out, .. } =
            trainer.history().last().context("no epoch ran")?;
        if self.json {
            return Ok(terminal::print_json(&json!({
                "positions": positions,
                "positions_per_second": speed,
                "training_loss": training,
                "held_out_loss": held_out,
                "history": trainer.history(),
            }))?);
        }
        let (out, chart) = (self.out.display(), outputs.chart.display());
        let summary = format!("{positions} positions; loss on held-out games {held_out:.6}");
        Ok(writeln!(io::stdout(), "{summary}\nThe network is {out}, and its chart {chart}")?)
    }

    /// The `settings`, as the flags change them.
    fn settings(&self, mut settings: Settings) -> Settings {
        settings.width = self.width.unwrap_or(settings.width);
        settings.buckets = self.buckets.unwrap_or(settings.buckets);
        settings.king_buckets = self.king_buckets.unwrap_or(settings.king_buckets);
        settings.hidden = self.hidden.unwrap_or(settings.hidden);
        (settings.epochs, settings.batch, settings.seed) = (self.epochs, self.batch, self.seed);
        settings.learning_rate = self.learning_rate;
        settings.weight_decay = self.weight_decay.unwrap_or(settings.weight_decay);
        (settings.facts, settings.all_inputs) = (!self.no_facts, !self.no_facts);
        settings.relabel = self.relabel;
        settings.labels.lambda = self.lambda.unwrap_or(settings.labels.lambda);
        settings.labels.result_weight = self.result_weight.unwrap_or(settings.labels.result_weight);
        settings
    }

    /// A resumed run leaves out the games that were added since it began.
    fn read_data(
        &self,
        labels: Labels,
        checkpoint: Option<&Checkpoint>,
    ) -> anyhow::Result<Dataset> {
        let (mut dataset, mut taken) = (Dataset::new(labels), vec![0; self.files.len()]);
        games::read_any(&self.files, |source, entry| {
            if checkpoint.is_some_and(|saved| taken[source] == saved.entries(source)) {
                return ControlFlow::Break(());
            }
            taken[source] += 1;
            dataset.add(source, entry);
            ControlFlow::Continue(())
        })?;
        Ok(dataset)
    }

    /// Runs the epochs that are left, and gives the positions learnt a second.
    fn train(&self, trainer: &mut Trainer<'_>, outputs: &Outputs) -> anyhow::Result<f64> {
        let epochs_left = u64::from(self.epochs).saturating_sub(trainer.history().len() as u64);
        let positions = epochs_left * trainer.epoch_positions() as u64;
        let (bar, start) = (terminal::progress_bar(positions), Instant::now());
        let save = |trainer: &Trainer<'_>| {
            outputs.save(
                &trainer.weights().quantise().to_bytes(),
                &trainer.chart(),
                &trainer.checkpoint(),
            )
        };
        if epochs_left == 0 {
            save(trainer)?;
        }
        while !trainer.is_finished() {
            let Losses { training, held_out, .. } = trainer.run_epoch(|batch| {
                bar.inc(batch as u64);
                ControlFlow::Continue(())
            })?;
            save(trainer)?;
            let epoch = format!("Epoch {} of {}", trainer.history().len(), self.epochs);
            let line = format!("{epoch}: loss {training:.6}, on held-out games {held_out:.6}");
            bar.suspend(|| terminal::note(line));
        }
        bar.finish_and_clear();
        Ok(positions as f64 / start.elapsed().as_secs_f64())
    }
}
