//! How much time a game allows.

use std::fmt;
use std::num::NonZeroU32;
use std::time::Duration;

/// The longest time that is read, in seconds.
const YEAR: f64 = 365.0 * 86_400.0;

/// The time that a player has. It is written in three ways:
///
/// | Read by | As written by | Examples |
/// |---|---|---|
/// | [`from_seconds`](Self::from_seconds) | Match runners | `10+0.1`, `40/1:30+0.5`, `2/move` |
/// | [`from_seconds`](Self::from_seconds) | PGN's `TimeControl` tag | `300+3`, `40/9000` |
/// | [`from_minutes`](Self::from_minutes) | People | `5+3`, `0.5+0`, `10` |
///
/// It displays in seconds.
///
/// ```
/// use tabiya_search::TimeControl;
///
/// assert_eq!(TimeControl::from_seconds("40/1:30+0.5").unwrap().to_string(), "40/90+0.5");
/// assert_eq!(TimeControl::from_minutes("5+3"), TimeControl::from_seconds("300+3"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    /// A chess clock.
    Clock {
        /// The moves after which `time` is added again, or none if it is for the whole game.
        moves: Option<NonZeroU32>,
        /// The time at the start.
        time: Duration,
        /// Added after each move.
        increment: Duration,
    },
    /// The same time for each move.
    PerMove(Duration),
}

impl TimeControl {
    /// Reads `moves/minutes:seconds+increment`, of which only the seconds are needed, or
    /// `seconds/move`. No time may be over a year.
    pub fn from_seconds(text: &str) -> Option<TimeControl> {
        if let Some(time) = text.strip_suffix("/move") {
            return seconds(time).filter(|time| !time.is_zero()).map(TimeControl::PerMove);
        }
        let (moves, text) = match text.split_once('/') {
            Some((moves, rest)) => (NonZeroU32::new(moves.parse().ok()?), rest),
            None => (None, text),
        };
        let (text, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, text) = text.split_once(':').unwrap_or(("0", text));
        clock(moves, duration(minutes, 60.0)? + seconds(text)?, seconds(increment)?)
    }

    /// Reads minutes for the game, and seconds for each move.
    pub fn from_minutes(text: &str) -> Option<TimeControl> {
        let (minutes, increment) = text.split_once('+').unwrap_or((text, "0"));
        clock(None, duration(minutes, 60.0)?, seconds(increment)?)
    }

    /// The time at the start, and the time that each move adds.
    pub fn parts(self) -> (Duration, Duration) {
        match self {
            TimeControl::Clock { time, increment, .. } => (time, increment),
            TimeControl::PerMove(time) => (time, Duration::ZERO),
        }
    }

    /// The value of a `TimeControl` tag as servers write it, with its increment even if that is 0.
    pub fn to_tag(self) -> String {
        let lacks_increment = matches!(self, TimeControl::Clock { increment: Duration::ZERO, .. });
        format!("{self}{}", if lacks_increment { "+0" } else { "" })
    }

    /// The same control for a machine that takes `factor` times as long over the same work. Times
    /// stay whole milliseconds, and none vanishes.
    ///
    /// ```
    /// let control = tabiya_search::TimeControl::from_seconds("40/10+0.001").unwrap();
    /// assert_eq!(control.scaled(0.25).to_string(), "40/2.5+0.001");
    /// ```
    #[must_use]
    pub fn scaled(self, factor: f64) -> TimeControl {
        let scale = |time: Duration| {
            let milliseconds = (time.as_secs_f64() * factor).clamp(0.0, YEAR) * 1e3;
            Duration::from_millis((milliseconds.round() as u64).max((!time.is_zero()).into()))
        };
        match self {
            TimeControl::Clock { moves, time, increment } => {
                TimeControl::Clock { moves, time: scale(time), increment: scale(increment) }
            }
            TimeControl::PerMove(time) => TimeControl::PerMove(scale(time)),
        }
    }
}

fn clock(moves: Option<NonZeroU32>, time: Duration, increment: Duration) -> Option<TimeControl> {
    let is_sensible = !(time + increment).is_zero() && time.as_secs_f64() <= YEAR;
    is_sensible.then_some(TimeControl::Clock { moves, time, increment })
}

fn seconds(text: &str) -> Option<Duration> {
    duration(text.trim().strip_suffix('s').unwrap_or(text), 1.0)
}

/// Reads a number of units of so many seconds, to the millisecond that UCI counts in.
fn duration(text: &str, unit: f64) -> Option<Duration> {
    let seconds = text.trim().parse::<f64>().ok()? * unit;
    (0.0..=YEAR).contains(&seconds).then(|| Duration::from_millis((seconds * 1e3).round() as u64))
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1e3;
        match *self {
            TimeControl::PerMove(time) => write!(f, "{}/move", seconds(time)),
            TimeControl::Clock { moves, time, increment } => {
                moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
                write!(f, "{}", seconds(time))?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(increment)) }
            }
        }
    }
}
