//! `tabiya train evolve`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::json;
use tabiya_train::evolve::{Evolution, Progress, Settings};

use super::on_threads;
use super::outputs::Outputs;
use crate::arguments::{self, share};
use crate::usage::usage;
use crate::{output, terminal};

/// Without a terminal, progress is printed for one generation in so many.
const REPORT_EVERY: usize = 10;

/// Evolve a small network for the `neural` player, from random weights
#[derive(Debug, clap::Args)]
#[command(
    after_help = "After each generation it writes the champion, a chart (FILE.svg) and FILE.checkpoint. To compare\nwith, NAME.untrained.nnue is a random network, and NAME.first.nnue the first champion.\n\nExample:\n  tabiya train evolve --out evolved.nnue --minutes 5"
)]
pub struct Evolve {
    /// The network to write, ending in .nnue
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from the checkpoint of the same command
    #[arg(long)]
    resume: bool,
    /// Stop after this run has lasted so long [default: 20, unless --generations is given]
    #[arg(long, value_name = "N", value_parser = crate::arguments::minutes)]
    minutes: Option<Duration>,
    /// Stop when there have been this many generations
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    generations: Option<u32>,
    /// Individuals in a generation
    #[arg(long, value_name = "N", default_value_t = Settings::default().population)]
    population: usize,
    /// Games that each individual plays in a generation
    #[arg(long, value_name = "N", default_value_t = Settings::default().games)]
    games: usize,
    /// The usual change of each gene in a child, where random genes differ by 1
    #[arg(long, value_name = "SIZE", default_value_t = Settings::default().mutation, value_parser = share)]
    mutation: f32,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Seed of the genes and the games
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Evolve {
    pub fn run(self) -> anyhow::Result<()> {
        let mut settings = Settings::default();
        (settings.population, settings.games) = (self.population, self.games);
        (settings.mutation, settings.seed) = (self.mutation, self.seed);
        let founders = Evolution::new(settings).map_err(usage)?;
        let [untrained, first] =
            ["untrained.nnue", "first.nnue"].map(|it| self.out.with_extension(it));
        let outputs = Outputs::claim(&self.out, "nnue", &[&untrained, &first], self.resume)?;
        let saved = outputs.resume(|checkpoint| Evolution::resume(settings, checkpoint))?;
        let untrained_bytes = founders.champion().to_bytes();
        let save = |evolution: &Evolution| {
            if let Some(champion) = evolution.first_champion().filter(|_| !first.exists()) {
                output::write(&untrained, &untrained_bytes)?;
                output::write(&first, champion.to_bytes())?;
            }
            outputs.save(
                &evolution.champion().to_bytes(),
                &evolution.chart(),
                &evolution.checkpoint(),
            )
        };
        let mut evolution = saved.unwrap_or(founders);
        on_threads(self.threads, || self.evolve(&mut evolution, save))?;
        save(&evolution)?;

        let history = evolution.history();
        if self.json {
            let report = json!({"generations": history.len(), "history": history});
            return Ok(terminal::print_json(&report)?);
        }
        let (out, chart) = (self.out.display(), outputs.chart.display());
        let summary = describe(history);
        Ok(writeln!(io::stdout(), "{summary}\nThe champion is {out}, and its chart {chart}")?)
    }

    fn evolve(
        &self,
        evolution: &mut Evolution,
        save: impl Fn(&Evolution) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let usual = self.generations.map_or(Duration::from_secs(20 * 60), |_| Duration::MAX);
        let (time, last) = (self.minutes.unwrap_or(usual), self.generations.unwrap_or(u32::MAX));
        let (start, bar) = (Instant::now(), terminal::progress_bar(1000));
        while evolution.history().len() < last as usize {
            evolution.run_generation();
            let (done, line) = (evolution.history().len(), describe(evolution.history()));
            let share = start.elapsed().div_duration_f64(time).max(done as f64 / f64::from(last));
            if share >= 1.0 {
                break;
            }
            save(evolution)?;
            if bar.is_hidden() && done.is_multiple_of(REPORT_EVERY) {
                terminal::note(&line);
            }
            bar.set_position((1000.0 * share) as u64);
            bar.set_message(line);
        }
        bar.finish_and_clear();
        Ok(())
    }
}

fn describe(history: &[Progress]) -> String {
    let describe = |last: &Progress| {
        let [random, first] = [last.against_random, last.against_first].map(|score| 100.0 * score);
        let number = history.len();
        format!("Generation {number}: {random:.0}% against random, {first:.0}% against the first")
    };
    history.last().map(describe).unwrap_or_default()
}
