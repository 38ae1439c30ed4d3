//! `tabiya train classical`

use std::ops::ControlFlow;
use std::path::PathBuf;

use tabiya_engine::tuning;
use tabiya_train::classical::{Examples, Settings};

use super::{games, outputs};
use crate::arguments::share;
use crate::{output, terminal};

/// Fit the hand-written evaluation's weights to self-play games
#[derive(Debug, clap::Args)]
#[command(
    after_help = "To use the weights, put the file in crates/engine/src/classical and build again.\n\nExample:\n  tabiya train classical self.games --out weights.rs"
)]
pub struct Classical {
    /// Files from `tabiya train data`
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The Rust source file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop reading at this many quiet positions, of about 250 bytes each
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    positions: usize,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = Settings::default().epochs)]
    epochs: u32,
    /// How much a label is the game's result, from 0 to 1; the rest is the search's score
    #[arg(long, value_name = "SHARE", default_value_t = Settings::default().result_weight, value_parser = share)]
    result_weight: f32,
    /// Seed of the shuffle
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Classical {
    pub fn run(self) -> anyhow::Result<()> {
        outputs::check_out(&self.out, "rs")?;
        output::require_own(&self.out, "weights", |start| {
            start.contains("`tabiya train classical`")
        })?;
        let examples = self.read()?;
        let positions = examples.count();
        let mut settings = Settings::default();
        (settings.epochs, settings.result_weight, settings.seed) =
            (self.epochs, self.result_weight, self.seed);
        let bar = terminal::progress_bar(self.epochs.into());
        let fit = examples.fit(settings, || bar.inc(1))?;
        bar.finish_and_clear();

        output::write(&self.out, tuning::source(&fit.weights))?;
        outputs::report_fit(positions, [fit.error_before, fit.error_after], self.json)
    }

    fn read(&self) -> anyhow::Result<Examples> {
        let (mut examples, mut is_cut_short) = (Examples::default(), false);
        games::read(&self.files, |_, record| {
            is_cut_short = examples.count() >= self.positions;
            if is_cut_short {
                return ControlFlow::Break(());
            }
            examples.add(record);
            ControlFlow::Continue(())
        })?;
        if is_cut_short {
            let count = examples.count();
            terminal::warning(format_args!(
                "only the first {count} positions are used; see --positions"
            ));
        }
        Ok(examples)
    }
}
