//! `tabiya train finish`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::ensure;
use tabiya_train::nnue::{Finishing, Weights};

use super::{games, on_threads, outputs};
use crate::arguments::read_network;
use crate::output::{self, Lock};
use crate::{arguments, terminal};

/// Improve a trained network by deep games of its own
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  tabiya train finish deep.games --shallow quick.games --start mine.nnue --out finished.nnue"
)]
pub struct Finish {
    /// Files from `tabiya train data`, at some thousands of nodes a move
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Games at a few hundred nodes a move, which spread what the deep ones teach. Repeat it for more files
    #[arg(long, value_name = "GAMES")]
    shallow: Vec<PathBuf>,
    /// The network that played all the games, or `shipped` for the built-in one
    #[arg(long, value_name = "FILE")]
    start: PathBuf,
    /// The network to write, ending in .nnue
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Threads to train on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Seed of the shuffles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Finish {
    pub fn run(self) -> anyhow::Result<()> {
        outputs::check_out(&self.out, "nnue")?;
        let _lock = Lock::claim(&self.out)?;
        outputs::check_new(&self.out)?;
        let (start, finishing) = (Weights::from(&*read_network(&self.start)?), self.read_games()?);

        let (positions, bar) =
            (finishing.positions(), terminal::progress_bar(finishing.work() as u64));
        let on_batch = |batch| {
            bar.inc(batch as u64);
            ControlFlow::Continue(())
        };
        let finished =
            on_threads(self.threads, || Ok(finishing.run(&start, self.seed, on_batch)?))?;
        bar.finish_and_clear();
        output::write(&self.out, finished.weights.quantise().to_bytes())?;
        outputs::report_fit(positions, finished.losses.map(|loss| loss as f32), self.json)
    }

    fn read_games(&self) -> anyhow::Result<Finishing> {
        let mut finishing = Finishing::default();
        games::read(&[&self.files[..], &self.shallow].concat(), |source, record| {
            if source < self.files.len() {
                finishing.add_deep(record);
            } else {
                finishing.add_shallow(record);
            }
            ControlFlow::Continue(())
        })?;
        ensure!(
            finishing.has_enough_deep_games(),
            "there are too few deep games; make thousands with `tabiya train data --nodes 4000`"
        );
        Ok(finishing)
    }
}
