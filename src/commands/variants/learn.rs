//! `tabiya variants learn`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rayon::prelude::*;
use serde_json::json;
use tabiya_fairy::learning::Learner;
use tabiya_fairy::{Engine, Variant};
use tabiya_play::tabletop::Kind;

use super::choice;
use crate::output::{self, Lock};
use crate::usage::{require_distinct, usage};
use crate::{arguments, terminal};

/// The first line of the file, by which it is known again.
const MARK: &str = "# Written by tabiya variants learn.";
/// The weights are fitted and saved after so many games.
const ROUND: u32 = 500;
const USUAL_TIME: Duration = Duration::from_secs(3 * 60);

/// Have the engine learn a variant's piece values and square tables by playing itself
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The file that it writes is the definition with what was learnt, and is used in its place.\nThe same command goes on from it.\n\nExample:\n  tabiya variants learn spider.ini --out spider-learnt.ini --minutes 5"
)]
pub struct Learn {
    /// The definitions, or - for standard input
    #[arg(value_name = "FILE.ini", required_unless_present = "variant")]
    file: Option<PathBuf>,
    /// The variant, which may be a built-in one; not needed if the file has only one
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Where to write the definition with what was learnt
    #[arg(long, value_name = "FILE.ini")]
    out: PathBuf,
    /// Stop after so long [default: 3, unless --games is given]
    #[arg(long, value_name = "M", value_parser = arguments::minutes)]
    minutes: Option<Duration>,
    /// Stop after so many games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Nodes to search for each move
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    nodes: u64,
    /// Decides the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Games to play at once; with --games alone, the result does not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Learn {
    pub fn run(self) -> anyhow::Result<()> {
        require_distinct(&[
            ("definitions", self.file.as_deref()),
            ("learnt values", Some(&self.out)),
        ])?;
        ensure!(
            self.out != Path::new("-"),
            usage("--out needs a file, which is saved again and again")
        );
        output::require_plain_name(&self.out)?;
        let _lock = Lock::claim(&self.out)?;
        let mut learner = Learner::new(&self.start()?);
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(arguments::threads_or_cores(self.threads));
        let games = threads.build()?.install(|| self.learn(&mut learner))?;

        let pieces = learner.variant().pieces().iter().filter(|piece| !piece.is_royal());
        let values = pieces.map(|piece| (Kind::from(piece), learner.variant().piece_values(piece)));
        if self.json {
            let piece = |(kind, [early, late]): (Kind, [i32; 2])| {
                let letter = kind.letter.to_ascii_lowercase();
                json!({"letter": letter, "name": kind.name, "middle_game": early, "endgame": late})
            };
            let pieces = Vec::from_iter(values.map(piece));
            return Ok(terminal::print_json(
                &json!({"games": games, "positions": learner.positions(), "pieces": pieces}),
            )?);
        }
        let mut out = io::stdout();
        let (games, positions) = (terminal::counted(games.into(), "game"), learner.positions());
        writeln!(out, "{games}, {positions} positions\n\n{:20}middle game  endgame", "")?;
        for (kind, values) in values {
            let [early, late] = values.map(|it| f64::from((it + 5).div_euclid(10)) / 10.0);
            writeln!(out, "{} {:18}{early:11.1}{late:9.1}", kind.letter, kind.name)?;
        }
        Ok(writeln!(out, "\nPlay it with --variant-file {}", self.out.display())?)
    }

    /// The variant that was asked for, with what an earlier run has learnt of it.
    fn start(&self) -> anyhow::Result<Variant> {
        let chosen = choice::choose(self.variant.as_deref(), self.file.as_deref())?;
        let variant = chosen.as_ref().and_then(|it| it.fairy());
        let variant = variant.context("chess has a network, which `tabiya train loop` trains")?;
        output::require_own(&self.out, "a definition", |start| start.contains(MARK))?;
        if !self.out.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(variant.clone());
        }
        let (catalog, text) = choice::read_catalog(Some(&self.out))?;
        let refusal =
            |cause| format!("{} {cause}; remove it, or name another file", self.out.display());
        let is_there = catalog.names_in_file().any(|name| name == variant.name());
        let earlier = is_there.then(|| catalog.variant(variant.name())).transpose()?;
        let earlier = earlier.filter(|it| it.has_rules_of(variant));
        let earlier = earlier.with_context(|| refusal("was learnt for other rules"))?;
        let (text, written) = (text.unwrap_or_default(), Learner::new(&earlier).definition());
        let is_as_written = text.trim().lines().skip(1).eq(written.lines());
        ensure!(is_as_written, refusal("has been edited, and going on would lose that"));
        Ok(earlier)
    }

    /// Returns the number of games.
    fn learn(&self, learner: &mut Learner) -> anyhow::Result<u32> {
        let time = self.minutes.unwrap_or(self.games.map_or(USUAL_TIME, |_| Duration::MAX));
        let (start, last, bar) =
            (Instant::now(), self.games.unwrap_or(u32::MAX), terminal::progress_bar(1000));
        let mut played = 0;
        while played < last && (played == 0 || start.elapsed() < time) {
            let round = (played..last.min(played.saturating_add(ROUND))).into_par_iter();
            let play = |number: u32| {
                let share =
                    start.elapsed().div_duration_f64(time).max(f64::from(number) / f64::from(last));
                bar.set_position(bar.position().max((1000.0 * share) as u64));
                let seed = u64::from(self.seed) << 32 | u64::from(number);
                Ok(learner.play(&mut Engine::new(1)?, self.nodes, seed))
            };
            let due = round.filter(|&number| number == played || start.elapsed() < time);
            let lessons = due.map(play).collect::<anyhow::Result<Vec<_>>>()?;
            played += lessons.len() as u32;
            learner.learn(lessons);
            ensure!(learner.positions() > 0, "its games end before there is anything to learn");
            output::write(&self.out, format!("{MARK}\n{}", learner.definition()))?;
        }
        bar.finish_and_clear();
        Ok(played)
    }
}
