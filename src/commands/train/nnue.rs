//! `tabiya train nnue`

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use serde_json::json;
use tabiya_nnue::Network;
use tabiya_train::checkpoint::CheckpointError;
use tabiya_train::nnue::{Checkpoint, Dataset, Losses, Settings, Trainer};

use super::outputs::Outputs;
use super::{games, on_threads};
use crate::arguments::{self, share};
use crate::terminal;
use crate::usage::usage;

/// Train a network on self-play games
#[derive(Debug, clap::Args)]
#[command(
    after_help = "After each epoch it writes the network, a chart (FILE.svg) and FILE.checkpoint.\n\nExample:\n  tabiya train nnue self.games --out mine.nnue"
)]
pub struct Nnue {
    /// Files from `tabiya train data`
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The network to write, ending in .nnue
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from the checkpoint of the same command
    #[arg(long)]
    resume: bool,
    /// Start from this network, or from `shipped` for the built-in one; it may grow wider [default: random weights]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Values in each side's accumulator, a multiple of 32 [default: as in --start, or 128]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Output layers, of which the number of pieces picks one [default: as in --start, or 1]
    #[arg(long, value_name = "N")]
    buckets: Option<usize>,
    /// Leave out the inputs for threats, passed pawns and the like: faster, smaller and weaker
    #[arg(long)]
    no_facts: bool,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = Settings::default().epochs)]
    epochs: u32,
    /// Positions for each step; each 2,048 keep one thread busy
    #[arg(long, value_name = "N", default_value_t = Settings::default().batch)]
    batch: usize,
    /// The size of the first steps, which falls to zero along a cosine
    #[arg(long, value_name = "RATE", default_value_t = Settings::default().learning_rate, value_parser = share)]
    learning_rate: f32,
    /// How hard weights are pulled toward zero
    #[arg(long, value_name = "RATE", default_value_t = Settings::default().weight_decay, value_parser = share)]
    weight_decay: f32,
    /// How much a label is the game's result, from 0 to 1; the rest is the search's score
    #[arg(long, value_name = "SHARE", default_value_t = Settings::default().result_weight, value_parser = share)]
    result_weight: f32,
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
        let start = self.read_start()?;
        let settings = self.settings(start.as_ref());
        settings.check(start.as_ref()).map_err(usage)?;
        let outputs = Outputs::claim(&self.out, "nnue", &[], self.resume)?;
        let checkpoint = outputs.resume(|bytes| {
            let same = Some(Checkpoint::from_bytes(bytes)?)
                .filter(|it| it.began_with(settings, start.as_ref()));
            same.ok_or(CheckpointError::Changed("settings"))
        })?;
        let dataset = self.read_games(checkpoint.as_ref())?;
        let positions = dataset.count();
        let mut trainer = match checkpoint {
            Some(checkpoint) => {
                checkpoint.resume(dataset).with_context(|| outputs.cannot_resume())?
            }
            None => Trainer::new(dataset, settings, start.as_ref())?,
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

    fn read_start(&self) -> anyhow::Result<Option<Network>> {
        let read = |path: &PathBuf| match path.to_str() {
            Some("shipped") => Ok(Network::clone(&Network::shipped())),
            _ => Network::open(path).with_context(|| format!("cannot use {}", path.display())),
        };
        self.start.as_ref().map(read).transpose()
    }

    fn settings(&self, start: Option<&Network>) -> Settings {
        let (mut settings, shape) = (Settings::default(), start.map(Network::shape));
        settings.width = self.width.or(shape.map(|it| it.width())).unwrap_or(settings.width);
        settings.buckets =
            self.buckets.or(shape.map(|it| it.buckets())).unwrap_or(settings.buckets);
        (settings.epochs, settings.batch, settings.seed) = (self.epochs, self.batch, self.seed);
        (settings.learning_rate, settings.weight_decay) = (self.learning_rate, self.weight_decay);
        (settings.result_weight, settings.facts) = (self.result_weight, !self.no_facts);
        settings
    }

    /// A resumed run leaves out the games that were added since it began.
    fn read_games(&self, checkpoint: Option<&Checkpoint>) -> anyhow::Result<Dataset> {
        let (mut dataset, mut taken) = (Dataset::default(), vec![0; self.files.len()]);
        games::read(&self.files, |source, record| {
            if checkpoint.is_some_and(|saved| taken[source] == saved.games(source)) {
                return ControlFlow::Break(());
            }
            taken[source] += 1;
            dataset.add(source, record);
            ControlFlow::Continue(())
        })?;
        Ok(dataset)
    }

    /// Runs the epochs that are left, and gives the positions learnt a second.
    fn train(&self, trainer: &mut Trainer, outputs: &Outputs) -> anyhow::Result<f64> {
        let epochs_left = u64::from(self.epochs).saturating_sub(trainer.history().len() as u64);
        let positions = epochs_left * trainer.epoch_positions() as u64;
        let (bar, start) = (terminal::progress_bar(positions), Instant::now());
        let save = |trainer: &Trainer| {
            outputs.save(&trainer.network().to_bytes(), &trainer.chart(), &trainer.checkpoint())
        };
        if epochs_left == 0 {
            save(trainer)?;
        }
        while let Some(Losses { training, held_out, .. }) = trainer.run_epoch(|n| bar.inc(n as u64))
        {
            save(trainer)?;
            let epoch = format!("Epoch {} of {}", trainer.history().len(), self.epochs);
            let line = format!("{epoch}: loss {training:.6}, on held-out games {held_out:.6}");
            bar.suspend(|| terminal::note(line));
        }
        bar.finish_and_clear();
        Ok(positions as f64 / start.elapsed().as_secs_f64())
    }
}
