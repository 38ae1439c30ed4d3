//! What is shown while games are played.

use indicatif::{ProgressBar, ProgressStyle};
use tabiya_arena::Game;

use crate::terminal;

/// A live line at a terminal, and a lasting line every so many games.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    interval: u64,
}

impl Progress {
    /// Counts from `done` games to `planned`, if the end is known.
    pub fn new(done: u64, planned: Option<u64>, interval: Option<u64>) -> Progress {
        let bar = terminal::progress_bar(planned.unwrap_or(u64::MAX)).with_position(done);
        let template = match planned {
            Some(_) => "{bar:12} {pos}/{len}  {eta} left  {wide_msg}",
            None => "{pos} games  {elapsed}  {wide_msg}",
        };
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style()));
        bar.reset_eta();
        let interval = interval.unwrap_or(if bar.is_hidden() { 10 } else { 0 });
        bar.tick();
        Progress { bar, interval }
    }

    /// Tells of a fault at once.
    pub fn game_over(&self, number: u64, game: &Game) {
        if game.verdict.culprit.is_some() {
            let ([white, black], reason) = (&game.players, &game.verdict.reason);
            self.warn(format_args!("game {number}, {white} vs {black}: {reason}"));
        }
    }

    pub fn note(&self, message: impl std::fmt::Display) {
        self.bar.suspend(|| terminal::note(message));
    }

    pub fn warn(&self, message: impl std::fmt::Display) {
        self.bar.suspend(|| terminal::warning(message));
    }

    /// Shows `brief` as the state after `games`, and keeps `lasting` on show if it is due.
    pub fn advance(&self, games: u64, brief: &str, lasting: impl FnOnce() -> String) {
        let intervals = |games: u64| games.checked_div(self.interval);
        let is_due = intervals(games) > intervals(self.bar.position());
        self.bar.set_message(terminal::plain(brief));
        self.bar.set_position(games);
        if is_due {
            let text = format!("After {games} games: {}", lasting());
            self.bar.suspend(|| text.lines().for_each(terminal::note));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
