//! `tabiya perft`

use std::io::{self, Write};

use std::time::Instant;

use serde_json::json;
use tabiya_chess::perft;
use tabiya_fairy::AnyGame;

use super::variants::VariantArguments;
use crate::arguments::{self, PositionArguments};
use crate::terminal;

/// Count the sequences of legal moves of a given length
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya perft 7 --threads 4 --hash 256")]
pub struct Perft {
    /// The length of each sequence, in half-moves
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(perft::MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    variant: VariantArguments,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
    /// Threads to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = arguments::threads())]
    threads: usize,
    /// Megabytes for a table of subtree counts; 0 is off
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Each first move in UCI notation, with its count.
type Divided = Vec<(String, u64)>;

impl Perft {
    pub fn run(self) -> anyhow::Result<()> {
        let game = self.position.game(self.variant.read()?)?;
        if game.chess().is_none() && self.hash > 0 {
            terminal::warning("variants are counted without a table");
        }
        tabiya_search::memory::check(self.hash, 0)?;
        let start = Instant::now();
        let mut divided = self.count(&game)?;
        let seconds = start.elapsed().as_secs_f64();

        let nodes = if self.depth == 0 { 1 } else { divided.iter().map(|&(_, count)| count).sum() };
        divided.sort();

        if self.json {
            let mut report = json!({"depth": self.depth, "nodes": nodes, "seconds": seconds});
            if self.divide {
                report["divide"] = divided.into_iter().collect();
            }
            return Ok(terminal::print_json(&report)?);
        }
        let mut out = io::stdout().lock();
        if self.divide {
            divided.iter().try_for_each(|(mv, count)| writeln!(out, "{mv}: {count}"))?;
            writeln!(out)?;
        }
        let millions = nodes as f64 / seconds / 1e6;
        Ok(writeln!(out, "{nodes} nodes in {seconds:.3} s ({millions:.1} million a second)")?)
    }

    fn count(&self, game: &AnyGame) -> anyhow::Result<Divided> {
        const STEPS: u64 = 1 << 40;
        let bar = terminal::progress_bar(STEPS);
        let advance = |share: f64| bar.inc((share * STEPS as f64) as u64);
        let mut options = perft::Options::default();
        options.threads = self.threads;
        options.hash_megabytes = self.hash;
        options.progress = Some(&advance);
        let counts = game.divide(self.depth, options).map_err(anyhow::Error::from_boxed);
        bar.finish_and_clear();
        Ok(counts?.into_iter().map(|(mv, count)| (game.uci(mv), count)).collect())
    }
}
