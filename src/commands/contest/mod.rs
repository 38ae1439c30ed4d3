//! What the commands that play engines against each other share.

mod dashes;
mod engines;
mod fastchess;
pub mod keys;
mod log;
mod progress;
mod terms;

use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;
use tabiya_arena::chart::Chart;
use tabiya_arena::{Detail, Error, Host, Notation, Output, Settings};

pub use dashes::with_two_dashes;
pub use engines::EngineWords;
pub use progress::Progress;
pub use terms::Terms;

use crate::signals::raise_on_ctrl_c;
use crate::usage::{Usage, require_distinct, usage};
use crate::{output, terminal};
use keys::Keys;

/// The flags that say how games are played and kept.
#[derive(Debug, clap::Args)]
pub struct Conditions {
    #[command(flatten)]
    pub terms: Terms,
    /// Save the games: [file=]FILE [notation=san|lan|uci], and any of append, min, nodes, seldepth,
    /// nps, hashfull, tbhits, timeleft and latency as KEY=true
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    pgnout: Vec<String>,
    /// Go on with the games that --pgnout holds
    #[arg(long, requires = "pgnout")]
    resume: bool,
    /// The PGN's Event tag
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,
    /// The PGN's Site tag
    #[arg(long, value_name = "TEXT")]
    site: Option<String>,
    /// Append the dialogue with the engines to [file=]FILE
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    log: Vec<String>,
    /// Show the dialogue with the engines
    #[arg(long, value_name = "all", value_parser = ["all"], hide_possible_values = true)]
    #[arg(conflicts_with = "log")]
    debug: Option<Option<String>>,
    /// Print the results every N games; 0 is never [default: 10, or 0 at a terminal]
    #[arg(long, value_name = "N")]
    pub ratinginterval: Option<u64>,
    /// Keep each game on CPUs of its own, from a list such as 3,5,7-11 [default: any]
    #[arg(long, value_name = "CPUS", value_parser = cpu_list)]
    use_affinity: Option<Option<Cpus>>,
    #[command(flatten)]
    ignored: fastchess::Ignored,
}

#[derive(Clone, Debug)]
struct Cpus(Vec<usize>);

fn cpu_list(text: &str) -> Result<Cpus, &'static str> {
    let range = |part: &str| {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let range = first.trim().parse::<u16>().ok()?..=last.trim().parse().ok()?;
        Some(range).filter(|range| !range.is_empty())
    };
    let ranges = text.split(',').map(range).collect::<Option<Vec<_>>>();
    let ranges = ranges.ok_or("a list of CPUs looks like 3,5,7-11")?;
    Ok(Cpus(ranges.into_iter().flatten().map(usize::from).collect()))
}

impl Conditions {
    /// Completes `settings`, and gives the place for the games.
    pub fn apply(&self, settings: &mut Settings) -> anyhow::Result<Option<Output>> {
        self.ignored.check()?;
        let output = self.output()?;
        let resumed = output.as_ref().filter(|output| output.resume);
        self.terms.apply(settings, resumed.and_then(Output::saved_seed))?;
        Ok(output)
    }

    fn output(&self) -> Usage<Option<Output>> {
        const DETAILS: [(&str, Detail); 7] = [
            ("nodes", Detail::Nodes),
            ("seldepth", Detail::SelectiveDepth),
            ("nps", Detail::NodesPerSecond),
            ("hashfull", Detail::HashFull),
            ("tbhits", Detail::TablebaseHits),
            ("timeleft", Detail::TimeLeft),
            ("latency", Detail::Latency),
        ];
        let Some(mut keys) = Keys::of("--pgnout", &self.pgnout) else { return Ok(None) };
        let mut output = Output::new("");
        for (key, detail) in DETAILS {
            output.style.details.extend(keys.switch(key)?.filter(|&on| on).map(|_| detail));
        }
        output.style.minimal = keys.switch("min")?.unwrap_or(false);
        output.append = keys.switch("append")?.unwrap_or(false);
        // Only finished games are ever written.
        keys.switch("fi")?;
        let notations = [("san", Notation::San), ("lan", Notation::Lan), ("uci", Notation::Uci)];
        output.style.notation = keys.choice("notation", &notations)?.unwrap_or_default();
        output.path = keys.finish_with("file")?.into();
        if output.path == *"-" {
            return Err(usage("--pgnout needs a file; standard output is for the report"));
        }
        (output.style.event, output.style.site) = (self.event.clone(), self.site.clone());
        output.resume = self.resume;
        Ok(Some(output))
    }

