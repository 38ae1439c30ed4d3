//! How much time a game allows.

use core::time::Duration;
use std::fmt;
use std::str::FromStr;

use crate::Fault;

/// Each side's time for the game, and what it gains with each move.
///
/// As text it is minutes and seconds, as players say it: `5+3`, `0.5+0` or `10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeControl {
    /// The time at the start.
    pub initial: Duration,
    /// The time gained with each move.
    pub increment: Duration,
}

impl TimeControl {
    /// The most that either part may be: a week.
    const LONGEST: Duration = Duration::from_secs(7 * 24 * 3600);

    /// Reads the value of a `TimeControl` tag, which counts both parts in seconds.
    pub(super) fn from_tag(text: &str) -> Option<TimeControl> {
        TimeControl::read(text, 1.0)
    }

    pub(super) fn to_tag(self) -> String {
        format!("{}+{}", self.initial.as_secs_f64(), self.increment.as_secs_f64())
    }

    fn read(text: &str, seconds_per_unit: f64) -> Option<TimeControl> {
        let time = |text: &str, unit: f64| {
            let milliseconds = (text.trim().parse::<f64>().ok()? * unit * 1000.0).round();
            let range = 0.0..=TimeControl::LONGEST.as_millis() as f64;
            range.contains(&milliseconds).then(|| Duration::from_millis(milliseconds as u64))
        };
        let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
        let initial = time(initial, seconds_per_unit).filter(|time| !time.is_zero())?;
        Some(TimeControl { initial, increment: time(increment, 1.0)? })
    }
}

impl FromStr for TimeControl {
    type Err = Fault;

    fn from_str(text: &str) -> Result<TimeControl, Fault> {
        const ADVICE: &str = "a clock is minutes for the game and seconds for each move, such as \
            5+3; the minutes must be above zero, and neither part above a week";
        TimeControl::read(text, 60.0).ok_or_else(|| ADVICE.into())
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = (self.initial.as_secs_f64() / 60.0 * 1000.0).round() / 1000.0;
        write!(f, "{minutes}+{}", self.increment.as_secs_f64())
    }
}
