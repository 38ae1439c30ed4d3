//! `tabiya train loop`

mod console;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use serde_json::json;
use tabiya_arena::Interrupt;
use tabiya_train::training_loop::{self, Generation, Loop, Outcome, Settings, Start};

use super::{games, on_threads, random_series};
use crate::arguments::read_network;
use crate::arguments::{self, share};
use crate::usage::usage;
use crate::{signals, terminal};
use console::Console;

/// Play, train, test and promote, again and again. Stop it at any moment, and run it again to go on
#[derive(Debug, clap::Args)]
#[command(
    after_help = "FOLDER/best.nnue is always the best network. loop.log has a line for each generation, and elo.svg charts them.\n\nExample:\n  tabiya train loop --dir mine --minutes 600"
)]
pub struct TrainingLoop {
    /// More data to learn from: self-play games, bulletformat, or lines of `fen | score | result`
    #[arg(value_name = "DATA")]
    files: Vec<PathBuf>,
    /// The folder for the games and the networks
    #[arg(long, value_name = "FOLDER")]
    dir: PathBuf,
    /// A new folder's first network: a file, `shipped` or `random` [default: shipped]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Stop this run after so long [default: never]
    #[arg(long, value_name = "M", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Stop once the folder has so many generations [default: never]
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// Gigabytes of memory for the positions that are trained on
    #[arg(long, value_name = "GB", default_value = "4", value_parser = gigabytes)]
    memory: u64,
    /// Gigabytes of disk for games and earlier networks; the oldest are deleted to make room
    /// [default: as in the last run, or 10]
    #[arg(long, value_name = "GB", value_parser = gigabytes)]
    disk: Option<u64>,
    /// Nodes for each move [default: growing with the data]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Positions to play in each generation [default: growing with the data]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    positions: Option<u64>,
    /// Values in each side's accumulator, a multiple of 32 [default: growing with the data]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Sets of inputs, of which the king's place picks one: 1 to 16 [default: growing with the data]
    #[arg(long, value_name = "N")]
    king_buckets: Option<usize>,
    /// Units of the first hidden layer: 0, 16, 32, 48 or 64 [default: the best network's]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// The size of training's first steps [default: by how much of the data is new]
    #[arg(long, value_name = "RATE", value_parser = share)]
    learning_rate: Option<f32>,
    /// How much of a label is the game's result, from 0 to 1 [default: falling as the data grows]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    result_weight: Option<f32>,
    /// Threads to play and train on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Seed of a new folder's games and random start [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|it: f64| Duration::try_from_secs_f64(60.0 * it).ok());
    time.ok_or("it must be a number of minutes, such as 90 or 0.5")
}

fn gigabytes(text: &str) -> Result<u64, &'static str> {
    let size = text.parse().ok().filter(|size: &f64| (0.001..=1e6).contains(size));
    size.map(|size| (size * 1e9) as u64)
        .ok_or("it must be a number of gigabytes, from 0.001 to 1000000")
}

impl TrainingLoop {
    pub fn run(self) -> anyhow::Result<()> {
        let (interrupt, threads) =
            (Interrupt::default(), arguments::threads_or_cores(self.threads));
        signals::raise_on_ctrl_c(interrupt.clone())?;
        let mut job = LoopJob::open(self, interrupt)?;
        on_threads(Some(threads), || Ok(job.training_loop.run(threads)?))?;
        job.finish(true)
    }

    fn start(&self) -> anyhow::Result<Option<Start>> {
        let read = |path: &PathBuf| match path.to_str() {
            Some("random") => Ok(Start::Random),
            _ => read_network(path).map(Start::Network),
        };
        self.start.as_ref().map(read).transpose()
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.data = games::distinct(&self.files).map(|(_, path)| path.clone()).collect();
        (settings.time, settings.generations) = (self.minutes, self.generations);
        (settings.memory, settings.disk) = (self.memory, self.disk);
        (settings.nodes, settings.positions) = (self.nodes, self.positions);
        (settings.width, settings.king_buckets) = (self.width, self.king_buckets);
        (settings.hidden, settings.learning_rate) = (self.hidden, self.learning_rate);
        settings.result_weight = self.result_weight;
        settings.seed = self.seed.unwrap_or_else(random_series);
        settings
    }
}

/// `tabiya train loop` with its folder open, waiting for someone to play its games.
#[derive(Debug)]
pub struct LoopJob {
    /// It says which games it wants, and takes them.
    pub training_loop: Loop<Console>,
    threads: Option<usize>,
    json: bool,
}

impl LoopJob {
    pub(crate) fn open(command: TrainingLoop, interrupt: Interrupt) -> anyhow::Result<LoopJob> {
        let is_piped =
            command.files.iter().any(|path| path == "-" || path.exists() && !path.is_file());
        ensure!(
            !is_piped,
            usage("a loop reads its data again and again, so each must be an ordinary file")
        );
        let (start, console) = (command.start()?, Console::new(interrupt, command.minutes));
        let training_loop = match Loop::open(&command.dir, start, command.settings(), console) {
            Err(training_loop::Error::Settings(fault)) => return Err(usage(fault).into()),
            opened => opened?,
        };
        training_loop.host().sum_up_faults();
        Ok(LoopJob { training_loop, threads: command.threads, json: command.json })
    }

    /// [`Loop::next_games`], training on the threads that the command asks for.
    ///
    /// # Errors
    /// If a file cannot be used.
    pub fn next_games(&mut self) -> anyhow::Result<Option<training_loop::Games>> {
        on_threads(self.threads, || Ok(self.training_loop.next_games()?))
    }

    /// Writes a line to stderr, above the progress.
    pub fn note(&self, message: &str) {
        self.training_loop.host().note(message);
    }

    /// What `--json` prints.
    pub fn report(&self) -> serde_json::Value {
        let (history, (positions, seconds)) =
            (self.training_loop.generations(), self.training_loop.totals());
        json!({
            "generations": history.len(),
            "promotions": history.iter().filter(|it| it.outcome == Outcome::Promoted).count(),
            "elo": history.iter().map(Generation::gain).fold(0.0, |sum, gain| sum + gain),
            "positions": positions,
            "cpu_hours": seconds.hours(),
            "seconds": seconds,
            "best": self.training_loop.best_file().to_string_lossy(),
            "history": history,
        })
    }

    /// Closes the folder and, if asked, prints the report as the command does.
    ///
    /// # Errors
    /// If either cannot be written.
    pub fn finish(mut self, prints: bool) -> anyhow::Result<()> {
        self.training_loop.host().finish();
        self.training_loop.save()?;
        let (report, (played, wanted)) = (self.report(), self.training_loop.positions_of_current());
        if prints && played > 0 {
            let number = self.training_loop.generations().len() + 1;
            self.note(&format!(
                "Generation {number} is unfinished, with {} of {wanted} positions; the same command goes on",
                played.min(wanted)
            ));
        }
        match (prints, self.json) {
            (false, _) => Ok(()),
            (true, true) => Ok(terminal::print_json(&report)?),
            (true, false) => {
                let [generations, promotions, elo, positions, hours] =
                    ["generations", "promotions", "elo", "positions", "cpu_hours"]
                        .map(|key| report[key].as_f64().unwrap_or_default());
                let best = terminal::plain(&self.training_loop.best_file().to_string_lossy());
                Ok(writeln!(
                    io::stdout(),
                    "Generations: {generations}, with {promotions} promoted, for {elo:+.0} Elo in the loop's own matches\n\
                     {positions} positions in {hours:.2} CPU-hours\n\
                     The best network is {best}"
                )?)
            }
        }
    }
}
