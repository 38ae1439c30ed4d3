//! `tabiya train danger`

use std::ops::ControlFlow;
use std::path::PathBuf;

use tabiya_train::danger::Falls;

use super::{games, outputs};
use crate::{output, terminal};

/// Fit the weights by which the search widens its margins in dangerous positions
#[derive(Debug, clap::Args)]
#[command(
    after_help = "To use the weights, put the file in crates/engine/src/danger and build again.\n\nExample:\n  tabiya train danger self.games --out weights.rs"
)]
pub struct Danger {
    /// Files from `tabiya train data`
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The Rust source file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop once so many positions have been searched
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    positions: usize,
    /// Seed of the moves that lead away from the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Danger {
    pub fn run(self) -> anyhow::Result<()> {
        outputs::check_out(&self.out, "rs")?;
        output::require_own(&self.out, "weights", |start| start.contains("`tabiya train danger`"))?;
        let mut falls = Falls::new(self.seed)?;
        let bar = terminal::progress_bar(self.positions as u64);
        games::read(&self.files, |_, record| {
            falls.add(record);
            bar.set_position(falls.count() as u64);
            let is_enough = falls.count() >= self.positions;
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        bar.finish_and_clear();
        let (positions, fit) = (falls.count(), falls.fit()?);
        output::write(&self.out, fit.source())?;
        outputs::report_fit(positions, [fit.error_before, fit.error_after], self.json)
    }
}
