//! Rating an engine against an opponent whose strength can be set.

mod report;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tabiya_uci::{OptionKind, OptionSpec};

pub use report::RatingReport;

use crate::archive::{Archive, Identity, InOrder};
use crate::error::require;
use crate::inspection::inspect_all;
use crate::report::{Summary, Tally};
use crate::schedule::Schedule;
use crate::{Contest, Error, Host, Output, Performance, Played, Settings, Unit};

const ELO: &str = "UCI_Elo";
const LIMIT: &str = "UCI_LimitStrength";

/// A match of an engine against an opponent with the option `UCI_Elo`, which follows the results.
///
/// ```no_run
/// use tabiya_arena::{Contest, Engine, Host, Rating, Settings};
///
/// let settings = Settings::new(vec![Engine::new("./mine"), Engine::new("stockfish")]);
/// let host = Host::default();
/// let mut rating = Rating::new(settings, None, &host)?;
/// rating.run(&host, 1, |_, _| {})?;
/// println!("{}", rating.report());
/// # Ok::<(), tabiya_arena::Error>(())
/// ```
#[derive(Debug)]
pub struct Rating {
    schedule: Schedule,
    warnings: Vec<String>,
    range: [i64; 2],
    /// The opponent's setting in the next unit.
    level: i64,
    results: InOrder,
    /// The opponent's setting and the engine's score in each game.
    games: Vec<(f64, f64)>,
    tally: Tally,
    archive: Option<Archive>,
}

/// What is saved of a unit.
#[derive(Serialize, Deserialize)]
struct Meeting {
    level: i64,
    games: Vec<Summary>,
}

impl Rating {
    /// Rates the first of two engines against the second, whose setting begins at `start`, at
    /// the `UCI_Elo` among its options, or else in the middle of its range. The games will not be
    /// saved.
    ///
    /// # Errors
    /// As [`Match::new`](crate::Match::new), and if the opponent has no `UCI_Elo` or `start` is
    /// outside its range.
    pub fn new(mut settings: Settings, start: Option<i64>, host: &Host) -> Result<Rating, Error> {
        require(
            settings.engines.len() == 2 && settings.paired && settings.sprt.is_none(),
            "a rating takes pairs of games of one engine and one opponent, with no SPRT",
        )?;
        let inspections = inspect_all(&mut settings, host)?;
        let (opponent, options) = (&mut settings.engines[1], &inspections[1].options);
        let [low, high] = range(options).ok_or_else(|| {
            Error::engine(opponent, "has no option UCI_Elo with a range, as Stockfish has")
        })?;
        if options.iter().any(|option| option.is_named(LIMIT)) {
            opponent.set_option(LIMIT, true);
        }
        let given = opponent.option(ELO).and_then(|level| level.trim().parse().ok());
        let level = start.or(given).unwrap_or(low.midpoint(high));
        require(
            (low..=high).contains(&level),
            format_args!("the opponent must start from {low} to {high}, not at {level}"),
        )?;
        opponent.set_option(ELO, level);

        let mut tally = Tally::new(&settings.engines[0].name, true, None);
        tally.enter(&settings.engines[1].name);
        let schedule = Schedule::new(settings)?;
        let of_engines = inspections.into_iter().flat_map(|inspection| inspection.warnings);
        let warnings = of_engines.chain(schedule.book.warnings.clone()).collect();
        let (results, games, archive) = Default::default();
        Ok(Rating { schedule, warnings, range: [low, high], level, results, games, tally, archive })
    }

    /// Like [`new`](Rating::new), for games that are saved as they go and may be resumed.
    ///
    /// # Errors
    /// Also if the output is in use, holds other games, or is of other settings or binaries.
    pub fn saved(
        settings: Settings,
        start: Option<i64>,
        host: &Host,
        output: &Output,
    ) -> Result<Rating, Error> {
        let mut this = Rating::new(settings, start, host)?;
        let identity = Identity::new("rating", &this.schedule, host, output)?;
        let (archive, saved) = Archive::open::<Meeting>(output, &identity)?;
        saved.iter().for_each(|meeting| this.count(meeting));
        this.archive = Some(archive);
        Ok(this)
    }

    /// The settings, in which both engines now have names.
    pub fn settings(&self) -> &Settings {
        &self.schedule.settings
    }

    /// What the user should know of the engines and the openings before the first game.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The rating so far.
    pub fn report(&self) -> RatingReport {
        let performance = Performance::of(&self.games);
        let [low, high] = self.range.map(|end| end as f64);
        let has_met = |level| self.games.iter().any(|game| game.0 == level);
        let beyond_range = match performance {
            Performance { elo: Some(elo), .. } => !(low..=high).contains(&elo),
            Performance { elo_high: None, .. } => has_met(high),
            _ => has_met(low),
        };
        let report = self.tally.report();
        RatingReport {
            name: report.first.name,
            opponent: self.settings().engines[1].name.clone(),
            performance,
            record: report.first.record,
            range: self.range,
            beyond_range,
            level: self.level,
            faults: report.standings.into_iter().map(|one| (one.name, one.faults)).collect(),
            warnings: report.warnings,
        }
    }

    fn count(&mut self, Meeting { level, games }: &Meeting) {
        let (name, level) = (&self.schedule.settings.engines[0].name, *level as f64);
        self.games.extend(games.iter().map(|game| (level, game.half_points(name) as f64 / 2.0)));
        self.tally.add(games);
        self.results.next += 1;
        // An even game tells most. One imagined draw keeps a clean sweep's step finite.
        let estimate = Performance::of(&[&self.games[..], &[(level, 0.5)]].concat()).elo;
        self.level = (estimate.unwrap_or(level).round() as i64).clamp(self.range[0], self.range[1]);
    }
}

fn range(options: &[OptionSpec]) -> Option<[i64; 2]> {
    const SENSIBLE: Range<i64> = -10_000..10_000;
    match options.iter().find(|option| option.is_named(ELO))?.kind {
        OptionKind::Spin { min, max, .. } if min <= max => {
            Some([min, max]).filter(|ends| ends.iter().all(|end| SENSIBLE.contains(end)))
        }
        _ => None,
    }
}

impl Contest for Rating {
    fn remaining(&self) -> Range<u64> {
        self.results.next..self.schedule.units()
    }

    fn unit(&self, index: u64) -> Unit {
        let mut unit = self.schedule.unit(index);
        unit.engines[1].set_option(ELO, self.level);
        unit
    }

    fn record(&mut self, played: Played) -> Result<(), Error> {
        self.results.put(played, &self.schedule)?;
        while !self.remaining().is_empty()
            && let Some(played) = self.results.take()
        {
            let level = played.unit.engines[1].option(ELO).and_then(|level| level.parse().ok());
            let level = level.ok_or_else(|| Error::Unit("the opponent had no UCI_Elo".into()))?;
            let meeting = Meeting { level, games: Summary::of_all(&played) };
            self.archive.as_ref().map_or(Ok(()), |archive| archive.save(&played, &meeting))?;
            self.count(&meeting);
        }
        Ok(())
    }
}
