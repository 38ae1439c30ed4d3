//! A match or tournament in progress.

use std::ops::Range;

use tabiya_uci::OptionSpec;

use crate::archive::{Archive, Identity, InOrder};
use crate::inspection::inspect_all;
use crate::report::{Summary, Tally};
use crate::schedule::Schedule;
use crate::{Contest, Error, Host, Output, Played, Report, Settings, Unit};

/// A match or tournament. Results count in the order of their units, however they arrive, so
/// neither the PGN nor the point at which a test stops depends on how the work is shared out.
#[derive(Debug)]
pub struct Match {
    schedule: Schedule,
    options: Vec<Vec<OptionSpec>>,
    warnings: Vec<String>,
    results: InOrder,
    tally: Tally,
    is_decided: bool,
    archive: Option<Archive>,
}

impl Match {
    /// Reads the openings, and tries each engine once. The games will not be saved.
    ///
    /// # Errors
    /// If the settings or the book are faulty, or an engine is missing or lacks an option.
    pub fn new(mut settings: Settings, host: &Host) -> Result<Match, Error> {
        let inspections = inspect_all(&mut settings, host)?;
        let counts_pairs = settings.paired && settings.pentanomial;
        let mut tally = Tally::new(&settings.engines[0].name, counts_pairs, settings.sprt);
        for engine in &settings.engines {
            tally.enter(&engine.name);
        }
        let schedule = Schedule::new(settings)?;
        let options = inspections.iter().map(|inspection| inspection.options.clone()).collect();
        let of_engines = inspections.into_iter().flat_map(|inspection| inspection.warnings);
        let warnings = of_engines.chain(schedule.book.warnings.clone()).collect();
        let results = InOrder::default();
        Ok(Match { schedule, options, warnings, results, tally, is_decided: false, archive: None })
    }

    /// Like [`new`](Match::new), for a match that is saved as it goes and may be resumed.
    ///
    /// # Errors
    /// Also if the output is in use, holds other games, or is of other settings or binaries.
    pub fn saved(settings: Settings, host: &Host, output: &Output) -> Result<Match, Error> {
        let mut this = Match::new(settings, host)?;
        let identity = Identity::new("match", &this.schedule, host, output)?;
        let (archive, saved) = Archive::open::<Vec<Summary>>(output, &identity)?;
        saved.iter().for_each(|games| this.count(games));
        this.archive = Some(archive);
        this.consult_test();
        Ok(this)
    }

    /// The settings, in which every engine now has a name.
    pub fn settings(&self) -> &Settings {
        &self.schedule.settings
    }

    /// The options that an engine announced, by its place in the settings.
    pub fn options(&self, engine: usize) -> &[OptionSpec] {
        self.options.get(engine).map_or(&[], Vec::as_slice)
    }

    /// The number of games, unless a test ends the match sooner.
    pub fn planned_games(&self) -> u64 {
        self.schedule.games()
    }

    /// What the user should know of the engines and the openings before the first game.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The results so far.
    pub fn report(&self) -> Report {
        self.tally.report()
    }

    fn count(&mut self, games: &[Summary]) {
        self.tally.add(games);
        self.results.next += 1;
    }

    fn consult_test(&mut self) {
        self.is_decided = self.tally.sprt().is_some_and(|sprt| sprt.accepted.is_some());
    }
}

impl Contest for Match {
    fn remaining(&self) -> Range<u64> {
        self.results.next..if self.is_decided { self.results.next } else { self.schedule.units() }
    }

    fn unit(&self, index: u64) -> Unit {
        self.schedule.unit(index)
    }

    fn record(&mut self, played: Played) -> Result<(), Error> {
        self.results.put(played, &self.schedule)?;
        while !self.remaining().is_empty()
            && let Some(played) = self.results.take()
        {
            let games = Summary::of_all(&played);
            self.archive.as_ref().map_or(Ok(()), |archive| archive.save(&played, &games))?;
            self.count(&games);
            self.consult_test();
        }
        Ok(())
    }
}
