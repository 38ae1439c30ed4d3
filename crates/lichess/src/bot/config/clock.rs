//! A time control as Lichess writes it, such as `3+2`.

use std::fmt;
use std::time::Duration;

use serde::Deserialize;
use tabiya_search::TimeControl;

use crate::bot::kinds::Speed;

/// A clock that a bot may offer, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Clock {
    pub initial: u32,
    pub increment: u32,
    pub speed: Speed,
}

impl Clock {
    fn read(text: &str) -> Option<Clock> {
        let (time, increment) = TimeControl::from_minutes(text)?.parts();
        let is = |time: Duration| move |&seconds: &u32| Duration::from_secs(seconds.into()) == time;
        let initial =
            [15, 30, 45, 90].into_iter().chain((0..=10_800).step_by(60)).find(is(time))?;
        let increment = (0..=60).find(is(increment))?;
        Some(Clock { initial, increment, speed: Speed::of_clock(initial, increment)? })
    }
}

impl TryFrom<String> for Clock {
    type Error = String;

    fn try_from(text: String) -> Result<Clock, String> {
        Clock::read(&text).ok_or_else(|| {
            format!(
                "{text:?} is not a clock that a bot may offer; write minutes+seconds, \
                 from \"0.5+0\" to \"180+60\""
            )
        })
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", f64::from(self.initial) / 60.0, self.increment)
    }
}
