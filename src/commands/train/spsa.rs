//! `tabiya train spsa`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use serde_json::{Value, json};
use tabiya_arena::{Contest, Event, Host, Settings};
use tabiya_train::spsa::Tuning;

use super::outputs::Outputs;
use crate::commands::contest::{EngineWords, Terms, refusal};
use crate::signals::raise_on_ctrl_c;
use crate::terminal;
use crate::usage::usage;

/// Pairs of games between saves.
const SAVE_EVERY: u64 = 5;

/// Tune an engine's numeric UCI options by games against itself
#[derive(Debug, clap::Args)]
#[command(
    after_help = "As it goes it writes the values, a chart (FILE.svg) and FILE.checkpoint. Tabiya offers its search's\nmargins as options when it is built with `--features tune`.\n\nExample:\n  tabiya train spsa --engine ./my-engine --each tc=2+0.02 --tune \"Futility*\" --out tuned.json"
)]
pub struct Spsa {
    #[command(flatten)]
    engines: EngineWords,
    /// The options to tune: NAME, PREFIX*, or NAME=START,MIN,MAX[,STEP]
    #[arg(long, value_name = "OPTION", required = true, num_args = 1..)]
    tune: Vec<String>,
    /// The values to write, ending in .json
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from the checkpoint of the same command
    #[arg(long)]
    resume: bool,
    /// Games to play, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// How far a late win moves each value, as a share of its step
    #[arg(long, value_name = "SHARE", default_value_t = Tuning::DEFAULT_RATE)]
    rate: f64,
    #[command(flatten)]
    terms: Terms,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Spsa {
    pub fn run(self) -> anyhow::Result<()> {
        let engine = match &self.engines.0[..] {
            [] => self.terms.each.engine("--engine", &["self".into()])?,
            [words] => self.terms.each.engine("--engine", words)?,
            _ => return Err(usage("spsa takes one --engine, which plays itself").into()),
        };
        let mut settings = Settings::new(vec![engine]);
        settings.rounds = self.games.div_ceil(2);
        let outputs = Outputs::claim(&self.out, "json", &[], self.resume)?;
        self.terms.apply(&mut settings, outputs.resume(Tuning::saved_seed)?)?;
        let host = Host::default();
        raise_on_ctrl_c(host.interrupt.clone())?;
        let mut tuning = Tuning::new(settings, &self.tune, self.rate, &host).map_err(refusal)?;
        outputs.resume(|checkpoint| tuning.resume(checkpoint))?;

        let result = self.play(&mut tuning, &host, &outputs);
        if tuning.faults() > 0 {
            let faults = tuning.faults();
            terminal::warning(format_args!("{faults} games were lost on time or by another fault"));
        }
        self.print(&tuning)?;
        result.context("the tuning stopped; the same command with --resume goes on from here")
    }

    fn play(&self, tuning: &mut Tuning, host: &Host, outputs: &Outputs) -> anyhow::Result<()> {
        let save = |tuning: &Tuning| {
            let values = format!("{:#}\n", report(tuning));
            outputs.save(values.as_bytes(), &tuning.chart(), &tuning.checkpoint())
        };
        let (games, count) = (2 * tuning.remaining().end, tuning.values().count());
        terminal::note(format_args!("Tuning {count} options in {games} games"));
        self.terms.introduce(tuning.schedule().settings(), tuning.schedule().warnings());
        let bar = terminal::progress_bar(games).with_position(tuning.games());
        let (mut saved, mut saved_at) = (save(tuning), tuning.games());
        let played = tuning.run(host, self.terms.concurrency, |tuning, event| {
            bar.set_position(tuning.games());
            if matches!(event, Event::Recorded)
                && saved.is_ok()
                && tuning.games() >= saved_at + 2 * SAVE_EVERY
            {
                (saved, saved_at) = (save(tuning), tuning.games());
            }
            if saved.is_err() {
                host.interrupt.raise();
            }
        });
        bar.finish_and_clear();
        saved.and_then(|()| save(tuning)).and(played.map_err(refusal))
    }

    fn print(&self, tuning: &Tuning) -> io::Result<()> {
        if self.json {
            return terminal::print_json(&report(tuning));
        }
        let mut out = io::stdout().lock();
        writeln!(
            out,
            "{:<36}{:>10}{:>10}",
            format!("After {} games", tuning.games()),
            "from",
            "to"
        )?;
        tuning.values().try_for_each(|(parameter, value)| {
            writeln!(
                out,
                "{:<36}{:>10}{value:>10}",
                terminal::plain(&parameter.name),
                parameter.start
            )
        })
    }
}

fn report(tuning: &Tuning) -> Value {
    let number = |text: String| serde_json::from_str(&text).unwrap_or(Value::String(text));
    let values = tuning.values().map(|(parameter, value)| (parameter.name.clone(), number(value)));
    json!({"format": 1, "games": tuning.games(), "faults": tuning.faults(), "values": Value::from_iter(values)})
}
