//! `tabiya match`

mod job;
mod scoreboard;

use std::path::PathBuf;

use tabiya_arena::{Contest, Format, Host, Model, Output, PgnReading, Report, Settings, Sprt};

pub use job::MatchJob;

use super::contest::keys::Keys;
use super::contest::{self, Conditions, EngineWords, refusal};
use crate::usage::{Usage, require_distinct, usage};
use crate::{input, output, terminal};
use scoreboard::Scoreboard;

/// More than any test with sensible bounds takes.
const ROUNDS_OF_A_TEST: u64 = 500_000;

const EXAMPLES: &str = "\
Examples:
  tabiya match --engine self --engine stockfish
  tabiya match -engine cmd=./new -engine cmd=./old -each tc=8+0.08 option.Hash=16 \\
      -openings file=book.epd order=random -sprt elo0=0 elo1=5 -concurrency 4 -pgnout test.pgn
  tabiya match --pgnin games.pgn

Flags take one dash or two, and mean what they do in fastchess.";

/// Play a match or tournament between UCI engines
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, args_override_self = true)]
pub struct Match {
    #[command(flatten)]
    engines: EngineWords,
    /// Rounds to play, each with its own opening [default: 10; 1 with --games; until it is
    /// decided with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Games for each meeting in a round: 1, or an even number [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Play each opening twice, with the colours swapped, as is the default
    #[arg(long, value_name = "2", value_parser = ["2"], hide_possible_values = true)]
    repeat: Option<Option<String>>,
    /// Who meets whom
    #[arg(long, value_name = "TYPE", value_enum, default_value_t)]
    tournament: Tournament,
    /// How many of the first engines run the gauntlet [default: 1]
    #[arg(long, value_name = "N")]
    seeds: Option<usize>,
    /// Stop when a test is decided: [elo0=0] [elo1=5] [alpha=0.05] [beta=0.05]
    /// [model=normalized|logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    sprt: Option<Vec<String>>,
    #[command(flatten)]
    conditions: Conditions,
    /// penta=false counts games in the statistics, and not pairs
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    report: Vec<String>,
    /// Draw Elo and the test's ratio over the games
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    chart: Option<PathBuf>,
    /// Play nothing, and report on the games in a file
    #[arg(long, value_name = "FILE.pgn", conflicts_with_all = ["engine", "pgnout", "rounds", "games"])]
    pgnin: Option<PathBuf>,
    /// The player of --pgnin from whose side results are given [default: the first game's White]
    #[arg(long, value_name = "NAME", requires = "pgnin")]
    first: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Tournament {
    #[default]
    #[value(alias = "round-robin")]
    Roundrobin,
    Gauntlet,
}

fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = text.to_ascii_lowercase().ends_with(".svg");
    is_svg.then(|| text.into()).ok_or("the chart is SVG, so its name must end in .svg")
}

impl Match {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(path) = &self.pgnin {
            require_distinct(&[("games", Some(path)), ("chart", self.chart.as_deref())])?;
            self.chart.as_deref().map_or(Ok(()), contest::check_chart)?;
            let mut reading = PgnReading::default();
            (reading.first, reading.sprt) = (self.first.clone(), self.test()?);
            reading.ignore_pairs = !self.counts_pairs()?;
            return self
                .present(&Report::of_pgn(input::open(path)?, path, &reading).map_err(refusal)?);
        }
        let mut settings = self.settings()?;
        let output = self.conditions.apply(&mut settings)?;
        let host = self.conditions.host(&settings, output.as_ref(), self.chart.as_deref())?;
        let mut contest = self.open(settings, &host, output.as_ref())?;
        let at_once = self.conditions.terms.concurrency;
        let mut scoreboard = self.introduce(&contest, at_once);
        let result =
            contest.run(&host, at_once, |contest, event| scoreboard.observe(&self, contest, event));
        drop(scoreboard);
        let shown = self.present(&contest.report());
        self.conditions.conclude(result).and(shown)
    }

    fn open(
        &self,
        settings: Settings,
        host: &Host,
        output: Option<&Output>,
    ) -> anyhow::Result<tabiya_arena::Match> {
        let contest = match output {
            Some(output) => tabiya_arena::Match::saved(settings, host, output),
            None => tabiya_arena::Match::new(settings, host),
        }
        .map_err(refusal)?;
        self.draw_chart(&contest.report())?;
        Ok(contest)
    }

    fn settings(&self) -> Usage<Settings> {
        let engines =
            self.engines.0.iter().map(|words| self.conditions.terms.each.engine("--engine", words));
        let mut settings = Settings::new(engines.collect::<Usage<_>>()?);
        settings.format = match (self.tournament, self.seeds) {
            (Tournament::Gauntlet, seeds) => Format::Gauntlet { seeds: seeds.unwrap_or(1).max(1) },
            (Tournament::Roundrobin, None) => Format::RoundRobin,
            _ => return Err(usage("--seeds needs --tournament gauntlet")),
        };
        let games = self.games.unwrap_or(2);
        if games > 1 && games % 2 == 1 {
            return Err(usage(format_args!("--games must be 1 or even, for pairs, not {games}")));
        }
        settings.paired = games > 1 || self.repeat.is_some();
        settings.pentanomial = self.counts_pairs()?;
        settings.sprt = self.test()?;
        settings.rounds = match self.rounds {
            Some(rounds) => rounds.saturating_mul(games.div_ceil(2)),
            None if settings.sprt.is_some() && games <= 2 => ROUNDS_OF_A_TEST,
            None if self.games.is_some() => games.div_ceil(2),
            None => settings.rounds,
        };
        Ok(settings)
    }

    fn counts_pairs(&self) -> Usage<bool> {
        let mut keys = Keys::new("--report", &self.report);
        let counts_pairs = keys.switch("penta")?.unwrap_or(true);
        keys.finish().map(|()| counts_pairs)
    }

    fn test(&self) -> Usage<Option<Sprt>> {
        let Some(words) = &self.sprt else { return Ok(None) };
        let (mut keys, mut test) = (Keys::new("--sprt", words), Sprt::default());
        test.elo0 = keys.number("elo0")?.unwrap_or(test.elo0);
        test.elo1 = keys.number("elo1")?.unwrap_or(test.elo1);
        test.alpha = keys.number("alpha")?.unwrap_or(test.alpha);
        test.beta = keys.number("beta")?.unwrap_or(test.beta);
        let models = [("normalized", Model::Normalized), ("logistic", Model::Logistic)];
        test.model = keys.choice("model", &models)?.unwrap_or(test.model);
        keys.finish().map(|()| Some(test))
    }

    fn introduce(&self, contest: &tabiya_arena::Match, at_once: usize) -> Scoreboard {
        let settings = contest.settings();
        let bound = if settings.sprt.is_some() { "Up to " } else { "" };
        let pairs = if settings.paired { " in colour-swapped pairs" } else { "" };
        let games = contest.planned_games();
        terminal::note(format_args!("{bound}{games} games{pairs}, {at_once} at a time"));
        self.conditions.introduce(settings, contest.warnings(), contest.report().games);
        if let Some(test) = settings.sprt {
            terminal::note(format_args!("SPRT {test}"));
        }
        Scoreboard::new(contest, self.conditions.ratinginterval)
    }

    fn present(&self, report: &Report) -> anyhow::Result<()> {
        let drawn = self.draw_chart(report);
        report.warnings.iter().for_each(terminal::warning);
        contest::print(report, self.json).and(drawn)
    }

    fn draw_chart(&self, report: &Report) -> anyhow::Result<()> {
        let Some(path) = &self.chart else { return Ok(()) };
        output::write(path, report.chart())
    }
}
