//! `tabiya rate`

use tabiya_arena::{Contest, Error, Event, Host, Rating, Settings};

use super::contest::{self, Conditions, EngineWords, Progress, refusal};
use crate::terminal;
use crate::usage::{Usage, usage};

/// Estimate an engine's rating against an opponent that adapts to it
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  tabiya rate --engine ./my-engine --games 100 --concurrency 4",
    args_override_self = true
)]
pub struct Rate {
    #[command(flatten)]
    engines: EngineWords,
    /// The opponent, which must have the option UCI_Elo; it takes the keys of --engine
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., default_value = "stockfish")]
    opponent: Vec<String>,
    /// Games to play, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    games: u64,
    /// The opponent's first setting [default: the middle of its range]
    #[arg(long, value_name = "ELO")]
    start: Option<i64>,
    #[command(flatten)]
    conditions: Conditions,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Rate {
    pub fn run(self) -> anyhow::Result<()> {
        let mut settings = self.settings()?;
        let output = self.conditions.apply(&mut settings)?;
        let host = self.conditions.host(&settings, output.as_ref(), None)?;
        let mut rating = match &output {
            Some(output) => Rating::saved(settings, self.start, &host, output),
            None => Rating::new(settings, self.start, &host),
        }
        .map_err(refusal)?;
        let result = self.play(&mut rating, &host);
        let report = rating.report();
        report.warnings.iter().for_each(terminal::warning);
        let shown = contest::print(&report, self.json);
        self.conditions.conclude(result).and(shown)
    }

    fn settings(&self) -> Usage<Settings> {
        let each = &self.conditions.terms.each;
        let engine = match &self.engines.0[..] {
            [] => each.engine("--engine", &["self".into()])?,
            [words] => each.engine("--engine", words)?,
            _ => return Err(usage("rate takes one --engine; name the other with --opponent")),
        };
        let mut settings = Settings::new(vec![engine, each.engine("--opponent", &self.opponent)?]);
        settings.rounds = self.games.div_ceil(2);
        Ok(settings)
    }

    fn play(&self, rating: &mut Rating, host: &Host) -> Result<(), Error> {
        let (games, report) = (2 * rating.settings().rounds, rating.report());
        let [low, high] = report.range;
        terminal::note(format_args!("{games} games, with the opponent between {low} and {high}"));
        self.conditions.introduce(rating.settings(), rating.warnings(), report.record.games());
        if rating.settings().engines[1].limits.time.is_none() {
            terminal::warning(
                "UCI_Elo is calibrated for play on a clock, and the opponent has none",
            );
        }
        let progress =
            Progress::new(report.record.games(), Some(games), self.conditions.ratinginterval);
        rating.run(host, self.conditions.terms.concurrency, |rating, event| {
            if let Event::GameOver { number, game } = event {
                return progress.game_over(number, game);
            }
            let report = rating.report();
            progress.advance(report.record.games(), &report.brief(), || report.brief());
        })
    }
}
