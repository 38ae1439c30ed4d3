//! How long the bot waits for things.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crate::Error;

/// The first and the longest of waits that double.
pub type Span = (Duration, Duration);

#[derive(Clone, Copy, Debug)]
pub struct Waits {
    /// Lichess sends an empty line every 7 s.
    pub event_silence: Duration,
    pub game_silence: Duration,
    pub reopen_events: Span,
    pub reopen_game: Span,
    /// A stream that lasted this long was not part of the trouble before it.
    pub steady: Duration,
    /// After a 429 that names no time.
    pub rate_limit: Duration,
    /// Before a request is repeated. For a move this holds even after a 429, as its clock runs.
    pub retry: Duration,
    /// Before a move is repeated whose connection broke.
    pub quick_retry: Duration,
    /// For the stream to show what the server has accepted.
    pub echo: Duration,
    /// Lichess drops a challenge after this.
    pub challenge: Duration,
    /// For a game whose stream is refused or unreadable to come right.
    pub lost_game: Duration,
    /// Before a bot that did not play is challenged again.
    pub snub: Duration,
    /// Between two looks for an opponent. Each asks for the account, which Lichess allows 30 times
    /// in five minutes.
    pub between_searches: Duration,
}

impl Waits {
    pub fn scaled(factor: f64) -> Waits {
        let seconds = |seconds: f64| Duration::from_secs_f64(seconds * factor);
        Waits {
            event_silence: seconds(20.0),
            game_silence: seconds(10.0),
            reopen_events: (seconds(1.0), seconds(60.0)),
            reopen_game: (seconds(0.1), seconds(3.0)),
            steady: seconds(5.0),
            rate_limit: seconds(60.0),
            retry: seconds(1.0),
            quick_retry: seconds(0.1),
            echo: seconds(2.0),
            challenge: seconds(20.0),
            lost_game: seconds(180.0),
            snub: seconds(3_600.0),
            between_searches: seconds(12.0),
        }
    }

    /// How long to trust a game's silence on the opponent's turn, if a stalled stream would otherwise
    /// be noticed too late for a `clock` so short. It doubles with each false alarm.
    pub fn suspicious_silence(&self, clock: Duration, false_alarms: u32) -> Option<Duration> {
        let wait = (clock / 3).max(self.retry).saturating_mul(2_u32.saturating_pow(false_alarms));
        (wait < self.game_silence).then_some(wait)
    }

    /// How long to leave an endpoint alone, if the error is a 429.
    pub fn after_limit(&self, error: &Error) -> Option<Duration> {
        let Error::RateLimited { wait } = error else { return None };
        Some(wait.unwrap_or(self.rate_limit).max(self.retry))
    }
}

#[derive(Debug)]
pub struct BackOff {
    span: Span,
    coming: Duration,
}

impl BackOff {
    pub fn new(span: Span) -> BackOff {
        BackOff { span, coming: span.0 }
    }

    pub fn next(&mut self) -> Duration {
        let wait = self.coming;
        self.coming = (wait * 2).min(self.span.1);
        wait
    }

    pub fn reset(&mut self) {
        self.coming = self.span.0;
    }
}

/// The next message, or none once the earliest of the deadlines has come.
pub fn receive<T>(inbox: &Receiver<T>, deadlines: impl IntoIterator<Item = Instant>) -> Option<T> {
    match deadlines.into_iter().min() {
        Some(at) => inbox.recv_timeout(at.saturating_duration_since(Instant::now())).ok(),
        None => inbox.recv().ok(),
    }
}

pub fn is_due(deadline: Instant) -> bool {
    deadline <= Instant::now()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_is_suspicious_only_on_a_short_clock_and_only_a_few_times() {
        let seconds = |clock, alarms| {
            let wait = Waits::scaled(1.0).suspicious_silence(Duration::from_secs(clock), alarms);
            wait.map(|wait| wait.as_secs())
        };
        assert_eq!([seconds(60, 0), seconds(9, 0), seconds(1, 0)], [None, Some(3), Some(1)]);
        assert_eq!([seconds(9, 1), seconds(9, 2)], [Some(6), None]);
    }

    #[test]
    fn waits_double_up_to_their_limit() {
        let mut back_off = BackOff::new(Waits::scaled(1.0).reopen_events);
        let waits: Vec<u64> = (0..8).map(|_| back_off.next().as_secs()).collect();
        assert_eq!(waits, [1, 2, 4, 8, 16, 32, 60, 60]);
        back_off.reset();
        assert_eq!(back_off.next().as_secs(), 1);
    }
}
