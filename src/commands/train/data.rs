//! `tabiya train data`

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use serde_json::json;
use tabiya_engine::Method;
use tabiya_train::data::{Played, Record, SelfPlay, Starts, Totals, Writer};

use super::games::{self, Faults};
use super::random_series;
use crate::arguments::{self, NetworkArgument};
use crate::terminal;
use crate::usage::usage;

/// Add self-play games to a file. Stop it at any moment, and run it again to go on
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya train data --out self.games --positions 3000000\n  tabiya train data --out playouts.games --playouts-from self.games"
)]
pub struct Data {
    /// The file to create or add to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop when the file holds this many positions [default: never]
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    /// Nodes for each move, after which the search finishes its iteration
    #[arg(long, value_name = "N", default_value_t = SelfPlay::NODES)]
    nodes: u64,
    /// Make playouts, which are cheaper, from positions of the games in this file
    #[arg(long, value_name = "GAMES", conflicts_with_all = ["nodes", "player"])]
    playouts_from: Option<PathBuf>,
    /// Who plays
    #[arg(long, value_name = "NAME", default_value = "hybrid")]
    #[arg(value_parser = arguments::player(&[Method::Hybrid, Method::Classical]))]
    player: Method,
    #[command(flatten)]
    network: NetworkArgument,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// The series of games to play, from after its last one in the file [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Data {
    pub fn run(self) -> anyhow::Result<()> {
        let mut job = self.open()?;
        job.introduce();
        if job.missing_positions() > 0 {
            let (self_play, first_seed) = (job.self_play.clone(), job.next_seed());
            let threads = arguments::threads_or_cores(job.command.threads);
            self_play.run(threads, first_seed, |Played { record, .. }| {
                match job.append(&record) {
                    Ok(()) if job.missing_positions() > 0 => ControlFlow::Continue(()),
                    result => ControlFlow::Break(result),
                }
            })??;
        }
        job.finish(true)
    }

    fn open(self) -> anyhow::Result<SelfPlayJob> {
        if self.player == Method::Classical && self.network.is_given() {
            return Err(usage("the classical player uses no --eval-file").into());
        }
        crate::output::require_plain_name(&self.out)?;
        let network = self.network.read()?;
        let starts =
            self.playouts_from.as_deref().map(read_starts).transpose()?.unwrap_or_default();
        let mut faults = Faults::default();
        let writer = Writer::open(&self.out, |game| {
            game.err().into_iter().for_each(|it| faults.warn(&self.out, it))
        })
        .with_context(|| format!("cannot add to {}", self.out.display()))?;
        faults.sum_up();
        let mut self_play = SelfPlay::default();
        (self_play.nodes, self_play.starts) = (self.nodes, starts.into());
        self_play.network = (self.player == Method::Hybrid).then_some(network);
        let series = self.seed.unwrap_or_else(random_series);
        let meter = Meter::new(ProgressBar::hidden(), writer.totals());
        Ok(SelfPlayJob { command: self, self_play, series, writer, meter })
    }
}

fn read_starts(path: &Path) -> anyhow::Result<Starts> {
    let mut starts = Starts::default();
    games::read(&[path.into()], |_, record| {
        starts.add(record);
        ControlFlow::Continue(())
    })?;
    ensure!(!starts.is_empty(), "{} has no level position to start from", path.display());
    Ok(starts)
}

/// `tabiya train data` with its file open, waiting for someone to play its games.
#[derive(Debug)]
pub struct SelfPlayJob {
    command: Data,
    self_play: SelfPlay,
    series: u32,
    writer: Writer,
    meter: Meter,
}

impl SelfPlayJob {
    pub(crate) fn open(command: Data) -> anyhow::Result<SelfPlayJob> {
        if command.threads.is_some() {
            return Err(usage("--threads is for one machine, not a cluster").into());
        }
        command.open()
    }

    /// How the games are to be played.
    pub fn self_play(&self) -> &SelfPlay {
        &self.self_play
    }

    /// The first seed that comes after those in the file.
    pub fn next_seed(&self) -> u64 {
        self.writer.next_seed(self.series)
    }

    /// The positions that the file still lacks.
    pub fn missing_positions(&self) -> u64 {
        self.command.positions.unwrap_or(u64::MAX).saturating_sub(self.writer.totals().positions)
    }

    /// Shows the progress on stderr from now on.
    pub fn introduce(&mut self) {
        let totals = self.writer.totals();
        let bar = self.command.positions.map_or_else(terminal::status_line, |all| {
            terminal::progress_bar(all.saturating_sub(totals.positions))
        });
        self.meter = Meter::new(bar, totals);
    }

    /// Writes a line to stderr, above the progress.
    pub fn note(&self, message: &str) {
        self.meter.bar.suspend(|| terminal::note(message));
    }

    /// Adds a game to the file.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let result = self.writer.append(record);
        self.meter.show(self.writer.totals());
        let path = self.command.out.display();
        result.with_context(|| format!("cannot add to {path}; its earlier games are safe"))
    }

    /// What `--json` prints.
    pub fn report(&self) -> serde_json::Value {
        let totals = self.writer.totals();
        let hourly = self.meter.hourly(totals);
        json!({"games": totals.games, "positions": totals.positions, "positions_per_hour": hourly})
    }

    /// Closes the file and, if asked, prints the report as the command does.
    ///
    /// # Errors
    /// If that cannot be written.
    pub fn finish(self, prints: bool) -> anyhow::Result<()> {
        self.meter.bar.finish_and_clear();
        match (prints, self.command.json) {
            (false, _) => Ok(()),
            (true, true) => Ok(terminal::print_json(&self.report())?),
            (true, false) => {
                Ok(writeln!(io::stdout(), "{}", self.meter.describe(self.writer.totals()))?)
            }
        }
    }
}

/// The speed of this run, which may add to an earlier one's games.
#[derive(Debug)]
struct Meter {
    bar: ProgressBar,
    start: Instant,
    positions_before: u64,
}

impl Meter {
    fn new(bar: ProgressBar, totals: Totals) -> Meter {
        Meter { bar, start: Instant::now(), positions_before: totals.positions }
    }

    fn hourly(&self, totals: Totals) -> f64 {
        (totals.positions - self.positions_before) as f64 / self.start.elapsed().as_secs_f64()
            * 3600.0
    }

    fn describe(&self, totals: Totals) -> String {
        let (games, positions, millions) =
            (totals.games, totals.positions, self.hourly(totals) / 1e6);
        format!("{games} games, {positions} positions, {millions:.1} million an hour")
    }

    fn show(&self, totals: Totals) {
        self.bar.set_position(totals.positions - self.positions_before);
        self.bar.set_message(self.describe(totals));
    }
}
