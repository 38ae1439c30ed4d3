//! Keeping the progress line and the chart up to date.

use std::time::{Duration, Instant};

use tabiya_arena::Event;

use super::Match;
use crate::commands::contest::Progress;

/// How often the chart is redrawn while games are played.
const CHART_INTERVAL: Duration = Duration::from_secs(15);

#[derive(Debug)]
pub struct Scoreboard {
    pub progress: Progress,
    charted: Instant,
}

impl Scoreboard {
    pub fn new(contest: &tabiya_arena::Match, interval: Option<u64>) -> Scoreboard {
        let planned = contest.settings().sprt.is_none().then(|| contest.planned_games());
        let progress = Progress::new(contest.report().games, planned, interval);
        Scoreboard { progress, charted: Instant::now() }
    }

    pub fn observe(&mut self, command: &Match, contest: &tabiya_arena::Match, event: Event<'_>) {
        if let Event::GameOver { number, game } = event {
            return self.progress.game_over(number, game);
        }
        let report = contest.report();
        let brief = report.brief();
        self.progress.advance(report.games, &brief, || match report.standings.len() {
            2 => brief.clone(),
            _ => format!("\n{report}"),
        });
        if self.charted.elapsed() > CHART_INTERVAL {
            self.charted = Instant::now();
            let drawn = command.draw_chart(&report);
            drawn.unwrap_or_else(|error| self.progress.warn(format!("{error:#}")));
        }
    }
}
