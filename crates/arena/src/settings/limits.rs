//! How long an engine may search.

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Error;

/// The limits on each search. Whichever is reached first ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// The time, which the referee enforces.
    pub time: Option<TimeControl>,
    /// The depth in half-moves.
    pub depth: Option<NonZeroU32>,
    /// The number of nodes.
    pub nodes: Option<NonZeroU64>,
}

/// The time that an engine has.
///
/// As text, a clock is `moves/minutes:seconds+increment`, of which only the seconds are needed,
/// and a fixed time is `seconds/move`.
///
/// ```
/// use tabiya_arena::TimeControl;
///
/// assert_eq!("40/1:30+0.5".parse::<TimeControl>()?.to_string(), "40/90+0.5");
/// # Ok::<(), tabiya_arena::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// The longest time that is read, in seconds.
const YEAR: f64 = 365.0 * 86_400.0;

impl TimeControl {
    /// The same control for a machine that takes `factor` times as long over the same work. Times
    /// stay whole milliseconds, and none vanishes.
    ///
    /// ```
    /// let control: tabiya_arena::TimeControl = "40/10+0.001".parse()?;
    /// assert_eq!(control.scaled(0.25).to_string(), "40/2.5+0.001");
    /// # Ok::<(), tabiya_arena::Error>(())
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

/// Reads a number of seconds, to the millisecond that UCI counts in.
fn seconds(text: &str) -> Option<Duration> {
    let text = text.trim();
    let number: f64 = text.strip_suffix('s').unwrap_or(text).parse().ok()?;
    (0.0..=YEAR).contains(&number).then(|| Duration::from_millis((number * 1e3).round() as u64))
}

fn read(text: &str) -> Option<TimeControl> {
    if let Some(time) = text.strip_suffix("/move") {
        return seconds(time).filter(|time| !time.is_zero()).map(TimeControl::PerMove);
    }
    let (moves, text) = match text.split_once('/') {
        Some((moves, rest)) => (NonZeroU32::new(moves.parse().ok()?), rest),
        None => (None, text),
    };
    let (text, increment) = text.split_once('+').unwrap_or((text, "0"));
    let (minutes, text) = text.split_once(':').unwrap_or(("0", text));
    let (time, increment) = (seconds(minutes)? * 60 + seconds(text)?, seconds(increment)?);
    let is_sensible = !(time + increment).is_zero() && time.as_secs_f64() <= YEAR;
    is_sensible.then_some(TimeControl::Clock { moves, time, increment })
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<TimeControl, Error> {
        read(text).ok_or_else(|| {
            let forms = "write seconds+increment, as in 10+0.1, or moves/time, as in 40/1:30";
            Error::Settings(format!("{text:?} is not a time control; {forms}"))
        })
    }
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

/// As text, such as `"10+0.1"`.
impl Serialize for TimeControl {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for TimeControl {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<TimeControl, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Such as "10+0.1, depth 12".
impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.time.map(|time| time.to_string()),
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
