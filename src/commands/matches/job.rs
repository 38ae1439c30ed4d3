//! A match whose games are played elsewhere.

use tabiya_arena::{Contest, Event, Host, Interrupt, Played};

use super::{Match, Scoreboard};
use crate::terminal;
use crate::usage::usage;

/// `tabiya match` with its files open, waiting for someone else to play its units.
#[derive(Debug)]
pub struct MatchJob {
    command: Match,
    contest: tabiya_arena::Match,
    scoreboard: Option<Scoreboard>,
}

impl MatchJob {
    pub(crate) fn open(command: Match, interrupt: Interrupt) -> anyhow::Result<MatchJob> {
        let conditions = &command.conditions;
        if command.pgnin.is_some() || conditions.needs_one_machine() {
            let flags = "--concurrency, --use-affinity, --log, --debug and --pgnin";
            return Err(usage(format_args!("{flags} are for one machine, not a cluster")).into());
        }
        let mut settings = command.settings()?;
        let output = conditions.apply(&mut settings)?;
        conditions.check_files(&settings, output.as_ref(), command.chart.as_deref())?;
        let mut host = Host::default();
        host.interrupt = interrupt;
        let contest = command.open(settings, &host, output.as_ref())?;
        Ok(MatchJob { command, contest, scoreboard: None })
    }

    /// The source of the units and the report.
    pub fn contest(&self) -> &tabiya_arena::Match {
        &self.contest
    }

    /// Describes the match on stderr, and shows its progress from now on.
    pub fn introduce(&mut self, games_at_once: usize) {
        self.scoreboard = Some(self.command.introduce(&self.contest, games_at_once));
    }

    /// Writes a line to stderr, above the progress.
    pub fn note(&self, message: &str) {
        match &self.scoreboard {
            Some(scoreboard) => scoreboard.progress.note(message),
            None => terminal::note(message),
        }
    }

    /// Counts and saves a result, as [`Contest::record`] does.
    ///
    /// # Errors
    /// If the result is not of this match, or cannot be saved.
    pub fn record(&mut self, played: Played) -> anyhow::Result<()> {
        let MatchJob { command, contest, scoreboard } = self;
        let mut observe = |contest: &tabiya_arena::Match, event: Event<'_>| {
            scoreboard.iter_mut().for_each(|it| it.observe(command, contest, event));
        };
        let earlier = played.unit.index.saturating_mul(played.games.len() as u64);
        for (game, count) in played.games.iter().zip(1..) {
            observe(contest, Event::GameOver { number: earlier.saturating_add(count), game });
        }
        command.conditions.conclude(contest.record(played))?;
        observe(contest, Event::Recorded);
        Ok(())
    }

    /// Draws the chart and, if asked, prints the report as the command does.
    ///
    /// # Errors
    /// If either cannot be written.
    pub fn finish(self, prints: bool) -> anyhow::Result<()> {
        drop(self.scoreboard);
        let report = self.contest.report();
        if prints { self.command.present(&report) } else { self.command.draw_chart(&report) }
    }
}