    /// This machine, with the log open and Ctrl-C caught, once no file is found to have two uses.
    pub fn host(
        &self,
        settings: &Settings,
        output: Option<&Output>,
        chart: Option<&Path>,
    ) -> anyhow::Result<Host> {
        self.check_files(settings, output, chart)?;
        let mut host = Host::default();
        if let Some(cpus) = &self.use_affinity {
            let wanted = cpus.as_ref().map(|cpus| &*cpus.0);
            host.pin_games(settings, self.terms.concurrency, wanted).map_err(refusal)?;
        }
        host.logger = match log::path(&self.log)? {
            Some(path) => Some(log::to_file(&path)?),
            None => self.debug.is_some().then(log::to_terminal),
        };
        raise_on_ctrl_c(host.interrupt.clone())?;
        Ok(host)
    }

    /// Refuses a file that is named for two uses, and a chart that would replace something else.
    pub fn check_files(
        &self,
        settings: &Settings,
        output: Option<&Output>,
        chart: Option<&Path>,
    ) -> anyhow::Result<()> {
        require_distinct(&[
            ("openings", settings.book.as_ref().map(|book| &*book.path)),
            ("games", output.map(|output| &*output.path)),
            ("games' state", output.map(Output::state_path).as_deref()),
            ("log", log::path(&self.log)?.as_deref()),
            ("chart", chart),
        ])?;
        chart.map_or(Ok(()), check_chart)
    }

    /// Whether anything is asked for that only the machine which plays could do.
    pub fn needs_one_machine(&self) -> bool {
        let is_logged = !self.log.is_empty() || self.debug.is_some();
        is_logged || self.use_affinity.is_some() || self.terms.concurrency != 1
    }

    /// Says how the games will be played, and what may spoil them.
    pub fn introduce(&self, settings: &Settings, warnings: &[String], done: u64) {
        self.terms.introduce(settings, warnings);
        if self.resume {
            terminal::note(format_args!("Resuming after {done} games"));
        }
        if self.pgnout.is_empty() {
            terminal::note(
                "The games are not saved; --pgnout FILE keeps them, and allows --resume",
            );
        }
    }

    /// The end of a command whose games stopped with `result`.
    pub fn conclude(&self, result: Result<(), Error>) -> anyhow::Result<()> {
        match result {
            Err(error) if !self.pgnout.is_empty() => {
                bail!("{error}; the same command with --resume goes on from here")
            }
            result => result.map_err(refusal),
        }
    }
}

/// Refuses a chart that would replace anything but an earlier one.
pub fn check_chart(path: &Path) -> anyhow::Result<()> {
    output::require_own(path, "a chart", |start| start.starts_with(Chart::MARK))
}

/// Faulty settings can only have come from the command line.
pub fn refusal(error: Error) -> anyhow::Error {
    match error {
        Error::Settings(problem) => usage(problem).into(),
        error => error.into(),
    }
}

/// Writes a report to stdout.
pub fn print(
    report: &(impl serde::Serialize + std::fmt::Display),
    json: bool,
) -> anyhow::Result<()> {
    if json {
        return Ok(terminal::print_json(&serde_json::to_value(report)?)?);
    }
    let mut out = io::stdout().lock();
    Ok(report
        .to_string()
        .lines()
        .try_for_each(|line| writeln!(out, "{}", terminal::plain(line)))?)
}
